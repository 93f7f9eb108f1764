// Stops an output from replacing an input or another output. Before any work, a command enters
// every file that it reads or will write. Files are compared by inode, not by how they are spelt.
#pragma once

#include <stdint.h>

#include "core/base/error.h"

typedef struct GuardEntry GuardEntry;

// Zeroed, it knows no file.
typedef struct {
    GuardEntry *entries;
} FileGuard;

void guard_finish(FileGuard *guard);

// `role` is static, and ends the sentence "which is ...". A name with no file behind it, such as a
// built-in scene's, is passed over. Fails if the file is an output.
bool guard_read(FileGuard *guard, const char *path, const char *role, Error *err);

// `writer` is static: the option or command that names the file. One writer may name a file twice
// for one `frame`. Fails if the file is an input or another output, or has an input's ending.
// "-" is standard output. /dev/null and terminals take any number of outputs.
bool guard_write(FileGuard *guard, const char *path, const char *writer, int64_t frame, Error *err);

// Fails if the name ends like a well-known format other than `ending`, such as ".png".
bool guard_check_format(const char *path, const char *writer, const char *ending, Error *err);
