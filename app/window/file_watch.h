// Notices that a file was saved. It looks at the name, not at an open file, so it also sees editors
// that save by renaming, and works on network folders.
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

#define WATCH_INTERVAL_SECONDS 0.1

typedef struct {
    struct stat loaded, seen; // zeroed where there was no file
    double looked_at;
} Watch;

// Call it just before reading the file.
Watch watch_start(const char *path);
// True once the file differs and has stayed the same for an interval, so is not half written.
bool watch_changed(Watch *watch, const char *path, double now);
