// Which object a ray has met, and its colour and material.
#pragma once

#include "core/path/ray/walk.h"

static inline const OrientedNode *hit_node(const Walk *walk, const RayHit *hit, uint32_t *lane) {
    uint32_t index = hit->child >> CHILD_KIND_BITS;
    *lane = index % NODE_FAN;
    return pool_oriented(&walk->tracer->stage->hierarchy.nodes, index / NODE_FAN);
}

// What is hit: a node of a band, a call in a frame, or else the node of that frame.
typedef struct {
    const Heritage *heritage;
    const TableCall *call;
    const TableRow *row;
    uint32_t id;
} Target;

typedef struct {
    Hsva color;
    uint32_t material;
    const Lobe *lobe; // of a porous point
} Paint;

Target target_of(const Walk *walk, const RayHit *hit);
Paint paint_of(Walk *walk, const RayHit *hit, Target target);
Vec3 paint_light(const Stage *stage, Paint paint); // its colour, in linear light

// Whether the ray ends at a surface that may be translucent or glass. Glass that a RAY_TO_KEY
// passes tints its light.
bool paint_stops(Walk *walk, const RayHit *hit);

// Whether the ray meets the far wall of a solid that it is in. A probe that spares some solids
// meets all the others, however faint.
bool paint_shuts_in(Walk *walk, const RayHit *hit);
