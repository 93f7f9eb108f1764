#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "core/base/containers.h"
#include "core/grammar/expression/interval_eval.h"
#include "core/grammar/expression/parser.h"
#include "tests/support/harness.h"
#include "tests/unit/grammar/cases.h"
#include "tests/unit/grammar/parse.h"

typedef struct {
    ExprStep steps[EXPR_MAX_STEPS];
    uint32_t count;
} Code;

static const bool PLAIN = false; // in radians

static Code compile(const char *text, bool degrees) {
    ExprStep *steps = NULL;
    char *texts = NULL;
    ExprDesc desc = {(const char *const[]){"t", "l", "L", NULL}, degrees, .steps = &steps,
                     .texts = &texts};
    Span rest = span_of(text);
    CU_ASSERT_FATAL(expr_parse(&desc, &rest, PRECEDENCE_OR, &(Error){0}) && rest.length == 0);
    Code code = {.count = arrcount(steps)};
    memcpy(code.steps, steps, code.count * sizeof *steps);
    arrfree(steps);
    arrfree(texts);
    return code;
}

static double value_of(const char *text, bool degrees, double t) {
    Code code = compile(text, degrees);
    double value = 0;
    return expr_evaluate(code.steps, code.count, (double[]){t, 2, 3}, &value) ? NAN : value;
}

static Interval bound_of(const char *text, double low, double high) {
    Code code = compile(text, PLAIN);
    return interval_evaluate(code.steps, code.count, &(Interval){low, high}, false);
}

TEST(every_operation_that_can_be_written_has_a_case) {
    bool seen[EXPR_VARIABLE + 1] = {false};
    for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
        Code code = compile(c->text, PLAIN);
        seen[code.steps[code.count - 1].op] = true;
    }
    for (int op = 0; op < EXPR_OPERATION_COUNT; op++)
        CU_ASSERT(seen[op]);
}

TEST(doubles_and_intervals_give_each_case) {
    for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
        double truth = g_ascii_strtod(c->value, NULL);
        double value = value_of(c->text, PLAIN, c->t);
        Interval bound = bound_of(c->text, c->t, c->t);
        bool right = fabs(value - truth) <= 1e-15 * fabs(truth);
        if (!right)
            printf("%s at %g is %.17g\n", c->text, c->t, value);
        CU_ASSERT(right && bound.low == value && bound.high == value);
    }
}

// Ends are often whole, 0 or infinite, since that is where the jumps and the edges of domains are.
static Interval draw_interval(GRand *rand) {
    double ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = g_rand_boolean(rand) ? g_rand_int_range(rand, -4, 5) / 2.0
                                       : g_rand_double_range(rand, -7, 7);
    Interval x = {fmin(ends[0], ends[1]), fmax(ends[0], ends[1])};
    int kind = g_rand_int_range(rand, 0, 10);
    x.high = kind < 2 ? x.low : kind == 2 ? INFINITY : x.high;
    x.low = kind == 3 ? -INFINITY : x.low;
    return x;
}

static double draw_within(GRand *rand, Interval x) {
    double value = g_rand_double_range(rand, fmax(x.low, -9) - 0.5, fmin(x.high, 9) + 0.5);
    return fmin(fmax(g_rand_boolean(rand) ? value : round(value), x.low), x.high);
}

TEST(an_interval_holds_every_value_of_every_operation) {
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (ExprOp op = 0; (int)op < EXPR_OPERATION_COUNT; op++) {
        int misses = 0;
        int finite = 0;
        for (int i = 0; i < 4000; i++) {
            Interval x = draw_interval(rand);
            Interval y = EXPR_OPS[op].arity > 1 ? draw_interval(rand) : interval_of(0);
            Interval z = EXPR_OPS[op].arity > 2 ? draw_interval(rand) : interval_of(0);
            Interval bound = interval_apply(op, x, y, z);
            finite += x.low < x.high && isfinite(bound.high - bound.low);
            for (int k = 0; k < 16 && !interval_failed(bound); k++) {
                double value = expr_apply(op, draw_within(rand, x), draw_within(rand, y),
                                          draw_within(rand, z));
                misses += !(isfinite(value) && value >= bound.low && value <= bound.high);
            }
        }
        if (misses || finite < 100)
            printf("%s: %d misses, %d finite\n", EXPR_OPS[op].spelling, misses, finite);
        CU_ASSERT(misses == 0 && finite >= 100);
    }
}

TEST(intervals_are_tight_and_know_poles_and_cuts) {
    static const struct {
        const char *text;
        Interval t, bound;
    } KNOWN[] = {
        {"atan(tan(t))", {-1, 1}, {-1, 1}},
        {"atan2(t, -1)", {-0.1, 0.1}, {-M_PI, M_PI}},
        {"atan2(t, 1)", {-1, 1}, {-M_PI / 4, M_PI / 4}},
        {"mod(t, 3)", {4, 5}, {1, 2}},
        {"mod(t, 3)", {-INFINITY, INFINITY}, {0, 3}},
        {"1 / (1 + exp(-t))", {-INFINITY, INFINITY}, {0, 1}},
        {"t > 2 && log(t - 2) > 0", {0, 1}, {0, 0}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(KNOWN); i++) {
        Interval bound = bound_of(KNOWN[i].text, KNOWN[i].t.low, KNOWN[i].t.high);
        CU_ASSERT_DOUBLE_EQUAL(bound.low, KNOWN[i].bound.low, 1e-15);
        CU_ASSERT_DOUBLE_EQUAL(bound.high, KNOWN[i].bound.high, 1e-15);
    }
    CU_ASSERT(interval_failed(bound_of("tan(t)", 1, 2)));
    CU_ASSERT(interval_failed(bound_of("min(1, log(t) < 0)", 0, 1)));
    CU_ASSERT(interval_failed(bound_of("min(1, exp(t))", 0, 1000)));
}

TEST(operators_bind_as_in_c_and_powers_tighter_still) {
    const char *truths[] = {"-2^2 == -4",       "2^3^2 == 512",    "2^-1*4 == 2", "8/4/2 == 1",
                            "1 || 0 && 0",      "0 == 1 < 0",      "1 + 1 < 3",   "!(3 > 2 > 1)",
                            "!0 + 1 == 2",      "!(0 && 0 == 0)",  "1<=-+-1",     "!!3!=3",
                            "l == 2 && L == 3", "T == 0 && PI > 3"};
    for (size_t i = 0; i < G_N_ELEMENTS(truths); i++)
        CU_ASSERT_EQUAL(value_of(truths[i], PLAIN, 0), 1);
}

TEST(only_a_side_that_is_not_needed_may_fail) {
    CU_ASSERT_EQUAL(value_of("2 + (0 && 1/t + 1/t)", PLAIN, 0), 2);
    const char *failures[] = {"1 && 1/t", "1/t || 1", "1/t > (0 && 1)", "(0 && 1/t) + (1/t > 0)"};
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        CU_ASSERT(isnan(value_of(failures[i], PLAIN, 0)));
        CU_ASSERT(interval_failed(bound_of(failures[i], 0, 0)));
    }
}

TEST(a_failure_says_its_cause_at_its_operand) {
    CU_ASSERT_EQUAL(parse_refused("a.es", "{ x 1 y (log(0)) } box", "above 0").column, 9);
    parse_refused("a.es", "{ x (acos(2)) } box", "from -1 to 1");
    parse_refused("a.es", "{ x (mod(1, 0)) } box", "division by zero");
    parse_refused("a.es", "{ x (exp(1000)) } box", "not finite");
    CU_ASSERT_EQUAL(parse_refused("a.es", "{ x (atan2(1)) } box", "expected ','").column, 13);
}

TEST(angles_may_be_in_degrees) {
    const bool degrees = true;
    CU_ASSERT_DOUBLE_EQUAL(value_of("sin(30) + cos(60) + tan(45)", degrees, 0), 2, 1e-15);
    CU_ASSERT_DOUBLE_EQUAL(value_of("asin(1) + acos(0.5) + atan(1)", degrees, 0), 195, 1e-13);
    CU_ASSERT_DOUBLE_EQUAL(value_of("atan2(-1, -1)", degrees, 0), -135, 1e-13);
}
