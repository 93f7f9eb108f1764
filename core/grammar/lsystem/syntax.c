#include "core/grammar/lsystem/syntax.h"

#include <string.h>

#include "core/grammar/lsystem/functions.h"

enum { MOST_LETTERS = 4000000, MOST_DEPTH = 10000000 };

Syntax syntax_create(Reader *reader, LSystem *lsystem) {
    Syntax syntax = {reader, lsystem, .spellings = g_string_chunk_new(256)};
    arrput(syntax.names, NULL);
    arrput(lsystem->variables, 0); // VARIABLE_STEP
    return syntax;
}

void syntax_finish(Syntax *syntax) {
    arrfree(syntax->names);
    arrfree(syntax->meanings);
    g_clear_pointer(&syntax->spellings, g_string_chunk_free);
}

bool syntax_declare(Syntax *syntax, Span name, ExprName meaning) {
    if (arrlen(syntax->meanings) == MOST_NAMES)
        return reader_error(syntax->reader, name.at, "past the limit of %d names", MOST_NAMES);
    arrlast(syntax->names) =
        g_string_chunk_insert_len(syntax->spellings, name.at, (gssize)name.length);
    arrput(syntax->names, NULL);
    syntax->used[arrlen(syntax->meanings)] = false;
    arrput(syntax->meanings, meaning);
    return true;
}

bool syntax_declare_variable(Syntax *syntax, Span name) {
    ExprName meaning = {NAME_VARIABLE, .index = arrcount(syntax->lsystem->variables)};
    arrput(syntax->lsystem->variables, 0);
    return syntax_declare(syntax, name, meaning);
}

int syntax_find(const Syntax *syntax, Span name) {
    int index = (int)arrlen(syntax->meanings) - 1;
    while (index >= 0 && !span_equal(name, span_of(syntax->names[index])))
        index--;
    return index;
}

void syntax_keep_names(Syntax *syntax) {
    syntax->global_count = arrcount(syntax->meanings);
}

void syntax_drop_names(Syntax *syntax) {
    arrsetlen(syntax->meanings, syntax->global_count);
    arrsetlen(syntax->names, syntax->global_count + 1);
    arrlast(syntax->names) = NULL;
}

Span syntax_take_name(Span *rest) {
    *rest = span_trim(*rest);
    Span name = {rest->at, 0};
    while (name.length < rest->length && char_is_word(name.at[name.length]) &&
           !char_is_digit(*name.at))
        name.length++;
    *rest = span_from(*rest, name.length);
    return name;
}

bool syntax_take(Span *rest, char wanted) {
    *rest = span_trim(*rest);
    bool there = rest->length > 0 && *rest->at == wanted;
    *rest = span_from(*rest, there);
    return there;
}

const char *syntax_find_sign(Span text, const char *sign, bool last) {
    const char *found = NULL;
    bool quoted = false;
    for (size_t i = 0, depth = 0; i < text.length && (last || !found); i++) {
        quoted ^= depth > 0 && text.at[i] == '"';
        if (depth == 0 && span_starts(span_from(text, i), sign))
            found = text.at + i;
        if (!quoted && (text.at[i] == '(' || (text.at[i] == ')' && depth > 0)))
            depth = text.at[i] == '(' ? depth + 1 : depth - 1;
    }
    return found;
}

// A variable does not hide a function of its name, since only one of them takes parentheses.
static ExprName look_up(void *context, Span word, char next) {
    Syntax *syntax = context;
    if (next != '(' && !span_is(word, "%")) {
        int index = syntax_find(syntax, word);
        ExprName name = index < 0 ? (ExprName){0} : syntax->meanings[index];
        if (index >= 0)
            syntax->used[index] = true;
        syntax->lsystem->timed |= name.kind == NAME_VARIABLE && name.index == VARIABLE_STEP;
        return name;
    }
    ExprName name = functions_look_up(syntax->lsystem, word);
    if (name.kind == NAME_IDLE)
        reader_warn(syntax->reader, reader_place(syntax->reader, word.at),
                    "'%.*s' does nothing and gives 0: a model has no files, terminal or window",
                    SPAN_QUOTED(word));
    return name;
}

bool syntax_take_formula(Syntax *syntax, Span *rest, Formula *formula) {
    LSystem *lsystem = syntax->lsystem;
    ExprDesc desc = {syntax->names, .degrees = true, .steps = &lsystem->steps,
                     .scope = &(ExprScope){look_up, syntax, functions_names()}};
    *rest = span_trim(*rest);
    *formula = (Formula){{arrcount(lsystem->steps), 0}, reader_place(syntax->reader, rest->at)};
    if (!expr_parse(&desc, rest, PRECEDENCE_OR, syntax->reader->err))
        return reader_blame(syntax->reader, rest->at);
    formula->steps.count = arrcount(lsystem->steps) - formula->steps.first;
    return arrlenu(lsystem->steps) <= MAX_STEPS ||
           reader_error(syntax->reader, rest->at,
                        "the file is past the limit of %d numbers and operations", MAX_STEPS);
}

bool syntax_read_formula(Syntax *syntax, Span text, Formula *formula) {
    Span whole = span_trim(text);
    if (!syntax_take_formula(syntax, &text, formula))
        return false;
    text = span_trim(text);
    if (text.length == 0)
        return true;
    if (*text.at == ',' && char_is_digit(*whole.at))
        return span_read_number(whole, &(double){0}, syntax->reader->err) ||
               reader_blame(syntax->reader, whole.at);
    return reader_error(syntax->reader, text.at, "expected an operator, or the end of the value");
}

Formula syntax_number(Syntax *syntax, double value, const char *at) {
    arrput(syntax->lsystem->steps, ((ExprStep){EXPR_NUMBER, 0, value}));
    return (Formula){{arrcount(syntax->lsystem->steps) - 1, 1}, reader_place(syntax->reader, at)};
}

bool syntax_read_constant(Syntax *syntax, Span text, double *value) {
    LSystem *lsystem = syntax->lsystem;
    Formula formula;
    text = span_trim(text);
    if (span_number(text, value))
        return true;
    if (!syntax_read_formula(syntax, text, &formula))
        return false;
    FOR_EACH_OF (const ExprStep, step, lsystem->steps, formula.steps.first, formula.steps.count)
        if (step->op == EXPR_VARIABLE)
            return reader_error(syntax->reader, text.at, "this must be a constant");
    Environment environment = {lsystem, lsystem->variables, .chance = chance_of_cpfg()};
    const char *fault = expr_run(lsystem->steps + formula.steps.first, formula.steps.count, NULL,
                                 &(ExprHost){functions_call, &environment}, value);
    arrsetlen(lsystem->steps, formula.steps.first);
    if (environment.chance.draws > 0)
        fault = "this must be a constant, and not a random number";
    return !fault || reader_error(syntax->reader, text.at, "%s", fault);
}

bool syntax_read_depth(Syntax *syntax, Span text, StageKind stage) {
    double depth = 0;
    text = span_trim(text);
    if (stage == STAGE_PRODUCTION)
        return reader_error(syntax->reader, text.at,
                            "a maximum depth belongs under 'decomposition' or 'homomorphism'");
    if (!syntax_read_constant(syntax, text, &depth))
        return false;
    if (depth < 0 || depth > MOST_DEPTH)
        return reader_error(syntax->reader, text.at, "a depth must be from 0 to the limit of %d",
                            MOST_DEPTH);
    arrlast(syntax->lsystem->subsystems).stages[stage].depth = MAX((uint32_t)depth, 1);
    return true;
}

bool syntax_read_condition(Syntax *syntax, Span text, Formula *condition) {
    text = span_trim(text);
    return text.length == 0 || span_is(text, "*") || syntax_read_formula(syntax, text, condition);
}

// Only labels and commands take texts, and neither does anything here.
static bool read_argument(Syntax *syntax, Span *rest) {
    Formula formula;
    Span text;
    if (!syntax_take(rest, '"')) {
        if (!syntax_take_formula(syntax, rest, &formula))
            return false;
    } else if (span_split(rest, '"', &text)) {
        formula = syntax_number(syntax, 0, text.at);
    } else {
        return reader_error(syntax->reader, text.at - 1, "this text has no closing quote");
    }
    arrput(syntax->lsystem->formulas, formula);
    return true;
}

static bool read_parameter(Syntax *syntax, Span *rest) {
    Span name = syntax_take_name(rest);
    if (name.length == 0)
        return reader_error(syntax->reader, name.at,
                            "expected the name of a parameter; to ask for a value, write a "
                            "condition, as in A(x) : x == 1");
    if (syntax_find(syntax, name) >= (int)syntax->global_count &&
        syntax->lsystem->notation != NOTATION_CPFG)
        return reader_error(syntax->reader, name.at, "two parameters have the name '%.*s'",
                            SPAN_QUOTED(name));
    return syntax_declare_variable(syntax, name);
}

static bool read_letter(Syntax *syntax, Span *rest, bool in_pattern) {
    Reader *reader = syntax->reader;
    LSystem *lsystem = syntax->lsystem;
    const char *at = rest->at;
    if ((unsigned char)*at > 127 || !*at)
        return reader_error(reader, at, "a symbol must be an ASCII character");
    if (*at == '(')
        return reader_error(reader, at, "these arguments follow no symbol");
    if (arrlen(lsystem->letters) == MOST_LETTERS)
        return reader_error(reader, at, "the file is past the limit of %d modules", MOST_LETTERS);
    Letter letter = {(uint8_t)*at, 0,
                     in_pattern ? arrcount(lsystem->variables) : arrcount(lsystem->formulas),
                     reader_place(reader, at)};
    *rest = span_from(*rest, 1);
    if (syntax_take(rest, '(') && !syntax_take(rest, ')')) {
        do {
            if (letter.count++ == MOST_ARGUMENTS)
                return reader_error(reader, at, "past the limit of %d arguments", MOST_ARGUMENTS);
            if (!(in_pattern ? read_parameter : read_argument)(syntax, rest))
                return false;
        } while (syntax_take(rest, ','));
        if (!syntax_take(rest, ')'))
            return reader_error(reader, rest->at, "expected ',' or ')'");
    }
    lsystem->parametric |= letter.count > 0;
    lsystem->written[letter.symbol] |= !in_pattern;
    arrput(lsystem->letters, letter);
    return true;
}

static bool read_letters(Syntax *syntax, Span text, bool in_pattern, Slice *letters) {
    letters->first = arrcount(syntax->lsystem->letters);
    while ((text = span_trim(text)).length > 0) {
        // "=]" says in full what "]" means in a context: the rest of the branch.
        Span after = text;
        if (in_pattern && syntax_take(&after, '=') && span_starts(span_trim(after), "]"))
            text = after;
        else if (!read_letter(syntax, &text, in_pattern))
            return false;
    }
    letters->count = arrcount(syntax->lsystem->letters) - letters->first;
    return true;
}

bool syntax_read_word(Syntax *syntax, Span text, Slice *letters) {
    return read_letters(syntax, text, false, letters);
}

static bool read_context(Syntax *syntax, Span text, Slice *letters) {
    return span_is(span_trim(text), "*") || read_letters(syntax, text, true, letters);
}

bool syntax_read_predecessor(Syntax *syntax, Span text, Production *production) {
    const char *left_end = syntax_find_sign(text, "<", false);
    Span rest = left_end ? span_between(left_end + 1, span_end(text)) : text;
    const char *strict_end = syntax_find_sign(rest, ">", false);
    Span strict = strict_end ? span_between(rest.at, strict_end) : rest;
    production->place = reader_place(syntax->reader, span_trim(text).at);
    if (span_trim(strict).length == 0)
        return reader_error(syntax->reader, strict.at, "expected the symbol that is replaced");
    return (!left_end ||
            read_context(syntax, span_between(text.at, left_end), &production->left)) &&
           read_letters(syntax, strict, true, &production->strict) &&
           (!strict_end ||
            read_context(syntax, span_between(strict_end + 1, span_end(text)), &production->right));
}

void syntax_read_ignored(Syntax *syntax, Span text, bool all_but_these) {
    bool *ignored = arrlast(syntax->lsystem->subsystems).ignored;
    for (int symbol = 0; symbol < SYMBOLS; symbol++) {
        bool listed = memchr(text.at, symbol == SYMBOL_MARKED_BRACE ? '{' : symbol, text.length);
        ignored[symbol] = all_but_these ? !listed : ignored[symbol] || listed;
    }
    if (syntax->lsystem->notation != NOTATION_CPFG)
        ignored['['] = ignored[']'] = false;
}
