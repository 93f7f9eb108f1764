// A census under `set recursion depth`, where `maxobjects` ends a scene at one object.
#pragma once

#include "core/scene/compile/census/taker.h"

Obstacle census_depth_first(Taker *taker);
