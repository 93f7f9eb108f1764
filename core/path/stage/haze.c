#include "core/path/stage/haze.h"

Haze haze_of(const Impostor *impostor) {
    Vec3 facing = impostor->facing;
    Haze haze = {.half = float4_of(impostor->half, 1),
                 .facing = float4_of(vec_scale(facing, 2), 1 - facing.x - facing.y - facing.z)};
    // The first eight views are steep along no axis, which no direction is.
    for (int view = 8; view < IMPOSTOR_VIEWS; view++) {
        Core core = impostor->cores[impostor_direction(view)];
        haze.views[view].core = float4_of(core.centre, core.scale) / haze.half;
        for (int axis = 0; axis < 3; axis++) {
            const Cell *cell = &impostor->cells[impostor_cell(view, axis)];
            haze.views[view].faces[axis].extinction = cell->lobe_count ? cell->extinction : 0;
            haze.views[view].faces[axis].near = cell->near;
            haze.views[view].faces[axis].far = cell->far;
            haze.views[view].faces[axis].cell = (uint32_t)(cell - impostor->cells);
        }
    }
    for (uint32_t i = 0; i < impostor->swatch_count; i++)
        haze.tints[i] = swatch_tint(&impostor->swatches[i]);
    return haze;
}
