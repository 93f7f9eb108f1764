// Places the shadow maps, so that they cover what the eye sees. The key light has cascades, or a
// cube around a lamp, and the sky two maps for each of its quarters.
#pragma once

#include "core/gpu/shadows/light_view.h"
#include "core/gpu/shadows/receivers.h"

enum {
    MOST_SKY_SIDE = 128,
    FIRST_SKY_VIEW = MOST_SHADOW_MAPS,
    LIGHT_VIEWS = FIRST_SKY_VIEW + SKY_MAPS
};

static inline bool is_cube_face(int number) {
    return number >= CASCADES && number < FIRST_SKY_VIEW;
}

static inline bool is_wide_sky(int number) {
    return number >= FIRST_SKY_VIEW && (number - FIRST_SKY_VIEW) % 2;
}

// Each map keeps its number from plan to plan, so there may be gaps. The cascades come first,
// then the cube's faces, then the sky's. Of each kind, the finest is the first.
typedef struct {
    LightView views[LIGHT_VIEWS];
} ShadowPlan;

typedef struct {
    const Shot *shot;
    KeyLight key;
    bool key_casts;
    const Receiver *receivers; // an stb_ds array
    double margin;             // in widths of a receiver, for what they are too coarse for
    int key_side, sky_side;    // of each map
    bool whole_cube;           // with the faces that no receiver needs yet
} ShadowNeeds;

// Those of a settled frame's maps.
int shadows_key_side(const Lens *picture);
int shadows_sky_side(const Lens *picture);

// The maps have no `first` yet, and nothing `beyond`.
ShadowPlan shadows_plan(const ShadowNeeds *needs);

// Lays the maps end to end.
void shadows_pack(ShadowPlan *plan);
size_t shadows_texels(const ShadowPlan *plan); // of them all

// Sets the block's maps, for a camera near the shot's, to whose view space `move` leads.
void shadows_describe(const ShadowPlan *plan, const Shot *shot, const Affine *move,
                      ShadingBlock *block);
