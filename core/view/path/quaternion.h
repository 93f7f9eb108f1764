// Rotations, as unit quaternions.
#pragma once

#include "core/base/math/vec.h"

typedef struct {
    double w;
    Vec3 v;
} Quaternion;

// Takes -z to `forward`, and +y as near to `up` as it can.
Quaternion quaternion_looking(Vec3 forward, Vec3 up);

// A rotation vector lies along the axis, and its length is the angle in radians.
Quaternion quaternion_from_vector(Vec3 rotation);
// The shortest rotation vector r for which `to` is quaternion_compose(from,
// quaternion_from_vector(r)).
Vec3 quaternion_between(Quaternion from, Quaternion to);

Quaternion quaternion_compose(Quaternion outer, Quaternion inner);
Quaternion quaternion_inverse(Quaternion turn);
Vec3 quaternion_apply(Quaternion turn, Vec3 v);
