#include "app/window/navigation.h"

#include "app/window/hud.h"
#include "app/window/sun.h"
#include "core/view/zoom/anchor.h"

// A stall, as when the driver compiles a scene's shaders, is not made up for with a leap.
static const double LONGEST_STEP_SECONDS = 0.5;
static const double ORBIT_RADIANS_A_HEIGHT = M_PI;

// What a point of the window shows.
typedef struct {
    Vec3 direction; // in view space
    double distance;
} Hit;

static double depth_at(Viewer *viewer, WindowPoint point) {
    Size size = viewer->drawn;
    if (size.width == 0 || !(point.x >= 0 && point.x < 1 && point.y >= 0 && point.y < 1))
        return INFINITY;
    return renderer_depth_at(viewer->loaded->renderer, (int)(point.x * size.width),
                             (int)(point.y * size.height));
}

static Hit hit_at(Viewer *viewer, WindowPoint point) {
    const Lens *lens = &viewer->shot.lens;
    Ray ray;
    if (!lens_ray(lens, point.x * lens->width, (1 - point.y) * lens->height, &ray))
        return (Hit){{0, 0, 1}, INFINITY};
    return (Hit){ray.direction, depth_at(viewer, point)};
}

static double depth_toward(Viewer *viewer, Vec3 in_view) {
    const Lens *lens = &viewer->shot.lens;
    double x = 0;
    double y = 0;
    if (vec_length(in_view) == 0 || !lens_project(lens, vec_unit(in_view), &x, &y))
        return INFINITY;
    return depth_at(viewer, (WindowPoint){x / lens->width, 1 - y / lens->height});
}

static void grab(Viewer *viewer, WindowPoint point) {
    const Camera *camera = &viewer->flight.camera;
    Hit hit = hit_at(viewer, point);
    Vec3 direction = flight_direction(&viewer->flight, hit.direction);
    viewer->pivot = isfinite(hit.distance)
                        ? vec_add(camera->eye, vec_scale(direction, hit.distance))
                        : camera->target;
}

static bool travels(const Input *input) {
    return vec_length(input->steering.thrust) > 0 || input->notches != 0;
}

static bool turns(const Input *input) {
    const Steering *steering = &input->steering;
    return steering->yaw != 0 || steering->pitch != 0 || steering->roll != 0 ||
           input->look_x != 0 || input->look_y != 0 || input->orbit_x != 0 || input->orbit_y != 0;
}

static void follow_with_anchor(Viewer *viewer) {
    Flight *flight = &viewer->flight;
    double scale = 1;
    Error err;
    if (!animated_table_seek(&viewer->loaded->animated, viewer->shot.pose.time, &err) ||
        !anchor_follow(&viewer->loaded->finder, &flight->camera, viewer->shot.pose.time,
                       flight->clearance, &scale, &err)) {
        hud_report(&viewer->hud, &err, true);
        return;
    }
    flight->clearance *= scale;
    flight->moved *= scale;
    viewer->flown = true;
}

static void fly(Viewer *viewer, const Input *input, double seconds) {
    Flight *flight = &viewer->flight;
    const Lens *lens = &viewer->shot.lens;
    if (input->notches != 0) {
        Hit hit = hit_at(viewer, input->cursor);
        flight_zoom(flight, hit.direction, hit.distance, input->notches);
    }
    flight_steer(flight, &input->steering, depth_toward(viewer, input->steering.thrust), seconds);
    if (input->orbit_x != 0 || input->orbit_y != 0)
        flight_orbit(flight, viewer->pivot, ORBIT_RADIANS_A_HEIGHT * input->orbit_x,
                     -ORBIT_RADIANS_A_HEIGHT * input->orbit_y);
    double per_height = lens->kind == LENS_PERSPECTIVE ? lens->fov * M_PI / 120 : M_PI;
    if (input->look_x != 0 || input->look_y != 0)
        flight_look(flight, per_height * input->look_x, -per_height * input->look_y);
    // The pivot is in the anchor's frame, so the anchor waits for the end of a drag.
    if (travels(input) && !input->dragging)
        follow_with_anchor(viewer);
    // With nothing to see, nobody has found anything.
    viewer->history.wandered |= viewer->loaded->scene->summary.objects != 0;
    viewer->on_path = viewer->framed_empty = false;
    viewer->changed = true;
}

static bool follow_path(Viewer *viewer, Error *err) {
    Shot shot = viewer->shot;
    if (!path_place(viewer->path, viewer->loaded->scene, shot.pose.time, viewer->path_fov, &shot,
                    err))
        return false;
    shot.pose.camera.at = address_copy(&shot.pose.camera.at);
    address_finish(&viewer->flight.camera.at);
    address_finish(&viewer->history.home.at);
    viewer->flight = flight_create(shot.pose.camera);
    viewer->shot.lens = shot.lens;
    viewer->changed = true;
    return true;
}

bool navigation_load_path(Viewer *viewer, Error *err) {
    if (!viewer->options.path)
        return true;
    Path *path = path_load(viewer->options.path, err);
    SceneDesc desc = options_scene(&viewer->options);
    if (!path || !path_check(path, viewer->loaded->scene, &desc, &viewer->shot.lens, err)) {
        path_destroy(path);
        return false;
    }
    if (!viewer->on_path) {
        camera_history_push(&viewer->history, viewer->flight.camera);
        viewer->flight.camera.at = (Address){0};
    }
    path_destroy(viewer->path);
    viewer->path = path;
    viewer->on_path = true;
    viewer->framed_empty = false;
    return follow_path(viewer, err);
}

void navigation_advance(Viewer *viewer, const Input *input, double seconds) {
    seconds = fmin(seconds, LONGEST_STEP_SECONDS);
    if (input->grabbed)
        grab(viewer, input->grip);
    // Before the first frame, nothing says where the walls are.
    if ((travels(input) && viewer->drawn.width > 0) || turns(input))
        fly(viewer, input, seconds);
    sun_steer(viewer, input, seconds);
    if (!viewer_time_runs(viewer))
        return;
    viewer->shot.pose.time += seconds;
    viewer->changed = true;
    Error err;
    if (viewer->on_path && !follow_path(viewer, &err)) {
        viewer->on_path = false;
        hud_report(&viewer->hud, &err, true);
    }
}

void navigation_go_back(Viewer *viewer, int step) {
    (void)step;
    Error err;
    if (!camera_history_go_back(&viewer->history, viewer->loaded, &viewer->flight.camera, &err)) {
        hud_show(&viewer->hud, "%s", err.message);
        return;
    }
    viewer->flight = flight_create(viewer->flight.camera);
    viewer->on_path = viewer->framed_empty = false;
    viewer->changed = true;
}

void navigation_pause(Viewer *viewer, int step) {
    (void)step;
    viewer->paused = !viewer->paused;
    hud_show(&viewer->hud, "%s at %.2f s", viewer->paused ? "paused" : "playing",
             viewer->shot.pose.time);
}

// It reads the path again, which may have gained keys.
void navigation_rewind(Viewer *viewer, int step) {
    (void)step;
    viewer->shot.pose.time = 0;
    viewer->changed = true;
    Error err;
    if (!navigation_load_path(viewer, &err))
        hud_report(&viewer->hud, &err, false);
}
