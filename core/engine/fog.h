// The distance at which fog begins, and by which it thickens: its unit.
//
// It follows from where the eye is and how far its target is, and not from what the picture shows,
// so nothing changes colour when the camera turns. It is the greatest of the distance to the
// target, that to the nearest thing, and a share of how far the surroundings are. The last two are
// for a target that is a mere direction.
#pragma once

#include "core/view/zoom/roots.h"

enum { FOG_RAYS = 256 };

bool fog_shows(const Shot *shot);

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
