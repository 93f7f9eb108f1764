// Spheres, circles and surfaces.
#pragma once

#include "core/grammar/turtle/state.h"

bool organ_obey(Turtle *turtle, Action action, Order order); // one of ACT_ORGANS
