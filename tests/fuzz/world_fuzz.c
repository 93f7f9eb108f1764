// Splits the input at its lines of ---- into an address and the files w.es, p.es and q.es, which
// may import each other. If they are small, it builds w.es, follows the address and lists the
// objects.
#include <glib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#include "core/grammar/parse.h"
#include "core/scene/export/objects.h"
#include "core/view/path/key.h"
#include "core/view/zoom/roots.h"

enum { FILES = 3, MOST_CALLS = 5000, MOST_OBJECTS = 300 };
static const char *const NAMES[FILES] = {"w.es", "p.es", "q.es"};
static char *folder;

static void remove_folder(void) {
    for (int i = 0; i < FILES; i++) {
        g_autofree char *path = g_build_filename(folder, NAMES[i], NULL);
        (void)g_remove(path);
    }
    (void)g_rmdir(folder);
}

// A built-in scene takes as long as thousands of these.
static bool is_small(const char *path, const char *text) {
    Grammar *grammar = grammar_parse(path, text, strlen(text), NULL, &(Error){0});
    double calls = 0;
    for (uint32_t i = 0; grammar && i < arrcount(grammar->definitions); i++)
        calls += (double)grammar->definitions[i].product;
    for (uint32_t i = 0; grammar && i < arrcount(grammar->imports); i++)
        calls += strchr(grammar->texts + grammar->imports[i].name, '.') ? 0 : INFINITY;
    grammar_destroy(grammar);
    return calls <= MOST_CALLS;
}

static bool count_object(void *context, const SceneObject *object, Error *err) {
    (void)object;
    return ++*(int *)context < MOST_OBJECTS || error_input(err, "enough");
}

static void visit(const Scene *scene, const char *address) {
    Error err;
    (void)scene_each_object(scene, &(ObjectsDesc){0.5, MOST_OBJECTS, &(int){0}, count_object},
                            &err);
    Pose pose = {{.eye = {0.4, 0.7, 2}, .up = CAMERA_DEFAULT_UP}, 0.5};
    g_auto(AnimatedTable) animated = animated_table_of(scene);
    if (address_parse(&pose.camera.at, address, (SourcePos){0}, &err) &&
        scene_check_drawable(scene, &err) && animated_table_seek(&animated, pose.time, &err)) {
        g_free(path_key_format(scene, &(PathKey){.camera = pose.camera}));
        RootFinder finder;
        root_finder_init(&finder, &animated);
        (void)roots_find(&finder, &pose, &(ViewRoots){0}, &err);
        root_finder_finish(&finder);
    }
    address_finish(&pose.camera.at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!folder && (folder = g_dir_make_tmp("thicket-fuzz-XXXXXX", NULL)))
        (void)atexit(remove_folder);
    g_autofree char *all = g_strndup((const char *)data, size);
    g_auto(GStrv) parts = g_strsplit(all ? all : "", "\n----\n", 1 + FILES);
    bool small = g_strv_length(parts) == 1 + FILES;
    for (int i = 0; small && i < FILES; i++) {
        g_autofree char *path = g_build_filename(folder, NAMES[i], NULL);
        small = g_file_set_contents_full(path, parts[1 + i], -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                         NULL) &&
                is_small(path, parts[1 + i]);
    }
    g_autofree char *top = g_build_filename(folder, NAMES[0], NULL);
    Scene *scene = small ? scene_load(top, &(SceneDesc){.exact_budget = 200}, &(Error){0}) : NULL;
    if (scene)
        visit(scene, parts[0]);
    scene_destroy(scene);
    return 0;
}
