// The path tracer: real light on the CPU, with no OpenGL.
#pragma once

#include "core/engine/engine.h"

extern const Engine PATH_ENGINE;
