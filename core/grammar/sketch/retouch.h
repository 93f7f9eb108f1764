// What can only be done to a turtle's rules once they are all there.
#pragma once

#include "core/grammar/grammar.h"

// Multiplies the widths of all stems and joints.
void retouch_widen(Grammar *grammar, double factor);
// Makes each stem no wider than it is long, and the joints of no size.
void retouch_slim(Grammar *grammar);
// cpfg lists no stem that is very short. Where the top level has far longer ones too, such a stem
// becomes a plain tube, which looks the same.
void retouch_unlist_slivers(Grammar *grammar);
// Moves the flat shapes of the top level along `lift`, the farther the later they were drawn.
void retouch_overlay(Grammar *grammar, Vec3 lift);
// A turtle's step is fixed, so its structures grow with every iteration, soon past what a float
// holds. Each rule that does gets a larger unit, and its calls shrink as those of a fractal do.
// Returns the unit of the top level, in steps. That is at least `least_unit`.
double retouch_fit_units(Grammar *grammar, double least_unit);
