#include "core/scene/table/tint.h"

#include <math.h>

#include "core/scene/table/lineage.h"

static float fract(float x) {
    return x - floorf(x);
}

// fminf() and fmaxf() are calls, and a path tracer comes here for every ray.
static float clamped(float x, float low, float high) {
    x = x > low ? x : low;
    return x < high ? x : high;
}

static float channel(const Tint *tint, int index, float value) {
    return clamped(value * tint->scale[index] + tint->offset[index], tint->low[index],
                   tint->high[index]);
}

Hsva tint_apply(const Tint *tint, Hsva color, const Hsva *pool, uint32_t seed) {
    if (tint->random)
        color = pool[tint->pool + lineage_pool_index(seed)];
    return (Hsva){fract(tint->hue_scale * fract(color.hue + tint->hue_shift) + tint->hue_offset),
                  channel(tint, 0, color.saturation), channel(tint, 1, color.value),
                  channel(tint, 2, color.alpha)};
}

static float primary(Hsva color, float sextant) {
    float k = sextant + 6 * fract(color.hue);
    k -= k < 6 ? 0 : 6;
    return clamped(color.value * (1 - color.saturation * clamped(k < 4 - k ? k : 4 - k, 0, 1)), 0,
                   1);
}

Rgb hsva_to_rgb(Hsva color) {
    return (Rgb){primary(color, 5), primary(color, 3), primary(color, 1)};
}

Hsva color_to_hsva(Color color) {
    float alpha = fminf(fmaxf(color.alpha, 0), 1);
    if (!(color.hue >= 0 && color.saturation >= 0 && color.saturation <= 1 && color.value >= 0 &&
          color.value <= 1))
        color = color_from_rgb(color_to_rgb(color));
    // A grey's hue of -1 is 359 after the next brace, and a blend shows it.
    float turns = (color.hue < 0 ? color.hue + 360 : color.hue) / 360;
    return (Hsva){turns < 1 ? turns : 0, color.saturation, color.value, alpha};
}

Tint tint_constant(Hsva color) {
    return (Tint){.hue_offset = color.hue,
                  .offset = {color.saturation, color.value, color.alpha},
                  .high = {1, 1, 1}};
}

bool tint_changes(const Tint *tint) {
    bool changes =
        tint->random || tint->hue_scale != 1 || fract(tint->hue_shift + tint->hue_offset) != 0;
    for (int i = 0; i < 3; i++)
        changes |=
            tint->scale[i] != 1 || tint->offset[i] != 0 || tint->low[i] > 0 || tint->high[i] < 1;
    return changes;
}

bool tint_is_constant(const Tint *tint) {
    return tint->hue_scale == 0 && tint->scale[0] == 0 && tint->scale[1] == 0 &&
           tint->scale[2] == 0;
}

static void compose_hue(Tint *result, const Tint *first, const Tint *second, bool *exact) {
    float start = fract(first->hue_offset + second->hue_shift);
    if (first->hue_scale == 1) {
        result->hue_shift = fract(first->hue_shift + start);
        return;
    }
    // The first's hues run from `start` to `end`. If they pass red, the larger part is kept right.
    float end = start + first->hue_scale;
    if (second->hue_scale != 0 && second->hue_scale != 1 && (end > 1.000001F || end < 0))
        *exact = false;
    start -= floorf((start + end) / 2);
    result->hue_shift = first->hue_shift;
    result->hue_scale = first->hue_scale * second->hue_scale;
    result->hue_offset = fract(second->hue_scale * start + second->hue_offset);
}

Tint tint_compose(const Tint *first, const Tint *second, bool *exact) {
    Tint result = *second;
    if (second->random)
        return result;
    result.random = first->random;
    result.pool = first->pool;
    compose_hue(&result, first, second, exact);
    for (int i = 0; i < 3; i++) {
        // Beyond this any visible value is clamped, and a long loop would overflow.
        const float most = 1e15F;
        float scale = first->scale[i] * second->scale[i];
        float offset = first->offset[i] * second->scale[i] + second->offset[i];
        float from_low = channel(second, i, first->low[i]);
        float from_high = channel(second, i, first->high[i]);
        result.scale[i] = fmaxf(-most, fminf(scale, most));
        result.offset[i] = fmaxf(-most, fminf(offset, most));
        result.low[i] = fminf(from_low, from_high);
        result.high[i] = fmaxf(from_low, from_high);
    }
    return result;
}
