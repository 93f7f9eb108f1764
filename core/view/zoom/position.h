// The position in its own file's world of a node that an engine knows only in view space.
#pragma once

#include "core/view/zoom/roots.h"

// The share of a matrix's entries that rounding has surely spared.
#define TRUST_DOUBLES 0x1p-44
#define TRUST_FLOATS 0x1p-18 // as in shaders/lib/varied.glsl

// For a call that is `located`. `center` is its caller's, in view space and in units of 2^exponent.
static inline Vec3 view_position(const ViewRoots *view, const Motion *motion, Vec3 center,
                                 int exponent, double trust) {
    Vec3 way = vec_scale(affine_vector(&view->to_world, center),
                         ldexp(1, exponent + view->world_exponent));
    way = affine_vector(&motion->own_world, way);
    Vec3 position = vec_add(affine_point(&motion->own_world, view->eye), way);
    // Calls often stand right on a jump, as of floor(px), and the camera must not move them across.
    double error =
        greater(trust * vec_largest(way),
                TRUST_DOUBLES * vec_largest(affine_vector(&motion->own_world, view->eye)));
    if (!motion->jumps || !isnormal(error))
        return position;
    double grid = ldexp(1, ilogb(error));
    return (Vec3){grid * round(position.x / grid), grid * round(position.y / grid),
                  grid * round(position.z / grid)};
}

// What a call does when this node makes it. `matrix` takes the node's frame to view space.
static inline CallEffect view_call(const ViewRoots *view, const Table *table, uint32_t call,
                                   uint32_t seed, const Affine *matrix, int exponent, double time) {
    if (!table->calls[call].located)
        return table_call_at(table, call, seed, time);
    const Motion *motion = table_motion(table, call);
    Vec3 position =
        view_position(view, motion, affine_point(matrix, motion->center), exponent, TRUST_DOUBLES);
    return table_call_from(table, call, seed, &position, time);
}
