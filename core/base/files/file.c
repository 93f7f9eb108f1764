#include "core/base/files/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_all(FILE *in, const char *path, char *bytes, size_t limit, size_t *length,
                     Error *err) {
    *length = fread(bytes, 1, limit + 1, in);
    if (ferror(in))
        return error_input(err, "cannot read '%s': %s", path, strerror(errno));
    if (*length > limit)
        return error_input(err, "'%s' is larger than the limit of %zu bytes", path, limit);
    bytes[*length] = '\0';
    return true;
}

char *file_read(const char *path, size_t limit, size_t *length, Error *err) {
    FILE *in = fopen(path, "rb");
    if (!in) {
        error_input(err, "cannot read '%s': %s", path, strerror(errno));
        return NULL;
    }
    char *bytes = malloc(limit + 1); // pages that are never touched cost nothing
    bool ok = bytes ? read_all(in, path, bytes, limit, length, err) : error_out_of_memory(err);
    (void)fclose(in);
    if (ok)
        return bytes;
    free(bytes);
    return NULL;
}
