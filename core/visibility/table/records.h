// Converts rows, calls and roots to the records of shaders/layout.h.
#pragma once

#include "core/view/zoom/roots.h"
#include "shaders/layout.h"

void record_matrix(vec4 texels[3], const Affine *matrix);
double record_longest_side(const Affine *matrix, Box box);

// The flags that every node of a row has.
uint32_t record_row_flags(const Table *table, const TableRow *row);

uint32_t record_body(const TableBody *body);

// The first two are the masks of the third.
uint32_t record_carved(const Table *table, const TableBody *body);
uint32_t record_tail(const Table *table, const TableRow *row, const TableBody *body);
BodyTraits record_body_traits(const Table *table, const TableRow *row, const TableBody *body);

// From a row's frame to the cube of its bounds.
Affine record_inward(const TableRow *row);

// The part of a motion's matrix after its steps, with the callee's cube folded in.
Affine record_motion_end(const Table *table, const Motion *motion);
VariedRecord record_varied(const Table *table, const Motion *motion, const Affine *inward);

// `inward` is the caller's.
CallRecord record_call(const Table *table, const TableCall *call, const Affine *inward,
                       uint32_t row_flags);
Box record_call_extent(const CallRecord *record, bool moves); // one that moves may be anywhere
CallBox record_call_box(const CallRecord *record, bool moves);
ColorRecord record_color(const Table *table, const TableCall *call);
TintRecord record_tint(const Tint *tint);
uint32_t record_float(double value); // its bits, for a pass's arguments
NodeRecord record_root(const Table *table, const Root *root, uint32_t row_flags);
