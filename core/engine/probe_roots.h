// The roots, boxed for a batch of probe rays.
//
// A deep zoom has thousands, but they come in families: the children of one opened node. In the
// axes of its first member, a family fills a box that is hollow around the eye, and most rays
// leave that box before they leave the hollow.
#pragma once

#include "core/base/math/box.h"
#include "core/view/zoom/roots.h"

typedef struct {
    Affine from_view; // it has no origin, so the eye is at 0
    double scale;     // from the camera's units to the family's
    Box bounds;
    double hollow; // every point of a member has a coordinate at least this large
    uint32_t first, count;
    int exponent; // of its unit
} ProbeFamily;

// The arrays are stb_ds's.
typedef struct {
    ProbeFamily *families; // roughly the farthest first
    Box *boxes;            // of each root, in its family's axes and units
} ProbeRoots;

ProbeRoots probe_roots_of(const Table *table, const ViewRoots *view);
void probe_roots_finish(ProbeRoots *roots);
