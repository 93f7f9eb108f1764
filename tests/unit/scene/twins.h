// One text on both routes, for tests. Its only shapes are boxes.
#pragma once

#include "tests/unit/scene/leaves.h"

// Whether the rule table draws the boxes, in the colours, that the exact route makes. On the table
// route `T` is the time, which is 1.75, and on the exact route it is that number.
bool twins_agree(const char *text);
// The line at which the table route refuses to open or to draw a text with these words; else 0.
int twins_refusal(const char *text, const char *words);
