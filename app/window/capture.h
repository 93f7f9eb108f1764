// Saves the view as a screenshot or as a render command.
#pragma once

#include "app/window/viewer.h"

void capture_screenshot(Viewer *viewer, int step);
void capture_command(Viewer *viewer, int step);
// The first of thicket-0001 and so on that no file has. The caller g_free()s it.
char *capture_free_name(const char *ending);
