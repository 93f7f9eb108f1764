// Everything that decides a picture of a scene.
#pragma once

#include "core/view/address.h"
#include "core/view/lens.h"

typedef struct {
    Vec3 eye, target, up; // in the frame of the call at `at`
    Address at;           // borrowed: whoever made the camera says how long it lasts
} Camera;

typedef struct {
    Camera camera;
    Lens lens;
    ShadeMode shade;
    double time; // seconds
} Shot;
