#include "core/scene/export/mesh.h"

#include <assert.h>

#include "core/base/math/box.h"
#include "core/scene/table/shape.h"

static void add_corner(Mesh *mesh, const Affine *matrix, Vec3 local) {
    mesh->corners[mesh->corner_count++] = affine_point(matrix, local);
}

static void add_face(Mesh *mesh, Face face) {
    mesh->faces[mesh->face_count++] = face;
}

static void add_square(Mesh *mesh, const Affine *matrix, double z) {
    for (int i = 0; i < 4; i++)
        add_corner(mesh, matrix, (Vec3){i == 1 || i == 2, i >= 2, z});
}

static void add_prism(Mesh *mesh, const SceneObject *object) {
    bool tube = object->rule->primitive == PRIMITIVE_MESH;
    add_square(mesh, tube ? &object->previous.matrix : &object->here.matrix, 0);
    add_square(mesh, &object->here.matrix, !tube);
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        if (object->rule->primitive != PRIMITIVE_GRID) {
            add_face(mesh, (Face){4, {i, next, next + 4, i + 4}});
            continue;
        }
        add_face(mesh, (Face){2, {i, next}});
        add_face(mesh, (Face){2, {i + 4, next + 4}});
        add_face(mesh, (Face){2, {i, i + 4}});
    }
    if (object->rule->primitive == PRIMITIVE_BOX) {
        add_face(mesh, (Face){4, {3, 2, 1, 0}});
        add_face(mesh, (Face){4, {4, 5, 6, 7}});
    }
}

// Rings around y, closed at each end by a fan. At a cone's tip the fan is its wall.
static void add_round(Mesh *mesh, const Affine *matrix, bool ball, double taper) {
    int rings = ball ? MESH_RINGS - 1 : fabs(taper) == 1 ? 1 : 2;
    int top = (rings - 1) * MESH_SIDES;
    int pole = rings * MESH_SIDES;
    for (int i = 0; i < pole; i++) {
        int ring = i / MESH_SIDES;
        int next = ring * MESH_SIDES + (i + 1) % MESH_SIDES;
        double polar = M_PI * (ring + 1) / MESH_RINGS;
        double height = ball ? (1 - cos(polar)) / 2 : taper == -1 ? 1 : ring;
        double radius = (ball ? sin(polar) : shape_tube_width(taper, height)) / 2;
        double around = 2 * M_PI * i / MESH_SIDES;
        add_corner(mesh, matrix,
                   (Vec3){0.5 + radius * sin(around), height, 0.5 + radius * cos(around)});
        if (ring == 0)
            add_face(mesh, (Face){3, {next, i, pole}});
        add_face(mesh, i >= top ? (Face){3, {i, next, pole + 1}}
                                : (Face){4, {i, next, next + MESH_SIDES, i + MESH_SIDES}});
    }
    add_corner(mesh, matrix, (Vec3){0.5, 0, 0.5});
    add_corner(mesh, matrix, (Vec3){0.5, 1, 0.5});
}

static void add_simplex(Mesh *mesh, const Affine *matrix, const Vec3 *corners, int count) {
    for (int i = 0; i < count; i++)
        add_corner(mesh, matrix, corners[i]);
    add_face(mesh, (Face){count, {0, 1, 2}});
}

// It is round in its own file's world.
static Affine ball_of(const SceneObject *sphere) {
    Affine ball = AFFINE_IDENTITY, back = AFFINE_IDENTITY;
    if (sphere->piece && affine_invert(sphere->piece, &back))
        ball = *sphere->piece;
    ball = affine_times(&ball, vec_length(affine_vector(&back, sphere->here.matrix.axis[2])));
    ball.origin = vec_sub(affine_point(&sphere->here.matrix, BOX_UNIT_CENTER),
                          affine_vector(&ball, BOX_UNIT_CENTER));
    return ball;
}

void mesh_of_object(const SceneObject *object, Mesh *mesh) {
    Affine matrix = object->here.matrix;
    mesh->corner_count = mesh->face_count = 0;
    Primitive kind = object->rule->primitive;
    if (kind == PRIMITIVE_SPHERE)
        matrix = ball_of(object);
    if (kind == PRIMITIVE_SPHERE || kind == PRIMITIVE_SEGMENT || kind == PRIMITIVE_TUBE ||
        kind == PRIMITIVE_CONE)
        add_round(mesh, &matrix, kind == PRIMITIVE_SPHERE, object->rule->taper);
    else if (kind == PRIMITIVE_DOT)
        add_simplex(mesh, &matrix, &BOX_UNIT_CENTER, 1);
    else if (kind == PRIMITIVE_LINE)
        add_simplex(mesh, &matrix, (Vec3[]){{0, 0.5, 0.5}, {1, 0.5, 0.5}}, 2);
    else if (kind == PRIMITIVE_TRIANGLE)
        add_simplex(mesh, &matrix, object->rule->corners, 3);
    else if (kind == PRIMITIVE_BOX || kind == PRIMITIVE_GRID || kind == PRIMITIVE_MESH)
        add_prism(mesh, object);
    assert(mesh->face_count > 0);
    // A mirror would turn the solid inside out.
    for (int i = 0; i < mesh->face_count && affine_determinant(&matrix) < 0; i++) {
        int *corners = mesh->faces[i].corners;
        int first = corners[0];
        if (mesh->faces[i].count >= 3) {
            corners[0] = corners[2];
            corners[2] = first;
        }
    }
}
