// The exact engine, which the others are checked against. For each pixel it finds the nearest of
// everything that the whole tree would draw. It runs on all cores and needs no OpenGL.
#pragma once

#include "core/engine/engine.h"

extern const Engine REFERENCE_ENGINE;
