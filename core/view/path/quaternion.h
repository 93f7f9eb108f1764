// Rotations, as unit quaternions.
#pragma once

#include "core/base/math/vec.h"

typedef struct {
    double w;
    Vec3 v;
} Turn;

// Takes -z to `forward`, and +y as near to `up` as it can.
Turn turn_looking(Vec3 forward, Vec3 up);

// A rotation vector lies along the axis, and its length is the angle in radians.
Turn turn_from_vector(Vec3 rotation);
// The shortest rotation vector r for which `to` is turn_compose(from, turn_from_vector(r)).
Vec3 turn_between(Turn from, Turn to);

Turn turn_compose(Turn outer, Turn inner);
Turn turn_inverse(Turn turn);
Vec3 turn_apply(Turn turn, Vec3 v);
