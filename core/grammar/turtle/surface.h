// Organs that are given as bicubic patches or as triangles.
#pragma once

#include "core/base/containers.h"
#include "core/base/math/vec.h"
#include "core/grammar/color.h"

typedef struct {
    Vec3 corners[3];
    Color color; // with an alpha of 0, it takes the turtle's
} Facet;

// In the turtle's frame.
typedef struct {
    uint8_t symbol;
    Facet *facets; // an stb_ds array
    Vec3 end;      // where it leaves the turtle
} Surface;

typedef enum { BASIS_BEZIER = 1, BASIS_B_SPLINE, BASIS_CARDINAL } Basis;

typedef struct {
    Basis basis;
    Vec3 controls[4][4];
} BicubicPatch;

// Cuts it into a square grid of so many `divisions`.
void surface_add_patch(Facet **facets, const BicubicPatch *patch, int divisions, Color color);
Surface surface_of_leaf(uint8_t symbol, Color color); // a plain one, 1 long
