// Reading whole files.
#pragma once

#include <stddef.h>

#include "core/base/error.h"

// Returns the bytes with a NUL after them; the caller frees. A file of more than `limit` bytes is
// refused. Pipes work too.
char *file_read(const char *path, size_t limit, size_t *length, Error *err);
