// Makes keys of the view, and adds them to a path's file, replaces them there and deletes them.
#pragma once

#include "app/window/viewer.h"

// All that is on the screen and that a key can carry, at time 0. The caller finishes it.
PathKey keying_view(const Viewer *viewer);

// The window's own path as it is now, to add keys to.
typedef struct {
    GString *text;
    Path *path;       // NULL if it has no keys
    double next_time; // where new keys start: a whole second, and so a frame at any usual rate
} OwnPath;
bool keying_open(OwnPath *own, Error *err); // call keying_close() even after a failure
void keying_close(OwnPath *own);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OwnPath, keying_close)
// `done` tells the user what happened.
bool keying_append(Viewer *viewer, const OwnPath *own, const PathKey *keys, size_t count,
                   const char *done, Error *err);

void keying_add(Viewer *viewer, int step);
void keying_replace(Viewer *viewer, int step);
void keying_delete(Viewer *viewer, int step);
void keying_undo(Viewer *viewer, int step);
