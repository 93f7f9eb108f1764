// The light that reaches a path straight from its sources. A path may aim at a source or meet it by
// chance, and multiple importance sampling shares the light between those two ways.
#pragma once

#include "core/path/path.h"

// A ray toward a source. Its `light` is what the path gains if nothing is in the way.
typedef struct {
    PathRay ray; // first, so that its address is the gathering's
    Path *path;
    uint32_t id; // of the glower that it must meet
    Surface surface;
} Gathering;

// Each fills in a ray for a path whose `bsdf` is set, and says whether that is worth tracing.
typedef bool AimFunction(const Moment *moment, Path *path, Gathering *toward);
AimFunction gather_aim_at_key, gather_aim_at_environment, gather_aim_at_glow;

// Once the ray is traced: FIND_SURFACE toward a glower, and else FIND_ANY.
void gather_sky(const Gathering *toward);
void gather_glow(const Moment *moment, const Gathering *toward);

// For a path whose own ray has met a light, or nothing.
void gather_met_glow(const Moment *moment, Path *path);
void gather_met_sky(const Moment *moment, Path *path);
