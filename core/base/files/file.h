// Reading files and symbolic links.
#pragma once

#include <stdio.h>

#include "core/base/error.h"

enum { FILE_MAX_LINKS = 40 }; // in a row, as in Linux

// For reading. The caller closes it.
FILE *file_open(const char *path, Error *err);
// Returns the bytes with a NUL after them; the caller frees. A file of more than `limit` bytes is
// refused. Pipes work too.
char *file_read(const char *path, size_t limit, size_t *length, Error *err);

// The path that a symbolic link names, which need not exist; NULL if `path` is not a link. The
// caller frees it with g_free().
char *file_link_target(const char *path);
