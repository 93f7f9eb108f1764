// The C preprocessor, as cpfg's files use it.
//
// A library would not do. It takes a line that starts with the symbol # for a directive and ' for a
// quotation, reads files that the guard on outputs never hears of, and gives no columns.
#pragma once

#include "core/grammar/cpfg/c_macros.h"

// Ends `raw`, which is the text of the file at `path`, and adds what it becomes to `out`.
bool cpfg_preprocess(CMacros *macros, const char *path, Text *raw, Text *out);
