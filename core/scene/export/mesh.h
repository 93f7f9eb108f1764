// The corners and faces that stand for one object in OBJ and PLY.
#pragma once

#include "core/scene/call/call.h"

enum { MESH_SIDES = 12, MESH_RINGS = 6, MESH_ROOM = MESH_SIDES * MESH_RINGS };

typedef struct {
    int count; // 1 for a point, 2 for a line, else anticlockwise from outside
    int corners[4];
} Face;

typedef struct {
    Vec3 corners[MESH_ROOM]; // in the world
    Face faces[MESH_ROOM];
    int corner_count, face_count;
} Mesh;

void mesh_of_object(const SceneObject *object, Mesh *mesh);
