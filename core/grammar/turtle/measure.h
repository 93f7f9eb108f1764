// What can only be done to a turtle's rules once they are all there. Each rule but the first is
// defined after those that it calls.
#pragma once

#include "core/grammar/grammar.h"

// Around the objects, or with `thin` around the middle lines of the stems. It may be a little too
// small if rules call rules.
Box measure_box(const Grammar *grammar, bool thin);
double measure_objects(const Grammar *grammar);
double measure_area(const Grammar *grammar); // roughly, of all the objects seen from their sides

// Multiplies the widths of all stems and joints.
void measure_widen(Grammar *grammar, double factor);
// Makes each stem no wider than it is long, and the joints of no size.
void measure_slim(Grammar *grammar);
// cpfg lists no stem that is very short. Where the top level has far longer ones too, such a stem
// becomes a plain tube, which looks the same.
void measure_unlist_slivers(Grammar *grammar);
// Moves the flat shapes of the top level along `lift`, the farther the later they were drawn.
void measure_overlay(Grammar *grammar, Vec3 lift);
// A turtle's step is fixed, so its structures grow with every iteration, soon past what a float
// holds. Each rule that does gets a larger unit, and its calls shrink as those of a fractal do.
// Returns the unit of the top level, in steps. That is at least `least_unit`.
double measure_fit_units(Grammar *grammar, double least_unit);
