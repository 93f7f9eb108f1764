// Pieces of text: words, numbers, and the name that a misspelt word was meant to be.
#pragma once

#include <stddef.h>

#include "core/base/error.h"

// Borrowed bytes, with no NUL after them.
typedef struct {
    const char *at;
    size_t length;
} Span;

static inline Span span_from(Span span, size_t skip) {
    return (Span){span.at + skip, span.length - skip};
}

// Unlike those of ctype.h, these do not depend on the locale.
static inline bool char_is_blank(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool char_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline char char_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool char_is_word(char c) {
    return (char_lower(c) >= 'a' && char_lower(c) <= 'z') || char_is_digit(c) || c == '_' ||
           (unsigned char)c >= 0x80;
}

// For "%.*s" in a message; long text is cut.
#define SPAN_QUOTED(span) (int)((span).length < 80 ? (span).length : 80), (span).at

// Takes the next word off `rest`. Blanks separate words, and a word in double quotes may hold
// blanks and is returned without the quotes. False at the end, or at a # that starts a word.
bool span_next_word(Span *rest, Span *word);
Span span_take_to_blank(Span *rest); // empty if `rest` starts with a blank
Span span_of(const char *text);
Span span_trim(Span span);
// Takes the text before a separator, and the separator, off `rest`. False if there was none; the
// part is then all that was left.
bool span_split(Span *rest, char separator, Span *part);
bool span_equal(Span a, Span b);
bool span_starts(Span word, const char *prefix);    // in any letter case
bool span_is(Span word, const char *keyword);       // in any letter case
int span_find(Span word, const char *const *names); // NULL ends the names; -1 if absent
// Accented letters too, as Structure Synth folds names. Bytes that are not UTF-8 stay. The caller
// g_free()s it.
char *span_lowered(Span name);

// A finite decimal such as -1.5e3 or .5, in any locale.
bool span_number(Span word, double *value);
// Why span_number refuses a word, to follow it in a message: "has a decimal comma; ...".
const char *span_number_fault(Span word);
bool span_read_number(Span word, double *value, Error *err); // the error has no place

// Finds the name that a misspelt word was meant to be. Start with only `word` set.
typedef struct {
    Span word;
    const char *name; // borrowed; NULL until one is near enough
    size_t distance;
    char hint[256]; // "; did you mean 'NAME'?" or empty, to end a message with
} Suggestion;
void suggestion_offer(Suggestion *suggestion, const char *name);
void suggestion_offer_all(Suggestion *suggestion, const char *const *names); // NULL ends the names
// Reports "unknown WHAT 'word'", with no place, and with all the names unless one is very near.
// Returns false.
bool span_unknown(Span word, const char *what, const char *const *names, Error *err);
