// Cameras from one address's frame to another's. Calls may move, so each function takes the time.
#pragma once

#include "core/view/zoom/roots.h"

// Fails for a wrong address, with the index that is wrong and what was allowed.
bool anchor_check(ChainCache *chains, const Address *address, Error *err);

// `map` takes points in the frame of `from` to the frame of `to`, correctly rounded however far
// the two lie from their common ancestor. Fails for a wrong address, or if doubles cannot hold it.
bool anchor_relate(ChainCache *chains, const Address *from, const Address *to, double time,
                   Affine *map, Error *err);

// The same eye, target and up in the frame of `to`, which `result` borrows. They are rounded only
// once, at the end. `result` may be `camera`.
bool anchor_express(ChainCache *chains, const Camera *camera, const Address *to, double time,
                    Camera *result, Error *err);

// Moves a flying camera's anchor up or down to a call near the eye whose size suits `nearest`, the
// distance to the nearest surface in the present anchor's units (+infinity if there is none). The
// view does not change, so the new anchor is neither sheared nor mirrored against the old one. A
// call that moves, and so carries the camera along, is taken only far below any that is still. The
// camera must own its `at`, which is replaced. Lengths in the old units, times `*scale`, are in the
// new ones; it is exactly 1 if the anchor stays.
bool anchor_follow(RootFinder *finder, Camera *camera, double time, double nearest, double *scale,
                   Error *err);
