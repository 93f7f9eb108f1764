// All that paths need of one moment of a frame: the stage, its lights and the camera.
#pragma once

#include "core/engine/aperture.h"
#include "core/engine/engine.h"
#include "core/engine/fog.h"
#include "core/engine/lights.h"
#include "core/path/light/bsdf.h"
#include "core/path/light/environment.h"
#include "core/path/light/glow.h"
#include "core/path/ray/trace.h"

enum { MOST_LAMP_HOLDERS = 256 };

// Start it with moment_init(). Directions are in view space.
typedef struct {
    Stage stage;
    TraceFunction *trace;
    bool transparent;
    Finish *finishes; // for each material
    EnvironmentLight environment;
    Glow glow;

    ShadeMode shade;
    Daylight day, first_day; // the second is that of the frame's first moment
    KeyLight key;
    uint32_t
        lamp_holders[MOST_LAMP_HOLDERS + 1]; // the ids of the solids that the lamp is in, and 0
    double key_radius;                       // in radians
    double key_spread;                       // 1 less its cosine
    bool shadows;
    double exposure; // a factor
    Aperture aperture;
    Affine to_world; // it only turns, and perhaps mirrors
    int bounces, samples;
    double openness; // from 0 to 1: how well the sky lights the fog
    double fog_unit;
    WorldFog world_fog;

    double typical_depth; // the caller sets it, once the depths are known
} Moment;

bool moment_init(Moment *moment, const RendererDesc *desc,
                 Error *err); // it must not move afterwards
void moment_finish(Moment *moment);

// For one of the frame's shots. `tracer` is any thread's.
bool moment_set(Moment *moment, const FrameDesc *frame, const Shot *shot, Tracer *tracer,
                Error *err);

// The ray through a position of the picture, from a point of the aperture. False outside the lens.
bool moment_camera_ray(const Moment *moment, double x, double y, Chance aperture, PathRay *ray);
