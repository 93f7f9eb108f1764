// Makes the rule table's colours those of the exact route, where a tint alone cannot.
//
// A tint takes a colour in range, does not tell a hue of 360 from 0, and blends a hue only once. So
// the true colours are followed down the graph. Where a tint would go wrong, the states that lead
// there are copied for the colour that they inherit, and the call gets the result outright.
#pragma once

#include "core/scene/compile/repaint/repair.h"

// Copies states, and returns what must be done to their rows, as an stb_ds array. The graph cannot
// be expanded afterwards.
Repair *repaint_plan(StateGraph *graph);
