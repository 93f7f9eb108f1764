#include <stdlib.h>
#include <string.h>

#include "core/view/path/path.h"
#include "core/view/zoom/anchor.h"
#include "tests/support/harness.h"

static Path *parse(const char *text) {
    Error err = {0};
    Path *path = path_parse("a.path", text, strlen(text), &err);
    CU_ASSERT_STRING_EQUAL_FATAL(err.message, "");
    return path;
}

static Shot place(Path *path, Scene *scene, double time) {
    Error err = {0};
    Shot shot = {.lens.fov = 60};
    CU_ASSERT_TRUE_FATAL(path_place(path, scene, time, 60, &shot, &err));
    return shot;
}

static double gap(Vec3 a, Vec3 b) {
    return vec_length(vec_sub(a, b));
}

static void assert_refused(const char *text, int line, int column, const char *cause) {
    Error err = {0};
    CU_ASSERT_PTR_NULL(path_parse("a.path", text, strlen(text), &err));
    CU_ASSERT_EQUAL(err.line, line);
    CU_ASSERT_EQUAL(err.column, column);
    CU_ASSERT_PTR_NOT_NULL(strstr(err.message, cause));
}

TEST(mistakes_in_a_path_are_named_with_their_place) {
    assert_refused("# nothing\n", 1, 1, "no keys");
    assert_refused("key 0 eye 1 2 3 traget 0 0 0", 1, 17, "'target'");
    assert_refused("key 0,5 eye 1 2 3 target 0 0 0", 1, 5, "comma");
    assert_refused("key 0 eye 1 2", 1, 14, "three numbers");
    assert_refused("key 0 eye 1 2 3", 1, 1, "no target");
    assert_refused("key 0 eye 1 2 3 target 1 2 3", 1, 7, "same point");
    assert_refused("key 0 eye 0 2 0 target 0 0 0 up 0 1 0", 1, 7, "up");
    assert_refused("key 0 eye 1 2 3 eye 0 0 0", 1, 17, "twice");
    assert_refused("key 1 eye 1 2 3 target 0 0 0\r\nkey 1 eye 1 2 3 target 0 0 0", 2, 5, "later");
}

TEST(a_path_reads_as_people_save_it) {
    Path *path = parse("\xef\xbb\xbf# caf\xe9\r\rKEY\t4.1\tTarget 0 0 0 Eye 1 2 3 # end");
    CU_ASSERT_EQUAL(gap(place(path, NULL, 0).pose.camera.eye, (Vec3){1, 2, 3}), 0);
    CU_ASSERT_EQUAL(path_last_frame(path, 60), 246);
    path_destroy(path);
}

TEST(an_orbit_is_a_level_circle_and_a_turn_keeps_the_eye_still) {
    Path *orbit = parse("key 0 eye 2 1 0 target 0 0 0\nkey 1 eye 0 1 2 target 0 0 0\n"
                        "key 2 eye -2 1 0 target 0 0 0");
    Path *turn = parse("key 0 eye 1 1 1 target 5 1 1\nkey 2 eye 1 1 1 target 1 2 9");
    for (int i = 0; i <= 20; i++) {
        Vec3 circle = {2 * cos(i * M_PI / 20), 1, 2 * sin(i * M_PI / 20)};
        CU_ASSERT(gap(place(orbit, NULL, i / 10.0).pose.camera.eye, circle) < 1e-5);
        CU_ASSERT(gap(place(turn, NULL, i / 10.0).pose.camera.eye, (Vec3){1, 1, 1}) < 1e-12);
    }
    path_destroy(orbit);
    path_destroy(turn);
}

TEST(the_camera_passes_each_key_with_no_jump_in_its_velocity) {
    Path *path = parse("key 0 eye 5 1 0 target 0 0 0\nkey 1 eye 3 2 2 target 0 1 0 fov 50\n"
                       "key 3 eye 0 1 2 target -1 1 0 fov 20\nkey 3.5 eye -1 1 4 target -4 0 0");
    const double h = 1e-5, times[] = {1, 3};
    for (int i = 0; i < 2; i++) {
        Shot a = place(path, NULL, times[i] - h), b = place(path, NULL, times[i]),
             c = place(path, NULL, times[i] + h);
        Vec3 in = vec_sub(b.pose.camera.eye, a.pose.camera.eye),
             out = vec_sub(c.pose.camera.eye, b.pose.camera.eye);
        CU_ASSERT(gap(in, out) < 0.01 * vec_length(in) && vec_length(in) < 10 * h);
        CU_ASSERT(gap(vec_sub(b.pose.camera.target, a.pose.camera.target),
                      vec_sub(c.pose.camera.target, b.pose.camera.target)) < 0.01 * h);
        CU_ASSERT_DOUBLE_EQUAL(b.lens.fov - a.lens.fov, c.lens.fov - b.lens.fov, 0.01 * h);
    }
    CU_ASSERT_EQUAL(gap(place(path, NULL, 1).pose.camera.eye, (Vec3){3, 2, 2}), 0);
    CU_ASSERT_EQUAL(place(path, NULL, 3).lens.fov, 20);
    path_destroy(path);
}

TEST(a_repeated_key_is_a_pause) {
    Path *path = parse("key 0 eye 5 1 0 target 0 0 0\nkey 1 eye 3 2 2 target 0 1 0\n"
                       "key 2 eye 3 2 2 target 0 1 0\nkey 3 eye 1 1 1 target 0 0 0");
    CU_ASSERT_EQUAL(gap(place(path, NULL, 1.3).pose.camera.eye, (Vec3){3, 2, 2}), 0);
    CU_ASSERT(gap(place(path, NULL, 0.999).pose.camera.eye, (Vec3){3, 2, 2}) < 1e-4);
    path_destroy(path);
}

static Scene *thirds(void) {
    const char *text = "r rule r md unlimited > box { { s 1/3 x -1 y -1 z -1 } r\n"
                       "{ s 1/3 x 1 y 1 z 1 } r }";
    Error err = {0};
    Scene *scene = scene_parse("a.es", text, strlen(text), &(SceneDesc){0}, &err);
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    return scene;
}

// The camera in the frame of the key that the path has at `key_time`.
static Camera seen_from_key(Path *path, Scene *scene, double time, double key_time) {
    Error err = {0};
    Shot now = place(path, scene, time), key = place(path, scene, key_time);
    CU_ASSERT(fabs(log10(gap(now.pose.camera.eye, now.pose.camera.target))) < 2);
    ChainCache chains = {.scene = scene};
    CU_ASSERT_TRUE(anchor_express(&chains, &now.pose.camera, &key.pose.camera.at, time,
                                  &now.pose.camera, &err));
    chain_cache_finish(&chains);
    return now.pose.camera;
}

static bool sees_the_middle(Camera camera) {
    Vec3 toward = vec_unit(vec_sub((Vec3){0.5, 0.5, 0.5}, camera.eye));
    return vec_dot(toward, vec_unit(vec_sub(camera.target, camera.eye))) > cos(M_PI / 6);
}

TEST(a_dive_of_60_levels_is_even_and_keeps_its_target_in_view) {
    Scene *scene = thirds();
    Path *path = parse("key 0 eye 2.5 1.5 2.5 target 0.5 0.5 0.5 at 0\n"
                       "key 60 eye -1.5 1.5 2.5 target 0.5 0.5 0.5 at 0.1^30.0^30");
    for (int i = 0; i <= 85; i++) {
        Camera camera = seen_from_key(path, scene, i * 0.7, 60);
        CU_ASSERT_DOUBLE_EQUAL(log(gap(camera.eye, camera.target)) / log(3), 61 - i * 0.7, 1e-6);
        CU_ASSERT_TRUE(sees_the_middle(camera));
    }
    path_destroy(path);
    scene_destroy(scene);
}

TEST(between_distant_branches_the_camera_backs_out_and_dives_again) {
    Scene *scene = thirds();
    Path *path = parse("key 0 eye 2.5 1.5 2.5 target 0.5 0.5 0.5 at 0.0^40\n"
                       "key 10 eye 2.5 1.5 2.5 target 0.5 0.5 0.5 at 0.1^40");
    CU_ASSERT_EQUAL(place(path, scene, 5).pose.camera.at.length, 1);
    for (int i = 0; i <= 20; i++)
        CU_ASSERT_TRUE(sees_the_middle(seen_from_key(path, scene, i / 2.0, i < 10 ? 0 : 10)));
    path_destroy(path);
    scene_destroy(scene);
}

TEST(a_wrong_address_is_reported_at_its_key) {
    Error err = {0};
    Scene *scene = thirds();
    Path *path = parse("key 0 eye 1 1 1 target 0 0 0\nkey 1 eye 1 1 1 target 0 0 0 at 0.1.7");
    CU_ASSERT_FALSE(path_check(path, scene, &(SceneDesc){0}, &(Lens){.fov = 60}, &err));
    CU_ASSERT_EQUAL(err.line, 2);
    path_destroy(path);
    scene_destroy(scene);
}

TEST(a_written_key_reads_back_exactly) {
    Camera camera = {{0.1, 1.0 / 3, -2e-9}, {M_PI, 0, 1}, {0, 1, 0.2}, {(uint32_t[]){0, 7, 7}, 3}};
    Scene *scene = scene_load("sponge", &(SceneDesc){0}, &(Error){0});
    char *text = path_key_format(scene, &(PathKey){1.5, camera, .fov = 45});
    scene_destroy(scene);
    CU_ASSERT_PTR_NOT_NULL(strstr(text, "key 1.5  eye 0.1 "));
    Path *path = parse(text);
    Shot shot = place(path, NULL, 1.5);
    CU_ASSERT_EQUAL(gap(shot.pose.camera.eye, camera.eye) +
                        gap(shot.pose.camera.target, camera.target) +
                        gap(shot.pose.camera.up, camera.up),
                    0);
    CU_ASSERT_TRUE(address_equal(&shot.pose.camera.at, &camera.at));
    CU_ASSERT_EQUAL(shot.lens.fov, 45);
    path_destroy(path);
    free(text);
}

static Scene *town_after(const char *before, const char *street) {
    g_autofree char *text =
        g_strdup_printf("%s { x 4 } town as town  rule town { %s 9 * { x 2 } plot }\n"
                        "rule plot { box } rule plot { sphere } { x (t) } template",
                        before, street);
    Scene *scene = scene_parse("a.es", text, strlen(text), &(SceneDesc){0}, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    return scene;
}

TEST(a_key_is_refused_once_its_address_leads_elsewhere) {
    static const struct {
        const char *recorded, *before, *street;
        bool holds;
    } CASES[] = {{"", "", "", true},
                 {"", "sphere", "", false}, // the plots choose anew
                 {"set choices address", "set choices address sphere", "", true},
                 {"set choices address", "set choices address", "sphere", false},
                 {"set choices address", "set choices address set seed 2", "", false}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Camera camera = {{1, 2, 3}, .up = {0, 1, 0}, .at = {(uint32_t[]){0, 5}, 2}};
        Scene *then = town_after(CASES[i].recorded, "");
        g_autofree char *key = path_key_format(then, &(PathKey){2, .camera = camera});
        CU_ASSERT_PTR_NOT_NULL(strstr(key, "at town.5 mark "));
        g_autofree char *text = g_strconcat("key 0 eye 1 2 3 target 0 0 0\n", key, NULL);
        Scene *now = town_after(CASES[i].before, CASES[i].street);
        Path *path = parse(text);
        Error err = {0};
        CU_ASSERT_EQUAL(path_check(path, now, &(SceneDesc){0}, &(Lens){.fov = 60}, &err),
                        CASES[i].holds);
        CU_ASSERT(CASES[i].holds || (err.line == 2 && strstr(err.message, "2 seconds has moved")));
        path_destroy(path);
        scene_destroy(then);
        scene_destroy(now);
    }
}

static Scene *grove_at(int x) {
    g_autofree char *text =
        g_strdup_printf("{ x %d } wood as grove rule wood { 3 * { x 5 } plot }\n"
                        "rule plot { { y (2*noise(px/20)) } box }",
                        x);
    Scene *scene = scene_parse("a.es", text, strlen(text), &(SceneDesc){0}, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    return scene;
}

TEST(a_key_follows_a_labelled_part_through_a_field) {
    Scene *then = grove_at(40), *now = grove_at(47);
    Camera camera = {{1, 2, 3}, .up = {0, 1, 0}, .at = {(uint32_t[]){0, 1, 0}, 3}};
    g_autofree char *key = path_key_format(then, &(PathKey){.camera = camera});
    CU_ASSERT_PTR_NOT_NULL(strstr(key, "at grove.1.0 mark "));
    Path *path = parse(key);
    CU_ASSERT(path_check(path, now, &(SceneDesc){0}, &(Lens){.fov = 60}, &(Error){0}));
    path_destroy(path);
    scene_destroy(then);
    scene_destroy(now);
}

TEST(a_stored_mark_still_holds) {
    Scene *scene = town_after("", "");
    Path *path = parse("key 0 eye 1 2 3 target 0 0 0 at town.5 mark 6ad4c940");
    CU_ASSERT(path_check(path, scene, &(SceneDesc){0}, &(Lens){.fov = 60}, &(Error){0}));
    path_destroy(path);
    scene_destroy(scene);
}
