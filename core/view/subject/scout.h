// Follows real paths down the tree, to find where the objects are. The bounds of a row hold for
// every seed and time, so they can be far larger than any one node.
#pragma once

#include <stddef.h>

#include "core/view/subject/part.h"

// The arrays are stb_ds arrays.
typedef struct {
    const Part *closed; // parts that are not opened
    const Part *shapes; // beside them
    size_t calls;       // the most to make
    uint32_t turn;      // another gives other paths
} ScoutDesc;

// An outline of what lies below the closed parts, as an stb_ds array. NULL if objects come so close
// to their bounds that those will do.
Part *scout_outline(const Opener *opener, const ScoutDesc *desc);

// Whether objects below a part are found at every side of a box, within a hundredth of its size.
bool scout_fills(const Opener *opener, Part part, Box box);
