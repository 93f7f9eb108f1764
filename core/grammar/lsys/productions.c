#include "core/grammar/lsys/productions.h"

#include <string.h>

#include "core/grammar/lsystem/functions.h"

static const double HEAVIEST = 1e30;

static bool check_brackets(Syntax *syntax, Span text, Slice letters) {
    Reader *reader = syntax->reader;
    int depth = 0;
    FOR_EACH_OF (const Letter, letter, syntax->lsystem->letters, letters.first, letters.count) {
        depth += (letter->symbol == '[') - (letter->symbol == ']');
        if (depth < 0)
            return grammar_error(reader->grammar, letter->place, reader->err,
                                 "this ']' closes nothing");
        if (depth > LSYSTEM_MAX_BRACKETS)
            return grammar_error(reader->grammar, letter->place, reader->err,
                                 "past the limit of %d nested brackets", LSYSTEM_MAX_BRACKETS);
        if (letter->symbol == ')' && syntax->lsystem->parametric)
            reader_warn(reader, letter->place, "this ')' closes nothing, and is only a symbol");
    }
    return depth == 0 || reader_error(reader, span_end(text), "expected ']'");
}

// Houdini's ~ turns at random. It gets its three angles when it is written, so that they last.
static void add_wandering(Syntax *syntax, Letter *letter) {
    LSystem *lsystem = syntax->lsystem;
    Formula reach = {{arrcount(lsystem->steps), 1}, letter->place};
    arrput(lsystem->steps, ((ExprStep){EXPR_NUMBER, 0, 180}));
    reach = letter->count ? lsystem->formulas[letter->first] : reach;
    const ExprStep steps[] = {{EXPR_NUMBER, 0, 2},
                              {EXPR_CALL, functions_look_up(lsystem, span_of("ran")).index, 1},
                              {EXPR_NUMBER, 0, 1},
                              {EXPR_SUBTRACT, 0, 0}};
    Formula share = {{arrcount(lsystem->steps), G_N_ELEMENTS(steps)}, letter->place};
    memcpy(arraddnptr(lsystem->steps, G_N_ELEMENTS(steps)), steps, sizeof steps);
    letter->first = arrcount(lsystem->formulas);
    letter->count = 4;
    for (int i = 0; i < letter->count; i++)
        arrput(lsystem->formulas, i ? share : reach);
    lsystem->parametric = true;
}

bool productions_read_word(Syntax *syntax, Span text, Slice *letters) {
    LSystem *lsystem = syntax->lsystem;
    const char *arrow = syntax_find_sign(text, "->", false);
    if (arrow)
        return reader_error(syntax->reader, arrow,
                            "each production needs a line of its own, or a comma before it");
    if (!syntax_read_word(syntax, text, letters))
        return false;
    FOR_EACH_OF (Letter, letter, lsystem->letters, letters->first, letters->count)
        if (letter->symbol == '~' && lsystem->notation == NOTATION_HOUDINI)
            add_wandering(syntax, letter);
    return check_brackets(syntax, text, *letters);
}

static bool read_weight(Syntax *syntax, Span text, Production *production) {
    text = span_trim(text);
    if (production->weight.steps.count)
        return reader_error(syntax->reader, text.at, "this production has a weight already");
    double value = 1;
    if (span_number(text, &value) && !(value > 0 && value <= HEAVIEST))
        return reader_error(syntax->reader, text.at, "a weight must be above 0 and at most 1e30");
    return syntax_read_formula(syntax, text, &production->weight);
}

// As in F (0.3) -> FF. Parentheses that start with a name hold parameters.
static Span take_head_weight(Span *pattern) {
    const char *open = syntax_find_sign(*pattern, "(", true);
    if (!open || open == pattern->at || span_end(*pattern)[-1] != ')')
        return (Span){0};
    Span inside = span_trim(span_between(open + 1, span_end(*pattern) - 1));
    if (inside.length == 0 || (char_is_word(*inside.at) && !char_is_digit(*inside.at)))
        return (Span){0};
    *pattern = span_between(pattern->at, open);
    return inside;
}

// As in F -> (0.3) FF.
static Span take_first_weight(Span *word) {
    Span rest = *word;
    const char *close = syntax_take(&rest, '(') ? syntax_find_sign(rest, ")", false) : NULL;
    if (!close)
        return (Span){0};
    *word = span_between(close + 1, span_end(*word));
    return span_between(rest.at, close);
}

// As in F -> FF : 0.3. A colon is only a symbol unless a value follows it.
static Span take_last_weight(Syntax *syntax, Span *word) {
    const char *colon = syntax_find_sign(*word, ":", true);
    if (!colon)
        return (Span){0};
    Span weight = span_trim(span_between(colon + 1, span_end(*word)));
    bool numeric = weight.length > 0 && strspn(weight.at, "0123456789.,/") >= weight.length;
    if (!numeric && !syntax->lsystem->parametric && !memchr(weight.at, '(', weight.length) &&
        (!syntax_read_formula(syntax, weight, &(Formula){0}) ||
         (syntax->global_count == 0 && !memchr(weight.at, '.', weight.length))))
        return (Span){0};
    *word = span_between(word->at, colon);
    return weight;
}

static bool check_predecessor(Syntax *syntax, const Production *production, Span head) {
    const Letter *letters = syntax->lsystem->letters + production->strict.first;
    for (uint32_t i = 0; i < production->strict.count; i++)
        if (strchr("[]{}", letters[i].symbol))
            return reader_error(syntax->reader, head.at, "a bracket or a brace cannot be replaced");
    return production->strict.count == 1 ||
           reader_error(syntax->reader, head.at,
                        "expected one symbol, of one character, before the arrow; a context is "
                        "written as in L < A > R, and a weight as in A (0.3)");
}

// As in F -> F[+F] (0.3). After any other symbol it is that one's argument.
static Span take_trailing_weight(Syntax *syntax, Span *word) {
    const char *open = memchr(word->at, '(', word->length);
    double value = 0;
    if (!open || open == word->at || span_end(*word)[-1] != ')')
        return (Span){0};
    Span before = span_trim(span_between(word->at, open));
    Span inside = span_trim(span_between(open + 1, span_end(*word) - 1));
    if (before.length == 0 || !span_number(inside, &value))
        return (Span){0};
    if (span_end(before)[-1] == ']') {
        *word = before;
        return inside;
    }
    if (char_is_blank(open[-1]) && value > 0 && value < 1)
        reader_warn(syntax->reader, reader_place(syntax->reader, open),
                    "this is the argument of '%c'; a weight would follow a colon",
                    span_end(before)[-1]);
    return (Span){0};
}

bool productions_read(Syntax *syntax, const Entry *entry, StageKind stage) {
    Span head = entry->head, word = entry->value;
    const char *colon = head.length > 1 ? syntax_find_sign(span_from(head, 1), ":", false) : NULL;
    Span pattern = span_trim(colon ? span_between(head.at, colon) : head);
    Span weights[] = {
        entry->weight, take_head_weight(&pattern), take_first_weight(&word), {0}, {0}};
    Production production = {0};
    syntax_drop_names(syntax);
    if (!syntax_read_predecessor(syntax, pattern, &production) ||
        !check_predecessor(syntax, &production, head) ||
        (colon && !syntax_read_condition(syntax, span_between(colon + 1, span_end(head)),
                                         &production.condition)))
        return false;
    weights[3] = take_last_weight(syntax, &word);
    weights[4] = take_trailing_weight(syntax, &word);
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++)
        if (weights[i].at && !read_weight(syntax, weights[i], &production))
            return false;
    if (!productions_read_word(syntax, span_trim(word), &production.successor))
        return false;
    lsystem_add_production(syntax->lsystem, stage, production);
    syntax_drop_names(syntax);
    return true;
}

static bool is_unconditional(const Production *production) {
    return !production->left.count && !production->right.count &&
           !production->condition.steps.count;
}

// Among the productions for one symbol that take so many arguments and ask for nothing else.
static void weigh_rivals(Syntax *syntax, uint32_t first, int count) {
    LSystem *lsystem = syntax->lsystem;
    AUTO_ARRAY Production **rivals = NULL;
    bool weighted = count == 0 && lsystem->notation == NOTATION_BOOK;
    for (uint32_t next = first; next; next = lsystem->productions[next - 1].next) {
        Production *production = &lsystem->productions[next - 1];
        if (lsystem->letters[production->strict.first].count != count)
            continue;
        if (is_unconditional(production)) {
            arrput(rivals, production);
            weighted |= production->weight.steps.count && lsystem->notation == NOTATION_BOOK;
        } else if (arrlen(rivals) > 0 && !rivals[0]->weight.steps.count) {
            reader_warn(syntax->reader, production->place,
                        "this production never applies, since an earlier one always does; put it "
                        "first");
        }
    }
    for (size_t i = 0; arrlen(rivals) > 1 && i < arrlenu(rivals); i++) {
        if (weighted && !rivals[i]->weight.steps.count) {
            rivals[i]->weight = syntax_number(syntax, 1, syntax->reader->text.bytes);
            lsystem->random = true;
        } else if (!weighted && i > 0 && !rivals[0]->weight.steps.count) {
            reader_warn(syntax->reader, rivals[i]->place,
                        "this production never applies, since an earlier one always does; give "
                        "both a weight to choose between them");
        }
    }
}

// Which symbols are dots, or may become a word with one.
static void find_dotted(const LSystem *lsystem, bool dotted[SYMBOLS]) {
    dotted['.'] = true;
    for (bool grew = lsystem->written['.']; grew;) {
        grew = false;
        FOR_EACH_OF (const Production, p, lsystem->productions, 0, arrlenu(lsystem->productions)) {
            bool *own = &dotted[lsystem->letters[p->strict.first].symbol];
            FOR_EACH_OF (const Letter, letter, lsystem->letters, p->successor.first,
                         *own ? 0 : p->successor.count)
                if (dotted[letter->symbol])
                    grew = *own = true;
        }
    }
}

// One that stays open in its word can only be closed among dots.
static void mark_braces(Syntax *syntax, Slice word, const bool dotted[SYMBOLS]) {
    LSystem *lsystem = syntax->lsystem;
    AUTO_ARRAY Letter **open = NULL;
    FOR_EACH_OF (Letter, letter, lsystem->letters, word.first, word.count) {
        if (letter->symbol == '{')
            arrput(open, letter);
        else if (letter->symbol == '}' && arrlen(open) > 0)
            (void)arrpop(open);
        else if (dotted[letter->symbol] && arrlen(open) > 0)
            arrlast(open)->symbol = SYMBOL_MARKED_BRACE;
    }
    for (size_t i = 0; i < arrlenu(open) && lsystem->written['.']; i++)
        open[i]->symbol = SYMBOL_MARKED_BRACE;
}

void productions_complete(Syntax *syntax) {
    LSystem *lsystem = syntax->lsystem;
    for (int stage = 0; stage < STAGES; stage++)
        for (int symbol = 0; symbol < SYMBOLS; symbol++)
            for (int count = 0; count <= (lsystem->parametric ? MOST_ARGUMENTS : 0); count++)
                weigh_rivals(syntax, lsystem->subsystems->stages[stage].first[symbol], count);
    bool dotted[SYMBOLS] = {false};
    find_dotted(lsystem, dotted);
    mark_braces(syntax, lsystem->axiom, dotted);
    FOR_EACH_OF (const Production, p, lsystem->productions, 0, arrlenu(lsystem->productions))
        mark_braces(syntax, p->successor, dotted);
}
