// A model's colours, from its materials (.mat) or its colour map (.map).
#pragma once

#include "core/grammar/reader.h"
#include "core/grammar/turtle/style.h"

typedef struct {
    bool from_map;
    ColorSetting background;
} ColorSource;

// Gives the style a palette of 256.
bool colors_read(Reader *reader, Style *style, ColorSource *source);
// A material's colour in plain light. Each of its own is red, green and blue from 0 to 1.
Color colors_of_material(const double *diffuse, const double *emission, double alpha);
