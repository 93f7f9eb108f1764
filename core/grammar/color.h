// Colour as EisenScript reckons it.
#pragma once

#include <stdbool.h>

#include "core/base/optics.h"
#include "core/base/text/source.h"

// Hue is in degrees, and -1 for a grey given by name. The rest may leave 0 to 1 after `color`.
typedef struct {
    float hue, saturation, value, alpha;
} Color;

#define COLOR_START ((Color){0, 1, 1, 1})

typedef enum {
    COLOR_RELATIVE, // hue is added and wraps; the rest multiply and are clamped to 0 to 1
    COLOR_ABSOLUTE, // the colour becomes `by`, unclamped
    COLOR_RANDOM,   // the colour is drawn from the pool, opaque
} ColorMode;

// The colour operators of one brace, merged. Blending comes last: each of hue, saturation and value
// becomes (own + blend_strength * blend's) / (1 + blend_strength).
typedef struct {
    ColorMode mode;
    Color by;
    Color blend;
    float blend_strength; // 0 for none
} ColorChange;

#define COLOR_UNCHANGED ((ColorChange){.mode = COLOR_RELATIVE, .by = {0, 1, 1, 1}})

bool color_same(Color a, Color b);
Color color_in_range(Color color); // as any brace without `color` leaves it
bool color_changes(const ColorChange *change);
// With COLOR_RANDOM, pass the pool's colour as `color`.
Color color_apply(const ColorChange *change, Color color);

// The same, `times` times over. Adds the steps that it took to `work`.
Color color_repeat(const ColorChange *change, Color color, uint32_t times, uint64_t *work);

Color color_from_rgb(Rgb rgb); // rounded as in Structure Synth: to whole degrees and 255ths
Color color_from_exact_rgb(Rgb rgb);
Rgb color_to_rgb(Color color); // clamped

// #rgb, #rrggbb, #aarrggbb, their longer forms, or an SVG name.
bool color_parse(Span word, Rgb *rgb, float *alpha);
void color_offer_names(Suggestion *suggestion);
