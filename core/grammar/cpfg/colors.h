// A model's colours, from its materials (.mat) or its colour map (.map).
#pragma once

#include "core/grammar/reader.h"
#include "core/grammar/sketch/sketch.h"
#include "core/grammar/turtle/style.h"

typedef struct {
    bool from_map;
    ColorSetting background;
} ColorSource;

// Gives the style a palette of 256, and the grammar its default material.
bool colors_read(Reader *reader, Style *style, ColorSource *source);

// A material as OpenGL has it. Each colour is red, green and blue from 0 to 1.
typedef struct {
    const double *diffuse, *emission, *specular;
    double shininess, alpha;
} PhongMaterial;

// Its colour in plain light, and the nearest of Thicket's materials, which the grammar gains.
Paint colors_of_material(Grammar *grammar, const PhongMaterial *phong);
