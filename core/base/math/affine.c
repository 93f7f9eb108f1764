#include "core/base/math/affine.h"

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

bool affine_is_finite(const Affine *a) {
    Vec3 sum = vec_add(vec_add(a->axis[0], a->axis[1]), vec_add(a->axis[2], a->origin));
    return isfinite(sum.x + sum.y + sum.z);
}

Affine affine_power(const Affine *a, uint32_t exponent) {
    if (exponent <= 1)
        return exponent ? *a : AFFINE_IDENTITY;
    Affine half = affine_power(a, exponent / 2);
    Affine even = affine_compose(&half, &half);
    return exponent % 2 ? affine_compose(&even, a) : even;
}

Affine affine_rotation(int axis, double degrees) {
    double radians = fmod(degrees, 360) * (M_PI / 180);
    bool square = fmod(degrees, 90) == 0;
    double c = square ? round(cos(radians)) : cos(radians);
    double s = square ? round(sin(radians)) : sin(radians);
    Affine matrix = AFFINE_IDENTITY;
    Vec3 u = matrix.axis[(axis + 1) % 3];
    Vec3 v = matrix.axis[(axis + 2) % 3];
    matrix.axis[(axis + 1) % 3] = vec_add(vec_scale(u, c), vec_scale(v, s));
    matrix.axis[(axis + 2) % 3] = vec_sub(vec_scale(v, c), vec_scale(u, s));
    return matrix;
}
