// The scene at one moment, as one camera sees it, ready for rays from anywhere.
//
// Places are in view space. A deep zoom spans more sizes than a double does, so a place comes with
// an exponent: its unit is 2^exponent of the camera's. The exponent is 0 for all but the very far.
#pragma once

#include "core/impostor/bake.h"
#include "core/path/geometry/haze.h"
#include "core/path/geometry/hierarchy.h"
#include "core/view/zoom/roots.h"

// Its places and lengths have its band's exponent.
typedef struct {
    Affine outward, inward; // from its cube to view space, and back
    double radius;          // of a ball that holds it
    Link link;              // of which `outward` is in units of the radius, and `inward` unset
    const Root *node;
} StageRoot;

// Roots whose distances are close enough for floats to sort them.
typedef struct {
    uint32_t tree; // a child, whose links are roots; its frame has the axes of the camera's address
    int exponent;
    double scale;   // from places with that exponent to the tree's frame
    double nearest; // no root is nearer to the eye
    double largest; // the diameter of the largest root that is not a shape, in it or before it
} Band;

enum { DECODE_STEPS = 1020 };

// Start it with stage_init(). The arrays are stb_ds's.
typedef struct {
    AnimatedTable animated;
    RootFinder finder;
    ViewRoots view;
    Hierarchy hierarchy;
    Impostors styles[POINT_STYLES];

    const Table *table;
    Lens lens;
    LensExtent extent;
    Affine axes; // from view space to those of the camera's address
    StageRoot *roots;
    Band *bands; // nearest first
    NodePool band_nodes;
    const Impostors *impostors; // NULL where only depths are wanted
    Haze *hazes;                // one for each impostor, if points are porous
    uint32_t haze_edition;
    float square_tips; // of a point whose longest half side is as long as its depth
    bool translucent, has_glass;
    uint32_t edition;                // goes up with each moment
    float decoded[DECODE_STEPS + 2]; // sRGB levels in linear light
} Stage;

void stage_init(Stage *stage, const Scene *scene); // the stage must not move afterwards
void stage_finish(Stage *stage);

// Fails for a wrong address or camera, or a scene that cannot be drawn at this time.
bool stage_set_shot(Stage *stage, const Shot *shot, Error *err);
// After the shot, where colours are wanted.
void stage_style_points(Stage *stage, PointStyle style);

// Whether `minsize` or `maxsize` drops a call that is size_limited. `cube` takes its own to view
// space.
bool stage_drops_call(const Stage *stage, uint32_t call, const Affine *cube, int exponent);

// As srgb_decode(), for a level from 0 to 1, but quicker.
static inline double stage_decode(const Stage *stage, float level) {
    float place = level * DECODE_STEPS;
    const float *near = &stage->decoded[(int)place];
    return near[0] + (near[1] - near[0]) * (place - (float)(int)place);
}

// How wide a pixel is at a place, whether the camera looks that way or not.
static inline double stage_pixel_width(const Stage *stage, Vec3 place) {
    double distance = vec_length(place);
    if (stage->lens.kind == LENS_PERSPECTIVE)
        return greater(place.z, distance / 4) / stage->extent.focal;
    return distance > 0 ? lens_pixel_width(&stage->lens, vec_scale(place, 1 / distance), distance)
                        : 0;
}

// A length that had the exponent `from`, with the exponent `to`.
static inline double rescaled(double length, int from, int to) {
    return from == to ? length : ldexp(length, from - to);
}
