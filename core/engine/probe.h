// A few hundred coarse rays, for questions about the surroundings that a picture cannot answer.
//
// Rays are in view space and the camera's units. Each one's answer depends on that ray alone, and
// takes a bounded time. Lines and dots block nothing. The table's bounds must hold at `time`, but
// its calls need not have been moved to it.
//
// `coarseness` is a share of the distance from the ray's origin. A rule that is well below that
// size is not opened: it stops the ray by a fixed chance, about as often as its objects would.
#pragma once

#include "core/view/zoom/roots.h"

typedef struct {
    Vec3 origin, direction; // a unit direction
    double start, end;      // the end may be infinite
} ProbeRay;

// From the origin to the first object, however faint, or +infinity. A ray that starts in a solid
// meets it at `start`.
void probe_nearest(const Table *table, const ViewRoots *view, double time, double coarseness,
                   const ProbeRay *rays, int count, double *distances);
// The same, but a solid in which the ray starts is left out, as it is from a picture.
void probe_visible(const Table *table, const ViewRoots *view, double time, double coarseness,
                   const ProbeRay *rays, int count, double *distances);

// The share of light that gets from `end` to `start`. A solid in which the ray starts blocks it,
// but one that holds its end, as a bulb holds a lamp, does not.
void probe_light(const Table *table, const ViewRoots *view, double time, double coarseness,
                 const ProbeRay *rays, int count, double *shares);
