// The store as live frames use it: its size and budgets, what each frame sends to it, and the
// figures that each leaves.
#pragma once

#include "core/visibility/store.h"

// Gives it the slots that a picture needs, or as many as the GPU has room for. It only ever grows,
// so a window that lowers its resolution keeps its tree. `*asked` is the most that were wanted so
// far, and `*grown` is cleared if the nodes are lost.
bool live_store_fit(Store *store, const Lens *lens, uint32_t *asked, bool *grown, Error *err);

// Sends the roots and the camera's move, starts the lists, and adds what is to be cleared to
// `fills`. With `grown`, the last frame's nodes are there to be carried.
bool live_store_begin(Store *store, const ViewRoots *view, double focus, bool grown, bool follow,
                      Fills *fills, Error *err);
void live_store_end(Store *store);

// Has the GPU copy out the figures of the last frame. Collecting them waits for that frame alone,
// and does nothing if there are none.
void live_store_stage_stats(Store *store);
void live_store_collect_stats(Store *store, TreeStats *stats);
void live_store_read_stats(Store *store, TreeStats *stats); // both at once, which counts as a wait
