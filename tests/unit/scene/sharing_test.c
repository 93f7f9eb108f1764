// Every method of growing a plant must draw what a plain turtle draws of the word that it derives.
#include <stdlib.h>
#include <string.h>

#include "core/grammar/parse.h"
#include "core/grammar/plant/grow.h"
#include "core/grammar/plant/word_text.h"
#include "core/scene/expand/expand.h"
#include "tests/support/harness.h"

enum { GRAMMARS = 60, DEEPEST = 64 };

// Sums that do not depend on the order of the objects.
typedef struct {
    double segments, lengths, widths, squares;
    Vec3 centres;
    double tapers, hues, others; // the plain turtle knows nothing of these
} Sums;

static void add_segment(Sums *sums, Vec3 centre, double length, double width) {
    sums->segments++;
    sums->lengths += length;
    sums->widths += width;
    sums->squares += vec_dot(centre, centre);
    sums->centres = vec_add(sums->centres, centre);
}

static bool add_object(void *context, const SceneObject *object, Error *err) {
    (void)err;
    Sums *sums = context;
    const Affine *matrix = &object->here.matrix;
    Vec3 centre = affine_point(matrix, (Vec3){0.5, 0.5, 0.5});
    if (object->rule->primitive == PRIMITIVE_SEGMENT)
        add_segment(sums, centre, vec_length(matrix->axis[1]), vec_length(matrix->axis[0]));
    else
        sums->others += 1 + vec_length(matrix->origin);
    sums->tapers += object->rule->taper;
    sums->hues += object->here.color.hue;
    return true;
}

static bool add_part(void *sums, const Grammar *part, Error *err) {
    return expand(part, &(ExpandDesc){.context = sums, .visit = add_object}, &(Expansion){0}, err);
}

static void swing(Vec3 *a, Vec3 *toward, double degrees) {
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    Vec3 old = *a;
    *a = vec_add(vec_scale(old, c), vec_scale(*toward, s));
    *toward = vec_sub(vec_scale(*toward, c), vec_scale(old, s));
}

static Sums plain_turtle(char *text) {
    struct {
        Vec3 at, heading, left, up;
        double width;
    } stack[DEEPEST] = {{{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, 0.1}}, *t = stack;
    Sums sums = {0};
    for (int cut = 0; *text;) {
        char c = *text++;
        double x = *text == '(' ? strtod(text + 1, &text) : NAN;
        text += !isnan(x);
        if (cut && (cut += (c == '[') - (c == ']')))
            continue;
        cut = c == '%';
        double length = isnan(x) ? 1 : x, angle = isnan(x) ? 35 : x;
        if (c == 'F')
            add_segment(&sums, vec_add(t->at, vec_scale(t->heading, length / 2)), length, t->width);
        if (c == 'F' || c == 'f')
            t->at = vec_add(t->at, vec_scale(t->heading, length));
        if (c == '!')
            t->width = isnan(x) ? 0.7 * t->width : x;
        swing(&t->heading, &t->left, ((c == '+') - (c == '-')) * angle);
        swing(&t->heading, &t->up, ((c == '^') - (c == '&')) * angle);
        swing(&t->left, &t->up, (c == '/') * angle);
        if (c == '[')
            t[1] = t[0];
        t += (c == '[') - (c == ']');
    }
    return sums;
}

static void add_word(GRand *rand, GString *text, int depth) {
    static const char *const MODULES[] = {
        "F",       "F(x)", "f(x)",      "!(x/9)", "!",        "'",       "+",    "-(20)", "&",
        "^(x*40)", "/",    "A(x*0.75)", "A(x)",   "B(x*0.5)", "{f+f+f}", "F(x)", "B(x)",  "A(1)"};
    for (int count = g_rand_int_range(rand, 2, 6); count > 0; count--) {
        int pick = g_rand_int_range(rand, 0, G_N_ELEMENTS(MODULES) + 5);
        if (pick < (int)G_N_ELEMENTS(MODULES)) {
            g_string_append(text, MODULES[pick]);
        } else if (depth == 0) {
            g_string_append_c(text, '[');
            add_word(rand, text, 1);
            g_string_append_c(text, ']');
        }
    }
}

static GString *random_grammar(uint32_t seed, bool weighted) {
    static const char *const HEADS[] = {"A(x) -> F(x)B(x)", "A(x) -> A(x)",
                                        "B(x) : x > 0.3 -> A(x)", "B(x) : x > 0.2 -> %"};
    GRand *rand = g_rand_new_with_seed(seed);
    GString *text = g_string_new("angle 35\nwidth 0.1\niterations 5\naxiom F[+A(1)]B(1)F\n");
    for (int i = 0; i < 4; i++) {
        if (i == 1 && !weighted)
            continue;
        g_string_append(text, HEADS[i]);
        add_word(rand, text, 0);
        g_string_append(text, i < 2 && weighted ? " : 1 + x\n" : "\n");
    }
    g_rand_free(rand);
    return text;
}

static bool near(double a, double b) {
    return fabs(a - b) <= 2e-5 * (100 + fabs(b));
}

static bool same_stems(Sums a, Sums b) {
    return a.segments == b.segments && near(a.lengths, b.lengths) && near(a.widths, b.widths) &&
           near(a.squares, b.squares) &&
           near(vec_length(vec_sub(a.centres, b.centres)) + a.lengths, a.lengths);
}

// The caller frees the word.
static Sums grow_by(Grammar *grammar, Method method, char **word) {
    Error err;
    size_t length = 0;
    Sums sums = {0};
    grammar->plant->method = method;
    Grammar *grown = plant_stage(grammar, grammar->plant_steps, &err);
    FILE *out = open_memstream(word, &length);
    CU_ASSERT_FATAL(grown && add_part(&sums, grown, &err) && word_text_write(grown, out, &err));
    (void)fclose(out);
    CU_ASSERT(same_stems(sums, plain_turtle(*word)));
    grammar_destroy(grown);
    return sums;
}

static Grammar *parse(const char *text, uint32_t seed, const PlantLimits *limits) {
    GrammarDesc desc = {SEED_SET, seed, .plant_limits = limits};
    Grammar *grammar = grammar_parse("a.lsys", text, strlen(text), &desc, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(grammar);
    return grammar;
}

static void compare_methods(bool weighted, Method other) {
    // Nothing is small, so a written word is folded.
    static const PlantLimits LIMITS = {1 << 20, 0, 1 << 28, 1 << 20, 1 << 16};
    for (uint32_t seed = 0; seed < GRAMMARS; seed++) {
        g_autoptr(GString) text = random_grammar(seed, weighted);
        Grammar *grammar = parse(text->str, seed, &LIMITS);
        g_autofree char *plain_word = NULL, *word = NULL;
        Sums plain = grow_by(grammar, METHOD_STREAMED, &plain_word);
        Sums sums = grow_by(grammar, other, &word);
        if (other != METHOD_VARIANTS) {
            CU_ASSERT_STRING_EQUAL(word, plain_word);
            CU_ASSERT(near(sums.tapers, plain.tapers) && near(sums.hues, plain.hues) &&
                      near(sums.others, plain.others));
        }
        grammar_destroy(grammar);
    }
}

TEST(shared_rules_give_the_objects_of_plain_rewriting) {
    compare_methods(false, METHOD_SHARED);
    compare_methods(true, METHOD_SHARED);
}

TEST(variants_give_the_objects_of_the_word_with_their_choices) {
    compare_methods(true, METHOD_VARIANTS);
}

TEST(a_folded_word_gives_the_objects_of_plain_rewriting) {
    compare_methods(false, METHOD_WRITTEN);
}

TEST(a_plant_past_the_limit_of_calls_is_counted_and_handed_over_in_parts) {
    const char *text = "iterations 7\ntropism 1 0 0 0.2\naxiom F\nF -> F[+F]";
    Grammar *whole = parse(text, 1, NULL);
    Grammar *parted = parse(text, 1, &(PlantLimits){1 << 20, 0, 1 << 28, 100, 100});
    Sums want = {0}, got = {0};
    Error err;
    CU_ASSERT(add_part(&want, whole, &err) && plant_each_part(parted, add_part, &got, &err));
    CU_ASSERT(whole->overflow.objects == 0 && parted->overflow.objects == 128);
    CU_ASSERT(got.segments == 128 && same_stems(got, want));
    grammar_destroy(whole);
    grammar_destroy(parted);
}
