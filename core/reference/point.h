// Intersections of rays with points, which show their impostors.
#pragma once

#include "core/engine/points.h"
#include "core/impostor/bake.h"
#include "core/reference/ray_packet.h"

// A point in one sample.
typedef struct {
    const Impostor *impostor;
    const Hsva *pool;
    Affine inward; // from view space to the impostor's frame
    Hsva color;
    uint32_t id;
    PointSample sample;
} RayPoint;

// `box` is the point's shape, `size` its longest side in tips, and `id` its node's.
RayPoint point_of(const Impostors *impostors, const Table *table, uint32_t row, const RayShape *box,
                  double size, Hsva color, uint32_t id, PointSample sample);

// Fills in the hit's distance, normal and colour. False for a miss.
bool point_meet(const RayPoint *point, const Ray *ray, Hit *hit);
