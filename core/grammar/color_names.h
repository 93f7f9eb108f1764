// The colour keywords of SVG 1.1.
#pragma once

typedef struct {
    const char *name; // NULL after the last
    unsigned rgb;
} ColorName;

extern const ColorName COLOR_NAMES[];
