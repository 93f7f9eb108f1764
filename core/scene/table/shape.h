// The grammar's primitives as the table's shapes, and the geometry of those shapes.
#pragma once

#include "core/grammar/grammar.h"
#include "core/scene/table/table.h"

enum {
    SHAPE_GRID_LINES = 12,
    SHAPE_GRADED_STRIPS = 4,
    SHAPE_MESH_TRIANGLES = 8 * SHAPE_GRADED_STRIPS
};

// No coordinate of a scene is larger, so that their squares fit in floats.
#define SHAPE_MAX_COORDINATE 1e18

typedef struct {
    RowKind kind;  // a grid is a ROW_GROUP of twelve lines
    Affine matrix; // invertible
    double taper;  // as a row's, like the next
    uint32_t material;
} Shape;

typedef struct {
    Shape shape;
    float along; // where its strip lies between the ends, from 0 to 1
} MeshTriangle;

static inline bool row_is_shape(const TableRow *row) {
    return row->kind != ROW_GROUP && row->kind != ROW_RULE;
}

static inline bool row_is_solid(const TableRow *row) {
    return row->kind >= ROW_BOX && row->kind <= ROW_FRUSTUM;
}

// Of a tube that fills the unit cube: its width at a height from 0 to 1.
static inline double shape_tube_width(double taper, double height) {
    return 1 - fabs(taper) * (taper > 0 ? height : 1 - height);
}

// Any drawn primitive but a mesh, under a matrix that may be singular. False if it has no size.
bool shape_of_primitive(const Rule *primitive, const Affine *matrix, Shape *shape);
Shape shape_grid_line(int index);
// The four walls of a mesh, cut into 1 or SHAPE_GRADED_STRIPS rings. Returns how many triangles
// there are.
int shape_mesh(const Rule *mesh, const Affine *from, const Affine *to, int strips,
               MeshTriangle triangles[SHAPE_MESH_TRIANGLES]);

// Gives a flat matrix a little thickness about its middle, and leaves any other as it is. False for
// one that has no size at all.
bool shape_thicken(Affine *matrix);
// A tiny cube, to stand in for a matrix of no size.
Affine shape_speck(Vec3 center);
// The most by which a matrix lengthens a vector.
double shape_stretch(const Affine *matrix);

// The greatest `direction` . p on a row's shape or, for any other row, in its bounds.
double shape_support(const TableRow *row, Vec3 direction);
// The box around the same, once a matrix has placed it.
Box shape_box(const TableRow *row, const Affine *matrix);
// Widens a box until no side is shorter than the table allows.
Box shape_pad_bounds(Box box);
