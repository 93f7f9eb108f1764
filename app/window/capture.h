// Saves the view: as a screenshot, as a render command, or as a key of a camera path.
#pragma once

#include "app/window/viewer.h"

void capture_screenshot(Viewer *viewer, int step);
void capture_command(Viewer *viewer, int step);
void capture_path_key(Viewer *viewer, int step);
