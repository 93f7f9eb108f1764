// How far the eye is from the nearest thing, in any direction. Rays would miss a small one.
#pragma once

#include "core/view/zoom/roots.h"

// In the camera's units, and never less than `least`, which an empty scene gives too. It measures
// to bounds, so it may be a little short. The table's bounds must hold at `time`.
double clearance_find(const Table *table, const ViewRoots *view, double time, double least);
