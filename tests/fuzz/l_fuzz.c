// A model of cpfg's with its files. Form feeds part the input into the model, its view, a file that
// these may name as "data", and its materials.
#include <glib/gstdio.h>
#include <stdlib.h>

#include "core/grammar/parse.h"
#include "core/scene/scene.h"
#include "tests/fuzz/plant.h"

static const char *const FILES[] = {"model.v", "data", "model.mat"};
static char *folder;

static void remove_files(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = g_build_filename(folder, FILES[i], NULL);
        (void)g_unlink(path);
    }
}

static void remove_folder(void) {
    remove_files();
    (void)g_rmdir(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!folder) {
        folder = g_dir_make_tmp("thicket-fuzz-XXXXXX", NULL);
        (void)atexit(remove_folder);
    }
    remove_files();
    Span rest = {(const char *)data, size}, model, part;
    bool more = span_split(&rest, '\f', &model);
    for (size_t i = 0; more && i < G_N_ELEMENTS(FILES); i++) {
        g_autofree char *path = g_build_filename(folder, FILES[i], NULL);
        more = span_split(&rest, '\f', &part);
        (void)g_file_set_contents_full(path, part.at, (gssize)part.length, 0, 0600, NULL);
    }
    g_autofree char *name = g_build_filename(folder, "model.l", NULL);
    Error err;
    SceneDesc desc = {.grammar.plant_limits = &SMALL_PLANT};
    Grammar *grammar = grammar_parse(name, model.at, model.length, &desc.grammar, &err);
    try_plant(grammar);
    if (grammar && arrlen(grammar->statements) <= 200)
        scene_destroy(scene_parse(name, model.at, model.length, &desc, &err));
    grammar_destroy(grammar);
    return 0;
}
