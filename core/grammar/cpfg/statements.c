#include "core/grammar/cpfg/statements.h"

#include <string.h>

#include "core/grammar/cpfg/c_macros.h"
#include "core/grammar/lsystem/functions.h"

enum { MOST_BLOCK_DEPTH = 64, MOST_VARIABLES = 1 << 24 };

static bool expect(Syntax *syntax, Span *rest, char wanted) {
    return syntax_take(rest, wanted) ||
           reader_error(syntax->reader, rest->at, "expected '%c'", wanted);
}

static bool take_keyword(Span *rest, const char *keyword) {
    Span after = *rest;
    bool there = span_is(syntax_take_name(&after), keyword);
    *rest = there ? after : *rest;
    return there;
}

static bool take_assignment_sign(Span *rest) {
    return !span_starts(span_trim(*rest), "==") && syntax_take(rest, '=');
}

static uint32_t add(Syntax *syntax, Instruction instruction) {
    arrput(syntax->lsystem->instructions, instruction);
    return arrcount(syntax->lsystem->instructions) - 1;
}

static void land_here(Syntax *syntax, uint32_t jump) {
    syntax->lsystem->instructions[jump].target = arrcount(syntax->lsystem->instructions);
}

static bool take_test(Syntax *syntax, Span *rest, uint32_t *jump) {
    Instruction test = {.kind = DO_JUMP_UNLESS};
    if (!expect(syntax, rest, '(') || !syntax_take_formula(syntax, rest, &test.value))
        return false;
    *jump = add(syntax, test);
    return expect(syntax, rest, ')');
}

static bool take_statement(Syntax *syntax, Span *rest, int depth);

static bool take_if(Syntax *syntax, Span *rest, int depth) {
    uint32_t jump = 0;
    if (!take_test(syntax, rest, &jump) || !take_statement(syntax, rest, depth))
        return false;
    if (take_keyword(rest, "else")) {
        uint32_t over = add(syntax, (Instruction){.kind = DO_JUMP});
        land_here(syntax, jump);
        jump = over;
        if (!take_statement(syntax, rest, depth))
            return false;
    }
    land_here(syntax, jump);
    return true;
}

static bool take_loop(Syntax *syntax, Span *rest, bool tests_first, int depth) {
    Instruction back = {DO_JUMP,
                        {.place = reader_place(syntax->reader, span_trim(*rest).at)},
                        .target = arrcount(syntax->lsystem->instructions)};
    uint32_t exit = 0;
    if ((tests_first && !take_test(syntax, rest, &exit)) || !take_statement(syntax, rest, depth))
        return false;
    if (!tests_first && !take_keyword(rest, "while"))
        return reader_error(syntax->reader, span_trim(*rest).at, "expected 'while'");
    if (!tests_first && !take_test(syntax, rest, &exit))
        return false;
    (void)add(syntax, back);
    land_here(syntax, exit);
    return true;
}

// What stands before an assignment's =, if that comes next.
static bool take_target(Syntax *syntax, Span *rest, Instruction *instruction) {
    LSystem *lsystem = syntax->lsystem;
    Span after = *rest;
    Span name = syntax_take_name(&after);
    for (int depth = 0; depth > 0 || span_starts(after = span_trim(after), "[");
         after = span_from(after, 1)) {
        if (after.length == 0)
            return true;
        depth += (*after.at == '[') - (*after.at == ']');
    }
    Span target = span_trim(span_between(name.at, after.at));
    if (after.length > 1 && strchr("+-*/", *after.at) &&
        (after.at[1] == '=' || span_starts(after, "++") || span_starts(after, "--;")))
        return reader_error(syntax->reader, after.at, "cpfg has no '%.2s'; write x = x + 1",
                            after.at);
    if (name.length == 0 || !take_assignment_sign(&after))
        return true;
    *rest = after;
    if (syntax_find(syntax, name) < 0 && target.length == name.length &&
        !syntax_declare_variable(syntax, name))
        return false;
    if (!syntax_read_formula(syntax, target, &instruction->element))
        return false;
    lsystem->has_memory |=
        syntax->in_production && syntax_find(syntax, name) < (int)syntax->global_count;
    instruction->kind = DO_ASSIGN;
    ExprStep *last = &arrlast(lsystem->steps);
    if (last->op == EXPR_CALL) {
        last->index++; // see functions_of_array()
    } else {
        instruction->target = last->index;
        instruction->element = (Formula){0};
    }
    return true;
}

static bool take_statement(Syntax *syntax, Span *rest, int depth) {
    *rest = span_trim(*rest);
    if (++depth > MOST_BLOCK_DEPTH)
        return reader_error(syntax->reader, rest->at, "past the limit of %d levels of nesting",
                            MOST_BLOCK_DEPTH);
    const char *start = rest->at;
    if (syntax_take(rest, '{')) {
        while (!syntax_take(rest, '}'))
            if (!(rest->length > 0 ? take_statement(syntax, rest, depth)
                                   : reader_error(syntax->reader, start, "this '{' has no '}'")))
                return false;
        return true;
    }
    if (take_keyword(rest, "if"))
        return take_if(syntax, rest, depth);
    bool tests_first = take_keyword(rest, "while");
    if (tests_first || take_keyword(rest, "do"))
        return take_loop(syntax, rest, tests_first, depth);
    if (syntax_take(rest, ';'))
        return true;
    Instruction instruction = {.kind = DO_EVALUATE};
    if (!take_target(syntax, rest, &instruction) ||
        !syntax_take_formula(syntax, rest, &instruction.value))
        return false;
    (void)add(syntax, instruction);
    return span_starts(span_trim(*rest), "}") || expect(syntax, rest, ';');
}

bool statements_take_block(Syntax *syntax, Span *rest, Slice *instructions) {
    instructions->first = arrcount(syntax->lsystem->instructions);
    *rest = span_trim(*rest);
    bool ok = span_starts(*rest, "{") ? take_statement(syntax, rest, 0) : expect(syntax, rest, '{');
    instructions->count = arrcount(syntax->lsystem->instructions) - instructions->first;
    return ok;
}

Span statements_skip_block(Span *rest) {
    Span block = span_trim(*rest);
    int depth = 0;
    for (Span after = block; span_starts(block, "{") && after.length > 0;) {
        depth += (*after.at == '{') - (*after.at == '}');
        after = span_from(after, c_macros_token_length(after));
        if (depth == 0) {
            *rest = span_between(after.at, span_end(*rest));
            return span_between(block.at, after.at);
        }
    }
    return (Span){block.at, 0};
}

bool statements_declare_globals(Syntax *syntax, Span block, uint32_t known) {
    while (block.length > 0) {
        Span name = syntax_take_name(&block);
        Span after = block;
        bool filled = name.length > 0 && name.at[-1] == '&' && name.at[-2] != '&'; // by fscanf
        if (name.length == 0 && block.length > 0)
            block = span_from(block, c_macros_token_length(block));
        else if ((filled || take_assignment_sign(&after)) &&
                 syntax_find(syntax, name) < (int)known && !syntax_declare_variable(syntax, name))
            return false;
    }
    syntax_keep_names(syntax);
    return true;
}

// Up to the next comma, or the closing mark.
static bool take_constant(Syntax *syntax, Span *rest, const char *ends, double *value) {
    Span text = {rest->at, 0};
    for (int depth = 0; text.length < rest->length; text.length++) {
        char c = text.at[text.length];
        if (depth == 0 && strchr(ends, c))
            break;
        depth += (c == '(') - (c == ')');
    }
    *rest = span_from(*rest, text.length);
    return syntax_read_constant(syntax, text, value);
}

static bool take_sizes(Syntax *syntax, Span *rest, Array *array, double *cells) {
    while (syntax_take(rest, '[')) {
        do {
            const char *at = span_trim(*rest).at;
            double size = 0;
            if (!take_constant(syntax, rest, ",];", &size))
                return false;
            *cells *= floor(size);
            if (array->dimensions == MOST_DIMENSIONS || size < 1 ||
                *cells + array->first > MOST_VARIABLES)
                return reader_error(syntax->reader, at,
                                    "an array has up to %d sizes of at least 1, and all arrays "
                                    "have a limit of %d elements",
                                    MOST_DIMENSIONS, MOST_VARIABLES);
            array->sizes[array->dimensions++] = (uint32_t)size;
        } while (syntax_take(rest, ','));
        if (!expect(syntax, rest, ']'))
            return false;
    }
    return true;
}

// The rows may have braces of their own.
static bool take_values(Syntax *syntax, Span *rest, uint32_t first) {
    int depth = 0;
    do {
        double value = 0;
        const char *at = span_trim(*rest).at;
        if (syntax_take(rest, '{')) {
            depth++;
        } else if (depth == 0) {
            return expect(syntax, rest, '{');
        } else if (syntax_take(rest, '}')) {
            depth--;
        } else if (!syntax_take(rest, ',')) {
            if (!take_constant(syntax, rest, ",};", &value))
                return false;
            if (first < arrcount(syntax->lsystem->variables))
                syntax->lsystem->variables[first++] = (float)value;
            else
                reader_warn(syntax->reader, reader_place(syntax->reader, at),
                            "the array has no room for this value");
        }
    } while (depth > 0);
    return true;
}

// An external name is another subsystem's.
static bool take_definition(Syntax *syntax, Span *rest, bool external) {
    LSystem *lsystem = syntax->lsystem;
    Span name = syntax_take_name(rest);
    Array array = {.first = arrcount(lsystem->variables)};
    double cells = 1;
    if (name.length == 0)
        return reader_error(syntax->reader, name.at, "expected a name, as in 'array size[3]'");
    if (!take_sizes(syntax, rest, &array, &cells))
        return false;
    int known = syntax_find(syntax, name);
    if (external && known >= 0)
        return syntax_declare(syntax, name, syntax->meanings[known]);
    if (array.dimensions == 0)
        return syntax_declare_variable(syntax, name);
    memset(arraddnptr(lsystem->variables, (size_t)cells), 0, (size_t)cells * sizeof(double));
    arrput(lsystem->arrays, array);
    return (!syntax_take(rest, '=') || take_values(syntax, rest, array.first)) &&
           syntax_declare(syntax, name, functions_of_array(lsystem, arrcount(lsystem->arrays) - 1));
}

bool statements_take_definitions(Syntax *syntax, Span *rest) {
    if (!expect(syntax, rest, '{'))
        return false;
    while (!syntax_take(rest, '}')) {
        if (syntax_take(rest, ';'))
            continue;
        bool external = take_keyword(rest, "external");
        if (!take_keyword(rest, "array") && !external)
            return reader_error(syntax->reader, span_trim(*rest).at, "expected 'array' or '}'");
        do
            if (!take_definition(syntax, rest, external))
                return false;
        while (syntax_take(rest, ','));
    }
    syntax_keep_names(syntax);
    return true;
}
