// Moves the camera, the sun and the time: by the controls, or along a path.
#pragma once

#include "app/window/viewer.h"

bool navigation_load_path(Viewer *viewer, Error *err);
void navigation_advance(Viewer *viewer, const Input *input, double seconds);
void navigation_go_back(Viewer *viewer, int step);
void navigation_pause(Viewer *viewer, int step);
void navigation_rewind(Viewer *viewer, int step);
