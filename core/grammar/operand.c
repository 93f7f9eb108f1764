// Reads numbers, fractions and expressions into postfix programs.
#include <string.h>

#include "core/grammar/reader.h"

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
    *operand = (Operand){.value = 1,
                         .first_step = (uint32_t)arrlenu(grammar->steps),
                         .place = reader_place(reader, word.at)};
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
