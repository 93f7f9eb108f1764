// One path of light, followed back from the eye.
#pragma once

#include "core/path/moment.h"

typedef struct {
    Vec3 light;          // linear, with exposure, and premultiplied by `cover`
    double cover;        // the rest shows the backdrop
    Vec3 albedo, normal; // of the first surface that is neither mirror nor glass, for the denoiser
} PathResult;

// `ray` is from the camera.
PathResult path_follow(const Moment *moment, Tracer *tracer, Sampler *sampler, PathRay ray);
