// Takes what a ray meets as its nearest hit so far. Each function says whether it did.
#pragma once

#include "core/path/ray/paint.h"

// For one that is about as near as the walk's own, so that floats cannot tell which is in front. If
// it wins, it gets the nearer of the two distances.
bool hit_wins_tie(Walk *walk, RayHit *hit);

static inline bool hit_offer(Walk *walk, RayHit hit) {
    hit.band = walk->band;
    if (!(hit.distance < walk->limit))
        return false;
    double slack = walk->tracer->stage->tie_share * (hit.distance + vec_largest(walk->origin));
    bool ties =
        walk->ray->found && walk->hit.band == hit.band && hit.distance + slack > walk->hit.distance;
    if (walk->sheer || ties) {
        RayHit candidate = hit; // so that `hit` can stay in registers
        if ((walk->sheer && !paint_stops(walk, &candidate)) ||
            (ties && !hit_wins_tie(walk, &candidate)))
            return false;
        hit.distance = candidate.distance;
    }
    walk->hit = hit;
    walk->held = hit.kind == HIT_GIANT ? 0 : hit.frame + 1;
    walk->ray->found = true;
    walk->limit = hit.distance + slack;
    walk->frame_limit = hit.along + (float)(slack / walk->band->radius);
    return true;
}

// For the far wall of a solid in which the ray starts.
bool hit_offer_wall(Walk *walk, RayHit hit);
bool hit_giant(Walk *walk, uint32_t giant);
bool hit_hairline(Walk *walk, uint32_t frame, RowKind kind);
