// Reading and saving a path's file while an editor may have it open too, and taking saves back.
#pragma once

#include <glib.h>

#include "core/base/error.h"

// The bytes as they are, or those of a built-in path. A file that is not there reads as empty.
GString *path_file_read(const char *file, Error *err);
bool path_file_can_change(const char *file, Error *err); // it is neither built in nor a pipe

typedef struct {
    const char *file; // interned
    GString *before;  // NULL if there was no file
    GString *after;
} PathSave;

// Zeroed, it has saved nothing.
typedef struct {
    PathSave *saves; // stb_ds
} PathHistory;

void path_history_finish(PathHistory *history);
// Each fails, and leaves the file alone, if it no longer holds what the change was made from.
bool path_history_save(PathHistory *history, const char *file, const GString *before,
                       const GString *after, Error *err);
const char *path_history_undo(PathHistory *history, Error *err); // returns the file's name
