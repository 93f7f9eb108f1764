// The parts of source.h that work on words alone.
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/text/source.h"

enum { NUMBER_MAX_LENGTH = 400, NEAREST_MAX_LENGTH = 64 };

bool span_next_word(Span *rest, Span *word) {
    const char *p = rest->at;
    const char *end = p + rest->length;
    while (p < end && char_is_blank(*p))
        p++;
    *rest = (Span){p, (size_t)(end - p)};
    if (p == end || *p == '#')
        return false;
    const char *close = *p == '"' ? memchr(p + 1, '"', (size_t)(end - p - 1)) : NULL;
    if (close) {
        *word = (Span){p + 1, (size_t)(close - p - 1)};
        p = close + 1;
    } else {
        while (p < end && !char_is_blank(*p))
            p++;
        *word = (Span){rest->at, (size_t)(p - rest->at)};
    }
    *rest = (Span){p, (size_t)(end - p)};
    return true;
}

Span span_of(const char *text) {
    return (Span){text, strlen(text)};
}

Span span_trim(Span span) {
    while (span.length > 0 && char_is_blank(span.at[0]))
        span = span_from(span, 1);
    while (span.length > 0 && char_is_blank(span.at[span.length - 1]))
        span.length--;
    return span;
}

bool span_split(Span *rest, char separator, Span *part) {
    const char *found = memchr(rest->at, separator, rest->length);
    *part = (Span){rest->at, found ? (size_t)(found - rest->at) : rest->length};
    *rest = span_from(*rest, part->length + (found ? 1 : 0));
    return found != NULL;
}

bool span_starts(Span word, const char *prefix) {
    for (size_t i = 0; prefix[i]; i++)
        if (i == word.length || char_lower(word.at[i]) != char_lower(prefix[i]))
            return false;
    return true;
}

bool span_is(Span word, const char *keyword) {
    return span_starts(word, keyword) && word.length == strlen(keyword);
}

int span_find(Span word, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (span_is(word, names[i]))
            return i;
    return -1;
}

// Infinite values pass; strtod's hexadecimal and named forms do not.
static bool read_decimal(Span word, bool comma_as_point, double *value) {
    char text[NUMBER_MAX_LENGTH + 1];
    if (word.length == 0 || word.length > NUMBER_MAX_LENGTH)
        return false;
    for (size_t i = 0; i < word.length; i++)
        text[i] = (char)(comma_as_point && word.at[i] == ',' ? '.' : word.at[i]);
    text[word.length] = '\0';
    if (strspn(text, "0123456789+-.eE") != word.length)
        return false;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    char *end = NULL;
    *value = strtod_l(text, &end, plain);
    freelocale(plain);
    return end == text + word.length;
}

bool span_number(Span word, double *value) {
    return read_decimal(word, false, value) && isfinite(*value);
}

const char *span_number_fault(Span word) {
    double value = 0;
    if (read_decimal(word, false, &value))
        return "is not a finite number";
    if (word.length > 1 && word.at[word.length - 1] == ',')
        return "ends in a comma; only blanks separate numbers";
    if (read_decimal(word, true, &value))
        return "has a decimal comma; write a point instead";
    return "is not a number";
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, changes and swaps of neighbours each count one.
static size_t edit_distance(Span a, Span b) {
    size_t rows[3][NEAREST_MAX_LENGTH + 1] = {{0}};
    for (size_t j = 0; j <= b.length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        char letter = char_lower(a.at[i - 1]);
        row[0] = i;
        for (size_t j = 1; j <= b.length; j++) {
            char other = char_lower(b.at[j - 1]);
            row[j] = smaller(smaller(row[j - 1], above[j]) + 1, above[j - 1] + (letter != other));
            if (i > 1 && j > 1 && letter == char_lower(b.at[j - 2]) &&
                other == char_lower(a.at[i - 2]))
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.length % 3][b.length];
}

void nearest_offer(Nearest *nearest, const char *name) {
    Span candidate = span_of(name);
    if (candidate.length > NEAREST_MAX_LENGTH || nearest->word.length > NEAREST_MAX_LENGTH)
        return;
    size_t distance = edit_distance(nearest->word, candidate);
    size_t longer =
        candidate.length > nearest->word.length ? candidate.length : nearest->word.length;
    if (distance * 2 > longer || (nearest->name && distance >= nearest->distance))
        return;
    nearest->name = name;
    nearest->distance = distance;
    (void)snprintf(nearest->hint, sizeof nearest->hint, "; did you mean '%s'?", name);
}

void nearest_offer_all(Nearest *nearest, const char *const *names) {
    for (; *names; names++)
        nearest_offer(nearest, *names);
}

void nearest_offer_choices(Nearest *nearest, const char *const *names) {
    nearest_offer_all(nearest, names);
    if (nearest->name && nearest->distance <= 1)
        return;
    const char *before = nearest->name ? " The choices are " : "; the choices are ";
    for (; *names; names++, before = ", ") {
        size_t used = strlen(nearest->hint);
        (void)snprintf(nearest->hint + used, sizeof nearest->hint - used, "%s%s", before, *names);
    }
}
