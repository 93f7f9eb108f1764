#include <glib/gstdio.h>

#include "app/window/directing/path_file.h"
#include "app/window/directing/revision.h"
#include "tests/support/harness.h"

#define VIEW "eye 0 0 9 target 0 0 0"
#define WRITTEN "  eye 0 0 5  target 0 0 0  up 0 1 0"
static const Camera CAMERA = {.eye = {0, 0, 5}, .up = {0, 1, 0}};

// `removed` counts from 1, and `added` may be NULL. A scene with defines is read from its file.
static void check_revision(const char *scene_text, const char *before, size_t removed,
                           const PathKey *added, const char *after, bool loses) {
    g_autofree char *folder = g_dir_make_tmp("thicket-XXXXXX", NULL);
    g_autofree char *file = g_build_filename(folder, "a.es", NULL);
    CU_ASSERT(g_file_set_contents(file, scene_text, -1, NULL));
    Error err;
    Scene *scene = scene_load(file, &(SceneDesc){0}, &err);
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    Studio studio = {scene, &(Options){0}, .shot = &(Shot){.lens.fov = 60}};
    g_autoptr(GString) text = g_string_new(before);
    Path *old = NULL;
    CU_ASSERT_FATAL(revision_parse("a.path", text, &old, &err));
    Revision revision = {removed ? path_key(old, removed - 1) : NULL, added, added != NULL};
    Revised revised;
    CU_ASSERT(revision_apply(&revision, &studio, "a.path", old, text, &revised, &err));
    CU_ASSERT_STRING_EQUAL(text->str, after);
    CU_ASSERT_EQUAL(revised.lost[0] != '\0', loses);
    path_destroy(revised.path);
    path_destroy(old);
    studio_finish(&studio);
    scene_destroy(scene);
    CU_ASSERT(g_remove(file) == 0 && g_remove(folder) == 0);
}

TEST(earlier_keys_get_the_scene_s_own_values_at_their_own_moments) {
    PathKey key = {6, CAMERA, .sun = {true, .value = {0, 1, 0}},
                   .defines = (char *[]){"gap=4", NULL}};
    check_revision("#define gap 2 (float:1-9)\nset sun [(t) (gap) 1]\n{ x gap } box",
                   "key 0 " VIEW " time 7 # dawn\r\nkey 3 " VIEW, 0, &key,
                   "key 0 " VIEW " time 7  sun 7 2 1  define gap=2 # dawn\r\n"
                   "key 3 " VIEW "  sun 3 2 1  define gap=2\r\n"
                   "key 6" WRITTEN "  sun 0 1 0  define gap=4\r\n",
                   false);
}

TEST(a_new_key_does_not_inherit_what_was_not_on_the_screen) {
    check_revision("set exposure 1 box", "key 0 " VIEW " exposure 3 fog 2\n", 0,
                   &(PathKey){3, .camera = CAMERA},
                   "key 0 " VIEW " exposure 3 fog 2\nkey 3" WRITTEN "  fog 0.06  exposure 1\n",
                   false);
}

#define RAMP_START "key 0 " VIEW " exposure 0\n"
#define RAMP_END "key 4 " VIEW " exposure 4\n"
#define RAMP RAMP_START "key 1 " VIEW "\nkey 2 " VIEW "\n" RAMP_END

TEST(keys_that_a_value_runs_through_get_it_only_when_it_would_change) {
    check_revision("box", RAMP, 3, &(PathKey){2, CAMERA, .exposure = {true, 2}},
                   RAMP_START "key 1 " VIEW "\nkey 2" WRITTEN "\n" RAMP_END, false);
    check_revision(
        "box", RAMP, 3, &(PathKey){2, CAMERA, .exposure = {true, -1}},
        RAMP_START "key 1 " VIEW "  exposure 1\nkey 2" WRITTEN "  exposure -1\n" RAMP_END, false);
    check_revision("box", RAMP, 4, NULL,
                   RAMP_START "key 1 " VIEW "  exposure 1\nkey 2 " VIEW "  exposure 2\n", false);
    check_revision("box", "key 0 " VIEW " fog 1\nkey 1 " VIEW, 1, NULL, "key 1 " VIEW "  fog 1",
                   false);
}

TEST(what_other_keys_cannot_be_shielded_from_is_left_out_with_a_warning) {
    const char *old = "key 0 " VIEW "\n", *both = "key 0 " VIEW "\nkey 3" WRITTEN "\n";
    PathKey sunny = {3, CAMERA, .sun = {true, .value = {0, 1, 0}}};
    check_revision("set raytracer::light [3 3 3] box", old, 0, &sunny, both, true);
    check_revision("set raytracer::light [3 3 3] box", "", 0, &sunny,
                   "key 3" WRITTEN "  sun 0 1 0\n", false);
    check_revision("box", old, 0, &(PathKey){3, CAMERA, .focus = {true, 2}}, both, true);
    check_revision("#define part box\npart", old, 0,
                   &(PathKey){3, CAMERA, .defines = (char *[]){"part=sphere", NULL}}, both, true);
}

TEST(a_path_that_was_edited_meanwhile_is_neither_replaced_nor_taken_back) {
    g_autofree char *folder = g_dir_make_tmp("thicket-XXXXXX", NULL);
    g_autofree char *file = g_build_filename(folder, "a.path", NULL);
    g_autoptr(GString) none = g_string_new("");
    g_autoptr(GString) ours = g_string_new("ours");
    PathHistory history = {0};
    Error err;
    CU_ASSERT(path_history_save(&history, file, none, ours, &err));
    CU_ASSERT(g_file_set_contents(file, "theirs", -1, NULL));
    CU_ASSERT_FALSE(path_history_save(&history, file, ours, none, &err));
    CU_ASSERT_PTR_NULL(path_history_undo(&history, &err));
    g_autoptr(GString) kept = path_file_read(file, &err);
    CU_ASSERT_STRING_EQUAL(kept->str, "theirs");
    CU_ASSERT(g_file_set_contents(file, "ours", -1, NULL));
    CU_ASSERT_PTR_NOT_NULL(path_history_undo(&history, &err));
    path_history_finish(&history);
    CU_ASSERT(g_remove(folder) == 0); // it is empty
}
