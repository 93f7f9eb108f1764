#include "core/path/stage/stage.h"

#include "core/engine/points.h"
#include "shaders/tone_map.h"

// More than floats err by, unless that is much of a pixel.
static const double TIE_SHARE = 1e-5;

void stage_init(Stage *stage, const Scene *scene) {
    *stage = (Stage){.animated = animated_table_of(scene),
                     .table = &stage->animated.table,
                     .sight.table = &stage->animated.table,
                     .translucent = table_is_translucent(scene->table),
                     .has_glass = table_has_glass(scene->table)};
    root_finder_init(&stage->finder, &stage->animated);
    hierarchy_init(&stage->hierarchy, stage->table);
    for (int i = 0; i <= DECODE_STEPS; i++)
        stage->decoded[i] = srgb_decode((float)i / DECODE_STEPS);
}

void stage_finish(Stage *stage) {
    for (int style = 0; style < POINT_STYLES; style++)
        impostors_finish(&stage->styles[style]);
    bands_finish(&stage->bands);
    hierarchy_finish(&stage->hierarchy);
    root_finder_finish(&stage->finder);
    animated_table_finish(&stage->animated);
    arrfree(stage->hazes);
}

bool stage_set_shot(Stage *stage, const Shot *shot, size_t nodes, Error *err) {
    Sight *sight = &stage->sight;
    if (!animated_table_move_calls(&stage->animated, shot->pose.time, err) ||
        !roots_find(&stage->finder, &shot->pose, &sight->view, err))
        return false;
    sight->lens = shot->lens;
    sight->extent = lens_extent(&shot->lens);
    sight->axes = camera_axes(&shot->pose.camera);
    stage->square_tips = (float)pow(2 * sight->extent.focal / lens_tip_pixels(&shot->lens), 2);
    stage->tie_share = lesser(TIE_SHARE, 0.1 / sight->extent.focal);
    stage->half_pixel = (float)(0.5 / sight->extent.focal);
    stage->impostors = NULL;
    stage->porous = false;
    stage->edition++;
    bands_update(&stage->bands, sight, &stage->hierarchy, nodes);
    return true;
}

void stage_style_points(Stage *stage, PointStyle style, bool later) {
    Impostors *impostors = &stage->styles[style];
    if (!later || impostors->revision != stage->table->revision)
        impostors_update(impostors, &stage->animated, stage->table->time, style);
    stage->impostors = impostors;
    stage->porous = style == POINTS_POROUS;
    if (style != POINTS_POROUS || stage->haze_edition == impostors->edition)
        return;
    stage->haze_edition = impostors->edition;
    arrsetlen(stage->hazes, impostors->lineup.impostor_count);
    for (uint32_t i = 0; i < impostors->lineup.impostor_count; i++)
        stage->hazes[i] = haze_of(&impostors->list[i]);
}
