// A text file in memory, as people save it, and messages that point into it.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "core/base/error.h"

enum { SOURCE_MAX_BYTES = 16 << 20, NOTES_MAX = 32 };

// Owns both strings. The text has no byte-order mark, ends its lines with \n alone, has a tab for
// each no-break or zero-width space, and has a NUL after its last byte. It may hold any other
// bytes, NUL included.
typedef struct {
    char *name;
    char *text;
    size_t length;
} Source;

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

// Both copy what they keep. UTF-16 and text above SOURCE_MAX_BYTES are refused.
bool source_init(Source *source, const char *name, const char *bytes, size_t length, Error *err);
bool source_read(Source *source, const char *path, Error *err);
void source_finish(Source *source); // accepts a zeroed source

// `at` points into the text. Columns count UTF-8 characters. Both scan the text up to `at`, so
// keep pointers or offsets, and ask only when there is something to report.
SourcePos source_pos(const Source *source, const char *at);
// Fills the excerpt too. Returns false.
PRINTF_LIKE(4)
bool source_error(const Source *source, const char *at, Error *err, const char *format, ...);

// Steps a span, zeroed at first, to the next line, without its \n. False after the last.
bool source_next_line(const Source *source, Span *line);
// Takes the next word off `rest`. Blanks separate words, and a word in double quotes may hold
// blanks and is returned without the quotes. False at the end, or at a # that starts a word.
bool span_next_word(Span *rest, Span *word);
Span span_of(const char *text);
Span span_trim(Span span);
// Takes the text before a separator, and the separator, off `rest`. False if there was none; the
// part is then all that was left.
bool span_split(Span *rest, char separator, Span *part);
bool span_starts(Span word, const char *prefix);    // in any letter case
bool span_is(Span word, const char *keyword);       // in any letter case
int span_find(Span word, const char *const *names); // NULL ends the names; -1 if absent

// A finite decimal such as -1.5e3 or .5, in any locale.
bool span_number(Span word, double *value);
// Why span_number refuses a word, to follow it in a message: "has a decimal comma; ...".
const char *span_number_fault(Span word);
// The same with a message, for a word in the source's text.
bool source_number(const Source *source, Span word, double *value, Error *err);

// Finds the name that a misspelt word was meant to be. Start with only `word` set.
typedef struct {
    Span word;
    const char *name; // borrowed; NULL until one is near enough
    size_t distance;
    char hint[256]; // "; did you mean 'NAME'?" or empty, to end a message with
} Nearest;
void nearest_offer(Nearest *nearest, const char *name);
void nearest_offer_all(Nearest *nearest, const char *const *names); // NULL ends the names
// For a closed set: unless one of the names is very near, the hint goes on to list them all.
void nearest_offer_choices(Nearest *nearest, const char *const *names);
// Reports "unknown WHAT 'word'" with that hint. Returns false.
bool source_unknown(const Source *source, Span word, const char *what, const char *const *names,
                    Error *err);

// Remarks that do not stop the work. Zeroed, the list is empty.
typedef enum { NOTE_REMARK, NOTE_WARNING } NoteKind;
typedef struct {
    NoteKind kind;
    int line, column; // 0 where there is no place
    char message[256];
} Note;
typedef struct {
    Note items[NOTES_MAX];
    size_t count;
} Notes;

// `source` and `at` may be NULL. A message that the list has already, or has no room for, is
// dropped.
PRINTF_LIKE(5)
void notes_add(Notes *notes, NoteKind kind, const Source *source, const char *at,
               const char *format, ...);
