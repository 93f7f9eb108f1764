#include <stdio.h>
#include <string.h>

#include "tests/support/harness.h"
#include "tests/unit/grammar/parse.h"

typedef struct {
    const char *text;
    int line, column;
    const char *words;
} Mistake;

static void expect_mistakes(const char *name, const Mistake *mistakes) {
    for (const Mistake *m = mistakes; m->text; m++) {
        Error err = parse_refused(name, m->text, m->words);
        bool placed = err.line == m->line && err.column == m->column;
        if (!placed)
            printf("%s\nis reported at %d:%d\n", m->text, err.line, err.column);
        CU_ASSERT(placed);
    }
}

TEST(a_misspelt_word_gets_its_place_and_the_nearest_name) {
    expect_mistakes("a.es", (Mistake[]){{"rule twig { box }\n{ x 1 } twgi", 2, 9, "mean 'twig'"},
                                        {"rule unused { bxo }", 1, 15, "mean 'box'"},
                                        {"rule r md 2 > spere { }", 1, 15, "mean 'sphere'"},
                                        {"rule r wieght 2 { }", 1, 8, "mean 'weight'"},
                                        {"rule r md unlimted { }", 1, 11, "mean 'unlimited'"},
                                        {"{ colour red } box", 1, 3, "mean 'color'"},
                                        {"{ color oragne } box", 1, 9, "mean 'orange'"},
                                        {"set maxdpeth 3", 1, 5, "mean 'maxdepth'"},
                                        {"set colorpool randomhu", 1, 15, "mean 'randomhue'"},
                                        {"box\nste maxdepth 3", 2, 1, "mean 'set'"},
                                        {"box\nrul r { box }", 2, 1, "mean 'rule'"},
                                        {"{ x (sine(t)) } box", 1, 6, "mean 'sin'"},
                                        {"bx::shiny", 1, 1, "mean 'box'"},
                                        {0}});
}

TEST(a_word_that_is_near_no_choice_gets_them_all) {
    expect_mistakes("a.es", (Mistake[]){{"set rng mersenne", 1, 9, "are new, old"},
                                        {"{ x (wobble(t)) } box", 1, 6, "sin, cos, abs"},
                                        {"set colorpool rainbow", 1, 15, "list:, image:"},
                                        {0}});
}

TEST(a_wrong_material_is_reported_and_swallows_no_statement) {
    expect_mistakes("a.es",
                    (Mistake[]){{"set material a metl 0.1", 1, 16, "mean 'metal'"},
                                {"set material a", 1, 15, "a name and a kind"},
                                {"set material a gloss\nbox", 1, 16, "needs a roughness"},
                                {"set material a light\n3 * { x 1 } box", 1, 16, "strength"},
                                {"set material a metal 1.5", 1, 22, "from 0 to 1"},
                                {"set material a glass 0.5", 1, 22, "from 1 to 10"},
                                {"set material a light (t)", 1, 22, "may use t"},
                                {"set materal a matte", 1, 5, "mean 'material'"},
                                {0}});
    expect_mistakes("a.lsys", (Mistake[]){{"axiom F\nmaterial 6 matte", 2, 10, "from 0 to 5"},
                                          {"axiom F\nmaterial gloss 0.1", 2, 10, "'default' or"},
                                          {"axiom F\nmaterial 0 light", 2, 12, "a strength"},
                                          {"axiom F\nmaterial 0 matte 1", 2, 18, "no number"},
                                          {"axiom F\nset material 0 matte", 2, 5, "no 'set'"},
                                          {0}});
}

TEST(broken_syntax_is_reported_where_it_breaks) {
    expect_mistakes("a.es", (Mistake[]){{"rule r { box", 1, 13, "'}' to close the rule 'r'"},
                                        {"rule r { box\nrule q { }", 2, 1, "'}' to close"},
                                        {"{ s 1 2 } box", 1, 9, "3 numbers after 's'"},
                                        {"{ x 1 } { y 1 } }", 1, 17, "a rule's name"},
                                        {"2.5 * { } box", 1, 1, "whole number"},
                                        {"{ x 1.5/2 } box", 1, 5, "(1.5/2)"},
                                        {"{ x 0,5 } box", 1, 5, "decimal comma"},
                                        {"{ x 1, y 2 } box", 1, 5, "only blanks"},
                                        {"rule x { }", 1, 6, "reserved"},
                                        {"rule box { }", 1, 6, "primitive"},
                                        {"triangle[0,0,0;1,0,0]", 1, 1, "triangle[x,y,z;"},
                                        {"set pivot [0 0", 1, 11, "never closed"},
                                        {"rule r w (t) { }", 1, 10, "inside braces"},
                                        {0}});
}

TEST(a_mistake_with_parameters_gets_its_place) {
    expect_mistakes("a.es",
                    (Mistake[]){{"box\n{ } r(1, 2) rule r(n) { }", 2, 5, "takes 1 argument"},
                                {"rule r(n) md 2 > r { }", 1, 18, "this call gives 0"},
                                {"box(1)", 1, 1, "takes 0 arguments"},
                                {"rule r(n) { } rule r { } r(1)", 1, 20, "earlier definition"},
                                {"rule r(n, N) { } r(1, 2)", 1, 11, "'N' already"},
                                {"rule r(n, 2) { } r(1, 2)", 1, 11, "parameter's name"},
                                {"rule r(len) { { x (lne) } box }", 1, 20, "mean 'len'"},
                                {"rule r(n) { } r(n)\nr(1)", 1, 17, "unknown name 'n'"},
                                {"rule r(n) { r(1 2) }", 1, 17, "',' or ')'"},
                                {"rule r(h) { { y h } box }", 1, 17, "write (h)"},
                                {"rule r(n) { { y n/2 } box }", 1, 18, "in parentheses"},
                                {"rule r(n) { set maxdepth (n) }", 1, 26, "cannot use a parameter"},
                                {"rule r(n) md 2 > r(rand) { }", 1, 18, "no rand"},
                                {"3 * { } { x (i) } box", 1, 13, "turns of a loop"},
                                {"3 * { x (1/(i-2)) } box", 1, 9, "zero at i = 2"},
                                {"99 * { h i blend red 1 } box", 1, 1, "a loop of its own"},
                                {"2000 * { x (i*t) } box", 1, 1, "at most 1000 turns"},
                                {0}});
}

TEST(the_caret_stands_in_the_line_as_it_was_written) {
    Error err = parse_refused(
        "a.es", "#define K 0.123456\r\n/* a\r\nb */ { s K x random[1,2] } bxo // K", "'bxo'");
    CU_ASSERT_STRING_EQUAL(err.file, "a.es");
    CU_ASSERT_EQUAL(err.line, 3);
    CU_ASSERT_STRING_EQUAL(err.excerpt, "b */ { s K x random[1,2] } bxo // K\n"
                                        "                           ^");
}

TEST(a_mistake_inside_a_macro_is_reported_at_its_use) {
    expect_mistakes("a.es",
                    (Mistake[]){{"#define K 0,5\n\n{ s K } box", 3, 5, "decimal comma"}, {0}});
}

TEST(a_turtle_grammar_names_what_it_cannot_read) {
    expect_mistakes("a.lsys", (Mistake[]){{"axiom F\nitertions 3", 2, 1, "mean 'iterations'"},
                                          {"angle 22,5", 1, 7, "decimal comma"},
                                          {"F (0,5) -> FF", 1, 4, "decimal comma"},
                                          {"axiom F\nF FF", 2, 1, "'F -> F+F'"},
                                          {"axiom F\nF -> FF X -> F", 2, 11, "line of its own"},
                                          {"F (2) -> FF : 3", 1, 15, "weight already"},
                                          {"F -> FF : 0,5", 1, 11, "decimal comma"},
                                          {"axiom F\nA(s) \u2192 F(z)", 2, 10, "unknown name 'z'"},
                                          {"axiom A(0)\nA(s) -> F(1/s)", 2, 11, "by zero"},
                                          {"axiom F\nA(s, s) -> F", 2, 6, "two parameters"},
                                          {"axiom F\nA(s) -> F(s", 2, 12, "expected ',' or ')'"},
                                          {"axiom F\nAB -> F", 2, 1, "one symbol"},
                                          {"F+F\naxiom F", 1, 1, "expected a production"},
                                          {"axiom F(nrann(1, 2))", 1, 9, "mean 'nran'"},
                                          {"axiom F(ran(1, 2))", 1, 9, "takes 1"},
                                          {"define r\naxiom F", 1, 9, "expected a value"},
                                          {"tropism 0 -1 0\naxiom F", 1, 9, "susceptibility"},
                                          {"axiom F[+F", 1, 11, "expected ']'"},
                                          {"axiom F]", 1, 8, "closes nothing"},
                                          {"axiom F{ff", 1, 8, "expected '}'"},
                                          {"F -> FF", 1, 1, "no axiom"},
                                          {0}});
}

#define HEAD "lsystem: 1\nderivation length: 1\naxiom: A(1)\n"

TEST(a_model_of_cpfg_names_its_mistakes_through_macros) {
    expect_mistakes(
        "no such folder/a.l",
        (Mistake[]){{"#define LONG 1.23456\n/* a\nb */" HEAD "A(x) --> F(LONG) F(y)", 6, 20, "'y'"},
                    {"#define HALF(v) (v/2)\n" HEAD "A(x) --> F(HALF(x + z))", 5, 21, "'z'"},
                    {"#define BAD (1 +)\n" HEAD "A(x) -->\n\tF(BAD)", 6, 4, "expected a value"},
                    {"#define M(a, b) \\\n a\n" HEAD "A(x) --> M(1)", 6, 10, "takes 2"},
                    {HEAD "A(x) -> F", 4, 6, "'-->'"},
                    {HEAD "A(x) : * {x++;} --> F", 4, 12, "no '++'"},
                    {HEAD "A(x) : * {x = 1 x = 2;} --> F", 4, 17, "expected ';'"},
                    {HEAD "A(x) : * {while (x) {x = 2;}} --> F", 4, 17, "has not ended"},
                    {HEAD "ignor: F\nA(x) --> F", 4, 1, "mean 'ignore'"},
                    {HEAD "A(x) --> ?(7, 1)F$\nendlsystem\nlsystem: 2\nhomomorphism\nF --> G", 4,
                     10, "label 7"},
                    {HEAD "A(x) --> F\\\nB --> C", 5, 3, "joins it"},
                    {"#if 1\n" HEAD, 1, 2, "no #endif"},
                    {HEAD "/* open", 4, 1, "no end"},
                    {"lsystem: 1\naxiom: F", 1, 1, "derivation length"},
                    {0}});
}

TEST(a_setting_that_is_not_honoured_gives_one_warning) {
    Grammar *grammar =
        parse_accepted("a.es", "box\nset raytracer::samples 4\nset raytracer::samples 5", NULL);
    CU_ASSERT_EQUAL(grammar->notes.count, 1);
    CU_ASSERT_EQUAL(grammar->notes.items[0].kind, NOTE_WARNING);
    CU_ASSERT_EQUAL(grammar->notes.items[0].line, 2);
    grammar_destroy(grammar);
}

TEST(a_wrong_value_that_structure_synth_accepts_gives_a_warning) {
    Grammar *grammar =
        parse_accepted("a.es", "set perspective-angle 0\nset raytracer::dof [1]\nbox", NULL);
    CU_ASSERT_EQUAL(grammar->notes.count, 2);
    CU_ASSERT_FALSE(grammar->settings.perspective_angle.given);
    grammar_destroy(grammar);
}

TEST(a_turtle_symbol_from_another_notation_gives_a_note) {
    const char *texts[] = {
        "axiom FG", "axiom F~F~", "axiom F // Side stem", "axiom FJ", "axiom F#(2)F",
        "axiom F\ne = 2", "axiom F\nF -> FF (0.3)", "axiom A(1)\nA(x) -> F\nA(x) : x > 0 -> f",
        // These are as they should be.
        "axiom F // F // f", "axiom FJ\nJ -> F", "draw G\naxiom G", "axiom F$F%F{.G.+G.}"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        Grammar *grammar = parse_accepted("a.lsys", texts[i], NULL);
        CU_ASSERT_EQUAL(grammar->notes.count, i < 8);
        grammar_destroy(grammar);
    }
}
