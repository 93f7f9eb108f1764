// The scene's time and the light, between the keys that give them.
#pragma once

#include "core/view/path/curve.h"
#include "core/view/path/key.h"
#include "core/view/zoom/roots.h"

// Each is an stb_ds array, with a knot for every key that gives the value.
typedef struct {
    Knot *time; // every key gives it
    Knot *sun, *fog, *exposure, *focus;
    bool sets_time;     // some key has a time for the scene
    bool has_fog_share; // some key's fog is not a distance alone
} Timeline;

void timeline_add(Timeline *timeline, const PathKey *key, size_t index);
void timeline_finish(Timeline *timeline);

double timeline_scene_time(const Timeline *timeline, double time);
// Gives only what some key gives. `pose` is the path's at that time.
Light timeline_light(const Timeline *timeline, const PathKey *keys, ChainCache *chains,
                     const Pose *pose, double time);
