// Switches the window between flight and a path-traced picture of the view.
#pragma once

#include "app/window/viewer.h"

void tracing_toggle(Viewer *viewer, int step);
// Takes in the worker's progress, or returns to flight if the view has changed.
void tracing_update(Viewer *viewer);
// The options that give the picture on show. They borrow from the viewer's.
Options tracing_options(const Viewer *viewer);
