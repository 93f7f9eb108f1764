// The scene at one moment, as one camera sees it, ready for rays from anywhere.
#pragma once

#include "core/impostor/bake.h"
#include "core/path/stage/bands.h"
#include "core/path/stage/haze.h"

enum { DECODE_STEPS = 1020 };

// Start it with stage_init().
typedef struct {
    AnimatedTable animated;
    RootFinder finder;
    Impostors styles[POINT_STYLES];

    const Table *table;
    Sight sight;
    Hierarchy hierarchy;
    Bands bands;
    const Impostors *impostors; // NULL where only depths are wanted
    Haze *hazes;                // an stb_ds array, with one for each impostor if points are porous
    uint32_t haze_edition;
    double tie_share; // of their distances, within which two surfaces count as one
    bool porous;
    float half_pixel;  // in radians, on the lens's axis
    float square_tips; // of a point whose longest half side is as long as its depth
    bool translucent, has_glass;
    uint32_t edition;                // goes up with each moment
    float decoded[DECODE_STEPS + 2]; // sRGB levels in linear light
} Stage;

void stage_init(Stage *stage, const Scene *scene); // the stage must not move afterwards
void stage_finish(Stage *stage);

// Fails for a wrong address or camera, or a scene that cannot be drawn at this time. `nodes` is how
// many are worth unfolding; it changes the speed, and no surface.
bool stage_set_shot(Stage *stage, const Shot *shot, size_t nodes, Error *err);
// After the shot, where colours are wanted. Points are slow to make, so for a `later` moment of a
// frame they stay as they are if they can.
void stage_style_points(Stage *stage, PointStyle style, bool later);

static inline bool stage_is_porous_for(const Stage *stage, bool pixel_centre) {
    return stage->porous && !pixel_centre;
}

// As srgb_decode(), for a level from 0 to 1, but quicker.
static inline double stage_decode(const Stage *stage, float level) {
    float place = level * DECODE_STEPS;
    const float *near = &stage->decoded[(int)place];
    return near[0] + (near[1] - near[0]) * (place - (float)(int)place);
}
