// What a path's keys give besides the camera.
#include <glib.h>

#include "core/view/path/path.h"
#include "tests/support/harness.h"

#define VIEW " eye 0 0 3 target 0 0 0 "

static Path *parse(const char *text) {
    Error err = {0};
    Path *path = path_parse("a.path", text, strlen(text), &err);
    CU_ASSERT_STRING_EQUAL_FATAL(err.message, "");
    return path;
}

static Scene *scene_of(const char *text) {
    Scene *scene = scene_parse("a.es", text, strlen(text), &(SceneDesc){0}, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    return scene;
}

static Shot place(const Path *path, const Scene *scene, double time) {
    Shot shot = {.lens.fov = 60};
    CU_ASSERT_TRUE_FATAL(path_place(path, scene, time, 60, &shot, &(Error){0}));
    return shot;
}

static double exposure(const Path *path, double time) {
    return place(path, NULL, time).light.exposure.value;
}

static Vec3 sun(const Path *path, double time) {
    return vec_unit(place(path, NULL, time).light.sun.value);
}

static bool is_near(Vec3 a, Vec3 b) {
    return vec_length(vec_sub(a, b)) < 1e-6;
}

TEST(a_value_passes_through_its_keys_smoothly_and_never_overshoots) {
    static const double TIMES[] = {1, 1.1, 4, 5, 7}, VALUES[] = {-3, 0.1, 0.3, 0.3, -1};
    Path *path = parse("key 0" VIEW "\nkey 1" VIEW "exposure -3\nkey 1.1" VIEW "exposure 0.1\n"
                       "key 2" VIEW "\nkey 4" VIEW "exposure 0.3\nkey 5" VIEW "exposure 0.3\n"
                       "key 7" VIEW "exposure -1\nkey 9" VIEW);
    CU_ASSERT(exposure(path, 0) == -3 && exposure(path, 8) == -1 && exposure(path, 4.3) == 0.3);
    for (int key = 0; key < 4; key++) {
        double time = TIMES[key], last = VALUES[key], step = 1e-7;
        CU_ASSERT_EQUAL(exposure(path, time), last);
        if (key > 0)
            CU_ASSERT_DOUBLE_EQUAL((exposure(path, time + step) - last) / step,
                                   (last - exposure(path, time - step)) / step, 1e-3);
        for (int i = 1; i <= 50; i++) {
            double now = exposure(path, time + (TIMES[key + 1] - time) * i / 50);
            CU_ASSERT(key == 2 || (now - last) * (VALUES[key + 1] - VALUES[key]) > 0);
            last = now;
        }
    }
    CU_ASSERT_FALSE(place(path, NULL, 3).light.fog.given);
    path_destroy(path);
}

TEST(the_scenes_time_stops_and_runs_backward) {
    Path *path =
        parse("key 1" VIEW "time 5\nkey 2" VIEW "time 5\nkey 3" VIEW "time -1\nkey 4" VIEW);
    CU_ASSERT(place(path, NULL, 0).pose.time == 5 && place(path, NULL, 1.3).pose.time == 5);
    CU_ASSERT_DOUBLE_EQUAL(place(path, NULL, 2.5).pose.time, 2, 1e-12);
    CU_ASSERT(place(path, NULL, 3).pose.time == -1 && place(path, NULL, 9).pose.time == 4);
    path_destroy(path);
    path = parse("key 1" VIEW "\nkey 2" VIEW);
    for (int i = 0; i < 30; i++)
        CU_ASSERT_EQUAL(place(path, NULL, i / 7.0).pose.time, i / 7.0);
    path_destroy(path);
}

TEST(the_sun_turns_on_the_sphere) {
    Path *path = parse("key 0" VIEW "sun 9 0 0\nkey 3" VIEW "sun -1 0 0");
    CU_ASSERT(is_near(sun(path, 1), (Vec3){0.5, sqrt(0.75), 0}));
    path_destroy(path);
    path = parse("key 0" VIEW "sun 1 0 0\nkey 1" VIEW "sun 0 1 0\nkey 3" VIEW "sun 0 0 1");
    Vec3 before = vec_sub(sun(path, 1), sun(path, 1 - 1e-4));
    CU_ASSERT(vec_length(before) > 1e-5);
    CU_ASSERT(vec_length(vec_sub(before, vec_sub(sun(path, 1 + 1e-4), sun(path, 1)))) < 1e-7);
    path_destroy(path);
    // This camera's right is the world's -z.
    Scene *scene = scene_of("box");
    path = parse("key 0 eye 3 0 0 target 0 0 0 sun camera 1 0 0\n"
                 "key 2 eye 3 0 0 target 0 0 0 sun 0 1 0");
    CU_ASSERT(place(path, scene, 0).light.sun.of_camera);
    CU_ASSERT(is_near(place(path, scene, 1).light.sun.value, (Vec3){0, M_SQRT1_2, -M_SQRT1_2}));
    path_destroy(path);
    scene_destroy(scene);
}

TEST(distances_change_by_one_factor_and_fogs_of_both_kinds_blend) {
    Path *path = parse("key 0" VIEW "fog distance 1000 focus 1\n"
                       "key 2" VIEW "fog distance 10 focus 9");
    CU_ASSERT_DOUBLE_EQUAL(place(path, NULL, 1).light.fog.distance, 100, 1e-9);
    CU_ASSERT_DOUBLE_EQUAL(place(path, NULL, 1).light.focus.value, 3, 1e-9);
    path_destroy(path);
    path = parse("key 0" VIEW "fog 0.2\nkey 2" VIEW "fog distance 10");
    FogSetting fog = place(path, NULL, 1).light.fog;
    CU_ASSERT(fog.value == 0.1 && fog.distance == 20);
    path_destroy(path);
}

TEST(addresses_are_where_the_scenes_time_has_them) {
    Scene *scene = scene_of("{ x (t) s 0.1 } box");
    Path *path = parse("key 0 eye 7.5 0.5 3 target 7.5 0.5 0.5 time 7 focus 2\n"
                       "key 2 eye 0.5 0.5 25.5 target 0.5 0.5 0.5 at 0 time 7");
    Shot shot = place(path, scene, 1);
    CU_ASSERT(is_near(shot.pose.camera.eye, (Vec3){0.5, 0.5, 25.5}));
    CU_ASSERT_DOUBLE_EQUAL(shot.light.focus.value, 20, 1e-9);
    path_destroy(path);
    scene_destroy(scene);
}

TEST(a_whole_key_reads_back_exactly) {
    char *defines[] = {"A=#f00", "B={ x 1 } \"a\" # b", "C=", NULL};
    PathKey key = {0.1,
                   {{1, 2, 3}, .up = {0, 1, 0}},
                   .scene_time = {true, -1.0 / 3},
                   .sun = {true, {-M_PI, 1e-30, 2}, true},
                   .fog = {true, 0.7 / 3, 1e-200},
                   .exposure = {true, 0},
                   .focus = {true, M_E},
                   .defines = defines};
    g_autofree char *line = path_key_format(NULL, &key);
    g_autofree char *text = g_strconcat("\xef\xbb\xbf# a\r\n\r\n", line, NULL);
    Path *path = parse(text);
    const PathKey *read = path_key(path, 0);
    CU_ASSERT(path_key_count(path) == 1 && read->line == 3 && read->fov == 0);
    CU_ASSERT(path_key_scene_time(read) == -1.0 / 3 && read->focus.value == M_E);
    CU_ASSERT(vec_equal(read->sun.value, key.sun.value) && read->sun.of_camera);
    CU_ASSERT(read->fog.value == 0.7 / 3 && read->fog.distance == 1e-200 && read->exposure.given);
    CU_ASSERT(g_strv_equal((const char **)read->defines, (const char **)defines));
    path_destroy(path);
}

TEST(a_wrong_part_of_a_key_is_named_with_its_place) {
    static const struct {
        const char *part, *cause;
        int column;
    } CASES[] = {{"time", "expected the scene's time", 5},
                 {"time 1 TIME 2", "given twice", 8},
                 {"sun 0 0 0", "not zero", 5},
                 {"fog -1", "from 0 to 1000", 5},
                 {"fog distance 0", "above 0", 14},
                 {"exposure 33", "from -32 to 32", 10},
                 {"focus 1,5", "decimal comma", 7},
                 {"define A = 1", "NAME=VALUE", 8},
                 {"define A=\"1", "never closed", 8},
                 {"define A=1 define A=2", "defined twice", 19},
                 {"exposre 1", "did you mean 'exposure'", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strconcat("key 0" VIEW, CASES[i].part, NULL);
        Error err = {0};
        CU_ASSERT_PTR_NULL(path_parse("a.path", text, strlen(text), &err));
        CU_ASSERT_EQUAL(err.column, (int)strlen("key 0" VIEW) + CASES[i].column);
        CU_ASSERT_PTR_NOT_NULL(strstr(err.message, CASES[i].cause));
    }
}
