#include "app/window/navigation.h"

#include "app/window/directing/playback.h"
#include "app/window/hud.h"
#include "app/window/sun.h"
#include "core/view/zoom/anchor.h"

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
    NumberSetting focus = viewer->options.framing.light.focus;
    if (focus.given && scale != 1) // it is in the anchor's units
        sun_override(viewer, &(Light){.focus = {true, focus.value * scale}});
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

// It stops at 0, unless it has been given an earlier time.
static double scrubbed(double time, double by) {
    return fmin(fmax(time + by, fmin(time, 0)), MOST_SCENE_SECONDS);
}

// At a key it leaves the path, so that the key can be given another moment of the scene.
static void scrub(Viewer *viewer, double seconds) {
    Playhead *head = &viewer->playhead;
    viewer->on_path &= !head->at_key;
    viewer->paused = viewer->changed = true;
    if (viewer->on_path) {
        playback_seek(viewer, fmin(scrubbed(head->time, seconds), path_duration(head->path)));
        hud_show(&viewer->hud, "paused at %.2f s of the path", head->time);
    } else {
        viewer->shot.pose.time = scrubbed(viewer->shot.pose.time, seconds);
        hud_show(&viewer->hud, "paused at %.2f s", viewer->shot.pose.time);
    }
}

void navigation_advance(Viewer *viewer, const Input *input, double seconds) {
    seconds = fmin(seconds, VIEWER_LONGEST_STEP_SECONDS);
    if (input->grabbed)
        grab(viewer, input->grip);
    // Before the first frame, nothing says where the walls are.
    if ((travels(input) && viewer->drawn.width > 0) || turns(input))
        fly(viewer, input, seconds);
    sun_steer(viewer, input, seconds);
    if (input->scrub != 0)
        scrub(viewer, input->scrub * seconds);
    if (!viewer_time_runs(viewer))
        return;
    viewer->changed = true;
    if (viewer->on_path)
        playback_seek(viewer, viewer->playhead.time + seconds);
    else
        viewer->shot.pose.time += seconds;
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
    // Where a path has brought the scene's time to a stop, this starts it again.
    bool held = viewer_path_has_ended(viewer) && viewer->playhead.sets_time;
    viewer->on_path &= !held;
    viewer->paused = !viewer->paused && !held;
    hud_show(&viewer->hud, "%s at %.2f s", viewer->paused ? "paused" : "playing",
             viewer->shot.pose.time);
}
