// The camera's motion from one key to the next, with both in the same frame.
//
// Left to itself a segment turns at an even rate about the point of the line of sight that moves
// least, so an orbit is a circle and a turn on the spot keeps the eye still. The distance to the
// target changes by the same factor every second. Near each end it bends to meet its neighbour.
#pragma once

#include "core/view/path/quaternion.h"
#include "core/view/shot.h"

typedef struct {
    double time; // seconds
    Camera camera;
    double fov;
    double scene_time; // only of a path's own keys
} Keyframe;

// Change a second. It is in the camera's own axes and in units of its distance to the target, so it
// means the same at any address.
typedef struct {
    Vec3 move, spin;
    double zoom, fov;
} CameraRates;

typedef struct {
    Keyframe keys[2];
    Quaternion turns[2];
    Vec3 pivots[2];
    double pivot_share; // of the way from the eye to the target
    double distance;    // from the first eye to its target
    double zoom;        // the logarithm of the factor by which that changes
    double centring;    // from 0 to 1: how strongly a dive brings its goal to the middle
    double bend_share;  // of the time, at each end, that is bent
    CameraRates bends[2];
} Segment;

void segment_init(Segment *segment, const Keyframe *from, const Keyframe *to);

// Bends the end of one and the start of the other so that they meet at the same rates. The two need
// not be in the same frame.
void segment_join(Segment *before, Segment *after);

// The address of the result is that of the first key.
Keyframe segment_at(const Segment *segment, double time);
