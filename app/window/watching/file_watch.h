// Notices that any of some files was saved. It looks at names, not at open files, so it also sees
// editors that save by renaming, and works on network folders.
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

#define FILE_WATCH_INTERVAL_SECONDS 0.1

typedef struct {
    const char *path;         // interned
    struct stat loaded, seen; // zeroed where there was no file
} WatchedFile;

typedef struct {
    WatchedFile *files; // stb_ds; the owner frees it
    double looked_at;
} FileWatch;

// Adds a file as `earlier` knows it, or else as it is now. `earlier` may be NULL.
WatchedFile file_watch_add(FileWatch *watch, const char *path, const FileWatch *earlier);
bool file_watch_is_current(const WatchedFile *file); // it is still as it was loaded
// Call it just before reading the files again.
void file_watch_restart(FileWatch *watch);
// True once a file differs and has stayed the same for an interval, so is not half written.
bool file_watch_changed(FileWatch *watch, double now);
