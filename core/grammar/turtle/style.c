#include "core/grammar/turtle/style.h"

Style style_create(Notation notation) {
    Style style = {.step = 1,
                   .width = 0.1,
                   .angle = 90,
                   .scale = 1,
                   .step_factor = 0.5,
                   .width_factor = 0.7,
                   .angle_factor = 0.7,
                   .scale_factor = 1,
                   .gravity = 10,
                   .color_increment = 1,
                   .viewer = {0, 0, 1},
                   .tapers = true};
    commands_fill(notation, style.actions);
    if (notation == NOTATION_HOUDINI)
        style.angle = 28;
    if (notation == NOTATION_CPFG) {
        style.width = 1;
        style.pixel_widths = true;
        style.angle = 45;
        style.color = 128;
    }
    return style;
}

// Six steps from brown to green, over and over.
void style_add_default_palette(Style *style, int count) {
    for (int i = 0; i < count; i++) {
        float k = (float)(i % 6);
        arrput(style->palette, ((Color){28 + 17 * k, 0.62F, 0.62F + 0.02F * k, 1}));
    }
}

void style_finish(Style *style) {
    for (size_t i = 0; i < arrlenu(style->surfaces); i++)
        arrfree(style->surfaces[i].facets);
    arrfree(style->surfaces);
    arrfree(style->palette);
    arrfree(style->materials);
}

const Surface *style_surface(const Style *style, uint8_t symbol) {
    for (size_t i = arrlenu(style->surfaces); i-- > 0;)
        if (style->surfaces[i].symbol == symbol)
            return &style->surfaces[i];
    return NULL;
}
