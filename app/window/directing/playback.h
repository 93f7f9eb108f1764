// Shows a path: as it plays, or one key at a time.
#pragma once

#include "app/window/viewer.h"

extern const char PLAYBACK_OWN_FILE[]; // the path that the window adds keys to

bool playback_start(Viewer *viewer, Error *err); // of any --path; needs no window
void playback_finish(Viewer *viewer);

// Adopts the file as it is now, if it has keys and can be flown. One that has moved is only
// reported.
bool playback_read(Viewer *viewer, const char *file, Error *err);
// Takes over a path that has been through path_check(), and its text. It may be NULL, for a text
// with no keys. The view stays as it is.
void playback_adopt(Viewer *viewer, const char *file, Path *path, GString *text);
// Shows the path at a time of its own. The camera leaves a path that fails.
void playback_seek(Viewer *viewer, double time);
void playback_show_key(Viewer *viewer, size_t index); // and pauses there

void playback_step(Viewer *viewer, int step);
void playback_rewind(Viewer *viewer, int step); // the scene's time too
