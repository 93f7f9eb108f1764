// What a script has set up so far, and the frames that it draws with that.
#pragma once

#include "core/script/run/drawn_frame.h"
#include "core/script/step.h"
#include "core/view/framing.h"

typedef struct {
    Context *context;

    const char *scene_name; // these are borrowed from the steps
    const char **defines;   // stb_ds
    SceneDesc scene_desc;
    bool scene_is_stale;
    Scene *scene;

    FramingDesc framing; // but for the camera
    CameraText camera;
    int samples;
    double fps;
    EngineKind engine;

    uint32_t slots;
    unsigned faults;
    Renderer *renderers[ENGINE_KINDS]; // the reference with the scene, the rest when needed

    Snap frame, before; // the last two of this scene
} Rig;

void rig_init(Rig *rig, Context *context);
void rig_finish(Rig *rig);

// Takes any step that neither draws nor looks.
bool rig_set(Rig *rig, const Step *step, Error *err);

// Loads the scene if it has changed. `notes` may be NULL; see SceneDesc.
bool rig_load(Rig *rig, Notes *notes, Error *err);
// Of the loaded scene. The caller ends `shot->pose.camera.at` with address_finish().
bool rig_shot(Rig *rig, Shot *shot, Error *err);
// Leaves the camera and the time as they are in this shot.
bool rig_stay(Rig *rig, const Shot *shot, bool with_fov, Error *err);

// Draws into `frame`.
bool rig_draw(Rig *rig, const Shot *shot, bool live, Error *err);
