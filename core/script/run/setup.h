// The scene, camera and renderers that a script's commands have set up, and the last frames drawn.
#pragma once

#include <glib.h>

#include "core/script/run/drift_pair.h"
#include "core/script/script.h"
#include "core/view/framing.h"

// Names, defines, the environment and the camera's address are borrowed from the steps.
typedef struct {
    const char *scene_name;
    const char **defines;        // stb_ds
    GStringChunk *flown_defines; // holds those that paths gave
    SceneDesc scene_desc;
    Scene *scene; // NULL until setup_load(), and again after any change to the above

    FramingDesc framing; // but for the camera
    CameraText camera;
    bool up_is_given;   // the camera's up is the script's own, and not just where a turn left it
    bool path_sets_fov; // at the last place on a path
    int samples, bounces;
    bool temporal;
    double fps;

    RendererDesc renderer_desc;
    Renderer *renderers[ENGINE_KINDS]; // the reference comes with the scene, the rest when needed

    DrawnFrame *frame, *before; // the last two of this scene; NULL where there is none

    DriftPair drift;         // the last one drawn with these settings
    DrawnFrame *settled;     // likewise; may be NULL
    Renderer *side_renderer; // for live frames, whose renderer a settled picture would disturb
} Setup;

Setup setup_create(Context *context);
void setup_finish(Setup *setup);

// Takes a step for which step_sets_up() holds.
bool setup_apply(Setup *setup, const Step *step, Error *err);
bool setup_load(Setup *setup, Notes *notes, Error *err);
// Makes the shot of a path's time. The path's defines and light become the script's own, and the
// scene is loaded anew if that changes it.
bool setup_follow_path(Setup *setup, const Path *path, double time, Shot *shot, Error *err);
// The caller ends `shot->pose.camera.at` with address_finish().
bool setup_shot(const Setup *setup, const CameraText *camera, Shot *shot, Error *err);
bool setup_has_own_up(const Setup *setup); // see framing_has_own_up()
// Takes all but the address, which must be the present one.
void setup_move_camera(Setup *setup, const Camera *camera);
// Draws a new `frame`.
bool setup_draw(Setup *setup, const Shot *shot, FrameMode mode, Error *err);
// Makes `drift` the pair for the view of `frame`.
bool setup_draw_drift(Setup *setup, Error *err);
// Makes `settled` the finished picture of the view of `frame`.
bool setup_draw_settled(Setup *setup, Error *err);
