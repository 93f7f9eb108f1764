#include "core/base/affine.h"

double affine_determinant(const Affine *a) {
    return vec_dot(a->axis[0], vec_cross(a->axis[1], a->axis[2]));
}

bool affine_invert(const Affine *a, Affine *inverse) {
    double k = 1 / affine_determinant(a);
    if (!isfinite(k) || k == 0)
        return false;
    Vec3 x = vec_scale(vec_cross(a->axis[1], a->axis[2]), k);
    Vec3 y = vec_scale(vec_cross(a->axis[2], a->axis[0]), k);
    Vec3 z = vec_scale(vec_cross(a->axis[0], a->axis[1]), k);
    Vec3 origin = {-vec_dot(x, a->origin), -vec_dot(y, a->origin), -vec_dot(z, a->origin)};
    *inverse = (Affine){{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}, origin};
    return true;
}

Affine affine_from_box(Box box) {
    Vec3 half = vec_scale(vec_sub(box.high, box.low), 0.5);
    return (Affine){{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}, vec_add(box.low, half)};
}
