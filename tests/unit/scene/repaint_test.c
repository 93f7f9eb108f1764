// Colours that a tint alone cannot give.
#include "tests/support/harness.h"
#include "tests/unit/scene/twins.h"

static void expect_agreement(const char *const *texts) {
    for (; *texts; texts++)
        CU_ASSERT(twins_agree(*texts));
}

TEST(a_colour_out_of_range_lasts_until_the_next_brace) {
    expect_agreement((const char *const[]){
        "{ color red b 2 } r rule r { { b 0.25 } box }",
        "{ color teal b 3 sat 0.5 } r rule r { box q } rule q { { x 1 b 0.5 } box { x 2 } box }",
        "{ color tan a 4 } r { x 5 } r rule r { 3 * { y 1 a 0.4 } box }",
        "1 * { color red b 2 } 3 * { x 1 b 0.6 } box",
        "{ color red h -90 } r rule r { box { x 1 } box }",
        "{ color pink b 9 } r rule r md 2 > box { r }",
        "{ color pink b 9 } r rule r md 3 { box q } rule q { { x 1 b 0.2 } r }", NULL});
}

TEST(a_hue_may_change_between_two_blends) {
    expect_agreement((const char *const[]){
        "12 * { x 1 h 100 blend blue 0.2 } box",
        "1 * { blend lime 0.1 } 9 * { x 1 h 40 } 1 * { blend blue 1 } box",
        "8 * { y 1 h 45 } r rule r { 20 * { x 1 blend white 0.3 } box }",
        "r rule r md 4 { box 3 * { x 1 h 130 blend teal 0.1 s 0.5 } r }", NULL});
}

TEST(a_blend_tells_a_hue_of_360_from_0) {
    expect_agreement(
        (const char *const[]){"{ h 360 } r { x 2 } r rule r { { blend blue 1 } box }",
                              "18 * { x 1 h 20 } r rule r { q } rule q { { blend lime 0.5 } box }",
                              "r rule r md 14 { { blend blue 1 } box { x 1 h 60 } r }",
                              "{ h 20 } r rule r { { h -20 } q } rule q { { blend blue 1 } box }",
                              "{ color red h 360 } r rule r { { blend blue 1 } box }", NULL});
}

TEST(a_colour_that_moves_is_as_at_rest) {
    expect_agreement((const char *const[]){
        "{ color teal b (T/4) } box", "{ color #80ff8000 a (T/2) sat (1/T) } box",
        "1 * { b 0.25 } 1 * { b (1+T) } box", "1 * { b (1+T) } 1 * { b 0.25 } box",
        "1 * { h 30 } 1 * { blend blue (T) } box", "5 * { x 1 h (20*T) b (1/T) } box", NULL});
}

TEST(a_colour_that_the_table_cannot_give_is_refused_at_its_call) {
    CU_ASSERT_EQUAL(
        twins_refusal("{ color random } r\nrule r { 5 * { x 1 h 100 blend blue 0.2 } box }",
                      "join"),
        2);
    CU_ASSERT_EQUAL(twins_refusal("box\n1 * { blend blue 1 } 1 * { h (90*t) } box", "join"), 2);
    CU_ASSERT_EQUAL(twins_refusal("{ color red b 2 } r\nrule r { { b (t/9) } box }", "range"), 2);
    CU_ASSERT_EQUAL(twins_refusal("{ color red b (1+rand) } r\nrule r { { b 0.3 } box }", "range"),
                    2);
}

TEST(a_colour_that_nothing_shows_is_not_refused) {
    static const char *const TEXTS[] = {
        "{ color random } r rule r { 5 * { h 100 blend blue 0.2 } q } rule q { { color tan } box }",
        "{ color random } r rule r { 9 * { x 1 blend blue 0.2 } box }",
        "{ color random } r rule r { 9 * { x 1 blend white 0.1 } box }",
        "{ color red b (1+rand) } r rule r { box { x 1 h 50 } box }",
        "{ color red b 2 } r rule r { { h (t) } box }"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++)
        CU_ASSERT_EQUAL(twins_refusal(TEXTS[i], ""), 0);
}

static const char *any_of(GRand *chance, const char *const *words, int count) {
    return words[g_rand_int_range(chance, 0, count)];
}

TEST(any_still_colours_are_the_same_on_both_routes) {
    static const char *const CHANGES[] = {"h 120",
                                          "h -60",
                                          "h 180",
                                          "b 2",
                                          "b 0.4",
                                          "sat 0.5",
                                          "color teal",
                                          "color white",
                                          "color red b 3",
                                          "blend blue 1",
                                          "blend white 0.4",
                                          "h 90 blend tan 0.3",
                                          "color gold sat 2",
                                          ""};
    static const char *const CALLEES[] = {"box", "box", "p", "q"};
    enum { KINDS = sizeof CHANGES / sizeof *CHANGES };
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    for (int i = 0; i < 150; i++) {
        g_autoptr(GString) text = g_string_new("set maxdepth 6 p ");
        for (int call = 0; call < 6; call++) {
            g_string_append(text, call == 0   ? "rule p md 3 > box {"
                                  : call == 3 ? "} rule q {"
                                              : "");
            for (int loops = g_rand_int_range(chance, 0, 3); loops > 0; loops--)
                g_string_append_printf(text, " %d * { x %g %s }", g_rand_int_range(chance, 1, 3),
                                       g_rand_double(chance), any_of(chance, CHANGES, KINDS));
            g_string_append_printf(text, " %s ", any_of(chance, CALLEES, 4));
        }
        CU_ASSERT(twins_agree(g_string_append(text, "}")->str));
    }
}
