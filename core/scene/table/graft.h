// Copies the table of an imported scene into that of the scene which imports it.
#pragma once

#include "core/scene/table/builder.h"

// The piece's rows keep their order, and the result is its top row. That becomes a rule which is
// the same whatever its seed. Its groups become rules too, so that they can be points.
//
// `materials` has the builder's index for each of the piece's. `inward` takes the world to the
// piece's frame, if that has calls that are `located`. Its grammars must outlive the builder.
uint32_t table_graft(TableBuilder *builder, const TableBuilder *piece, const uint32_t *materials,
                     const Affine *inward);
