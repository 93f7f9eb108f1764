// Draws the window's frames: live while the view moves, then settling step by step.
#pragma once

#include "app/window/viewer.h"

bool screen_init(Viewer *viewer, Error *err);
void screen_close(Viewer *viewer);
// Draws what is due, if anything: a live frame, a slice of settling, or the same picture again.
// Fails only if the machine does.
bool screen_update(Viewer *viewer, double seconds, Error *err);
bool screen_redraw(Viewer *viewer, Error *err);
// Before a frame is drawn; see growth_follow().
bool screen_follow_growth(Viewer *viewer, FrameDesc *frame, Error *err);
