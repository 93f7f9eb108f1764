#include <glib/gstdio.h>
#include <stb_ds.h>

#include "app/window/loaded_scene.h"
#include "tests/support/harness.h"

// A change is reported once it has held still from one look to the next.
static bool is_noticed(FileWatch *watch) {
    file_watch_changed(watch, watch->looked_at + 1);
    return file_watch_changed(watch, watch->looked_at + 1);
}

TEST(saving_an_included_file_is_noticed_and_resets_only_its_changed_slider) {
    g_autofree char *folder = g_dir_make_tmp("thicket-XXXXXX", NULL);
    g_autofree char *scene = g_build_filename(folder, "a.es", NULL);
    g_autofree char *part = g_build_filename(folder, "part.es", NULL);
    CU_ASSERT(g_file_set_contents(scene, "#include \"part.es\"\nn * { x gap } box\n", -1, NULL));
    CU_ASSERT(
        g_file_set_contents(part, "#define n 3 (int:1-9)\n#define gap 2 (int:1-9)\n", -1, NULL));
    Options options = {0};
    arrput(options.defines, "n=4");
    arrput(options.defines, "gap=5");
    FileGuard guard = {0};
    LoadedScene *loaded = loaded_scene_create(scene, &options, NULL, &guard, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(loaded);
    CU_ASSERT_FALSE(is_noticed(&loaded->watch));

    CU_ASSERT(
        g_file_set_contents(part, "#define n 7 (int:1-9)\n#define gap 2 (int:1-9)\n", -1, NULL));
    CU_ASSERT(is_noticed(&loaded->watch));
    const char **current = loaded_scene_current_defines(loaded, &options);
    CU_ASSERT(arrlenu(current) == 1 && strcmp(current[0], "gap=5") == 0);

    // The save may have come too late for a reading that had begun.
    LoadedScene *again = loaded_scene_create(scene, &options, loaded, &guard, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(again);
    CU_ASSERT(is_noticed(&again->watch));
    file_watch_restart(&again->watch);
    CU_ASSERT_FALSE(is_noticed(&again->watch));

    arrfree(current);
    loaded_scene_destroy(again);
    loaded_scene_destroy(loaded);
    guard_finish(&guard);
    options_finish(&options);
    CU_ASSERT(g_remove(part) == 0 && g_remove(scene) == 0 && g_remove(folder) == 0);
}

static const Panorama *reload(LoadedScene **loaded, FileGuard *guard) {
    file_watch_restart(&(*loaded)->watch);
    LoadedScene *next =
        loaded_scene_create((*loaded)->name, &(Options){0}, *loaded, guard, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(next);
    loaded_scene_replace(loaded, next);
    const Scene *scene = (*loaded)->scene;
    CU_ASSERT_PTR_EQUAL(scene->settings->light.environment, scene->environment);
    return scene->environment;
}

TEST(an_environment_is_read_again_only_when_it_has_changed) {
    static const char RED[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x01\x01\x81";
    static const char BLUE[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x01\x01\x80\x81";
    g_autofree char *folder = g_dir_make_tmp("thicket-XXXXXX", NULL);
    g_autofree char *scene = g_build_filename(folder, "a.es", NULL);
    g_autofree char *a = g_build_filename(folder, "a.hdr", NULL);
    g_autofree char *b = g_build_filename(folder, "b.hdr", NULL);
    CU_ASSERT(g_file_set_contents(a, RED, -1, NULL) && g_file_set_contents(b, RED, -1, NULL));
    CU_ASSERT(g_file_set_contents(scene, "set environment a.hdr\nbox", -1, NULL));
    FileGuard guard = {0};
    LoadedScene *loaded = loaded_scene_create(scene, &(Options){0}, NULL, &guard, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(loaded);
    // A mark that a second reading would wipe out.
    loaded->scene->environment->rgb[1] = 7;

    CU_ASSERT(g_file_set_contents(scene, "set environment a.hdr\nsphere", -1, NULL));
    CU_ASSERT_EQUAL(reload(&loaded, &guard)->rgb[1], 7);
    CU_ASSERT(g_file_set_contents(a, BLUE, -1, NULL));
    CU_ASSERT(is_noticed(&loaded->watch) && reload(&loaded, &guard)->rgb[2] > 0.9);
    CU_ASSERT(g_file_set_contents(scene, "set environment b.hdr\nsphere", -1, NULL));
    CU_ASSERT(reload(&loaded, &guard)->rgb[0] > 0.9);
    CU_ASSERT(g_file_set_contents(scene, "sphere", -1, NULL));
    CU_ASSERT_PTR_NULL(reload(&loaded, &guard));

    loaded_scene_destroy(loaded);
    guard_finish(&guard);
    CU_ASSERT(g_remove(a) == 0 && g_remove(b) == 0 && g_remove(scene) == 0);
    CU_ASSERT(g_remove(folder) == 0);
}
