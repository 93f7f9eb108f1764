// Loads the scenes that a scene imports, and those that they import.
#pragma once

#include "core/scene/compile/compile.h"

typedef struct Pieces Pieces;

// Reads all that the grammar imports, and tells the grammar about it: the `imports`, and the files,
// materials and notes that come with them. A built-in scene imports only built-in ones. `*pieces`
// then owns what was read, even after a failure, and must outlive all that is compiled from it.
// `*list` is an stb_ds array, with an entry for each import. `budget` is as in ExpandDesc.
bool imports_load(Grammar *grammar, bool built_in, uint64_t budget, Pieces **pieces,
                  const Compiled ***list, Error *err);
void pieces_destroy(Pieces *pieces); // accepts NULL
