#include "core/grammar/eisenscript/brace.h"

#include <stdio.h>

typedef struct {
    const char *name;
    OperatorKind kind;
    int axis;
    uint32_t operands;
} Word;

static const Word WORDS[] = {
    {"x", OP_MOVE, 0, 1},          {"y", OP_MOVE, 1, 1},        {"z", OP_MOVE, 2, 1},
    {"rx", OP_ROTATE, 0, 1},       {"ry", OP_ROTATE, 1, 1},     {"rz", OP_ROTATE, 2, 1},
    {"s", OP_SCALE, 0, 1},         {"fx", OP_SCALE, 0, 0},      {"fy", OP_SCALE, 1, 0},
    {"fz", OP_SCALE, 2, 0},        {"matrix", OP_MATRIX, 0, 9}, {"m", OP_MATRIX, 0, 9},
    {"reflect", OP_REFLECT, 0, 3}, {"hue", OP_HUE, 0, 1},       {"h", OP_HUE, 0, 1},
    {"sat", OP_SATURATION, 0, 1},  {"b", OP_BRIGHTNESS, 0, 1},  {"brightness", OP_BRIGHTNESS, 0, 1},
    {"alpha", OP_ALPHA, 0, 1},     {"a", OP_ALPHA, 0, 1},       {"color", OP_COLOR, 0, 0},
    {"c", OP_COLOR, 0, 0},         {"blend", OP_BLEND, 0, 1},
};
enum { WORD_COUNT = sizeof WORDS / sizeof WORDS[0] };

static const Word *find_word(Span text) {
    for (size_t i = 0; i < WORD_COUNT; i++)
        if (span_is(text, WORDS[i].name))
            return &WORDS[i];
    return NULL;
}

bool brace_is_operator(Span word) {
    return find_word(word) && !span_is(word, "m");
}

static bool unknown_operator(const Lexer *lexer) {
    if (lexer->word.length == 0 || lexer_at_number(lexer) || !char_is_word(*lexer->word.at))
        return lexer_expected(lexer, "an operator or '}'");
    Suggestion suggestion = {.word = lexer->word};
    for (size_t i = 0; i < WORD_COUNT; i++)
        suggestion_offer(&suggestion, WORDS[i].name);
    return reader_error(lexer->reader, lexer->word.at, "unknown operator '%.*s'%s",
                        SPAN_QUOTED(lexer->word), suggestion.hint);
}

// A parameter that is spelt like an operator is that operator, or `s 2 h 9` could be read two ways.
static bool at_operand(const Lexer *lexer) {
    return lexer_at_number(lexer) ||
           (operand_is_bare(lexer->reader, lexer->word) && !find_word(lexer->word));
}

static bool read_operands(Lexer *lexer, const Word *word, uint32_t count, Operator *op) {
    while (op->operand_count < count) {
        if (!at_operand(lexer)) {
            if (operand_is_bare(lexer->reader, lexer->word))
                return reader_error(lexer->reader, lexer->word.at,
                                    "'%.*s' is an operator here; for the parameter, write (%.*s)",
                                    SPAN_QUOTED(lexer->word), SPAN_QUOTED(lexer->word));
            char what[64];
            (void)snprintf(what, sizeof what,
                           count == 1 ? "%u number after '%s'" : "%u numbers after '%s'", count,
                           word->name);
            return lexer_expected(lexer, what);
        }
        Operand operand;
        if (!operand_read(lexer->reader, lexer->word, &operand) || !lexer_next(lexer))
            return false;
        arrput(lexer->reader->grammar->operands, operand);
        op->operand_count++;
        op->uses |= operand.uses;
    }
    return true;
}

static void add_mirror_operands(Reader *reader, Operator *op, uint32_t place) {
    Grammar *grammar = reader->grammar;
    for (int i = 0; i < 3; i++) {
        double value = i == op->axis ? -1 : 1;
        ExprStep step = {EXPR_NUMBER, reader_add_text(reader, span_of(value < 0 ? "-1" : "1")),
                         value};
        Operand operand = {value, arrcount(grammar->steps), 1, 0, place};
        arrput(grammar->steps, step);
        arrput(grammar->operands, operand);
    }
    op->operand_count = 3;
}

static bool read_color(Lexer *lexer, Operator *op) {
    if (op->kind == OP_COLOR && lexer_at(lexer, "random")) {
        op->kind = OP_COLOR_RANDOM;
        return lexer_next(lexer);
    }
    return reader_hsv(lexer->reader, lexer->word, &op->color) && lexer_next(lexer);
}

static bool read_operator(Lexer *lexer, Operator *op) {
    Reader *reader = lexer->reader;
    const Word *word = find_word(lexer->word);
    if (!word)
        return unknown_operator(lexer);
    if (!reader_check_steps(reader, lexer->word.at, arrlenu(reader->grammar->operators) + 1))
        return false;
    *op = (Operator){.kind = word->kind,
                     .axis = word->axis,
                     .first_operand = arrcount(reader->grammar->operands)};
    if (op->kind == OP_SCALE && word->operands == 0)
        add_mirror_operands(reader, op, reader_place(reader, lexer->word.at));
    if (!lexer_next(lexer) ||
        ((op->kind == OP_COLOR || op->kind == OP_BLEND) && !read_color(lexer, op)) ||
        !read_operands(lexer, word, word->operands, op))
        return false;
    return op->kind != OP_SCALE || !at_operand(lexer) || read_operands(lexer, word, 3, op);
}

static void add_operator(Grammar *grammar, Loop *loop, const Operator *op) {
    *(operator_is_geometric(op) ? &loop->matrix_uses : &loop->color_uses) |= op->uses;
    if (op->kind == OP_COLOR || op->kind == OP_COLOR_RANDOM)
        loop->color.mode = op->kind == OP_COLOR ? COLOR_ABSOLUTE : COLOR_RANDOM;
    arrput(grammar->operators, *op);
    loop->operator_count++;
}

bool brace_read(Lexer *lexer, uint32_t count) {
    Grammar *grammar = lexer->reader->grammar;
    if (!lexer_at(lexer, "{"))
        return lexer_expected(lexer, "'{'");
    Loop loop = {.count = count, .first_operator = arrcount(grammar->operators)};
    if (!lexer_next(lexer))
        return false;
    while (!lexer_at(lexer, "}")) {
        Operator op = {0};
        if (!read_operator(lexer, &op))
            return false;
        add_operator(grammar, &loop, &op);
    }
    if (!loop_evaluate(grammar, &loop, NULL, &loop.matrix, &loop.color, lexer->reader->err))
        return false;
    arrput(grammar->loops, loop);
    return lexer_next(lexer);
}
