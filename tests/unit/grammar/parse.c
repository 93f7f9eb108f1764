#include "tests/unit/grammar/parse.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/harness.h"

Grammar *parse_accepted(const char *name, const char *text, const GrammarDesc *desc) {
    Error err = {0};
    Grammar *grammar = grammar_parse(name, text, strlen(text), desc, &err);
    if (!grammar)
        printf("%.200s\n%d:%d: %s\n", text, err.line, err.column, err.message);
    CU_ASSERT_PTR_NOT_NULL_FATAL(grammar);
    return grammar;
}

Error parse_refused(const char *name, const char *text, const char *words) {
    Error err = {0};
    Grammar *grammar = grammar_parse(name, text, strlen(text), NULL, &err);
    bool refused = !grammar && err.kind == ERROR_INPUT && strstr(err.message, words);
    if (!refused)
        printf("%.200s\nwanted '%s', got '%s'\n", text, words, err.message);
    CU_ASSERT(refused);
    grammar_destroy(grammar);
    return err;
}
