#include "app/window/sun.h"

#include "app/options/option_table.h"
#include "app/window/hud.h"
#include "core/base/math/box.h"
#include "core/engine/lights.h"
#include "core/grammar/light.h"

static const double RADIANS_A_SECOND = 1, RADIANS_A_HEIGHT = M_PI;
static const double STEEPEST = 1.55; // radians from level, where the azimuth still has a meaning
static const double ROUNDING_RADIANS = 1e-4;

// The direction toward the key light, in view space. A lamp's is taken from the camera's target,
// since that is what it lights.
static bool find_key(Viewer *viewer, ViewRoots *view, Vec3 *toward, Error *err) {
    LoadedScene *loaded = viewer->loaded;
    Shot shot = viewer_shot(viewer);
    KeyLight key;
    if (!animated_table_seek(&loaded->animated, shot.pose.time, err) ||
        !roots_find(&loaded->finder, &shot.pose, view, err) ||
        !lights_find_key(&loaded->finder, &shot, view, &key, err))
        return false;
    double focus = vec_length(vec_sub(shot.pose.camera.target, shot.pose.camera.eye));
    Vec3 from_target = vec_direction(vec_sub(key.toward, (Vec3){0, 0, focus / key.range}));
    *toward = isfinite(vec_length(from_target)) ? from_target : key.toward;
    return true;
}

// About the camera's up and not the world's, which has no meaning deep in a zoom.
static Vec3 swing(const Camera *camera, Vec3 toward, double right, double up) {
    Affine frame = camera_level_axes(camera);
    Vec3 sun = affine_pull_back(&frame, toward);
    double azimuth = atan2(sun.x, sun.z) + right;
    double elevation = fmin(fmax(atan2(sun.y, hypot(sun.x, sun.z)) + up, -STEEPEST), STEEPEST);
    return affine_vector(&frame, (Vec3){cos(elevation) * sin(azimuth), sin(elevation),
                                        cos(elevation) * cos(azimuth)});
}

static double round_to(double number, double scale) {
    return round(number * scale) / scale + 0.0; // the sum has no negative zero
}

// With few decimals. The world's axes need more where the camera's address squeezes them.
static SunSetting shorten(const Camera *camera, const ViewRoots *view, SunSetting exact) {
    Vec3 wanted = lights_key_of_sun(camera, view, exact).toward;
    for (int decimals = 2; decimals <= 15; decimals++) {
        double scale = pow(10, decimals);
        SunSetting sun = exact;
        sun.value = (Vec3){round_to(sun.value.x, scale), round_to(sun.value.y, scale),
                           round_to(sun.value.z, scale)};
        Vec3 toward = lights_key_of_sun(camera, view, sun).toward;
        if (vec_length(vec_sub(toward, wanted)) < ROUNDING_RADIANS)
            return sun;
    }
    return exact;
}

// A sun that is not given leaves the key light to the scene.
static void set_sun(Viewer *viewer, SunSetting sun) {
    Options *options = &viewer->options;
    light_forget(&options->framing.light, LIGHT_SUN);
    options->framing.light.sun = sun;
    viewer->sun_text = format_sun(sun);
    option_set_text(options, LIGHT_NAMES[LIGHT_SUN], sun.given ? viewer->sun_text.text : NULL);
    option_set_text(options, LIGHT_NAMES[LIGHT_LAMP], NULL);
    viewer->shot.light = framing_light(viewer->loaded->scene, &options->framing);
    viewer->changed = true;
}

// The angles are in radians.
static void move_sun(Viewer *viewer, double right, double up, bool of_camera) {
    const Camera *camera = &viewer->flight.camera;
    ViewRoots view;
    Vec3 toward;
    Error err;
    if (!find_key(viewer, &view, &toward, &err)) {
        hud_report(&viewer->hud, &err, true);
        return;
    }
    if (right != 0 || up != 0)
        toward = swing(camera, toward, right, up);
    set_sun(viewer, shorten(camera, &view, lights_sun_of_key(camera, &view, toward, of_camera)));
    hud_show(&viewer->hud, "--sun %s\n%s", viewer->sun_text.text,
             of_camera ? "turns with the camera" : "fixed in the world");
}

void sun_steer(Viewer *viewer, const Input *input, double seconds) {
    double right = RADIANS_A_SECOND * seconds * input->sun_right + RADIANS_A_HEIGHT * input->sun_x;
    double up = RADIANS_A_SECOND * seconds * input->sun_up - RADIANS_A_HEIGHT * input->sun_y;
    if (right != 0 || up != 0)
        move_sun(viewer, right, up, lights_key_turns(&viewer->shot.light));
}

void sun_switch_frame(Viewer *viewer, int step) {
    (void)step;
    move_sun(viewer, 0, 0, !lights_key_turns(&viewer->shot.light));
}

void sun_restore(Viewer *viewer, int step) {
    (void)step;
    set_sun(viewer, (SunSetting){0});
    hud_show(&viewer->hud, "the scene's own light");
}
