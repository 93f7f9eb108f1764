#include "core/grammar/expression/parser.h"

#include <math.h>
#include <string.h>

#include "core/base/containers.h"

enum { MAX_NESTING = 64 };

typedef struct {
    const ExprDesc *desc;
    Span rest;
    Error *err;
    int steps, stack, nesting;
} Parser;

static bool too_complex(const Parser *parser) {
    return error_input(parser->err,
                       "the expression is past the limits of %d steps, %d waiting values and %d "
                       "levels of nesting",
                       EXPR_MAX_STEPS, EXPR_MAX_STACK, MAX_NESTING);
}

static bool emit(Parser *parser, ExprOp op, uint32_t index, double value) {
    parser->stack += 1 - EXPR_OPS[op].arity;
    if (parser->stack > EXPR_MAX_STACK || ++parser->steps > EXPR_MAX_STEPS)
        return too_complex(parser);
    arrput(*parser->desc->steps, ((ExprStep){op, index, value}));
    return true;
}

static bool emit_number(Parser *parser, Span digits, double value) {
    uint32_t index = arrcount(*parser->desc->texts);
    char *copy = arraddnptr(*parser->desc->texts, digits.length + 1);
    *(char *)mempcpy(copy, digits.at, digits.length) = '\0';
    return emit(parser, EXPR_NUMBER, index, value);
}

static bool emit_rounding(Parser *parser) {
    return !parser->desc->dialect.single || emit(parser, EXPR_TO_FLOAT, 0, 0);
}

// Multiplies by pi / 180, or divides by it.
static bool emit_degrees(Parser *parser, ExprOp by) {
    return emit(parser, EXPR_PI, 0, M_PI) && emit_number(parser, span_of("180"), 180) &&
           emit(parser, EXPR_DIVIDE, 0, 0) && emit(parser, by, 0, 0);
}

static bool emit_operation(Parser *parser, ExprOp op) {
    int traits = parser->desc->dialect.degrees ? EXPR_OPS[op].traits : 0;
    return (!(traits & TAKES_ANGLE) || emit_degrees(parser, EXPR_MULTIPLY)) &&
           emit(parser, op, 0, 0) &&
           (!(traits & GIVES_ANGLE) || emit_degrees(parser, EXPR_DIVIDE)) && emit_rounding(parser);
}

static char peek(Parser *parser) {
    parser->rest = span_trim(parser->rest);
    return (char)(parser->rest.length > 0 ? parser->rest.at[0] : '\0');
}

static bool take(Parser *parser, char wanted) {
    if (peek(parser) != wanted)
        return false;
    parser->rest = span_from(parser->rest, 1);
    return true;
}

static bool expect(Parser *parser, char wanted) {
    if (take(parser, wanted))
        return true;
    const char *at = parser->rest.at;
    if (parser->rest.length > 1 && at[0] == ',' && char_is_digit(at[-1]) && char_is_digit(at[1]))
        return error_input(parser->err, "this is a decimal comma; write a point instead");
    return error_input(parser->err, "expected '%c' in the expression", wanted);
}

// Takes the longest sign of that arity that comes next, unless it is too loose.
static bool take_operator(Parser *parser, int arity, Precedence loosest, ExprOp *op) {
    char first = peek(parser);
    size_t longest = 0;
    for (const ExprOpInfo *row = EXPR_OPS; row < EXPR_OPS + EXPR_OPERATION_COUNT; row++) {
        if (*row->spelling == first && row->arity == arity &&
            row->precedence < PRECEDENCE_FUNCTION && strlen(row->spelling) > longest &&
            span_starts(parser->rest, row->spelling)) {
            longest = strlen(row->spelling);
            *op = (ExprOp)(row - EXPR_OPS);
        }
    }
    if (longest == 0 || EXPR_OPS[*op].precedence < loosest)
        return false;
    parser->rest = span_from(parser->rest, longest);
    return true;
}

static Span next_word(Span rest, bool number) {
    size_t n = 0;
    while (n < rest.length &&
           (char_is_word(rest.at[n]) ||
            (number && (rest.at[n] == '.' || ((rest.at[n] == '-' || rest.at[n] == '+') && n > 0 &&
                                              char_lower(rest.at[n - 1]) == 'e')))))
        n++;
    return (Span){rest.at, n};
}

static bool read_number(Parser *parser) {
    Span word = next_word(parser->rest, true);
    double value = 0;
    if (!span_read_number(word, &value, parser->err))
        return false;
    parser->rest = span_from(parser->rest, word.length);
    return emit_number(parser, word, value);
}

static bool read_infix(Parser *parser, Precedence loosest);

static bool read_arguments(Parser *parser, int count) {
    for (int i = 0; i < count; i++)
        if (!expect(parser, i ? ',' : '(') || !read_infix(parser, PRECEDENCE_OR))
            return false;
    return expect(parser, ')');
}

static bool unknown_name(const Parser *parser, Span word) {
    AUTO_ARRAY const char **names = NULL;
    for (const char *const *name = parser->desc->variables; *name; name++)
        arrput(names, *name);
    arrput(names, "pi");
    for (int op = 0; op < EXPR_OPERATION_COUNT; op++)
        if (EXPR_OPS[op].precedence == PRECEDENCE_FUNCTION)
            arrput(names, EXPR_OPS[op].spelling);
    arrput(names, NULL);
    span_unknown(word, "name", names, parser->err);
    return false;
}

static bool read_name(Parser *parser) {
    Span word = next_word(parser->rest, false);
    if (word.length == 0)
        return error_input(parser->err, "expected a value in the expression");
    parser->rest = span_from(parser->rest, word.length);
    const char *const *variables = parser->desc->variables;
    int variable = span_find(word, variables);
    for (int i = 0; variables[i]; i++)
        variable = span_equal(word, span_of(variables[i])) ? i : variable;
    if (variable >= 0)
        return emit(parser, EXPR_VARIABLE, (uint32_t)variable, 0) && emit_rounding(parser);
    if (span_is(word, "pi"))
        return emit(parser, EXPR_PI, 0, M_PI) && emit_rounding(parser);
    for (int op = 0; op < EXPR_OPERATION_COUNT; op++)
        if (EXPR_OPS[op].precedence == PRECEDENCE_FUNCTION && span_is(word, EXPR_OPS[op].spelling))
            return read_arguments(parser, EXPR_OPS[op].arity) && emit_operation(parser, (ExprOp)op);
    parser->rest = word;
    return unknown_name(parser, word);
}

static bool read_prefix(Parser *parser) {
    ExprOp op = EXPR_NEGATE;
    char first = peek(parser);
    if (char_is_digit(first) || first == '.')
        return read_number(parser) && emit_rounding(parser);
    if (first == '(')
        return read_arguments(parser, 1);
    if (take(parser, '+'))
        return read_infix(parser, PRECEDENCE_PREFIX);
    if (take_operator(parser, 1, PRECEDENCE_PREFIX, &op))
        return read_infix(parser, PRECEDENCE_PREFIX) && emit_operation(parser, op);
    return read_name(parser);
}

// Precedence climbing. Only powers group from the right.
static bool read_infix(Parser *parser, Precedence loosest) {
    if (++parser->nesting > MAX_NESTING)
        return too_complex(parser);
    bool ok = read_prefix(parser);
    parser->nesting--;
    for (ExprOp op = EXPR_ADD; ok && take_operator(parser, 2, loosest, &op);) {
        Precedence own = EXPR_OPS[op].precedence;
        ok = read_infix(parser, own + (own != PRECEDENCE_POWER)) && emit_operation(parser, op);
    }
    return ok;
}

bool expr_parse(const ExprDesc *desc, Span *rest, Precedence loosest, Error *err) {
    Parser parser = {.desc = desc, .rest = *rest, .err = err};
    bool ok = read_infix(&parser, loosest);
    *rest = parser.rest;
    return ok;
}
