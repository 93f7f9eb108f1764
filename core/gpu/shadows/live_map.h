// A live tree that is seen from a light, and draws one shadow map for live frames. Work is counted
// as live_work() does.
#pragma once

#include "core/gpu/shadows/light_view.h"
#include "core/visibility/live.h"

enum { LEAST_LIVE_SIDE = 48 };

typedef struct {
    RootFinder finder;
    LiveTree tree;
    LightView aim;  // what the tree is to draw
    int updates;    // of the tree, since the aim or the scene last changed
    bool grown;     // the tree has had time to fill its view
    bool complete;  // the last update left next to nothing undone
    int idle;       // frames since that
    double density; // of work, for each texel; 0 if not yet known
    double guess;   // of the work of an update whose figures are on their way, or 0
} LiveMap;

// It must not move afterwards. It draws into `visbuffer`.
void live_map_init(LiveMap *map, Pipeline *pipeline, VisBuffer *visbuffer);
void live_map_finish(LiveMap *map);
void live_map_forget(LiveMap *map);

typedef struct {
    const LightView *view;
    double widening;  // of its spread, so that it need not be placed anew in every frame
    double tolerance; // see light_view_serves()
    double work;      // that an update may take; a dearer map gets fewer texels
    bool scene_moved; // since the last update
} MapNeed;

// Returns whether the tree should be updated.
bool live_map_aim(LiveMap *map, const MapNeed *need);

// `like` is the viewport of the eye's picture, and `pose` its pose. The first leaves a `guess` and
// does not wait. The second updates the tree until it is complete, or up to a limit.
bool live_map_update(LiveMap *map, const Pose *pose, const Viewport *like, Error *err);
bool live_map_complete(LiveMap *map, const Pose *pose, const Viewport *like, Error *err);

// Reads the figures of an update in an earlier frame. Returns by how much its work passed the
// guess.
double live_map_settle_up(LiveMap *map);
