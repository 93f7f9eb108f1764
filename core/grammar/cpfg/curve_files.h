// The files of functions, sets of functions, and contours.
#pragma once

#include "core/grammar/cpfg/c_macros.h"
#include "core/grammar/lsystem/lsystem.h"

// Adds each function in the text, and defines its name in capitals as its number. With `samples`
// below 0 it has as many as the text says, and with 0 it is exact.
bool curve_files_read_functions(CMacros *macros, Span text, int samples, LSystem *lsystem);
bool curve_files_read_contour(Reader *reader, Span text, double id, LSystem *lsystem);
