// What a grammar learns from a scene that it imports.
#pragma once

#include "core/scene/compile/compile.h"

// Fills in the import, and adds the piece's files, materials and notes to the grammar's. The error
// has no place.
bool adopt_piece(Grammar *grammar, Import *import, const Compiled *piece, bool built_in,
                 Error *err);
