// Rays, and what one thread keeps while it follows them through a stage.
#pragma once

#include "core/path/ray/shuffle.h"
#include "core/path/stage/stage.h"

typedef enum {
    RAY_CENTRE, // from the eye through a pixel's centre: whatever it meets is solid and opaque
    RAY_CAMERA,
    RAY_SCATTERED, // from a surface; unlike those above, it meets a solid from inside too
    RAY_TO_KEY,    // the same, but glass only tints it
} RayKind;

typedef struct {
    RayKind kind;
    Vec3 origin, direction; // which is a unit vector
    int exponent;           // of the origin and the limit
    double limit;           // nothing farther counts
    // Of the node that it leaves, if that is a point, a hairline or glass. It does not meet it
    // again.
    uint32_t left;
    double x, y; // in the picture, for a ray from the eye; else not a number

    // All rays of a path must agree on these two, or light would leak between their surfaces.
    float point_pixels;
    bool porous;
    // Its luck is random by the first, and evenly spread over the samples. See shuffled_sample().
    uint32_t salt, reversed;
} PathRay;

#define NO_FRAME UINT32_MAX

// A ray in the cube of one node of the scene. Its lengths are radii of its band.
typedef struct {
    Float4 origin, step, inverse; // the last is 1 / step
    Rows outward;                 // to view space
    Float4 margin;                // by which hairlines may stick out of a box
    uint32_t parent;              // NO_FRAME for the band's own, which has neither link nor seed
    uint32_t link;
    uint32_t seed, id;
    uint32_t octant; // a bit for each axis along which the step is negative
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

typedef struct {
    uint32_t link, seed, edition;
    Link own;
    Tint tint;
} VariedLink;

// Beyond these, a ray gives up. Every object of the largest exact scene may lie along it.
enum { MOST_FRAMES = 1 << 17, MOST_WAITING = (1 << 19) + 80, MOST_VISITS = 1 << 23 };
enum { VARIED_LINKS = 1 << 14 };

// Zero it. It is large, but a ray touches only the start of each array.
typedef struct {
    const Stage *stage;
    uint64_t rays;
    bool gave_up; // as on a rule that calls itself for ever and never shrinks to a point
    Vec3 tint;    // of the glass that the last RAY_TO_KEY went through
    RayFrame frames[MOST_FRAMES];
    uint32_t trail[MOST_FRAMES];
    // The children that wait, with the nearest last.
    float distances[MOST_WAITING];
    uint32_t children[MOST_WAITING], parents[MOST_WAITING];
    VariedLink varied[VARIED_LINKS]; // they are slow to work out
} Tracer;

// Finds the nearest hit, whose frames last until the next ray. Without `hit`, any one will do.
typedef bool TraceFunction(Tracer *tracer, const PathRay *ray, RayHit *hit);

// One function, compiled for each kind of processor. They give the same bits.
TraceFunction trace_portable, trace_avx2, trace_avx512;

// The quickest that this processor has, or what THICKET_VECTORS names. NULL if it lacks that.
TraceFunction *trace_choose(Error *err);

// It lasts until the next call.
const VariedLink *tracer_vary(Tracer *tracer, uint32_t link, uint32_t caller_seed);

typedef enum {
    LUCK_STOP,
    LUCK_VIEW,
    LUCK_DEPTH,
    LUCK_LEVEL,
    LUCK_LOBE,
    LUCK_TILT,
    LUCK_TURN,
    LUCK_ALPHA,
    LUCKS
} LuckKind;

static inline uint32_t ray_hash(const PathRay *ray, uint32_t id) {
    return shuffled_sample(ray->reversed, lineage_mix(id ^ ray->salt));
}

// From 0 up to 1. `hash` is the ray's, for the node that it meets.
static inline float ray_luck(uint32_t hash, LuckKind which) {
    static const uint32_t STEPS[LUCKS] = {0x9e3779b9U, 0x6a09e667U, 0xa54ff53bU, 0xbb67ae85U,
                                          0x510e527fU, 0x9b05688dU, 0x5be0cd19U, 0x1f83d9abU};
    return (float)(hash * STEPS[which] >> 8) * 0x1p-24F;
}
