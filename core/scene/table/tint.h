// Colour as it passes down the tree. shaders/lib/tint.glsl does the same on the GPU.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/grammar/color.h"

// Hue is in turns, from 0 up to 1; the rest run from 0 to 1.
typedef struct {
    float hue, saturation, value, alpha;
} Hsva;

// What a call does to its caller's colour c. With `random`, c is first replaced by the entry
// `pool` + lineage_pool_index(the callee's seed) of the table's pool. Then
//   hue   = fract(hue_scale * fract(c.hue + hue_shift) + hue_offset)
//   other = clamp(c.other * scale + offset, low, high)     for saturation, value and alpha
typedef struct {
    float hue_shift, hue_scale, hue_offset;
    float scale[3], offset[3], low[3], high[3];
    uint32_t pool;
    bool random;
} Tint;

Hsva tint_apply(const Tint *tint, Hsva color, const Hsva *pool, uint32_t seed);
Rgb hsva_to_rgb(Hsva color);
Hsva color_to_hsva(Color color); // the colour as it is drawn

#define TINT_UNCHANGED ((Tint){.hue_scale = 1, .scale = {1, 1, 1}, .high = {1, 1, 1}})

Tint tint_constant(Hsva color);
bool tint_changes(const Tint *tint);
bool tint_is_constant(const Tint *tint); // its result depends on neither the colour nor the seed

// `first`, then `second`. No tint can blend a hue, carry part of the result past red, and blend it
// again; `*exact` is then cleared, and otherwise left alone.
Tint tint_compose(const Tint *first, const Tint *second, bool *exact);
