#include <string.h>

#include "tests/support/harness.h"
#include "tests/unit/grammar/parse.h"

// Where the file's last brace moves to.
static Vec3 moved(const char *text, const GrammarDesc *desc) {
    Grammar *grammar = parse_accepted("a.es", text, desc);
    Vec3 origin = grammar->loops[arrcount(grammar->loops) - 1].matrix.origin;
    grammar_destroy(grammar);
    return origin;
}

TEST(macros_replace_substrings_in_the_order_of_their_names) {
    CU_ASSERT_EQUAL(moved("#define a10 3\n#define a1 2\n{ x a10 } box", NULL).x, 20);
    CU_ASSERT_EQUAL(moved("#define N 8\n{ x -360/N } box", NULL).x, -45);
    CU_ASSERT_EQUAL(moved("#define A y B\n#define B 4\n{ A } box", NULL).y, 4);
}

TEST(a_macro_holds_from_its_line_until_it_is_redefined) {
    CU_ASSERT_EQUAL(moved("#define N 1\n{ x N } box\n#define N 2\n", NULL).x, 1);
    CU_ASSERT_EQUAL(moved("#define N 1\n#define N 2\n{ x N } box", NULL).x, 2);
    parse_refused("a.es", "{ x N } box\n#define N 1", "found 'N'");
}

TEST(a_comment_after_a_value_cuts_the_line_only_where_that_parses) {
    CU_ASSERT_EQUAL(moved("#define B box // b\n{ x 1 } B { x 2 } box", NULL).x, 1);
    CU_ASSERT_EQUAL(moved("#define N 3 // N steps\n{ x N } box", NULL).x, 3);
}

TEST(a_slider_holds_for_the_whole_file_and_keeps_its_range) {
    Grammar *grammar = parse_accepted("a.es", "{ x N } box\n#define N 2 (int:1-90)", NULL);
    CU_ASSERT_EQUAL(grammar->loops[0].matrix.origin.x, 2);
    CU_ASSERT_EQUAL_FATAL(arrcount(grammar->sliders), 1);
    Slider slider = grammar->sliders[0];
    CU_ASSERT(slider.whole && slider.value == 2 && slider.low == 1 && slider.high == 90);
    grammar_destroy(grammar);
}

TEST(an_override_replaces_a_macro_or_a_slider_and_must_name_one) {
    GrammarDesc desc = {.defines = (const char *[]){"LEN=5", "K=0.5"}, .define_count = 2};
    Vec3 origin = moved("#define LEN 1\n#define K 2 (float:0-9)\n{ x LEN y K } box", &desc);
    CU_ASSERT(origin.x == 5 && origin.y == 0.5);
    Error err = {0};
    const char *text = "#define LENG 1\nbox";
    CU_ASSERT_PTR_NULL(grammar_parse("a.es", text, strlen(text), &desc, &err));
    CU_ASSERT_PTR_NOT_NULL(strstr(err.message, "did you mean 'LENG'"));
}

// The values for seed 1 are Structure Synth's.
TEST(random_ranges_follow_the_seed_and_equal_texts_on_a_line_agree) {
    static const char TEXT[] = "{ x random[0,1] y random[0,1.0] z random[0,1] } box";
    Vec3 origin = moved(TEXT, NULL);
    CU_ASSERT(origin.x == 0.417022 && origin.y == 0.997185 && origin.z == origin.x);
    CU_ASSERT(moved(TEXT, &(GrammarDesc){.seed_kind = SEED_SET, .seed = 2}).x != origin.x);
}

TEST(comments_hide_any_bytes_and_a_block_opens_inside_a_line_comment) {
    CU_ASSERT_EQUAL(moved("// \xff\xfe [ { \x1b\n{ x 1/*\xe9 } */2 } box", NULL).x, 12);
    CU_ASSERT_EQUAL(moved("{ x 1 } box // /*\n{ x 2 } box */", NULL).x, 1);
}
