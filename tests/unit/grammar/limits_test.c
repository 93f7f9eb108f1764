#include <stdio.h>
#include <stdlib.h>

#include "tests/support/harness.h"
#include "tests/unit/grammar/parse.h"

// `piece` is a format for its own number. The caller frees.
static char *repeated(const char *head, const char *piece, int times, const char *tail) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    fputs(head, out);
    for (int i = 0; i < times; i++)
        fprintf(out, piece, i);
    fputs(tail, out);
    fclose(out);
    return text;
}

static void expect_limit(const char *name, const char *head, const char *piece, int most,
                         const char *tail) {
    char *text = repeated(head, piece, most, tail);
    grammar_destroy(parse_accepted(name, text, NULL));
    free(text);
    text = repeated(head, piece, most + 1, tail);
    parse_refused(name, text, "limit");
    free(text);
}

TEST(each_limit_is_exactly_the_stated_one) {
    expect_limit("a.es", "", "rule r%d { }\n", 100000, "");
    expect_limit("a.es", "", "#define Q%d 1\n", 100000, "");
    expect_limit("a.es", "", "1 * { } ", 64, "box");
    expect_limit("a.es", "{ x (", "-", 62, "1) } box");
    expect_limit("a.lsys", "axiom {", "f+", 4999, "}");
}

TEST(macros_that_never_end_are_refused) {
    parse_refused("a.es", "#define A A\n{ x A } box", "expands to itself");
    parse_refused("a.es", "#define A B B\n#define B A A\nA", "expands to itself");
    parse_refused("a.es", "#define A 1A (float:0-1)\n{ x A } box", "expands to itself");
}
