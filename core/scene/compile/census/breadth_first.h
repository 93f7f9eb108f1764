// A census generation by generation.
#pragma once

#include "core/scene/compile/census/taker.h"

Obstacle census_breadth_first(Taker *taker);
