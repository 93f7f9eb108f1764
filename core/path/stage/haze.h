// An impostor as a ray wants it: what decides whether the ray stops, in floats and close together.
#pragma once

#include "core/impostor/impostor.h"
#include "core/path/tree/float4.h"

typedef struct {
    Float4 core; // its centre in the point's cube, and its scale
    struct {
        float extinction, near, far;
        uint32_t cell;
    } faces[3]; // by the axis along which the ray enters
} HazeView;

typedef struct {
    Float4 half;
    Float4 facing; // twice the impostor's, and then the share that faces any way
    HazeView views[IMPOSTOR_VIEWS];
    Tint tints[IMPOSTOR_SWATCHES];
} Haze;

Haze haze_of(const Impostor *impostor);

// To within 1e-4.
static inline float quick_log2(float x) {
    union {
        float number;
        int32_t bits;
    } parts = {x};
    float octaves = (float)((parts.bits >> 23) - 127);
    parts.bits = (parts.bits & 0x7fffff) | 0x3f800000;
    float m = parts.number - 1;
    return octaves + m * (1.4380676F + m * (-0.6746666F + m * (0.3178980F - m * 0.0812990F)));
}

// Where a ray is stopped in a point.
typedef struct {
    float distance; // +infinity if it passes
    uint32_t cell;  // or, in a solid point, the axis of the face
} HazeStop;

// Random numbers from 0 up to 1.
typedef struct {
    float view, stop, depth;
} HazeLuck;

// A ray's way through a box around `centre`, which reaches `scale` along each axis.
typedef struct {
    float enter, leave;
    uint32_t axis;
} Passing;

static inline Passing pass_box(Float4 centre, float scale, Float4 origin, Float4 inverse) {
    Float4 middle = (centre - origin) * inverse, reach = scale * float4_abs(inverse);
    Float4 near = middle - reach;
    float enter = float4_most(near);
    return (Passing){enter, float4_least(middle + reach),
                     (uint32_t)(near[0] != enter) << (near[1] != enter)};
}

// The ray is in the point's cube, and `inverse` is 1 / `step`. It may start inside.
static inline HazeStop haze_stop(const Haze *haze, Float4 origin, Float4 step, Float4 inverse,
                                 HazeLuck luck) {
    Float4 speed = float4_abs(step * haze->half);
    float least = float4_most(speed) * (FLAT_SLOPE + luck.view * (1 - 2 * FLAT_SLOPE));
    Mask4 bits = ((speed >= least) & (Mask4){8, 16, 32, 0}) | ((step < 0) & (Mask4){1, 2, 4, 0});
    const HazeView *view = &haze->views[bits[0] | bits[1] | bits[2]];
    Passing way = pass_box(view->core, view->core[3], origin, inverse);
    float enter = float_max(way.enter, 0), chord = way.leave - enter;
    float exposure =
        float4_dot(haze->facing, speed) + haze->facing[3] * sqrtf(float4_dot(speed, speed));
    float near = view->faces[way.axis].near, far = view->faces[way.axis].far;
    bool stops = view->faces[way.axis].extinction * chord * exposure >
                 quick_log2(1 - luck.stop) * (float)-M_LN2;
    return (HazeStop){stops ? enter + chord * (near + (far - near) * luck.depth) : INFINITY,
                      view->faces[way.axis].cell};
}
