#include "core/impostor/impostor.h"

#include "shaders/tone_map.h"

Crossing impostor_cross(Vec3 half, Vec3 start, Vec3 step) {
    Crossing crossing = {-INFINITY, INFINITY, 0};
    for (int axis = 0; axis < 3; axis++) {
        RaySpan inside =
            ray_span_in_slab((RaySpan){crossing.enter, crossing.leave}, vec_get(start, axis),
                             vec_get(step, axis), vec_get(half, axis));
        crossing = (Crossing){inside.enter, inside.leave,
                              inside.enter > crossing.enter ? axis : crossing.axis};
    }
    return crossing;
}

int impostor_view(Vec3 direction, double chance) {
    double least = vec_largest(direction) * (FLAT_SLOPE + chance * (1 - 2 * FLAT_SLOPE));
    int view = 0;
    for (int axis = 0; axis < 3; axis++) {
        double along = vec_get(direction, axis);
        view |= ((fabs(along) >= least) << 3 | (along < 0)) << axis;
    }
    return view;
}

// 0 if the view is flat along the axis, and else 1 or 2 by its sign.
static int slope_of(int view, int axis) {
    return (view >> (3 + axis) & 1) << (view >> axis & 1);
}

int impostor_cell(int view, int axis) {
    int face = 2 * axis + (view >> axis & 1);
    return face * IMPOSTOR_FACE_CELLS + 9 * (view >> (3 + axis) & 1) +
           3 * slope_of(view, (axis + 1) % 3) + slope_of(view, (axis + 2) % 3);
}

int impostor_direction(int view) {
    int code = slope_of(view, 0) + 3 * slope_of(view, 1) + 9 * slope_of(view, 2);
    return code > 0 ? code - 1 : 0;
}

void impostor_slopes(int direction, int slopes[3]) {
    for (int axis = 0, code = direction + 1; axis < 3; axis++, code /= 3)
        slopes[axis] = code % 3 == 2 ? -1 : code % 3;
}

Crossing impostor_cross_core(const Impostor *impostor, int view, Vec3 start, Vec3 step) {
    Core core = impostor->cores[impostor_direction(view)];
    return impostor_cross(vec_scale(impostor->half, core.scale), vec_sub(start, core.centre), step);
}

uint32_t impostor_level(ImpostorRef ref, double level, double chance) {
    return ref.first + (uint32_t)lesser(greater(level + chance, 0), ref.levels - 1);
}

const Lobe *cell_choose_lobe(const Cell *cell, double chance) {
    const Lobe *lobe = cell->lobes;
    for (; lobe + 1 < cell->lobes + cell->lobe_count && chance >= lobe->share; lobe++)
        chance -= lobe->share;
    return lobe;
}

// A Phong lobe, which is exact for a flat face and for a ball.
Vec3 lobe_choose_normal(const Lobe *lobe, double chance, double other_chance) {
    Vec3 mean = {lobe->normal[0], lobe->normal[1], lobe->normal[2] + 1e-9};
    double length = vec_length(mean);
    Vec3 axis = vec_scale(mean, 1 / length);
    double cosine = pow(chance, greater(1 / length - 1, 0));
    Vec3 side = vec_unit(vec_cross(axis, vec_along(fabs(axis.y) < 0.9, 1)));
    side = vec_rotate(side, axis, 2 * M_PI * other_chance);
    return vec_add(vec_scale(axis, cosine), vec_scale(side, sqrt(1 - cosine * cosine)));
}

Tint swatch_tint(const Swatch *swatch) {
    Tint rescale = TINT_UNCHANGED;
    rescale.scale[2] = 1.001F / swatch->opacity; // rounding must not leave it translucent
    return tint_compose(&swatch->tint, &rescale, &(bool){0});
}

Vec3 linear_light(Hsva color) {
    Rgb rgb = hsva_to_rgb(color);
    return (Vec3){srgb_decode(rgb.red), srgb_decode(rgb.green), srgb_decode(rgb.blue)};
}

Hsva color_of_light(Vec3 light, float alpha) {
    float red = srgb_encode((float)light.x), green = srgb_encode((float)light.y),
          blue = srgb_encode((float)light.z);
    float value = fmaxf(red, fmaxf(green, blue)), range = value - fminf(red, fminf(green, blue));
    if (range < 1e-6F)
        return (Hsva){0, 0, fminf(value, 1), alpha};
    float sextant = value == red     ? (green - blue) / range
                    : value == green ? 2 + (blue - red) / range
                                     : 4 + (red - green) / range;
    return (Hsva){sextant / 6 - floorf(sextant / 6), range / value, fminf(value, 1), alpha};
}

double impostor_glow(const Impostor *impostor, const Table *table) {
    double glow = 0;
    FOR_EACH_OF (const Swatch, swatch, impostor->swatches, 0, impostor->swatch_count)
        glow += (double)swatch->share * material_glow(table_material(table, swatch->material));
    return glow;
}

Hsva impostor_mean_color(const MeanColor *mean, Hsva color) {
    Hsva inherited = tint_apply(&mean->tint, color, NULL, 0);
    if (mean->inherited >= 1)
        return inherited;
    return color_of_light(vec_add(mean->set, vec_scale(linear_light(inherited), mean->inherited)),
                          fminf(mean->set_alpha + mean->inherited * inherited.alpha, 1));
}
