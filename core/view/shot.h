// Everything that decides a picture of a scene.
#pragma once

#include "core/view/address.h"
#include "core/view/lens.h"

typedef struct {
    Vec3 eye, target, up; // in the frame of the call at `at`
    Address at;           // borrowed: whoever made the camera says how long it lasts
} Camera;

#define CAMERA_DEFAULT_UP ((Vec3){0, 1, 0})

// Whether `up` is of no use to the camera: it is zero, or lies along the view.
bool camera_looks_along(const Camera *camera, Vec3 up);
// For an up that nobody chose. If it lies along the view, another takes its place: from above or
// below, x then points to the right.
void camera_mend_up(Camera *camera);

typedef struct {
    Camera camera;
    Lens lens;
    ShadeMode shade;
    double time; // seconds
} Shot;
