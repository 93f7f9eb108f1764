#include "core/base/files/file.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

static bool fail(const char *path, Error *err) {
    return error_input(err, "cannot read '%s': %s", path, strerror(errno));
}

FILE *file_open(const char *path, Error *err) {
    FILE *in = fopen(path, "rb");
    if (!in)
        fail(path, err);
    return in;
}

static bool read_all(FILE *in, const char *path, char *bytes, size_t limit, size_t *length,
                     Error *err) {
    *length = fread(bytes, 1, limit + 1, in);
    if (ferror(in))
        return fail(path, err);
    if (*length > limit)
        return error_input(err, "'%s' is larger than the limit of %zu bytes", path, limit);
    bytes[*length] = '\0';
    return true;
}

char *file_read(const char *path, size_t limit, size_t *length, Error *err) {
    FILE *in = file_open(path, err);
    if (!in)
        return NULL;
    char *bytes = malloc(limit + 1); // pages that are never touched cost nothing
    if (!(bytes ? read_all(in, path, bytes, limit, length, err) : error_out_of_memory(err)))
        g_clear_pointer(&bytes, free);
    (void)fclose(in);
    return bytes;
}

char *file_link_target(const char *path) {
    g_autofree char *link = g_file_read_link(path, NULL);
    if (!link || link[0] == '/')
        return g_steal_pointer(&link);
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, link, NULL);
}
