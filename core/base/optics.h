// The lenses and shade modes that scenes, scripts and options all name.
#pragma once

typedef enum { LENS_PERSPECTIVE, LENS_FISHEYE360, LENS_DOME, LENS_EQUIRECT, LENS_KINDS } LensKind;
typedef enum {
    SHADE_LIT,
    SHADE_POSITION,
    SHADE_DEPTH,
    SHADE_TREE,
    SHADE_COLOR,
    SHADE_LEVEL,
    SHADE_MODES
} ShadeMode;

// Indexed by the enums, with NULL after the last.
extern const char *const LENS_NAMES[LENS_KINDS + 1];
extern const char *const SHADE_NAMES[SHADE_MODES + 1];

// sRGB, from 0 to 1.
typedef struct {
    float red, green, blue;
} Rgb;
