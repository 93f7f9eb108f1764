// Spheres, size limits and meshes below calls that change. The truth is the exact route.
#include <glib.h>
#include <stdio.h>

#include "tests/support/harness.h"
#include "tests/unit/scene/match.h"
#include "tests/unit/scene/twins.h"

// T is the time.
static void expect_as_exact(const char *text) {
    static const char *const TIMES[] = {"0.25", "1.75", "4.5"};
    g_autofree char *moving_text = g_strdup_printf("#define T t\n%s { x (T) } box", text);
    Scene *moving = leaves_parse(moving_text, 0);
    CU_ASSERT(scene_check_drawable(moving, &(Error){0}));
    for (int i = 0; i < 3; i++) {
        g_autofree char *still_text =
            g_strdup_printf("#define T %s\n%s { x (T) } box", TIMES[i], text);
        Scene *still = leaves_parse(still_text, 0);
        double time = g_ascii_strtod(TIMES[i], NULL);
        bool same = match_tables(still, moving, time) && match_exports(still, moving, time);
        if (!same)
            printf("\n%s\n", still_text);
        CU_ASSERT(same);
        scene_destroy(still);
    }
    scene_destroy(moving);
}

#define CROWD "33 * { x 2 } 33 * { z 2 } cell rule cell md 1 { part cell } "

TEST(a_sphere_is_round_wherever_its_scale_keeps_one_shape) {
    expect_as_exact("{ s (1 + T) ry (40*T) } r rule r md 4 { sphere { y 1 s 0.5 0.7 0.6 } r }");
    expect_as_exact("{ s 2 1 2 } r rule r { { ry (40*T) x 1 } sphere }");
    expect_as_exact("{ s 1 (1 + T) 1 } r rule r { box { s 1 (1/(1 + T)) 1 } sphere }");
    expect_as_exact("9 * { x 3 } r rule r { { s 1 (1 + rand) (1 + rand2) } sphere }");
    expect_as_exact(CROWD "rule part { { s (1 + rand) (1 + rand) (1 + rand) rx (90*rand2) } q } "
                          "rule q { { s 1 2 0.5 } sphere }");
}

TEST(a_sphere_below_a_changing_shape_is_refused_at_that_call) {
    CU_ASSERT_EQUAL(
        twins_refusal("r\nrule r { { s 1 (2 + sin(t)) 1 } q }\nrule q { sphere }", "scale evenly"),
        2);
    CU_ASSERT_EQUAL(twins_refusal("\n{ s 1 (1 + (t > 500)) 1 } sphere", "scale evenly"), 2);
    CU_ASSERT_EQUAL(twins_refusal("{ s 1 2 1 } r\nrule r { { rz (9*t) } sphere }", "scale evenly"),
                    2);
    CU_ASSERT_EQUAL(
        twins_refusal(CROWD "\nrule part { { s 1 (1 + rand) 1 } sphere }", "scale evenly"), 2);
    CU_ASSERT_EQUAL(
        twins_refusal("e rule e md unlimited { sphere\n{ s .5 .6 .7 rx 9 } e }", "too many forms"),
        2);
}

TEST(size_limits_follow_time_and_rand) {
    expect_as_exact("set minsize 0.3 r rule r { box { y 1 s (0.7 + 0.15*sin(T)) } r }");
    expect_as_exact("set minsize 0.3 { s (0.5 + T) } r rule r { sphere { y 1 s 0.8 } r }");
    expect_as_exact("set maxsize 30 { s (2 + sin(T)) } r rule r { box { y 1 s 1.3 } r }");
    expect_as_exact("set minsize 0.5 { s (1.5 + sin(T)) } r rule r { { s 0.2 0.2 1 } sphere "
                    "{ s 1 0.2 0.2 } line triangle[0,0,0;3,0,0;0,3,1] { y 1 s 0.9 } r }");
    expect_as_exact("set minsize 0.8 " CROWD "rule part { box { y 1 s (0.4 + 0.4*rand) } part }");
}

TEST(a_mesh_is_graded_across_color_and_blend) {
    expect_as_exact("r rule r md 9 { mesh { z 1 rx 20 blend blue 0.4 } r }");
    expect_as_exact("{ color teal } r rule r md 5 { { z 1 color gold } q } "
                    "rule q { mesh { z 1 b 0.5 h 20 } r }");
    expect_as_exact("{ ry (40*T) } r rule r { 5 * { x 2 h 50 } q } "
                    "rule q { { z (1 + 0*T) blend white (rand) } mesh }");
}

TEST(a_mesh_that_fixed_triangles_cannot_show_is_refused_at_its_call) {
    CU_ASSERT_EQUAL(twins_refusal("r rule r md 9 { mesh\n{ z 1 rx (9*t) } r }", "bend"), 2);
    CU_ASSERT_EQUAL(twins_refusal(CROWD "\nrule part { { z (1 + rand) } mesh }", "bend"), 2);
    CU_ASSERT_EQUAL(twins_refusal("\n{ z 1 color random } mesh", "grade"), 2);
    CU_ASSERT_EQUAL(twins_refusal("\n{ z 1 h (30*t) } mesh", "grade"), 2);
    CU_ASSERT_EQUAL(twins_refusal("{ color random } r rule r { { z 1 h 9 } mesh }", "mesh"), 0);
}
