// The palette of `--shade level`, for every engine. It compiles as both C and GLSL.
#ifndef THICKET_LEVEL_COLOR_H
#define THICKET_LEVEL_COLOR_H

#include "tone_map.h"

// A wave from 60 to 240 with a period of 64. A squared parabola is close to a squared sine.
SHARED uint level_wave(uint phase) {
    uint arch = (phase & 63U) * (64U - (phase & 63U));
    return 60U + (arch * arch * 180U >> 20);
}

// 8-bit sRGB with red in the low byte and alpha 255. It depends on the level modulo 64 alone.
// Each level turns the hue by 25/64, which is near the golden angle, so close levels stay apart.
SHARED uint level_color(uint level) {
    uint hue = level * 25U;
    return level_wave(hue + 32U) | level_wave(hue + 11U) << 8 | level_wave(hue + 53U) << 16 |
           0xff000000U;
}

#endif
