// Where a ray meets the children of a node. `lane` is the first that is tested.
#pragma once

#include "core/path/ray/lanes.h"

// Added to a step, so that none is 0 and no distance is 0 times infinity.
#define LEAST_STEP 1e-25F

typedef struct {
    Lanes x, y, z;
} LaneVec;

static inline Lanes lanes_dot(LaneVec a, LaneVec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline LaneSpan span_around(Lanes middle, Lanes reach) {
    return (LaneSpan){middle - reach, middle + reach};
}

// If `b` is not a number, nor is the result.
static inline LaneSpan span_meet(LaneSpan a, LaneSpan b) {
    return (LaneSpan){lanes_max(a.near, b.near), lanes_min(a.far, b.far)};
}

static inline LaneSpan span_select(LaneMask mask, LaneSpan yes, LaneSpan no) {
    return (LaneSpan){lanes_select(mask, yes.near, no.near), lanes_select(mask, yes.far, no.far)};
}

static inline LaneSpan span_in_aligned(const AlignedNode *node, int lane, const RayFrame *frame,
                                       bool hairy) {
    LaneSpan slabs[3];
    for (int axis = 0; axis < 3; axis++) {
        Lanes inverse = lanes_of(frame->inverse[axis]), half = lanes_load(&node->half[axis][lane]);
        if (hairy)
            half += frame->margin[axis];
        slabs[axis] =
            span_around((lanes_load(&node->centre[axis][lane]) - frame->origin[axis]) * inverse,
                        half * lanes_abs(inverse));
    }
    return span_meet(span_meet(slabs[0], slabs[1]), slabs[2]);
}

// A ray in a shape's cube, from the point of its line that is nearest to the cube's middle. The
// usual quadratics cancel for a shape that is far away.
typedef struct {
    LaneVec at, step;
    Lanes middle, slowness; // the distance of that point, and 1 / |step|^2
} Closest;

static inline Closest closest_of(LaneVec origin, LaneVec step) {
    Lanes slowness = 1 / lanes_dot(step, step), middle = -lanes_dot(origin, step) * slowness;
    return (Closest){
        {origin.x + step.x * middle, origin.y + step.y * middle, origin.z + step.z * middle},
        step,
        middle,
        slowness};
}

// A miss is the root of a negative number.
static inline LaneSpan span_in_sphere(const Closest *ray) {
    return span_around(ray->middle, lanes_sqrt((1 - lanes_dot(ray->at, ray->at)) * ray->slowness));
}

// In the endless cone or cylinder, where a t^2 + 2 b t + c <= 0.
static inline LaneSpan span_in_tube(const Closest *ray, Lanes taper) {
    LaneVec at = ray->at, step = ray->step;
    Lanes radius = 1 - 0.5F * (lanes_abs(taper) + taper * at.y), widening = -0.5F * taper * step.y;
    Lanes a = step.x * step.x + step.z * step.z - widening * widening;
    Lanes b = at.x * step.x + at.z * step.z - radius * widening;
    Lanes c = at.x * at.x + at.z * at.z - radius * radius;
    Lanes u = radius * step.x - widening * at.x, v = radius * step.z - widening * at.z;
    Lanes moment = at.x * step.z - at.z * step.x, square = u * u + v * v - moment * moment;
    Lanes root = lanes_sqrt(lanes_select(a < 0, lanes_max(square, lanes_of(0)), square));
    Lanes q = lanes_select(b < 0, root, -root) - b;
    Lanes first = ray->middle + q / a, second = ray->middle + c / q;
    LaneSpan span = span_select(b < 0, (LaneSpan){second, first}, (LaneSpan){first, second});
    // A line that is steeper than the wall crosses it once.
    LaneSpan once = span_select(widening > 0, (LaneSpan){span.near, lanes_of(INFINITY)},
                                (LaneSpan){lanes_of(-INFINITY), span.far});
    return span_select(a < 0, once, span);
}

static inline LaneSpan span_in_triangle(LaneVec origin, LaneVec step, Lanes to_plane) {
    Lanes x = origin.x + step.x * to_plane, y = origin.y + step.y * to_plane;
    LaneMask inside = (x >= -1) & (y >= -1) & (x + y <= 0);
    return (LaneSpan){to_plane, lanes_select(inside, to_plane, lanes_of(-INFINITY))};
}

static inline Lanes row_times(const float row[4][NODE_FAN], int lane, Float4 v) {
    return lanes_load(&row[0][lane]) * v[0] + lanes_load(&row[1][lane]) * v[1] +
           lanes_load(&row[2][lane]) * v[2];
}

static inline Lanes hairy_reach(const float row[4][NODE_FAN], int lane, Float4 margin) {
    return 1 + lanes_abs(lanes_load(&row[0][lane])) * margin[0] +
           lanes_abs(lanes_load(&row[1][lane])) * margin[1] +
           lanes_abs(lanes_load(&row[2][lane])) * margin[2];
}

// Shapes are met exactly, and anything else by its cube.
__attribute__((always_inline)) static inline LaneSpan
span_in_oriented(const OrientedNode *node, int lane, const RayFrame *frame, bool hairy) {
    LaneMask kinds = lanes_kinds(&node->children[lane]);
    Lanes origins[3], steps[3], middles[3];
    LaneSpan slabs[3];
    for (int axis = 0; axis < 3; axis++) {
        const float(*row)[NODE_FAN] = node->inward[axis];
        origins[axis] = row_times(row, lane, frame->origin) + lanes_load(&row[3][lane]);
        steps[axis] = row_times(row, lane, frame->step) + LEAST_STEP;
        Lanes inverse = -1 / steps[axis], reach = lanes_abs(inverse);
        if (hairy)
            reach = lanes_select(kinds < CHILD_BOX, reach * hairy_reach(row, lane, frame->margin),
                                 reach);
        middles[axis] = origins[axis] * inverse;
        slabs[axis] = span_around(middles[axis], reach);
    }
    LaneSpan span = span_meet(span_meet(slabs[0], slabs[1]), slabs[2]);
    uint32_t shapes = node->orders[0];
    if (shapes < order_shape_bit(CHILD_SPHERE) ||
        !lanes_any((span.near <= span.far) & (kinds > CHILD_BOX)))
        return span;
    LaneMask met = span.near <= span.far;
    LaneVec origin = {origins[0], origins[1], origins[2]}, step = {steps[0], steps[1], steps[2]};
    if (shapes & order_shape_bit(CHILD_TRIANGLE))
        span = span_select(met & (kinds == CHILD_TRIANGLE),
                           span_in_triangle(origin, step, middles[2]), span);
    if (!(shapes & (order_shape_bit(CHILD_SPHERE) | order_shape_bit(CHILD_TUBE))))
        return span;
    Closest ray = closest_of(origin, step);
    if (shapes & order_shape_bit(CHILD_SPHERE))
        span = span_select(met & (kinds == CHILD_SPHERE), span_in_sphere(&ray), span);
    if (shapes & order_shape_bit(CHILD_TUBE))
        span = span_select(met & (kinds == CHILD_TUBE),
                           span_meet(slabs[1], span_in_tube(&ray, lanes_load(&node->taper[lane]))),
                           span);
    return span;
}
