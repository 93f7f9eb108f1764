// The camera and the light of a view file, as settings.
#pragma once

#include "core/grammar/cpfg/colors.h"

typedef struct {
    Vec3 viewpoint, reference;
    double twist; // degrees
    double angle, scale;
    bool perspective;
    SETTING_OF(Box) box;
    VectorSetting light;
    bool shaded, shadows;
    ColorSource colors;
} Look;

#define LOOK_DEFAULT ((Look){.viewpoint = {0, 0, 1}, .angle = 45, .scale = 1})

// Adds to the grammar's sets, and tells the style where the viewer is.
void look_apply(const Look *look, Style *style, Grammar *grammar);
