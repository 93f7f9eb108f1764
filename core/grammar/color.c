#include "core/grammar/color.h"

#include <glib.h>
#include <math.h>

#include "core/grammar/color_names.h"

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

bool color_changes(const ColorChange *change) {
    Color by = change->by;
    return change->mode != COLOR_RELATIVE || change->blend_strength != 0 || by.hue != 0 ||
           by.saturation != 1 || by.value != 1 || by.alpha != 1;
}

Color color_apply(const ColorChange *change, Color color) {
    Color by = change->by;
    if (change->mode == COLOR_ABSOLUTE)
        color = by;
    else if (change->mode == COLOR_RELATIVE)
        color = (Color){wrap(color.hue + by.hue), clamp(color.saturation * by.saturation),
                        clamp(color.value * by.value), clamp(color.alpha * by.alpha)};
    float k = change->blend_strength;
    if (k == 0)
        return color;
    return (Color){wrap((color.hue + k * change->blend.hue) / (1 + k)),
                   clamp((color.saturation + k * change->blend.saturation) / (1 + k)),
                   clamp((color.value + k * change->blend.value) / (1 + k)), color.alpha};
}

Color color_in_range(Color color) {
    return color_apply(&COLOR_UNCHANGED, color);
}

static float scaled(float x, float factor, uint32_t times) {
    return factor == 1 ? x : clamp(x * powf(fmaxf(factor, 0), (float)times));
}

bool color_same(Color a, Color b) {
    return a.hue == b.hue && a.saturation == b.saturation && a.value == b.value &&
           a.alpha == b.alpha;
}

Color color_repeat(const ColorChange *change, Color color, uint32_t times, uint64_t *work) {
    color = color_apply(change, color);
    if (change->mode != COLOR_RELATIVE || !color_changes(change))
        return color;
    uint32_t more = times - 1;
    Color by = change->by;
    if (change->blend_strength == 0 && more > FEW_REPEATS)
        return (Color){wrap(color.hue + (double)by.hue * more),
                       scaled(color.saturation, by.saturation, more),
                       scaled(color.value, by.value, more), scaled(color.alpha, by.alpha, more)};
    // A blended hue wraps between steps, so it has no closed form.
    for (; more > 0; more--, ++*work) {
        Color next = color_apply(change, color);
        if (color_same(next, color))
            break;
        color = next;
    }
    return color;
}

// Qt keeps 16 bits of each, and hands out 8.
static float in_255ths(double x) {
    return (float)(round(round(x * 65535) / 257) / 255);
}

// A grey has the hue -1.
static void find_hsv(Rgb rgb, double hsv[3]) {
    double red = round(rgb.red * 65535.0);
    double green = round(rgb.green * 65535.0);
    double blue = round(rgb.blue * 65535.0);
    double high = fmax(red, fmax(green, blue));
    double range = high - fmin(red, fmin(green, blue));
    double sixths = range == 0      ? 0
                    : high == red   ? (green - blue) / range
                    : high == green ? 2 + (blue - red) / range
                                    : 4 + (red - green) / range;
    hsv[0] = range == 0 ? -1 : round((sixths < 0 ? sixths + 6 : sixths) * 6000) / 100;
    hsv[1] = range == 0 ? 0 : range / high;
    hsv[2] = high / 65535;
}

Color color_from_exact_rgb(Rgb rgb) {
    double hsv[3];
    find_hsv(rgb, hsv);
    return (Color){(float)hsv[0], (float)hsv[1], (float)hsv[2], 1};
}

Color color_from_rgb(Rgb rgb) {
    double hsv[3];
    find_hsv(rgb, hsv);
    return (Color){(float)floor(hsv[0]), in_255ths(hsv[1]), in_255ths(hsv[2]), 1};
}

Rgb color_to_rgb(Color color) {
    // Only `color` with a negative `h` leaves the hue below 0. Structure Synth then carries the
    // first sector on for 60 degrees, and draws black beyond.
    if (!(color.hue > -60))
        return (Rgb){0, 0, 0};
    float sixths = color.hue >= 360 ? 0 : color.hue / 60;
    int sector = (int)sixths;
    float part = sixths - (float)sector;
    float high = clamp(color.value);
    float low = clamp(color.value * (1 - color.saturation));
    float falling = clamp(color.value * (1 - part * color.saturation));
    float rising = clamp(color.value * (1 - (1 - part) * color.saturation));
    const Rgb sectors[6] = {{high, rising, low},  {falling, high, low}, {low, high, rising},
                            {low, falling, high}, {rising, low, high},  {high, low, falling}};
    return sectors[sector % 6];
}

static bool read_channel(const char *digits, size_t count, float *channel) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) {
        if (!g_ascii_isxdigit(digits[i]))
            return false;
        value = value * 16 + (uint32_t)g_ascii_xdigit_value(digits[i]);
    }
    *channel = (float)value / (float)((1U << 4 * count) - 1);
    return true;
}

static bool parse_hex(Span digits, Rgb *rgb, float *alpha) {
    if (digits.length == 8) {
        if (!read_channel(digits.at, 2, alpha))
            return false;
        digits = span_from(digits, 2);
    }
    size_t each = digits.length / 3;
    return each >= 1 && each <= 4 && digits.length == 3 * each &&
           read_channel(digits.at, each, &rgb->red) &&
           read_channel(digits.at + each, each, &rgb->green) &&
           read_channel(digits.at + 2 * each, each, &rgb->blue);
}

bool color_parse(Span word, Rgb *rgb, float *alpha) {
    *alpha = 1;
    if (span_starts(word, "#"))
        return parse_hex(span_from(word, 1), rgb, alpha);
    if (span_is(word, "transparent")) {
        *rgb = (Rgb){0, 0, 0};
        *alpha = 0;
        return true;
    }
    for (size_t i = 0; COLOR_NAMES[i].name; i++) {
        if (!span_is(word, COLOR_NAMES[i].name))
            continue;
        uint32_t bits = COLOR_NAMES[i].rgb;
        *rgb = (Rgb){(float)(bits >> 16) / 255, (float)(bits >> 8 & 255) / 255,
                     (float)(bits & 255) / 255};
        return true;
    }
    return false;
}

void color_offer_names(Suggestion *suggestion) {
    for (size_t i = 0; COLOR_NAMES[i].name; i++)
        suggestion_offer(suggestion, COLOR_NAMES[i].name);
}
