// Takes what a ray meets as its nearest hit so far. Each function says whether it did.
#pragma once

#include "core/path/ray/paint.h"

static inline bool hit_offer(Walk *walk, RayHit hit) {
    hit.band = walk->band;
    if (!(hit.distance < walk->limit))
        return false;
    if (walk->sheer) {
        RayHit candidate = hit; // so that `hit` can stay in registers
        if (!paint_stops(walk, &candidate))
            return false;
    }
    walk->hit = hit;
    walk->held = hit.kind == HIT_GIANT ? 0 : hit.frame + 1;
    walk->ray->found = true;
    walk->limit = hit.distance;
    walk->frame_limit = hit.along;
    return true;
}

// For the far wall of a solid in which the ray starts.
bool hit_offer_wall(Walk *walk, RayHit hit);
bool hit_giant(Walk *walk, uint32_t giant);
bool hit_hairline(Walk *walk, uint32_t frame, RowKind kind);
