#include "app/pattern.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_DIGITS = 20 };

// Reads what follows a %. Returns where its `d` is, or NULL.
static const char *read_width(const char *text, int *width) {
    char *end = NULL;
    long digits = *text == '0' ? strtol(text, &end, 10) : 0;
    const char *letter = end ? end : text;
    *width = (int)digits;
    return *letter == 'd' && digits <= MOST_DIGITS ? letter : NULL;
}

bool pattern_expand(const char *pattern, int frame, PatternName *name, Error *err) {
    *name = (PatternName){0};
    size_t length = 0;
    for (const char *at = pattern; *at; at++) {
        if (length + MOST_DIGITS >= sizeof name->text)
            return error_input(err, "the name '%.60s...' is too long", pattern);
        if (*at != '%' || *++at == '%') {
            name->text[length++] = *at;
            continue;
        }
        int width = 0;
        at = read_width(at, &width);
        if (!at)
            return error_input(err,
                               "in the name '%s', a %% must start %%d or %%0Nd (the frame number, "
                               "in at most %d digits) or %%%% (a percent sign)",
                               pattern, MOST_DIGITS);
        length += (size_t)snprintf(name->text + length, MOST_DIGITS + 1, "%0*d", width, frame);
        name->numbered = true;
    }
    return true;
}
