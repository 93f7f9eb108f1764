// What turns the turtle: its symbols, and tropisms.
#pragma once

#include "core/grammar/turtle/state.h"

bool steering_obey(Turtle *turtle, Action action, Order order); // one of ACT_TURNS
// Applies the tropisms that act before a step, or those that act after it.
bool steering_bend(Turtle *turtle, bool after);
bool steering_is_elastic(const Turtle *turtle); // whether any tropism acts
