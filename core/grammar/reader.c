#include "core/grammar/reader.h"

#include <glib.h>
#include <string.h>

void text_append(Text *text, const Text *from, size_t start, size_t length) {
    if (length == 0)
        return;
    memcpy(arraddnptr(text->bytes, length), from->bytes + start, length);
    memcpy(arraddnptr(text->places, length), from->places + start, length * sizeof(uint32_t));
}

void text_append_span(Text *text, Span span, uint32_t place, uint32_t place_step) {
    for (uint32_t i = 0; i < span.length; i++) {
        arrput(text->bytes, span.at[i]);
        arrput(text->places, place + i * place_step);
    }
}

void text_truncate(Text *text, size_t length) {
    arrsetlen(text->bytes, length);
    arrsetlen(text->places, length);
}

void text_finish(Text *text) {
    arrfree(text->bytes);
    arrfree(text->places);
}

uint32_t reader_place(const Reader *reader, const char *at) {
    if (!reader->text.bytes)
        return (uint32_t)(at - reader->grammar->source.text);
    return reader->text.places[at - reader->text.bytes];
}

bool reader_number(Reader *reader, Span word, double *value) {
    return span_number(word, value) ||
           reader_error(reader, word.at, "'%.*s' %s", SPAN_QUOTED(word), span_number_fault(word));
}

bool reader_color(Reader *reader, Span word, Rgb *rgb, float *alpha) {
    if (paint_parse(word, rgb, alpha))
        return true;
    Nearest nearest = {.word = word};
    paint_offer_names(&nearest);
    return reader_error(reader, word.at, "'%.*s' is not a colour%s", SPAN_QUOTED(word),
                        nearest.name ? nearest.hint : "; write #rgb, #rrggbb or an SVG name");
}

bool reader_unknown(Reader *reader, Span word, const char *what, const char *const *names) {
    Nearest nearest = {.word = word};
    nearest_offer_choices(&nearest, names);
    return reader_error(reader, word.at, "unknown %s '%.*s'%s", what, SPAN_QUOTED(word),
                        nearest.hint);
}

uint32_t reader_add_text(Reader *reader, Span text) {
    size_t start = arrlenu(reader->grammar->texts);
    char *copy = arraddnptr(reader->grammar->texts, text.length + 1);
    memcpy(copy, text.at, text.length);
    copy[text.length] = '\0';
    return (uint32_t)start;
}

void reader_add_file(Reader *reader, const char *path, const char *role, uint64_t digest) {
    NamedFile file = {reader_add_text(reader, span_of(path)), role, digest};
    arrput(reader->grammar->files, file);
}

char *reader_path_beside(const char *file, Span name) {
    int folder = span_starts(name, "/") ? 0 : (int)(basename(file) - file);
    return g_strdup_printf("%.*s%.*s", folder, file, (int)name.length, name.at);
}

bool reader_override(const Reader *reader, Span name, Span *value) {
    for (size_t i = reader->desc->define_count; i-- > 0;) {
        Span rest = span_of(reader->desc->defines[i]);
        Span given;
        span_split(&rest, '=', &given);
        if (given.length == name.length && memcmp(given.at, name.at, name.length) == 0) {
            *value = rest;
            return true;
        }
    }
    return false;
}

enum { MAX_NESTING = 64 };

typedef struct {
    Reader *reader;
    Span rest;
    Operand *operand;
    int stack, nesting;
} Scan;

static const char *const WORDS[] = {"pi",  "t",   "rand", "rand2", "rand3", "rand4", "sin",
                                    "cos", "abs", "sqrt", "min",   "max",   NULL};
static const ExprStep MEANINGS[] = {
    {EXPR_PI, 0, M_PI}, {EXPR_TIME, 0, 0}, {EXPR_RAND, 0, 0}, {EXPR_RAND, 1, 0},
    {EXPR_RAND, 2, 0},  {EXPR_RAND, 3, 0}, {EXPR_SIN, 0, 0},  {EXPR_COS, 0, 0},
    {EXPR_ABS, 0, 0},   {EXPR_SQRT, 0, 0}, {EXPR_MIN, 0, 0},  {EXPR_MAX, 0, 0},
};

static bool too_complex(const Scan *scan) {
    return reader_error(scan->reader, scan->rest.at,
                        "the expression is past the limits of %d steps, %d waiting values and %d "
                        "levels of nesting",
                        EXPR_MAX_STEPS, EXPR_MAX_STACK, MAX_NESTING);
}

static bool emit(Scan *scan, ExprStep step) {
    scan->stack += step.op < EXPR_NEGATE ? 1 : step.op < EXPR_ADD ? 0 : -1;
    if (scan->stack > EXPR_MAX_STACK || scan->operand->step_count == EXPR_MAX_STEPS)
        return too_complex(scan);
    if (arrlenu(scan->reader->grammar->steps) == MAX_STEPS)
        return reader_error(scan->reader, scan->rest.at,
                            "the file is past the limit of %d numbers and operations", MAX_STEPS);
    scan->operand->step_count++;
    scan->operand->uses |= step.op == EXPR_TIME ? USES_TIME : step.op == EXPR_RAND ? USES_RAND : 0;
    arrput(scan->reader->grammar->steps, step);
    return true;
}

static bool emit_op(Scan *scan, ExprOp op) {
    return emit(scan, (ExprStep){.op = op});
}

static bool emit_number(Scan *scan, Span word) {
    ExprStep step = {.op = EXPR_NUMBER};
    if (!reader_number(scan->reader, word, &step.value))
        return false;
    step.index = reader_add_text(scan->reader, word);
    return emit(scan, step);
}

static char peek(Scan *scan) {
    scan->rest = span_trim(scan->rest);
    return (char)(scan->rest.length > 0 ? scan->rest.at[0] : '\0');
}

static bool take(Scan *scan, char wanted) {
    if (peek(scan) != wanted)
        return false;
    scan->rest = span_from(scan->rest, 1);
    return true;
}

static bool expect(Scan *scan, char wanted) {
    if (take(scan, wanted))
        return true;
    const char *at = scan->rest.at;
    if (scan->rest.length > 1 && at[0] == ',' && char_is_digit(at[-1]) && char_is_digit(at[1]))
        return reader_error(scan->reader, at, "this is a decimal comma; write a point instead");
    return reader_error(scan->reader, at, "expected '%c' in the expression", wanted);
}

static Span take_word(Scan *scan, bool number) {
    Span rest = scan->rest;
    size_t n = 0;
    while (n < rest.length &&
           (char_is_word(rest.at[n]) ||
            (number && (rest.at[n] == '.' || ((rest.at[n] == '-' || rest.at[n] == '+') && n > 0 &&
                                              char_lower(rest.at[n - 1]) == 'e')))))
        n++;
    scan->rest = span_from(rest, n);
    return (Span){rest.at, n};
}

static bool read_sum(Scan *scan);

static bool read_named(Scan *scan) {
    Span word = take_word(scan, false);
    if (word.length == 0)
        return reader_error(scan->reader, word.at, "expected a value in the expression");
    int found = span_find(word, WORDS);
    if (found < 0)
        return reader_unknown(scan->reader, word, "name", WORDS);
    ExprStep step = MEANINGS[found];
    if (step.op < EXPR_NEGATE)
        return emit(scan, step);
    return expect(scan, '(') && read_sum(scan) &&
           (step.op < EXPR_ADD || (expect(scan, ',') && read_sum(scan))) && expect(scan, ')') &&
           emit(scan, step);
}

static bool read_atom(Scan *scan) {
    if (take(scan, '('))
        return read_sum(scan) && expect(scan, ')');
    if (char_is_digit(peek(scan)) || peek(scan) == '.')
        return emit_number(scan, take_word(scan, true));
    return read_named(scan);
}

// -2^2 is -4, and 2^3^2 is 2^9.
static bool read_signed(Scan *scan) {
    if (scan->nesting == MAX_NESTING)
        return too_complex(scan);
    scan->nesting++;
    bool ok = false;
    if (take(scan, '-'))
        ok = read_signed(scan) && emit_op(scan, EXPR_NEGATE);
    else if (take(scan, '+'))
        ok = read_signed(scan);
    else
        ok = read_atom(scan) &&
             (!take(scan, '^') || (read_signed(scan) && emit_op(scan, EXPR_POWER)));
    scan->nesting--;
    return ok;
}

static bool read_product(Scan *scan) {
    bool ok = read_signed(scan);
    for (char sign = peek(scan); ok && (take(scan, '*') || take(scan, '/')); sign = peek(scan))
        ok = read_signed(scan) && emit_op(scan, sign == '*' ? EXPR_MULTIPLY : EXPR_DIVIDE);
    return ok;
}

static bool read_sum(Scan *scan) {
    bool ok = read_product(scan);
    for (char sign = peek(scan); ok && (take(scan, '+') || take(scan, '-')); sign = peek(scan))
        ok = read_product(scan) && emit_op(scan, sign == '+' ? EXPR_ADD : EXPR_SUBTRACT);
    return ok;
}

static bool is_nonzero_integer(Span word) {
    double value = 0;
    for (size_t i = 1; i < word.length; i++)
        if (!char_is_digit(word.at[i]))
            return false;
    return span_number(word, &value) && value != 0 && word.at[0] != '.';
}

static bool read_word(Scan *scan) {
    Span word = scan->rest;
    if (memchr(word.at, '(', word.length))
        return read_signed(scan) &&
               (scan->rest.length == 0 || reader_error(scan->reader, scan->rest.at,
                                                       "put the whole expression in parentheses"));
    Span below = word;
    Span above;
    if (!span_split(&below, '/', &above))
        return emit_number(scan, word);
    if (!is_nonzero_integer(above) || !is_nonzero_integer(below))
        return reader_error(scan->reader, word.at,
                            "a fraction is two integers other than 0; for anything else write an "
                            "expression: (%.*s)",
                            SPAN_QUOTED(word));
    return emit_number(scan, above) && emit_number(scan, below) && emit_op(scan, EXPR_DIVIDE);
}

bool operand_read(Reader *reader, Span word, Operand *operand) {
    Grammar *grammar = reader->grammar;
    // One that varies holds 1, with which every operator is valid.
    *operand = (Operand){
        .value = 1, .first_step = arrcount(grammar->steps), .place = reader_place(reader, word.at)};
    Scan scan = {.reader = reader, .rest = word, .operand = operand};
    if (!read_word(&scan))
        return false;
    if (operand->uses)
        return true;
    const char *fault = expr_evaluate(grammar->steps + operand->first_step, operand->step_count,
                                      &(ExprInput){0}, &operand->value);
    return !fault || reader_error(reader, word.at, "%s", fault);
}

bool operand_read_constant(Reader *reader, Span word, double *value) {
    Operand operand;
    if (!operand_read(reader, word, &operand))
        return false;
    *value = operand.value;
    return !operand.uses ||
           reader_error(reader, word.at, "only the operands inside braces may use t or rand");
}

bool operand_read_whole(Reader *reader, Span word, double *value) {
    return operand_read_constant(reader, word, value) &&
           (*value == floor(*value) ||
            reader_error(reader, word.at, "'%.*s' is not a whole number", SPAN_QUOTED(word)));
}
