#include "core/view/path/quaternion.h"

Quaternion quaternion_looking(Vec3 forward, Vec3 up) {
    Vec3 z = vec_scale(vec_unit(forward), -1), x = vec_unit(vec_cross(up, z)), y = vec_cross(z, x);
    // Each is the quaternion times four of one component, so the longest is the most exact.
    const Quaternion multiples[] = {
        {1 + x.x + y.y + z.z, {y.z - z.y, z.x - x.z, x.y - y.x}},
        {y.z - z.y, {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z}},
        {z.x - x.z, {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y}},
        {x.y - y.x, {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z}},
    };
    Quaternion best = {1, {0, 0, 0}};
    double longest = 0;
    for (int i = 0; i < 4; i++) {
        double length = hypot(multiples[i].w, vec_length(multiples[i].v));
        if (length > longest) {
            longest = length;
            best = (Quaternion){multiples[i].w / length, vec_scale(multiples[i].v, 1 / length)};
        }
    }
    return best;
}

Quaternion quaternion_from_vector(Vec3 rotation) {
    double angle = vec_length(rotation);
    return (Quaternion){cos(angle / 2),
                        vec_scale(rotation, angle > 0 ? sin(angle / 2) / angle : 0)};
}

Vec3 quaternion_between(Quaternion from, Quaternion to) {
    Quaternion step = quaternion_compose(quaternion_inverse(from), to);
    double sine = vec_length(step.v);
    double angle = copysign(2 * atan2(sine, fabs(step.w)), step.w);
    return vec_scale(step.v, sine > 0 ? angle / sine : 0);
}

Quaternion quaternion_compose(Quaternion outer, Quaternion inner) {
    Vec3 mixed = vec_add(vec_scale(inner.v, outer.w), vec_scale(outer.v, inner.w));
    return (Quaternion){outer.w * inner.w - vec_dot(outer.v, inner.v),
                        vec_add(mixed, vec_cross(outer.v, inner.v))};
}

Quaternion quaternion_inverse(Quaternion turn) {
    return (Quaternion){turn.w, vec_scale(turn.v, -1)};
}

Vec3 quaternion_apply(Quaternion turn, Vec3 v) {
    Vec3 twice = vec_scale(vec_cross(turn.v, v), 2);
    return vec_add(v, vec_add(vec_scale(twice, turn.w), vec_cross(turn.v, twice)));
}
