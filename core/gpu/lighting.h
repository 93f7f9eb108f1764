// The lights, backdrop and camera effects of a frame, from the shot's settings and the defaults.
#pragma once

#include "core/base/math/box.h"
#include "core/view/zoom/roots.h"
#include "shaders/layout.h"

// The key light, in view space.
typedef struct {
    Vec3 toward;  // a unit vector from the eye
    double range; // in the camera's units; +infinity for the sun
} KeyLight;

// `view` is what the finder gave for this shot.
bool lighting_find_key(RootFinder *finder, const Shot *shot, const ViewRoots *view, KeyLight *key,
                       Error *err);

// Sets the block's lights and colours.
void lighting_describe(const Shot *shot, KeyLight key, ShadingBlock *block);

// The camera for a point of the aperture's unit disc. It turns so that the plane in focus stays
// put.
Camera camera_defocus(const Light *light, const Camera *camera, double x, double y);
