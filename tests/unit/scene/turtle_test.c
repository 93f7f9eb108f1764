#include <string.h>

#include "core/grammar/parse.h"
#include "core/scene/expand/expand.h"
#include "tests/support/harness.h"

#define BUSH "F[+F&F]\\F[^-F/F]|f|F"

// Sums that do not depend on the order of the segments: the count, the centres, their squares.
typedef struct {
    double count, squares;
    Vec3 centres;
} Sums;

static void add_centre(Sums *sums, Vec3 c) {
    *sums = (Sums){sums->count + 1, sums->squares + vec_dot(c, c), vec_add(sums->centres, c)};
}

static bool add_segment(void *context, const SceneObject *object, Error *err) {
    (void)err;
    if (object->rule->primitive == PRIMITIVE_SEGMENT)
        add_centre(context, affine_point(&object->here.matrix, (Vec3){0.5, 0.5, 0.5}));
    return true;
}

static void swing(Vec3 *a, Vec3 *toward, double angle) {
    Vec3 old = *a;
    *a = vec_add(vec_scale(old, cos(angle)), vec_scale(*toward, sin(angle)));
    *toward = vec_sub(vec_scale(*toward, cos(angle)), vec_scale(old, sin(angle)));
}

static Sums plain_turtle(const char *text, double angle) {
    struct {
        Vec3 at, heading, left, up;
    } stack[16] = {{{0, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}}, *t = stack;
    Sums sums = {0};
    for (char c; (c = *text); text++) {
        if (c == 'F')
            add_centre(&sums, vec_add(t->at, vec_scale(t->heading, 0.5)));
        if (c == 'F' || c == 'f')
            t->at = vec_add(t->at, t->heading);
        swing(&t->heading, &t->left, ((c == '+') - (c == '-')) * angle + (c == '|') * M_PI);
        swing(&t->heading, &t->up, ((c == '^') - (c == '&')) * angle);
        swing(&t->left, &t->up, ((c == '/') - (c == '\\')) * angle);
        if (c == '[')
            t[1] = t[0];
        t += (c == '[') - (c == ']');
    }
    return sums;
}

TEST(a_bracketed_grammar_matches_a_string_rewriting_turtle) {
    static char words[4][20000] = {"F"};
    for (int i = 0; i < 3; i++) {
        char *out = words[i + 1];
        for (const char *p = words[i]; *p; p++)
            out = *p == 'F' ? stpcpy(out, BUSH) : mempcpy(out, p, 1);
    }
    Sums want = plain_turtle(words[3], 25 * M_PI / 180);
    const char *text = "angle 25\r\nITERATIONS\t3\naxiom F # start\nF -> " BUSH;
    Error err;
    Grammar *grammar = grammar_parse("a.lsys", text, strlen(text), NULL, &err);
    CU_ASSERT_PTR_NOT_NULL_FATAL(grammar);
    Sums got = {0};
    Expansion result;
    CU_ASSERT(expand(grammar, &(ExpandDesc){.context = &got, .visit = add_segment}, &result, &err));
    CU_ASSERT_EQUAL(got.count, 343);
    CU_ASSERT_DOUBLE_EQUAL(got.squares, want.squares, 1e-6);
    CU_ASSERT(vec_length(vec_sub(got.centres, want.centres)) < 1e-6);
    grammar_destroy(grammar);
}
