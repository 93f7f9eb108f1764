// The state of `thicket view`, which the modules of this folder work on. Those of their functions
// that take no Error show what went wrong in the window, and the last good state stays.
#pragma once

#include "app/options/option_format.h"
#include "app/window/camera_history.h"
#include "app/window/display/overlay.h"
#include "app/window/display/pacer.h"
#include "app/window/display/trace_writer.h"
#include "app/window/display/window.h"
#include "core/gpu/screen.h"
#include "core/view/path/path.h"

enum { HUD_GRAPH_FRAMES = 144, HUD_TEXT_SIZE = 3072 };

typedef struct {
    bool help, figures;          // which panels are shown
    char problem[HUD_TEXT_SIZE]; // stays until the scene loads again
    char message[HUD_TEXT_SIZE];
    double message_until;
    float frame_ms[HUD_GRAPH_FRAMES]; // a ring
    unsigned frame_count;
    Size drawn_size; // of the last of them
    bool stale;      // the text has changed since it was last drawn
} Hud;

typedef struct {
    Options options; // the command line, as the keys have changed it; owns the array `defines`
    LoadedScene *loaded;
    uint32_t slider;
    SunText sun_text; // `options` borrows it once the sun has been moved

    Flight flight;
    Vec3 pivot;        // of a drag
    bool flown;        // flying chose the camera's address, and the user did not give it
    bool framed_empty; // the camera was framed on an empty scene, and nobody has moved it
    CameraHistory history;
    Shot shot; // at the window's full size, but for the camera: see viewer_shot()
    Path *path;
    double path_fov; // at keys that give none
    bool on_path, paused;

    Window window;
    Overlay *overlay;
    Hud hud;
    Pacer pacer;
    TraceWriter trace_writer;
    unsigned timestamps[2]; // OpenGL queries
    FrameStats stats;       // of the last frame
    Size drawn;             // its size; 0 by 0 if the renderer has drawn nothing
    bool changed;           // the shot or the scene has changed since that frame
    bool settled;           // the picture is finished, or failed: nothing is left to draw
    double changed_at, shown_at;
    bool quit;

    bool tracing; // see viewer_is_tracing()
    TracedFrame traced;
    Screen traced_screen;

    FileGuard *guard;
    GMutex *writing; // held while a file is written, for a signal to wait on
} Viewer;

static inline Shot viewer_shot(const Viewer *viewer) {
    Shot shot = viewer->shot;
    shot.pose.camera = viewer->flight.camera;
    return shot;
}

// Any change ends the tracing, even before tracing_update() has seen it.
static inline bool viewer_is_tracing(const Viewer *viewer) {
    return viewer->tracing && !viewer->changed;
}

// Whether the GPU engine has nothing to draw until something changes.
static inline bool viewer_rests(const Viewer *viewer) {
    return viewer->settled || viewer->tracing;
}

static inline bool viewer_is_moving(const Viewer *viewer, double now) {
    const double rest_seconds = 0.15; // a hand that pauses for less is still moving
    return viewer->changed || (!viewer_rests(viewer) && now - viewer->changed_at < rest_seconds);
}

static inline bool viewer_time_runs(const Viewer *viewer) {
    bool path_runs = viewer->on_path && viewer->shot.pose.time < path_duration(viewer->path);
    bool grows = viewer->options.grow > 0 &&
                 viewer->shot.pose.time < growth_duration(&viewer->options, viewer->loaded->scene);
    return !viewer->paused && !viewer->tracing &&
           (path_runs || grows || viewer->loaded->scene->moves);
}
