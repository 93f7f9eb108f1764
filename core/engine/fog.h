// Fog in units of the world, and the unit of the fog that adapts to the view: the distance at which
// that begins, and by which it thickens.
//
// The unit follows from where the eye is and how far its target is, and not from what the picture
// shows, so nothing changes colour when the camera turns. It is the greatest of the distance to the
// target, that to the nearest thing, and a share of how far the surroundings are. The last two are
// for a target that is a mere direction.
#pragma once

#include "core/view/zoom/roots.h"

enum { FOG_RAYS = 256 };

// A vector in view space, through `axes` and over 2^exponent, is as long as the number of times
// that the fog halves the light along it. An address may stretch, so that goes by direction.
typedef struct {
    Affine axes; // zero if there is no such fog
    int exponent;
} WorldFog;

WorldFog fog_of_world(const Light *light, const ViewRoots *view);

static inline double fog_halvings(const WorldFog *fog, Vec3 direction, double distance) {
    return ldexp(vec_length(affine_vector(&fog->axes, direction)) * distance, -fog->exponent);
}

bool fog_shows(const Shot *shot); // whether the fog that adapts does, and so needs its unit

// In the camera's units. `view` is for the pose, and the table's bounds must hold at its time.
double fog_unit(const Table *table, const ViewRoots *view, const Pose *pose);

// The rays of earlier live frames. Zeroed, it has none.
typedef struct {
    double distances[FOG_RAYS];
    double focus, time, least, unit; // of the last frame
    int next, stale;                 // which ray is the oldest; how many are of other poses
} FogTracker;

// The same for a live frame, which renews only a few rays. A few frames after the last move, it is
// exactly fog_unit(). Give it every view of one finder, or zero it.
double fog_follow(FogTracker *tracker, const Table *table, const ViewRoots *view, const Pose *pose);
