// A ray on its way through a stage, and what one thread keeps for its rays.
#pragma once

#include "core/path/ray/ray.h"
#include "core/path/stage/stage.h"

#define NO_FRAME UINT32_MAX

// A ray in the cube of one node of the scene. Its lengths are radii of its band.
typedef struct {
    Float4 origin, inverse; // the second is 1 / step
    Float4 step;
    uint32_t octant; // a bit for each axis along which the step is negative
    uint32_t parent; // NO_FRAME for the band's own, which has no link, seed or id
    uint32_t link, seed, id;
    float square;  // of a point: its longest half side over its depth, squared
    Rows outward;  // to view space
    Float4 margin; // by which hairlines may stick out of a box
} RayFrame;

typedef enum { HIT_SHAPE, HIT_GIANT, HIT_HAIRLINE, HIT_POINT } HitKind;

typedef struct {
    HitKind kind;
    uint32_t frame;          // its own; for HIT_SHAPE its caller's, and for HIT_GIANT the giant
    uint32_t child;          // for HIT_SHAPE
    uint32_t impostor, cell; // for HIT_POINT; see HazeStop
    bool inside;
    float along; // the distance in its frame
    double distance;
    const Band *band;
} RayHit;

// Children that a ray has met, each with the distance at which it does and the frame that it is in.
typedef struct {
    float *distances;
    uint32_t *children, *parents;
} Waiting;

typedef struct Tracer Tracer;

typedef struct {
    Waiting waiting; // the nearest is last, and the first is a CHILD_END
    uint32_t top, room;
    RayFrame *frames;
    uint32_t frame_room, held; // frames below `held` lead to the hit
    float frame_limit;         // `limit`, as a frame counts
    float point_square;        // the greatest `square` of a point
    uint32_t visits;
    bool sheer; // some surfaces may let the ray through

    PathRay *ray;
    Tracer *tracer;
    const Band *band;
    Vec3 origin;  // these three have the band's exponent
    double limit; // a little beyond the nearest hit
    double start; // where a frame's distances start along the ray
    RayHit hit;
} Walk;

typedef struct {
    uint32_t link, seed, id, edition; // `id` is the caller's, where its position counts
    Link own;
    Tint tint;
} VariedLink;

// One ray's steps each wait for the one before, so a thread takes turns among several rays.
enum { WALKS = 32, VARIED_LINKS = 1 << 14 };

struct Tracer {
    const Stage *stage;
    uint64_t rays;
    bool gave_up; // as on a rule that calls itself for ever and never shrinks to a point
    Walk walks[WALKS];
    uint32_t *trail;                 // an stb_ds array, for finding colours
    VariedLink varied[VARIED_LINKS]; // they are slow to work out
};

Tracer *tracer_create(const Stage *stage); // which must outlive it
void tracer_destroy(Tracer *tracer);

// It lasts until the next call.
const VariedLink *walk_vary(const Walk *walk, const Band *band, uint32_t link,
                            const RayFrame *caller);

// Makes room for NODE_FAN more children, and for a frame with this index. Where that is too much,
// the tracer gives up, nothing waits any more, and the result is false.
bool walk_make_room(Walk *walk, uint32_t frame);

static inline double walk_distance(const Walk *walk, float along) {
    return walk->start + walk->band->radius * along;
}

static inline float walk_along(const Walk *walk, double distance) {
    return (float)lesser((distance - walk->start) / walk->band->radius, 4);
}
