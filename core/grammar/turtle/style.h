// How a turtle starts, and what its symbols draw: all that a file says beside its productions.
#pragma once

#include "core/grammar/color.h"
#include "core/grammar/turtle/commands.h"
#include "core/grammar/turtle/surface.h"

enum { MOST_TROPISMS = 8 };

typedef enum {
    TROPISM_AFTER,  // bends the turtle after each step, as in the book
    TROPISM_BEFORE, // cpfg's `tropism` command
    TROPISM_TORQUE, // rolls it, so that its back faces the direction
} TropismKind;

typedef struct {
    TropismKind kind;
    Vec3 direction;
    double angle; // degrees from the direction, at which the turtle is at rest
    double intensity, elasticity, increment;
} Tropism;

// The arrays are stb_ds's.
typedef struct {
    uint8_t actions[SYMBOLS]; // each an Action
    double step, width, angle, scale;
    double step_factor, width_factor, angle_factor, scale_factor; // for a symbol with no argument
    double width_increment, gravity;
    int color, color_increment;
    Color *palette;      // not empty
    uint32_t *materials; // of the palette's first colours; the rest have the default
    Tropism tropisms[MOST_TROPISMS];
    int tropism_count;
    Surface *surfaces;
    Vec3 viewer; // the direction that @o faces

    bool tapers; // a stem may end with another width than it starts with
    bool slims;  // where nothing gives a width, a stem is no wider than the length that it is given
    bool pixel_widths; // widths are in pixels of a picture of the whole plant
    bool twists;       // a generalized cylinder rolls with the turtle
    bool overlays;     // of two flat shapes in one place, the later one is seen
} Style;

Style style_create(Notation notation); // with the notation's defaults, and no palette
void style_add_default_palette(Style *style, int count);
void style_finish(Style *style);
const Surface *style_surface(const Style *style, uint8_t symbol); // NULL if there is none
