// What the parsers of this layer share. Not for other layers.
#pragma once

#include "core/grammar/grammar.h"

enum {
    MAX_DEFINITIONS = 100000,
    MAX_STATEMENTS = 1000000, // each of calls, braces and sets
    MAX_STEPS = 4000000,      // numbers and operations in all operands
    MAX_PARAMETERS = 32,      // of one rule
};

// Bytes that remember where in the source they came from. Both are stb_ds arrays.
typedef struct {
    char *bytes;
    uint32_t *places;
} Text;

void text_append(Text *text, const Text *from, size_t start, size_t length);
void text_append_span(Text *text, Span span, uint32_t place, uint32_t place_step);
void text_truncate(Text *text, size_t length);
void text_finish(Text *text);

static inline Span text_span(const Text *text) {
    return (Span){text->bytes ? text->bytes : "", arrlenu(text->bytes)};
}

typedef struct TagSettings TagSettings; // see materials/tags.h

typedef struct {
    Grammar *grammar;
    const GrammarDesc *desc;
    Error *err;
    // Split words exactly as Structure Synth does, without the forms that Thicket adds.
    bool strict;
    Text text; // what words point into; if it is empty, they point into the source
    size_t pool_pixels;
    uint32_t forgiven; // wrong values that gave only a warning
    TagSettings *tags; // an stb_ds map

    // EisenScript has parameters, and `i`, only in a last reading. An earlier one asks for that.
    bool with_parameters, *again;
    char **parameters; // of the rule that is being read; NULL ends them, or stands for none
    bool in_loop;      // `i` has a value
} Reader;

uint32_t reader_place(const Reader *reader, const char *at);
#define reader_error(reader, at, ...)                                                              \
    grammar_error((reader)->grammar, reader_place(reader, at), (reader)->err, __VA_ARGS__)
// Gives a place to the error that has just been made.
#define reader_blame(reader, at) reader_error(reader, at, "%s", (reader)->err->message)
#define reader_warn(reader, place, ...)                                                            \
    grammar_note((reader)->grammar, place, &(reader)->grammar->notes, NOTE_WARNING, __VA_ARGS__)

// Each reports a word that is not what it reads.
bool reader_color(Reader *reader, Span word, Rgb *rgb, float *alpha);
bool reader_hsv(Reader *reader, Span word, Color *color);
bool reader_unknown(Reader *reader, Span word, const char *what, const char *const *names);

bool reader_check_steps(Reader *reader, const char *at, size_t more); // than the grammar has
uint32_t reader_add_text(Reader *reader, Span text);
void reader_add_file(Reader *reader, const char *path, const char *role, uint64_t digest);
char *reader_path_beside(const char *file, Span name);    // the caller frees it with g_free()
char *reader_find_image(const Reader *reader, Span name); // likewise; NULL if there is none
// Finds the last value that the caller gave for a name.
bool reader_override(const Reader *reader, Span name, Span *value);

// A number, a fraction or an expression in parentheses.
bool operand_read(Reader *reader, Span word, Operand *operand);
bool operand_read_constant(Reader *reader, Span word, double *value);
bool operand_read_whole(Reader *reader, Span word, double *value);
// Takes an expression that needs no parentheses off `rest`.
bool operand_take(Reader *reader, Span *rest, Operand *operand);
// A constant, or else an expression of parameters: that is added to the grammar's operands, `later`
// gets 1 + its index, and the value is 1.
bool operand_read_fixed(Reader *reader, Span word, double *value, uint32_t *later);
bool operand_read_count(Reader *reader, Span word, double *value, uint32_t *later); // and whole
// Whether a word starts with a parameter or `i`, which may stand without parentheses.
bool operand_is_bare(const Reader *reader, Span word);
