// The nodes that the CPU puts at the start of a live frame's list.
#pragma once

#include "core/visibility/store.h"

// Plants the roots, and after them the view's closed nodes if the frame is to `follow` parents.
// None has a child stored yet. Their number is left in the store's `planted`.
bool live_roots_plant(Store *store, const ViewRoots *view, bool follow, Error *err);
