// Records a flight as it is flown, and adds it to the window's path as a few smooth keys.
#pragma once

#include "app/window/viewer.h"

void recording_toggle(Viewer *viewer, int step);
// Takes in the view as it is, so many seconds after the last time.
void recording_sample(Viewer *viewer, double seconds);
// Saves any flight that is being recorded. It needs no window. If a signal came during the flight,
// the program then ends.
void recording_stop(Viewer *viewer);
