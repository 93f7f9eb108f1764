#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "core/grammar/parse.h"
#include "core/view/zoom/precise_call.h"
#include "tests/support/harness.h"
#include "tests/unit/grammar/cases.h"

TEST(each_operation_is_right_to_38_digits) {
    for (const Case *c = CASES; c < CASES + CASE_COUNT; c++) {
        g_autofree char *text = g_strdup_printf("{ x (%s) } box", c->text);
        Grammar *grammar = grammar_parse("a.es", text, strlen(text), NULL, &(Error){0});
        CU_ASSERT_PTR_NOT_NULL_FATAL(grammar);
        Precise frame;
        precise_init(&frame, 200);
        precise_call(grammar, (CallSite){0}, c->t, &frame);
        MPFR_DECL_INIT(miss, 200);
        mpfr_set_str(miss, c->value, 10, MPFR_RNDN);
        mpfr_sub(miss, miss, frame.column[3][0], MPFR_RNDN);
        // Noise is defined by its doubles.
        bool right = fabs(mpfr_get_d(miss, MPFR_RNDN)) < (strstr(c->text, "noise") ? 1e-15 : 1e-38);
        if (!right)
            printf("%s at %g is off by %g\n", c->text, c->t, mpfr_get_d(miss, MPFR_RNDN));
        CU_ASSERT(right);
        precise_finish(&frame);
        grammar_destroy(grammar);
    }
}
