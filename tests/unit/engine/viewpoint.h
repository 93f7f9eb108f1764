// A scene and a camera in it, with its roots.
#pragma once

#include "core/view/zoom/roots.h"

// The sponge's rule, and a call of it that has the address 0.
extern const char SPONGE[];

typedef struct {
    Scene *scene;
    AnimatedTable animated;
    RootFinder finder;
    Pose pose;
    ViewRoots view;
} Viewpoint;

// The eye is at the origin, and looks along -z.
void viewpoint_start(Viewpoint *point, const char *text);
void viewpoint_finish(Viewpoint *point);
// At the pose's time.
void viewpoint_move(Viewpoint *point, Vec3 eye, Vec3 target, const char *at);
