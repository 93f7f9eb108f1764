// The state of the window's command, which the files of this folder share:
//   edit.c   the scene and its settings      pilot.c  the camera and the time
//   keep.c   screenshots, commands and keys  hud.c    what is written over the picture
//   screen.c the frames
#pragma once

#include <pthread.h>

#include "app/window/camera_history.h"
#include "app/window/display/overlay.h"
#include "app/window/display/pacer.h"
#include "app/window/display/timeline.h"
#include "app/window/display/window.h"
#include "app/window/file_watch.h"
#include "app/window/loaded_scene.h"
#include "core/view/path/path.h"

enum { HUD_GRAPH_FRAMES = 144, HUD_TEXT_SIZE = 3072 };

typedef struct {
    bool help, figures;
    char problem[HUD_TEXT_SIZE]; // stays until the scene loads again
    char message[HUD_TEXT_SIZE];
    double message_until;
    float frame_ms[HUD_GRAPH_FRAMES]; // a ring
    unsigned frame_count;
    Size frame_size; // of the last of them
    bool stale;      // the window shows other text than this
} Hud;

typedef struct {
    Options options; // the command line, as the keys have changed it; owns `defines` and their text
    char name[PATH_MAX];
    Document document;
    Watch watch;
    uint32_t slider;

    Flight flight;
    Vec3 pivot; // of a drag
    bool flown; // the address is the flight's choice, not the user's
    bool blind; // the camera was framed on an empty scene, and nobody has moved it
    Places places;
    Shot shot; // at the window's full size, but for the camera: see viewer_shot()
    Path *path;
    double path_fov; // at keys that give none
    bool on_path, paused;

    Window window;
    Overlay *overlay;
    Hud hud;
    Pacer pacer;
    Trace trace;
    unsigned timestamps[2]; // OpenGL queries
    FrameStats stats;       // of the last frame
    Size drawn;             // its size; 0 by 0 if the film has drawn nothing
    bool changed;           // since then, the shot or the scene did
    bool settled;           // or failed: there is nothing more to draw
    double changed_at, shown_at;
    bool quit;

    Guard guard;
    pthread_mutex_t writing; // held while a file is written, for a signal to wait on
} Viewer;

static inline Shot viewer_shot(const Viewer *viewer) {
    Shot shot = viewer->shot;
    shot.pose.camera = viewer->flight.camera;
    return shot;
}

// Those that take no Error show what went wrong in the window, and the last good state stays.

bool edit_start(Viewer *viewer, const Options *options, Error *err); // needs no window
void edit_finish(Viewer *viewer);
void edit_open(Viewer *viewer, const char *name);
void edit_reload(Viewer *viewer, int step);
void edit_frame(Viewer *viewer, int step);
void edit_seed(Viewer *viewer, int step);
void edit_lens(Viewer *viewer, int step);
void edit_shade(Viewer *viewer, int step);
void edit_fov(Viewer *viewer, int step);
void edit_pick_slider(Viewer *viewer, int step);
void edit_slider(Viewer *viewer, int step);

bool pilot_load_path(Viewer *viewer, Error *err);
bool pilot_time_runs(const Viewer *viewer);
void pilot_advance(Viewer *viewer, const Input *input, double seconds);
void pilot_go_back(Viewer *viewer, int step);
void pilot_pause(Viewer *viewer, int step);
void pilot_rewind(Viewer *viewer, int step);

void keep_screenshot(Viewer *viewer, int step);
void keep_command(Viewer *viewer, int step);
void keep_key(Viewer *viewer, int step);

PRINTF_LIKE(2) void hud_say(Hud *hud, const char *format, ...);
void hud_report(Hud *hud, const Error *err, bool lasting); // prints it too
void hud_update(Viewer *viewer, double now);               // lets messages expire; sets the title
void hud_draw(Viewer *viewer);

bool screen_init(Viewer *viewer, Error *err);
void screen_close(Viewer *viewer);
bool screen_is_moving(const Viewer *viewer, double now);
// Draws what is due, if anything: a live frame, a slice of settling, or the same picture again.
// Fails only if the machine does.
bool screen_update(Viewer *viewer, double seconds, Error *err);
bool screen_redraw(Viewer *viewer, Error *err);
