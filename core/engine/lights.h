// The lights and backdrop of a shot, from its settings and the defaults. The GPU and path
// engines both start from these.
#pragma once

#include "core/view/zoom/roots.h"

// The key light, in view space.
typedef struct {
    Vec3 toward;  // a unit vector from the eye
    double range; // in the camera's units; +infinity for the sun
} KeyLight;

bool lights_key_turns(const Light *light); // with the camera

// Each undoes the other. `view` is what the finder gave for this camera.
KeyLight lights_key_of_sun(const Camera *camera, const ViewRoots *view, SunSetting sun);
SunSetting lights_sun_of_key(const Camera *camera, const ViewRoots *view, Vec3 toward,
                             bool of_camera);

KeyLight lights_sun(const ViewRoots *view, Vec3 in_world); // from the direction toward it
// `view` is what the finder gave for this shot.
bool lights_find_key(RootFinder *finder, const Shot *shot, const ViewRoots *view, KeyLight *key,
                     Error *err);

// Colours are linear light, and directions are in view space.
typedef struct {
    Vec3 up;
    Vec3 zenith, horizon, ground; // of the backdrop
    bool graded;                  // those are a sky's
    Vec3 sky_tint, key_tint;
    Vec3 sheen_tint;                   // of the highlights of matte surfaces
    double ambient, diffuse, specular; // the strengths of sky light, key light and highlights
    double highlights;                 // that last, as a share of the default
    double fog;
    bool has_key; // if not, the key light gives nothing

    // Unless it is NULL, it lights the scene in place of the sky.
    const Panorama *environment;
    double environment_strength; // scales the light that it gives, but not its look as a backdrop
    // It is the backdrop. Exposure and the tone curve then apply to that, as they do to a surface.
    bool shows_environment;
} Daylight;

Daylight lights_daylight(const Shot *shot, KeyLight key);

// The background or the sky in a direction.
static inline Vec3 daylight_backdrop(const Daylight *day, Vec3 direction) {
    double height = vec_dot(direction, day->up), rise = 1 - fabs(height);
    return vec_mix(height > 0 ? day->zenith : day->ground, day->horizon, rise * rise * rise);
}
