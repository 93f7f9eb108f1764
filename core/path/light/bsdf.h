// How each material scatters light. White ones lose none.
//
// Gloss and metal have a GGX lobe. What that lobe does not reflect goes, for a gloss, into the
// matte below its coat. For a metal it is light that the facets pass on among themselves, and it
// too leaves as if from matte.
#pragma once

#include "core/grammar/material.h"
#include "core/path/light/sampler.h"
#include "core/path/ray/ray.h"

enum { FINISH_ANGLES = 64 };

// A material, with what is worked out once for it.
typedef struct {
    Material material;
    double glow;                       // its radiance over its colour
    double width;                      // of its lobe: GGX's alpha
    float reflects[FINISH_ANGLES + 1]; // the white lobe's share, by the root of the view's cosine
} Finish;

Finish finish_of(Material material);

// A surface as one path sees it.
typedef struct {
    const Finish *finish;
    const Surface *surface;
    Affine axes;                // around the normal
    Vec3 view;                  // in those axes, back along the path
    Vec3 color, matte, head_on; // its own, that of its matte share, and its lobe's seen head on
    double lobe_chance;
} Bsdf;

void bsdf_init(Bsdf *bsdf, const Finish *finish, const Surface *surface, Vec3 incoming);

typedef struct {
    Vec3 value;     // the share of light from a direction that goes along the path, a steradian
    double density; // with which bsdf_sample() picks that direction
} Response;

// Whether bsdf_respond() ever gives anything.
static inline bool bsdf_spreads_light(const Bsdf *bsdf) {
    return bsdf->finish->material.kind < MATERIAL_GLASS && bsdf->finish->material.mirror < 1;
}

Response bsdf_respond(const Bsdf *bsdf, Vec3 direction);

// For a light that no path can meet by chance. Mirrors and glass show it too, and no highlight is
// narrower than `least_width`.
Vec3 bsdf_respond_to_key(const Bsdf *bsdf, Vec3 direction, double least_width, double highlights);

typedef enum { SCATTER_NONE, SCATTER_MATTE, SCATTER_REFLECTED, SCATTER_THROUGH } ScatterKind;

typedef struct {
    ScatterKind kind;
    Vec3 direction;
    Vec3 weight;
    double density; // 0 for a mirror or glass
    double width;   // of the lobe that it came from; 1 for matte
} Scatter;

Scatter bsdf_sample(const Bsdf *bsdf, Chance chance);
