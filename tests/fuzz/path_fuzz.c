#include <assert.h>
#include <glib.h>

#include "core/view/path/path.h"

// A key that is written, read and written again is the same text.
static void check_key(const PathKey *key) {
    g_autofree char *line = path_key_format(NULL, key);
    Path *again = path_parse("again.path", line, strlen(line), &(Error){0});
    assert(again);
    g_autofree char *twice = path_key_format(NULL, path_key(again, 0));
    assert(strcmp(line, twice) == 0);
    path_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    Path *path = path_parse("fuzz.path", (const char *)data, size, &err);
    for (size_t i = 0; path && i < path_key_count(path); i++) {
        check_key(path_key(path, i));
        g_strfreev(path_defines(path, path_key(path, i)->time + 0.25));
    }
    path_destroy(path);
    return 0;
}
