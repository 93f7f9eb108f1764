// Copies the table of an imported scene into that of the scene which imports it.
#pragma once

#include "core/scene/table/builder.h"

// Returns the index that the piece's first row gets; the others follow in order. Its top row
// becomes a rule that is the same whatever its seed, and so do its groups, which can then be
// points. `materials` has the builder's index for each of the piece's. The piece's grammars must
// outlive the builder.
uint32_t table_graft(TableBuilder *builder, const TableBuilder *piece, const uint32_t *materials);
