// Text and rectangles over the window's picture.
#pragma once

#include <stdint.h>

#include "core/base/error.h"

typedef struct Overlay Overlay;

// Positions are in the font's own units, from the top left corner.
enum { OVERLAY_LINE_HEIGHT = 12 };

typedef struct {
    uint8_t red, green, blue, alpha;
} Rgba8;

Overlay *overlay_create(Error *err);    // OpenGL must be current
void overlay_destroy(Overlay *overlay); // accepts NULL

void overlay_rectangle(Overlay *overlay, float x, float y, float width, float height, Rgba8 color);
// The font has ASCII only; any other letter shows as a question mark.
void overlay_text(Overlay *overlay, float x, float y, Rgba8 color, const char *text, int length);
float overlay_text_width(const char *text, int length);

// Draws all that was added since the last call, at `scale` pixels a unit.
void overlay_flush(Overlay *overlay, int width, int height, int scale);
