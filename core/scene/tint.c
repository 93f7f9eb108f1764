#include "core/scene/tint.h"

#include <math.h>

#include "core/scene/lineage.h"

static float fract(float x) {
    return x - floorf(x);
}

static float channel(const Tint *tint, int index, float value) {
    return fminf(fmaxf(value * tint->scale[index] + tint->offset[index], tint->low[index]),
                 tint->high[index]);
}

Hsva tint_apply(const Tint *tint, Hsva color, const Hsva *pool, uint32_t seed) {
    if (tint->random)
        color = pool[lineage_pool_index(seed)];
    return (Hsva){fract(tint->hue_scale * fract(color.hue + tint->hue_shift) + tint->hue_offset),
                  channel(tint, 0, color.saturation), channel(tint, 1, color.value),
                  channel(tint, 2, color.alpha)};
}

static float primary(Hsva color, float sextant) {
    float k = fmodf(sextant + 6 * fract(color.hue), 6);
    float amount = color.value * (1 - color.saturation * fmaxf(0, fminf(fminf(k, 4 - k), 1)));
    return fminf(fmaxf(amount, 0), 1);
}

Rgb hsva_to_rgb(Hsva color) {
    return (Rgb){primary(color, 5), primary(color, 3), primary(color, 1)};
}
