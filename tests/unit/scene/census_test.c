// Limits, and sets inside rules, on the table route.
#include "core/scene/export/objects.h"
#include "tests/support/harness.h"
#include "tests/unit/scene/twins.h"

#define FORK "rule r md 6 > box { box { x 1 s 0.6 } r 2 * { y 1 s 0.5 h 30 } r { z 1 } box }\n"
#define CHAIN "rule e { box { x 1 s 0.9 } e }\n"
#define PICK "rule pick { box } rule pick { sphere }\n"

TEST(depth_first_ends_at_the_same_object) {
    static const int LIMITS[] = {0, 1, 2, 7, 100, 728, 1456, 1457, 1458, 5000};
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++) {
        g_autofree char *text =
            g_strdup_printf("set recursion depth set maxobjects %d r " FORK, LIMITS[i]);
        CU_ASSERT(twins_agree(text));
    }
    CU_ASSERT(twins_agree("set recursion depth set maxobjects 9 3 * { y 2 } r "
                          "rule r { cylinder 2 * { x 2 } box }"));
    CU_ASSERT(twins_agree("set recursion depth set maxobjects 1200 r "
                          "rule r md unlimited { box { x 1 } r }"));
    CU_ASSERT(twins_agree("set recursion depth set minsize 0.3 set maxobjects 30 r " FORK));
    CU_ASSERT(twins_agree("set recursion depth r rule r md 5 { set maxobjects 3 box { x 1 } r }"));
}

TEST(depth_first_with_no_limit_that_binds_needs_no_word) {
    Scene *scene = leaves_parse("set recursion depth r " FORK, 1);
    CU_ASSERT_EQUAL(scene->notes->count, 0);
    CU_ASSERT_EQUAL(scene->summary.objects, 1457);
    scene_destroy(scene);
}

static bool count_one(void *count, const SceneObject *object, Error *err) {
    (void)object, (void)err;
    ++*(double *)count;
    return true;
}

// By the export, of the table route.
static double objects_with(const char *limits, const char *rules) {
    g_autofree char *text = g_strconcat(limits, " ", rules, NULL);
    Scene *scene = leaves_parse(text, 1);
    double count = 0;
    CU_ASSERT(scene->summary.route != ROUTE_EXACT);
    CU_ASSERT(
        scene_each_object(scene, &(ObjectsDesc){0, 10000000, &count, count_one}, &(Error){0}));
    CU_ASSERT(!scene->summary.counted || scene->summary.objects == count);
    scene_destroy(scene);
    return count;
}

static double objects_after(int generations, const char *rules) {
    g_autofree char *limits =
        g_strdup_printf("set maxobjects unlimited set maxdepth %d", generations);
    return objects_with(limits, rules);
}

// Each call of a rule draws one box, so the calls that wait are the boxes of two generations more.
static void expect_the_real_ending(const char *rules, double limit) {
    double boxes[3] = {0, objects_after(2, rules), objects_after(3, rules)};
    for (int generations = 4; boxes[0] < limit && boxes[2] - boxes[0] < limit; generations++) {
        boxes[0] = boxes[1];
        boxes[1] = boxes[2];
        boxes[2] = objects_after(generations, rules);
    }
    g_autofree char *limits = g_strdup_printf("set maxobjects %.0f", limit);
    CU_ASSERT_EQUAL(objects_with(limits, rules), boxes[0]);
}

#define BUSH                                                                                       \
    "{ x (t) } r rule r w 3 { box { y 1 s 0.7 } r } rule r { box 6 * { rz 50 y 1 s 0.8 } r }"

TEST(maxobjects_counts_the_choices_that_are_really_made) {
    for (int seed = 1; seed <= 12; seed++) {
        g_autofree char *rules = g_strdup_printf("set seed %d " BUSH, seed);
        expect_the_real_ending(rules, 300);
    }
    expect_the_real_ending(BUSH, 100000);
    CU_ASSERT_EQUAL(objects_with("", BUSH), objects_with("set maxobjects 100000", BUSH));
    CU_ASSERT_EQUAL(objects_with("set recursion depth set maxdepth 9 set maxobjects 77", BUSH), 77);
}

TEST(a_random_scene_too_large_to_make_is_ended_by_its_later_counts) {
    Scene *scene = leaves_parse("set maxobjects 1e15 " BUSH, 0);
    CU_ASSERT_STRING_EQUAL(scene->summary.ended_by, "maxobjects");
    scene_destroy(scene);
}

// About 10^9 calls wait, and the limit lies in the middle of what chance may give.
TEST(an_ending_that_cannot_be_found_is_refused_at_the_limit) {
    CU_ASSERT_EQUAL(twins_refusal("500 * { x 1 } m\nset maxobjects 1000000000\n"
                                  "rule m { 1000 * { y 1 } p } rule p { 1000 * { z 1 } q }\n"
                                  "rule q { box } rule q { box sphere dot }",
                                  "set maxdepth"),
                    2);
}

TEST(maxobjects_counts_the_calls_that_uneven_sizes_really_leave) {
    static const char TEXT[] = "set minsize 0.02 set maxobjects 150000 { x (0*t) } r rule r { box "
                               "{ x 1 rz 31 s 0.9 0.5 0.6 } r { y 1 rx 47 s 0.5 0.8 0.6 } r { z 1 "
                               "ry 23 s 0.6 0.5 0.9 } r }";
    g_auto(GStrv) parts = g_strsplit(TEXT, "(0*t)", 0);
    g_autofree char *still = g_strjoinv("0", parts);
    Scene *exact = leaves_parse(still, 0);
    CU_ASSERT_STRING_EQUAL(exact->summary.ended_by, "maxobjects");
    CU_ASSERT_EQUAL(objects_with("", TEXT), exact->summary.objects);
    scene_destroy(exact);
}

TEST(a_set_inside_a_rule_acts_when_it_is_reached) {
    static const char *const TEXTS[] = {
        "m rule m { set maxdepth 9 e } " CHAIN,
        "e m rule m md 7 > z1 { m } rule z1 { set maxdepth 3 } " CHAIN,
        "r m rule m md 2 > z1 { m } rule z1 { set maxobjects 40 } " FORK,
        "set maxdepth 5 m rule m { set maxdepth 20 e } " CHAIN,
        "m rule m { set minsize 0.4 r } " FORK,
        "set minsize 1 { s 2 } m rule m { set minsize 0.4 r } " FORK,
        "set minsize 0.4 e rule e { set minsize 0.4 box { x 1 s 0.9 } e }",
        "m rule m { set maxsize 5 g } rule g { box { x 1 s 1.2 } g }",
        "m rule m { set colorpool list:teal 3 * { x 2 color random } box }",
        "r rule r md 4 { set seed 3 set colorpool greyscale box { x 1 } r }",
        "box rule unused { set background red set minsize 9 }",
        "r rule r md 9 > leaf { { x 1 } r } rule leaf { set background teal box }",
        "set maxdepth 6 box r rule r md 9 > leaf { { x 1 } r } rule leaf { set background teal }",
        "box p q rule p { set background red z1 } rule q { set background tan } "
        "rule z1 { set background blue }",
        "set recursion depth box p q rule p { set background red z1 } "
        "rule q { set background tan } rule z1 { set background blue }"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++)
        CU_ASSERT(twins_agree(TEXTS[i]));
}

TEST(a_look_is_set_from_any_depth_of_a_huge_scene) {
    Scene *scene = leaves_parse("r rule r md 30 > leaf { 8 * { x 0.1 s 0.8 } r }\n"
                                "rule leaf { set fov 33 box }",
                                0);
    CU_ASSERT_EQUAL(scene->settings->fov.value, 33);
    scene_destroy(scene);
}

TEST(a_seed_that_comes_before_all_chance_is_the_scenes) {
    const char *rules = "rule m { set seed 5 40 * { x 1 } k } rule k { box } rule k { }";
    CU_ASSERT_EQUAL(objects_with("m", rules), objects_with("set seed 5 m", rules));
    CU_ASSERT_NOT_EQUAL(objects_with("m", rules),
                        objects_with("m", "rule m { 40 * { x 1 } k } rule k { box } rule k { }"));
}

TEST(a_set_that_would_split_the_scene_is_refused_at_its_place) {
    static const char *const TEXTS[] = {
        "e m rule m md 9 > z1 { m }\nrule z1 { set minsize 1.5 } " CHAIN,
        "3 * { x 1 } m rule m { pick z1 }\nrule z1 { set seed 4 pick } " PICK,
        "{ color random } box m\nrule m { set colorpool greyscale { x 1 color random } box }"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++)
        CU_ASSERT_EQUAL(twins_refusal(TEXTS[i], "move it out of the rule"), 2);
}

TEST(a_rule_without_end_that_does_not_shrink_is_counted_but_not_drawn) {
    static const char *const TEXTS[] = {"e\nrule e md unlimited { box { x 1 } e }",
                                        "e\nrule e md unlimited { box { x 1 s 0.9999 } e }",
                                        "e\nrule e md unlimited { box { s (0.7 + rand) } e }",
                                        "e\nrule e md unlimited { box { s 2 } e { x 1 } e }"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        CU_ASSERT_EQUAL(twins_refusal(TEXTS[i], "give it an 'md'"), 2);
        Scene *scene = leaves_parse(TEXTS[i], 0);
        CU_ASSERT(scene->summary.endless && !scene->summary.bounded);
        scene_destroy(scene);
    }
}

TEST(a_rule_that_chance_ends_or_that_shrinks_by_turns_is_drawn) {
    static const char *const TEXTS[] = {
        "f rule f md unlimited { k 2 * { x 9 s 0.5 } f } rule k w 9 { box { y 1 } k } rule k { }",
        "9 * { x 1 } k rule k w 150 { box { y 1 } k } rule k md unlimited { }",
        "e rule e md unlimited { box { x 1 s 1 0.5 0.5 rz 90 } e }",
        "e rule e md unlimited { box { x 1 s 0.6 } e { y 1 s (rand) } e }",
        ("e rule e { { x 1 } f { y 1 s 0.5 } f } rule e { 2 * { x 1 s 0.7 } f } rule f { box e }"
         " set maxdepth unlimited set maxobjects unlimited")};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++)
        CU_ASSERT_EQUAL(twins_refusal(TEXTS[i], ""), 0);
}

TEST(objects_past_the_largest_coordinate_are_refused_on_both_routes) {
    static const struct {
        const char *text;
        int line;
    } CASES[] = {{"r rule r {\nbox\n{ s 2 } r }", 2},
                 {"box r rule r md 400 > box {\n\n{ s 10 } r }", 3},
                 {"box r rule r { { s 10 } r }", 0},
                 {"set maxsize 1e17 r rule r { box { s 2 } r }", 0}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Scene *scene = leaves_parse(CASES[i].text, 0);
        Error err = {0};
        CU_ASSERT_EQUAL(scene->summary.route, ROUTE_EXACT);
        CU_ASSERT_EQUAL(scene_check_drawable(scene, &err), CASES[i].line == 0);
        CU_ASSERT_EQUAL(err.line, CASES[i].line);
        scene_destroy(scene);
    }
    CU_ASSERT_EQUAL(twins_refusal("r\nrule r md 99 { box { s 2 } r }", "1e+18"), 2);
}
