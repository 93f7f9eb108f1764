// Stems, with their tapers and the balls that round their bends.
#pragma once

#include "core/grammar/turtle/state.h"

// From where the turtle is; it does not move. The length is `measured` if it is an argument.
void stem_draw(Turtle *turtle, double length, bool measured);
// The turtle leaves the tip of the last stem, or the branch ends.
void stem_leave(Turtle *turtle);
// Something of this width starts where the turtle is.
void stem_touch(Turtle *turtle, double width);
void stem_release(Turtle *turtle); // nothing more starts at the last stem's tip
