#include "core/engine/lights.h"

#include "core/base/math/box.h"
#include "core/view/zoom/anchor.h"
#include "shaders/tone_map.h"

// Structure Synth's three weights are 0.6 by default; these are ours for that.
static const double PHONG_DEFAULT = 0.6;
static const double AMBIENT = 0.36, DIFFUSE = 0.92, SPECULAR = 0.18;
static const Vec3 HIGH_SUN = {1, 0.96, 0.9}, LOW_SUN = {1.3, 0.8, 0.4};
static const double GOLDEN_HEIGHT = 0.7; // the sine of the elevation below which the sun reddens
static const double SKY_TINT = 0.55;
// High on the left, behind the camera: it lights three faces of a box differently from any side.
static const SunSetting DEFAULT_SUN = {.value = {-0.34, 0.82, 0.46}, .of_camera = true};

static KeyLight sun_of_camera(const Camera *camera, Vec3 toward) {
    Affine frame = camera_level_axes(camera);
    return (KeyLight){vec_unit(affine_vector(&frame, vec_direction(toward))), INFINITY};
}

static KeyLight key_along(const ViewRoots *view, Vec3 in_world, bool is_place) {
    Affine to_view = AFFINE_IDENTITY;
    affine_invert(&view->to_world, &to_view);
    Vec3 toward = affine_vector(&to_view, in_world);
    double range = vec_length(toward);
    return (KeyLight){range > 0 ? vec_scale(toward, 1 / range) : (Vec3){0, 0, -1},
                      is_place ? ldexp(range, -view->world_exponent) : INFINITY};
}

KeyLight lights_sun(const ViewRoots *view, Vec3 in_world) {
    return key_along(view, in_world, false);
}

KeyLight lights_key_of_sun(const Camera *camera, const ViewRoots *view, SunSetting sun) {
    return sun.of_camera ? sun_of_camera(camera, sun.value) : lights_sun(view, sun.value);
}

SunSetting lights_sun_of_key(const Camera *camera, const ViewRoots *view, Vec3 toward,
                             bool of_camera) {
    Affine frame = camera_level_axes(camera);
    Vec3 value =
        of_camera ? affine_pull_back(&frame, toward) : affine_vector(&view->to_world, toward);
    return (SunSetting){true, vec_direction(value), of_camera};
}

bool lights_key_turns(const Light *light) {
    return light->sun.given ? light->sun.of_camera : !light->lamp.given;
}

bool lights_find_key(RootFinder *finder, const Shot *shot, const ViewRoots *view, KeyLight *key,
                     Error *err) {
    const Light *light = &shot->light;
    const Camera *camera = &shot->pose.camera;
    *key = lights_key_of_sun(camera, view, light->sun.given ? light->sun : DEFAULT_SUN);
    if (light->sun.given || !light->lamp.given)
        return true;
    Camera in_world;
    if (!anchor_express(&finder->tree.chains, camera, &(Address){0}, shot->pose.time, &in_world,
                        err))
        return false;
    *key = key_along(view, vec_sub(light->lamp.value, in_world.eye), true);
    return true;
}

// Rounded to 8 bits first, so that C and GLSL encode it to the same pixel.
static Vec3 linear_color(Rgb color) {
    return (Vec3){srgb_decode(roundf(255 * color.red) / 255),
                  srgb_decode(roundf(255 * color.green) / 255),
                  srgb_decode(roundf(255 * color.blue) / 255)};
}

// Under a graded sky, shade takes on the zenith's hue and a low sun is golden.
static void tint_lights(SkySetting sky, double sun_height, Daylight *day) {
    Vec3 zenith = {sky.zenith.red + 0.01, sky.zenith.green + 0.01, sky.zenith.blue + 0.01};
    double mean = (zenith.x + zenith.y + zenith.z) / 3;
    day->sky_tint = vec_mix(day->sky_tint, vec_scale(zenith, 1 / mean), SKY_TINT);
    day->key_tint = vec_mix(HIGH_SUN, LOW_SUN, fmin(fmax(1 - sun_height / GOLDEN_HEIGHT, 0), 1));
}

Daylight lights_daylight(const Shot *shot, KeyLight key) {
    const Light *light = &shot->light;
    const Panorama *environment = shot->shade == SHADE_LIT ? light->environment : NULL;
    Rgb plain = light->background.value;
    // The reference has no sky, and its picture of the colours must be the same.
    bool graded = light->sky.given && !light->environment && shot->shade != SHADE_COLOR &&
                  shot->shade != SHADE_LEVEL;
    SkySetting sky = graded ? light->sky : (SkySetting){false, plain, plain, plain};
    Vec3 phong = vec_scale(light->phong.value, 1 / PHONG_DEFAULT);
    Daylight day = {.up = camera_level_axes(&shot->pose.camera).axis[1],
                    .zenith = linear_color(sky.zenith),
                    .horizon = linear_color(sky.horizon),
                    .ground = linear_color(sky.ground),
                    .graded = graded,
                    .sky_tint = {1, 1, 1},
                    .key_tint = HIGH_SUN,
                    .sheen_tint = {1, 1, 1},
                    .ambient = AMBIENT * phong.x,
                    .diffuse = DIFFUSE * phong.y,
                    .specular = SPECULAR * phong.z,
                    .highlights = phong.z,
                    .fog = environment && !light->fog.given ? 0 : light->fog.value,
                    .has_key = !environment || light->sun.given || light->lamp.given,
                    .environment = environment,
                    .environment_strength = phong.x,
                    .shows_environment = environment && !light->background.given};
    if (graded)
        tint_lights(sky, light->sun.given ? vec_dot(key.toward, day.up) : 1, &day);
    if (light->sun_color.given)
        day.key_tint = day.sheen_tint = linear_color(light->sun_color.value);
    return day;
}
