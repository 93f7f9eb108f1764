#include "core/grammar/paint.h"

#include <math.h>

enum { FEW_REPEATS = 8 };

// Not a number becomes 0.
static float clamp(float x) {
    return x > 1 ? 1 : x > 0 ? x : 0;
}

// 360 itself stays, which matters to a later blend.
static float wrap(double hue) {
    if (hue >= 0 && hue <= 360)
        return (float)hue;
    if (!isfinite(hue))
        return 0;
    double rest = fmod(hue, 360);
    return (float)(rest < 0 || (rest == 0 && hue > 0) ? rest + 360 : rest);
}

bool paint_changes(const PaintChange *change) {
    Paint by = change->by;
    return change->mode != PAINT_RELATIVE || change->blend_strength != 0 || by.hue != 0 ||
           by.saturation != 1 || by.value != 1 || by.alpha != 1;
}

Paint paint_apply(const PaintChange *change, Paint paint) {
    Paint by = change->by;
    if (change->mode == PAINT_ABSOLUTE)
        paint = by;
    else if (change->mode == PAINT_RELATIVE)
        paint = (Paint){wrap(paint.hue + by.hue), clamp(paint.saturation * by.saturation),
                        clamp(paint.value * by.value), clamp(paint.alpha * by.alpha)};
    float k = change->blend_strength;
    if (k == 0)
        return paint;
    return (Paint){wrap((paint.hue + k * change->blend.hue) / (1 + k)),
                   clamp((paint.saturation + k * change->blend.saturation) / (1 + k)),
                   clamp((paint.value + k * change->blend.value) / (1 + k)), paint.alpha};
}

static float scaled(float x, float factor, uint32_t times) {
    return factor == 1 ? x : clamp(x * powf(fmaxf(factor, 0), (float)times));
}

bool paint_same(Paint a, Paint b) {
    return a.hue == b.hue && a.saturation == b.saturation && a.value == b.value &&
           a.alpha == b.alpha;
}

Paint paint_repeat(const PaintChange *change, Paint paint, uint32_t times, uint64_t *work) {
    paint = paint_apply(change, paint);
    if (change->mode != PAINT_RELATIVE || !paint_changes(change))
        return paint;
    uint32_t more = times - 1;
    Paint by = change->by;
    if (change->blend_strength == 0 && more > FEW_REPEATS)
        return (Paint){wrap(paint.hue + (double)by.hue * more),
                       scaled(paint.saturation, by.saturation, more),
                       scaled(paint.value, by.value, more), scaled(paint.alpha, by.alpha, more)};
    // A blended hue wraps between steps, so it has no closed form.
    for (; more > 0; more--, ++*work) {
        Paint next = paint_apply(change, paint);
        if (paint_same(next, paint))
            break;
        paint = next;
    }
    return paint;
}

// Qt keeps 16 bits of each, and hands out 8.
static float in_255ths(double x) {
    return (float)(round(round(x * 65535) / 257) / 255);
}

Paint paint_from_rgb(Rgb rgb) {
    double red = round(rgb.red * 65535.0);
    double green = round(rgb.green * 65535.0);
    double blue = round(rgb.blue * 65535.0);
    double high = fmax(red, fmax(green, blue));
    double range = high - fmin(red, fmin(green, blue));
    if (range == 0)
        return (Paint){-1, 0, in_255ths(high / 65535), 1};
    double sixths = high == red     ? (green - blue) / range
                    : high == green ? 2 + (blue - red) / range
                                    : 4 + (red - green) / range;
    double hundredths = round((sixths < 0 ? sixths + 6 : sixths) * 6000);
    return (Paint){(float)floor(hundredths / 100), in_255ths(range / high), in_255ths(high / 65535),
                   1};
}

Rgb paint_to_rgb(Paint paint) {
    // Only `color` with a negative `h` leaves the hue below 0. Structure Synth then carries the
    // first sector on for 60 degrees, and draws black beyond.
    if (!(paint.hue > -60))
        return (Rgb){0, 0, 0};
    float sixths = paint.hue >= 360 ? 0 : paint.hue / 60;
    int sector = (int)sixths;
    float part = sixths - (float)sector;
    float high = clamp(paint.value);
    float low = clamp(paint.value * (1 - paint.saturation));
    float falling = clamp(paint.value * (1 - part * paint.saturation));
    float rising = clamp(paint.value * (1 - (1 - part) * paint.saturation));
    const Rgb sectors[6] = {{high, rising, low},  {falling, high, low}, {low, high, rising},
                            {low, falling, high}, {rising, low, high},  {high, low, falling}};
    return sectors[sector % 6];
}
