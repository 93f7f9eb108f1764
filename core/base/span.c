#include "core/base/span.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { NUMBER_MAX_LENGTH = 400, NEAREST_MAX_LENGTH = 64 };

Span span_take_to_blank(Span *rest) {
    Span word = {rest->at, 0};
    while (word.length < rest->length && !char_is_blank(rest->at[word.length]))
        word.length++;
    *rest = span_from(*rest, word.length);
    return word;
}

bool span_next_word(Span *rest, Span *word) {
    while (rest->length > 0 && char_is_blank(*rest->at))
        *rest = span_from(*rest, 1);
    if (rest->length == 0 || *rest->at == '#')
        return false;
    if (*rest->at == '"' && memchr(rest->at + 1, '"', rest->length - 1)) {
        *rest = span_from(*rest, 1);
        return span_split(rest, '"', word);
    }
    *word = span_take_to_blank(rest);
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

bool span_equal(Span a, Span b) {
    return a.length == b.length && memcmp(a.at, b.at, a.length) == 0;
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
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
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

bool span_read_number(Span word, double *value, Error *err) {
    return span_number(word, value) ||
           error_input(err, "'%.*s' %s", SPAN_QUOTED(word), span_number_fault(word));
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
            row[j] = MIN(row[j - 1], above[j]) + 1;
            row[j] = MIN(row[j], above[j - 1] + (letter != other));
            if (i > 1 && j > 1 && letter == char_lower(b.at[j - 2]) &&
                other == char_lower(a.at[i - 2]))
                row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.length % 3][b.length];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
    Span candidate = span_of(name);
    if (candidate.length > NEAREST_MAX_LENGTH || suggestion->word.length > NEAREST_MAX_LENGTH)
        return;
    size_t distance = edit_distance(suggestion->word, candidate);
    size_t longer = MAX(candidate.length, suggestion->word.length);
    if (distance * 2 > longer || (suggestion->name && distance >= suggestion->distance))
        return;
    suggestion->name = name;
    suggestion->distance = distance;
    (void)snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean '%s'?", name);
}

void suggestion_offer_all(Suggestion *suggestion, const char *const *names) {
    for (; *names; names++)
        suggestion_offer(suggestion, *names);
}

bool span_unknown(Span word, const char *what, const char *const *names, Error *err) {
    Suggestion suggestion = {.word = word};
    suggestion_offer_all(&suggestion, names);
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    bool sure = suggestion.name && suggestion.distance <= 1;
    const char *lead = suggestion.name ? " The choices are " : "; the choices are ";
    return error_input(err, "unknown %s '%.*s'%s%s%s", what, SPAN_QUOTED(word), suggestion.hint,
                       sure ? "" : lead, sure ? "" : all);
}

char *span_lowered(Span name) {
    GString *out = g_string_sized_new(name.length);
    for (const char *p = name.at, *end = p + name.length; p < end;) {
        gunichar letter = g_utf8_get_char_validated(p, end - p);
        bool valid = g_unichar_validate(letter);
        valid ? g_string_append_unichar(out, g_unichar_tolower(letter))
              : g_string_append_c(out, *p);
        p = valid ? g_utf8_next_char(p) : p + 1;
    }
    return g_string_free(out, FALSE);
}
