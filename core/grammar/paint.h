// Colour as EisenScript reckons it.
#pragma once

#include <stdbool.h>

#include "core/base/optics.h"
#include "core/base/text/source.h"

// Hue is in degrees, and -1 for a grey given by name. The rest may leave 0 to 1 after `color`.
typedef struct {
    float hue, saturation, value, alpha;
} Paint;

#define PAINT_START ((Paint){0, 1, 1, 1})

typedef enum {
    PAINT_RELATIVE, // hue is added and wraps; the rest multiply and are clamped to 0 to 1
    PAINT_ABSOLUTE, // the colour becomes `by`, unclamped
    PAINT_RANDOM,   // the colour is drawn from the pool, opaque
} PaintMode;

// The colour operators of one brace, merged. Blending comes last: each of hue, saturation and value
// becomes (own + blend_strength * blend's) / (1 + blend_strength).
typedef struct {
    PaintMode mode;
    Paint by;
    Paint blend;
    float blend_strength; // 0 for none
} PaintChange;

#define PAINT_UNCHANGED ((PaintChange){.mode = PAINT_RELATIVE, .by = {0, 1, 1, 1}})

bool paint_same(Paint a, Paint b);
bool paint_changes(const PaintChange *change);
// With PAINT_RANDOM, pass the pool's colour as `paint`.
Paint paint_apply(const PaintChange *change, Paint paint);

// The same, `times` times over. Adds the steps that it took to `work`.
Paint paint_repeat(const PaintChange *change, Paint paint, uint32_t times, uint64_t *work);

Paint paint_from_rgb(Rgb rgb); // rounded as in Structure Synth: to whole degrees and 255ths
Rgb paint_to_rgb(Paint paint); // clamped

// #rgb, #rrggbb, #aarrggbb, their longer forms, or an SVG name.
bool paint_parse(Span word, Rgb *rgb, float *alpha);
void paint_offer_names(Nearest *nearest);
