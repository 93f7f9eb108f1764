// From a scene and what the user asked for, to a shot.
#pragma once

#include "core/scene/scene.h"
#include "core/view/shot.h"

// Each part that is given overrides only its own part of the file's camera. Zeroed but for the
// size, it asks for the scene's own view.
typedef struct {
    int width, height; // required
    double time;       // seconds; a moving scene is framed alike at every time
    const Address *at; // NULL for the file's `set at`
    Vec3 eye, target, up;
    LensKind lens;
    ShadeMode shade;
    Light light;      // only what is given counts
    double fov, tilt; // degrees
    bool has_eye, has_target, has_up, has_lens, has_shade, has_fov, has_tilt;
} FramingDesc;

// Where neither the file nor `desc` has an eye, the subject (the call at the address, if there is
// one) is framed to fill the picture. The caller ends `shot->pose.camera.at` with address_finish().
// Fails for a wrong address, a camera with no direction, or an angle that the lens cannot have.
bool framing_shot(const Scene *scene, const FramingDesc *desc, Shot *shot, Error *err);

Light framing_light(const Scene *scene, const FramingDesc *desc); // that shot's

// The same shot but for its pose, which is left as it is.
bool framing_look(const Scene *scene, const FramingDesc *desc, Shot *shot, Error *err);

// Whether the user gave an up. Any other gives way when the view lies along it.
bool framing_has_own_up(const Scene *scene, const FramingDesc *desc);
