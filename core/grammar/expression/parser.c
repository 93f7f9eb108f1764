#include "core/grammar/expression/parser.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "core/base/containers.h"

// Macros make long expressions of short ones, and those with a scope never run on the GPU.
enum { MAX_NESTING = 64, MAX_SCOPED_STEPS = 4096 };

typedef struct {
    const ExprDesc *desc;
    Span rest;
    Error *err;
    int steps, stack, nesting;
} Parser;

static int most_steps(const Parser *parser) {
    return parser->desc->scope ? MAX_SCOPED_STEPS : EXPR_MAX_STEPS;
}

static bool too_complex(const Parser *parser) {
    return error_input(parser->err,
                       "the expression is past the limits of %d steps, %d waiting values and %d "
                       "levels of nesting",
                       most_steps(parser), EXPR_MAX_STACK, MAX_NESTING);
}

static bool emit(Parser *parser, ExprOp op, uint32_t index, double value) {
    // A skip takes a condition off the stack, or the value that the other branch will replace.
    parser->stack += op >= EXPR_SKIP ? -1 : 1 - (op == EXPR_CALL ? (int)value : EXPR_OPS[op].arity);
    if (parser->stack > EXPR_MAX_STACK || ++parser->steps > most_steps(parser))
        return too_complex(parser);
    arrput(*parser->desc->steps, ((ExprStep){op, index, value}));
    return true;
}

static bool emit_number(Parser *parser, Span digits, double value) {
    if (!parser->desc->texts)
        return emit(parser, EXPR_NUMBER, 0, value);
    uint32_t index = arrcount(*parser->desc->texts);
    char *copy = arraddnptr(*parser->desc->texts, digits.length + 1);
    *(char *)mempcpy(copy, digits.at, digits.length) = '\0';
    return emit(parser, EXPR_NUMBER, index, value);
}

// Multiplies by pi / 180, or divides by it.
static bool emit_degrees(Parser *parser, ExprOp by) {
    return emit(parser, EXPR_PI, 0, M_PI) && emit_number(parser, span_of("180"), 180) &&
           emit(parser, EXPR_DIVIDE, 0, 0) && emit(parser, by, 0, 0);
}

static bool emit_operation(Parser *parser, ExprOp op) {
    int traits = parser->desc->degrees ? EXPR_OPS[op].traits : 0;
    return (!(traits & TAKES_ANGLE) || emit_degrees(parser, EXPR_MULTIPLY)) &&
           emit(parser, op, 0, 0) && (!(traits & GIVES_ANGLE) || emit_degrees(parser, EXPR_DIVIDE));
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
    if (longest == 0 && arity == 2 && parser->desc->scope && first && strchr("=&|", first)) {
        longest = 1;
        *op = first == '=' ? EXPR_EQUAL : first == '&' ? EXPR_AND : EXPR_OR;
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

static bool read_arguments(Parser *parser, int count, bool takes_fewer) {
    for (int i = 0; i < count; i++) {
        bool left_out = takes_fewer && i > 0 && peek(parser) == ')';
        if (left_out ? !emit_number(parser, span_of("0"), 0)
                     : !expect(parser, i ? ',' : '(') || !read_infix(parser, PRECEDENCE_OR))
            return false;
    }
    return expect(parser, ')');
}

static bool skip_arguments(Parser *parser) {
    if (!expect(parser, '('))
        return false;
    bool quoted = false;
    for (int depth = 1; depth > 0; parser->rest = span_from(parser->rest, 1)) {
        if (parser->rest.length == 0)
            return expect(parser, ')');
        char c = *parser->rest.at;
        quoted ^= c == '"';
        depth += quoted ? 0 : (c == '(') - (c == ')');
    }
    return true;
}

static bool read_call(Parser *parser, Span word, ExprName name) {
    const char *marks = name.kind == NAME_ARRAY ? "[]" : "()";
    int count = 0;
    do {
        if (!expect(parser, marks[0]))
            return false;
        for (bool more = peek(parser) != marks[1]; more; more = take(parser, ','), count++)
            if (!read_infix(parser, PRECEDENCE_OR))
                return false;
        if (!expect(parser, marks[1]))
            return false;
    } while (name.kind == NAME_ARRAY && count < name.most && peek(parser) == '[');
    if (count >= name.least && count <= name.most)
        return emit(parser, EXPR_CALL, name.index, count);
    parser->rest = word;
    return error_input(parser->err, "'%.*s' takes %d %s, not %d", SPAN_QUOTED(word),
                       count < name.least ? name.least : name.most,
                       name.kind == NAME_ARRAY ? "indices" : "arguments", count);
}

static ExprName look_up(Parser *parser, Span word) {
    const ExprScope *scope = parser->desc->scope;
    if (scope)
        return scope->look_up(scope->context, word, peek(parser));
    const char *const *variables = parser->desc->variables;
    int variable = span_find(word, variables);
    for (int i = 0; variables[i]; i++)
        variable = span_equal(word, span_of(variables[i])) ? i : variable;
    return (ExprName){variable < 0 ? NAME_UNKNOWN : NAME_VARIABLE, .index = (uint32_t)variable};
}

static bool unknown_name(const Parser *parser, Span word) {
    AUTO_ARRAY const char **names = NULL;
    for (const char *const *name = parser->desc->variables; *name; name++)
        arrput(names, *name);
    const ExprScope *scope = parser->desc->scope;
    for (size_t i = 0; scope && scope->functions[i]; i++)
        arrput(names, scope->functions[i]);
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
    ExprName name = look_up(parser, word);
    if (name.kind == NAME_VARIABLE)
        return emit(parser, EXPR_VARIABLE, name.index, 0);
    if (name.kind == NAME_CONSTANT || name.kind == NAME_IDLE)
        return (name.kind == NAME_CONSTANT || skip_arguments(parser)) &&
               emit(parser, EXPR_NUMBER, 0, name.value);
    if (name.kind != NAME_UNKNOWN)
        return read_call(parser, word, name);
    if (span_is(word, "pi"))
        return emit(parser, EXPR_PI, 0, M_PI);
    for (int op = 0; op < EXPR_OPERATION_COUNT; op++)
        if (EXPR_OPS[op].precedence == PRECEDENCE_FUNCTION && span_is(word, EXPR_OPS[op].spelling))
            return read_arguments(parser, EXPR_OPS[op].arity, EXPR_OPS[op].traits & TAKES_FEWER) &&
                   emit_operation(parser, (ExprOp)op);
    parser->rest = word;
    return unknown_name(parser, word);
}

static bool read_prefix(Parser *parser) {
    ExprOp op = EXPR_NEGATE;
    char first = peek(parser);
    if (char_is_digit(first) || first == '.')
        return read_number(parser);
    if (first == '(')
        return read_arguments(parser, 1, false);
    if (take(parser, '+'))
        return read_infix(parser, PRECEDENCE_PREFIX);
    if (take_operator(parser, 1, PRECEDENCE_PREFIX, &op))
        return read_infix(parser, PRECEDENCE_PREFIX) && emit_operation(parser, op);
    return read_name(parser);
}

// What follows the condition in x ? y : z.
static bool read_branches(Parser *parser) {
    ExprStep **steps = parser->desc->steps;
    uint32_t first = arrcount(*steps);
    if (!emit(parser, EXPR_SKIP_UNLESS, 0, 0) || !read_infix(parser, PRECEDENCE_OR) ||
        !expect(parser, ':'))
        return false;
    uint32_t second = arrcount(*steps);
    if (!emit(parser, EXPR_SKIP, 0, 0) || !read_infix(parser, PRECEDENCE_OR))
        return false;
    assert(*steps);
    (*steps)[first].index = second - first;
    (*steps)[second].index = arrcount(*steps) - second - 1;
    return true;
}

// Takes one operator and its right side, if any comes next that is not too loose.
static bool read_right_side(Parser *parser, Precedence loosest, bool *ok) {
    bool scoped = parser->desc->scope != NULL;
    ExprOp op = EXPR_ADD;
    if (take_operator(parser, 2, loosest, &op)) {
        Precedence own = EXPR_OPS[op].precedence;
        *ok = read_infix(parser, own + (own != PRECEDENCE_POWER)) && emit_operation(parser, op);
    } else if (scoped && loosest <= PRECEDENCE_PRODUCT && take(parser, '%')) {
        *ok = read_infix(parser, PRECEDENCE_PREFIX) &&
              emit(parser, EXPR_CALL, look_up(parser, span_of("%")).index, 2);
    } else if (scoped && loosest == PRECEDENCE_OR && take(parser, '?')) {
        *ok = read_branches(parser);
    } else {
        return false;
    }
    return *ok;
}

// Precedence climbing. Only powers group from the right.
static bool read_infix(Parser *parser, Precedence loosest) {
    if (++parser->nesting > MAX_NESTING)
        return too_complex(parser);
    bool ok = read_prefix(parser);
    parser->nesting--;
    for (bool more = ok; more;)
        more = read_right_side(parser, loosest, &ok);
    return ok;
}

bool expr_parse(const ExprDesc *desc, Span *rest, Precedence loosest, Error *err) {
    Parser parser = {.desc = desc, .rest = *rest, .err = err};
    bool ok = read_infix(&parser, loosest);
    *rest = parser.rest;
    return ok;
}
