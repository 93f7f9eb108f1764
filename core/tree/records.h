// Rows, calls and roots in the form that the shaders read.
#pragma once

#include "core/view/stage.h"
#include "shaders/layout.h"

void record_frame(vec4 texels[3], const Affine *frame);

// The flags that every node of a row has.
uint32_t record_row_flags(const Table *table, const TableRow *row);

uint32_t record_body(const TableBody *body);

// `inward` takes the caller's frame to the cube of its bounds.
CallRecord record_call(const Table *table, const TableCall *call, const Affine *inward,
                       uint32_t row_flags);
PaintRecord record_paint(const Table *table, const TableCall *call);
TintRecord record_tint(const Tint *tint);
NodeRecord record_root(const Table *table, const StageRoot *root, uint32_t row_flags);
