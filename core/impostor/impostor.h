// Impostors: what a rule shows when it is a point, too small to open.
//
// A point has a core: its box, shrunk to where most of its objects are. That is filled with a haze
// which stops as many rays as the objects would, and answers with their colours and normals. All of
// that depends on the face by which a ray enters and on its direction, so an impostor has a cell
// for each pair. shaders/impostor.glsl reads them on the GPU.
//
// An impostor's frame is its row's, centred on the bounds and scaled so that they reach 1 along
// their longest axis.
#pragma once

#include "core/base/math/box.h"
#include "core/scene/table/table.h"
#include "shaders/impostor_layout.h"

// Every direction whose coordinates are -1, 0 or 1. Each cell belongs to one of them.
enum { IMPOSTOR_DIRECTIONS = 26 };

#define EXTINCTION_OPAQUE 1e12F

// Surfaces of one colour that face about the same way.
typedef struct {
    float share;     // of the cell's hits
    float normal[3]; // their mean, which is the shorter the more they differ
    uint32_t swatch;
} Lobe;

typedef struct {
    float extinction; // a ray passes with a chance of exp(-extinction x); see impostor_exposure()
    float near, far;  // the shares of the chord between which rays are stopped
    uint32_t lobe_count;
    Lobe lobes[IMPOSTOR_LOBES];
} Cell;

typedef struct {
    Tint tint;         // from the node's colour to that of some of its objects
    float opacity;     // the alpha of those that the extinction stands for; see RowPlan's `color`
    float share;       // of all that is seen
    uint32_t material; // see table_material()
} Swatch;

// In linear light: `set`, plus `inherited` times what `tint` makes of the node's colour.
typedef struct {
    Vec3 set;
    float set_alpha, inherited;
    Tint tint;
} MeanColor;

typedef struct {
    Vec3 centre;
    double scale; // of the box
} Core;

#define CORE_WHOLE ((Core){.scale = 1})

typedef struct {
    Vec3 half;   // of the box
    Vec3 facing; // the shares of its surfaces that face along each axis; the rest face any way
    Core cores[IMPOSTOR_DIRECTIONS];
    float cover;  // the share of all rays through the box that are stopped
    float layers; // the surfaces along such a ray, which all show in a node that is fainter
    Cell cells[IMPOSTOR_CELLS];
    Swatch swatches[IMPOSTOR_SWATCHES];
    uint32_t swatch_count;
    MeanColor means[IMPOSTOR_FACES];
} Impostor;

// Where a row's impostors are in a list.
typedef struct {
    uint32_t first, levels; // no levels if the row is never part of a point
} ImpostorRef;

static inline Vec3 impostor_half(Box bounds) {
    return vec_scale(box_half(bounds), 2 / box_longest(bounds));
}

// A ray's way through the box.
typedef struct {
    double enter, leave; // a miss if enter > leave
    int axis;            // of the face by which it enters
} Crossing;

Crossing impostor_cross(Vec3 half, Vec3 start, Vec3 step);

// The length of a chord, counted more or less by how much surface it meets in its direction. This
// does most of what lies between one cell's direction and the next.
static inline double impostor_exposure(const Impostor *impostor, Vec3 chord) {
    Vec3 facing = impostor->facing;
    return 2 * vec_dot(facing, vec_magnitudes(chord)) +
           (1 - facing.x - facing.y - facing.z) * vec_length(chord);
}

static inline int impostor_face(Vec3 direction, int axis) {
    return 2 * axis + (vec_get(direction, axis) < 0);
}

// Each `chance` below is a random number from 0 up to 1.

// The view that stands for a direction; see impostor_layout.h.
int impostor_view(Vec3 direction, double chance);
int impostor_cell(int view, int axis);
// These two convert between the views and the directions that are steep along the same axes.
int impostor_direction(int view);
void impostor_slopes(int direction, int slopes[3]);

Crossing impostor_cross_core(const Impostor *impostor, int view, Vec3 start, Vec3 step);
// For a node that is so many levels above a tip, which need not be whole.
uint32_t impostor_level(ImpostorRef ref, double level, double chance);

// The cell must have a lobe.
const Lobe *cell_choose_lobe(const Cell *cell, double chance);
// A unit vector. Their mean is the lobe's normal.
Vec3 lobe_choose_normal(const Lobe *lobe, double chance, double other_chance);

// Its alpha is 1 for the objects that the extinction stands for, and less for fainter ones.
Tint swatch_tint(const Swatch *swatch);

// What a ray that the haze has stopped sees of a node with `alpha` times the row's greatest.
static inline double impostor_faded(const Impostor *impostor, double alpha) {
    return 1 - pow(1 - lesser(alpha, 1), impostor->layers);
}

// The mean strength of the light that its surfaces give.
double impostor_glow(const Impostor *impostor, const Table *table);

// Of a solid point whose node has this colour.
Hsva impostor_mean_color(const MeanColor *mean, Hsva color);

Vec3 linear_light(Hsva color);
Hsva color_of_light(Vec3 light, float alpha);
