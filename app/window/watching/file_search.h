// A scene that fails to load does not say which files it read, or looked for in vain, and any of
// them may be the one to mend. So its text is read again now and then, until that goes differently.
#pragma once

#include "app/options/options.h"
#include "app/window/watching/file_watch.h"

// Zeroed, it searches for nothing.
typedef struct {
    bool active;
    uint64_t mistake; // a digest of what the last reading ran into
    double due;
} FileSearch;

// After a load has failed in this way.
void file_search_start(FileSearch *search, const Error *failure);
// True if another load is worth a try. Once the text reads, `watch` gains its files and the search
// ends.
bool file_search_found(FileSearch *search, const char *name, const Options *options,
                       FileWatch *watch, double now);
