// Gives the passes the code of the calls that vary, and the values of its terms.
#pragma once

#include "core/gl/passes.h"
#include "core/visibility/table/varied_code.h"

// Fills `code`, even if it fails, and makes room in `terms`.
bool gpu_varied_init(VariedCode *code, const Table *table, Passes *passes, Buffer *terms,
                     Error *err);
void gpu_varied_send(const VariedCode *code, const Buffer *terms, double time);
// Keeps the terms last sent as those of the frame before.
void gpu_varied_keep(const VariedCode *code, const Buffer *terms);
