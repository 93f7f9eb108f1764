#include <assert.h>
#include <glib.h>

#include "core/view/path/path.h"

static const char TREE[] = "r as top rule r md 50 { { s 0.5 } r as left 3 * { x 1 s 0.1 } r }";
static Scene *scene;

// A key that is written, read and written again is the same text.
static void check_key(const PathKey *key) {
    g_autofree char *line = path_key_format(scene, key);
    Path *again = path_parse("again.path", line, strlen(line), &(Error){0});
    assert(again);
    g_autofree char *twice = path_key_format(scene, path_key(again, 0));
    assert(strcmp(line, twice) == 0);
    path_destroy(again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    if (!scene)
        scene = scene_parse("tree.es", TREE, strlen(TREE), &(SceneDesc){0}, &err);
    assert(scene);
    Path *path = path_parse("fuzz.path", (const char *)data, size, &err);
    for (size_t i = 0; path && i < path_key_count(path); i++) {
        check_key(path_key(path, i));
        g_strfreev(path_defines(path, path_key(path, i)->time + 0.25));
    }
    path_destroy(path);
    return 0;
}
