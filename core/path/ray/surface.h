// What a ray has met: its place, normal, colour and material, worked out only once it is known.
#pragma once

#include "core/path/ray/tracer.h"

typedef struct {
    Vec3 place;
    int exponent;     // of the place and the clearance
    double clearance; // from the surface, beyond which floats cannot mistake a place for its inside
    Vec3 normal;      // a unit vector on the ray's side
    Vec3 color;       // linear
    uint32_t material, id;
    bool inside; // the ray met a solid's wall from within
    bool thin;   // it has no inside: a triangle, a hairline or a point
} Surface;

Surface surface_at(Tracer *tracer, const PathRay *ray, const RayHit *hit);

uint32_t surface_id(const Tracer *tracer, const RayHit *hit);
// How many calls of the table lead to it.
uint32_t surface_level(const Tracer *tracer, const RayHit *hit);

// Whether the ray ends at a surface that may be translucent or glass. Glass that a RAY_TO_KEY
// passes changes the tracer's tint.
bool surface_stops(Tracer *tracer, const PathRay *ray, const RayHit *hit);

// Whether the ray meets a solid's far wall. That of glass is moved a little nearer, so that it
// comes before whatever the glass stands on.
bool surface_shuts_in(Tracer *tracer, const PathRay *ray, RayHit *hit);
