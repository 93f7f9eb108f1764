#include "core/grammar/lsystem/parser.h"

#include <string.h>

#include "core/grammar/lsystem/translate.h"
#include "core/grammar/set.h"

static const char *const KEYS[] = {"angle", "iterations", "width", "thinning", "axiom",
                                   "draw",  "colors",     "set",   NULL};
enum { KEY_ITERATIONS = 1, KEY_AXIOM = 4, KEY_DRAW, KEY_COLORS };

static bool read_number(LSystem *lsystem, int key, Span word, Error *err) {
    double *values[] = {&lsystem->angle, &lsystem->iterations, &lsystem->width, &lsystem->thinning};
    double *v = values[key];
    if (!span_read_number(word, v, err))
        return false;
    if (key == KEY_ITERATIONS && (*v < 0 || *v > LSYSTEM_MAX_ITERATIONS || *v != floor(*v)))
        return error_input(err, "iterations must be a whole number from 0 to the limit of %d",
                           LSYSTEM_MAX_ITERATIONS);
    return key <= KEY_ITERATIONS || *v > 0 || error_input(err, "%s must be above 0", KEYS[key]);
}

// These are valid symbols here, but their writer probably meant something else.
static void warn_of_other_notations(Reader *reader, Span word) {
    for (const char *symbol = "%$"; *symbol; symbol++) {
        const char *at = memchr(word.at, *symbol, word.length);
        if (at)
            reader_warn(reader, reader_place(reader, at),
                        "'%c' is only a symbol: this turtle does not %s", *symbol,
                        *symbol == '%' ? "cut branches" : "roll to the horizontal");
    }
    const char *slashes = memmem(word.at, word.length, " // ", 4);
    if (slashes && slashes + 5 < word.at + word.length &&
        strspn(slashes + 5, "abcdefghijklmnopqrstuvwxyz") >= 2)
        reader_warn(reader, reader_place(reader, slashes + 1),
                    "'//' rolls the turtle twice; a comment starts with #");
}

static bool read_word(Reader *reader, Span word) {
    char open[LSYSTEM_MAX_NESTING];
    size_t depth = 0;
    for (const char *p = word.at; p < word.at + word.length; p++) {
        if (*p == '(')
            return reader_error(reader, p, "parametric L-systems are not supported");
        if (p[0] == '-' && p[1] == '>')
            return reader_error(reader, p, "each production needs a line of its own");
        if ((unsigned char)*p >= LSYSTEM_SYMBOLS || !*p)
            return reader_error(reader, p, "a symbol must be an ASCII character");
        if ((*p == '[' || *p == '{') && depth == sizeof open)
            return reader_error(reader, p, "past the limit of %zu nested brackets", sizeof open);
        if (*p == '[' || *p == '{')
            open[depth++] = *p == '[' ? ']' : '}';
        else if ((*p == ']' || *p == '}') && (depth == 0 || open[--depth] != *p))
            return reader_error(reader, p, "this '%c' closes nothing", *p);
    }
    warn_of_other_notations(reader, word);
    return depth == 0 ||
           reader_error(reader, word.at + word.length, "expected '%c'", open[depth - 1]);
}

static bool read_weight(Reader *reader, Span number, Production *production) {
    if (!operand_read_constant(reader, number, &production->weight))
        return false;
    return (production->weight > 0 && production->weight <= 1e30) ||
           reader_error(reader, number.at, "a weight must be above 0 and at most 1e30");
}

// The book's later chapters put the weight last: F -> FF : 0.5
static bool split_last_weight(Span *word, Span *number) {
    const char *colon = memrchr(word->at, ':', word->length);
    if (!colon)
        return false;
    *number = span_trim(span_from(*word, (size_t)(colon + 1 - word->at)));
    if (number->length == 0 || strspn(number->at, "0123456789.,/") < number->length)
        return false;
    word->length = (size_t)(colon - word->at);
    return true;
}

static bool read_production(Reader *reader, LSystem *lsystem, Span head, Span rest) {
    Span condition = head; // as in A(s) : s > 1, where > names no context
    Span context;
    span_split(&condition, '(', &context);
    if (memchr(context.at, '<', context.length) || memchr(context.at, '>', context.length))
        return reader_error(reader, head.at, "context-sensitive rules are not supported");
    Production production = {.weight = 1};
    Span weight = span_trim(span_from(head, head.length > 0));
    bool weighted = span_starts(weight, "(");
    if (head.length == 0 || (unsigned char)*head.at >= LSYSTEM_SYMBOLS ||
        strchr("[]{}", *head.at) || (weight.length > 0 && !weighted))
        return reader_error(reader, head.at, "expected one symbol before '->'");
    if (weighted) {
        Span number = span_trim((Span){weight.at + 1, weight.length > 1 ? weight.length - 2 : 0});
        if (weight.at[weight.length - 1] != ')' ||
            (char_is_word(*number.at) && !char_is_digit(*number.at)))
            return reader_error(reader, head.at, "parametric rules are not supported");
        if (!read_weight(reader, number, &production))
            return false;
    }
    span_split(&rest, '#', &production.word);
    Span last;
    if (split_last_weight(&production.word, &last) &&
        !(weighted ? reader_error(reader, last.at, "this production has a weight already")
                   : read_weight(reader, last, &production)))
        return false;
    if (!read_word(reader, production.word))
        return false;
    arrput(lsystem->productions[(int)*head.at], production);
    return true;
}

// A # starts a colour where one can be read, and otherwise a comment.
static bool read_colors(Reader *reader, LSystem *lsystem, Span rest) {
    arrfree(lsystem->colors);
    while ((rest = span_trim(rest)).length > 0) {
        Span word = span_take_to_blank(&rest);
        if (*word.at == '#' && lsystem->colors && !color_parse(word, &(Rgb){0}, &(float){1}))
            break;
        if (!reader_hsv(reader, word, arraddnptr(lsystem->colors, 1)))
            return false;
    }
    return true;
}

static bool read_set(Reader *reader, LSystem *lsystem, Span rest) {
    Span key = {rest.at, 0};
    SetStatement set;
    span_next_word(&rest, &key);
    Span value = span_trim(rest);
    for (size_t i = 1; i < value.length; i++)
        if (value.at[i] == '#' && char_is_blank(value.at[i - 1]))
            value = span_trim((Span){value.at, i});
    if (!set_read(reader, key, value, &set))
        return false;
    arrput(lsystem->sets, set);
    return !set.shapes_derivation ||
           reader_error(reader, key.at, "'%s' applies only to EisenScript", set.key);
}

static bool read_line(Reader *reader, LSystem *lsystem, Span line) {
    Span code;
    Span rest = line;
    span_split(&(Span){line.at, line.length}, '#', &code);
    const char *arrow = memmem(code.at, code.length, "->", 2);
    if (arrow)
        return read_production(reader, lsystem,
                               span_trim((Span){line.at, (size_t)(arrow - line.at)}),
                               span_from(line, (size_t)(arrow - line.at) + 2));
    Span word;
    if (!span_next_word(&rest, &word))
        return true;
    int key = span_find(word, KEYS);
    if (key < 0 && (word.length == 1 || memchr(code.at, '=', code.length)))
        return reader_error(reader, word.at,
                            "expected a production, such as 'F -> F+F', or a keyword and its "
                            "value, such as 'angle 25'");
    if (key < 0)
        return reader_unknown(reader, word, "keyword", KEYS);
    if (key >= KEY_COLORS)
        return key == KEY_COLORS ? read_colors(reader, lsystem, rest)
                                 : read_set(reader, lsystem, rest);
    span_split(&rest, '#', &word);
    if (key >= KEY_AXIOM && !read_word(reader, word))
        return false;
    for (size_t i = 0; key == KEY_DRAW && i < word.length; i++)
        lsystem->draws[(int)word.at[i]] = char_is_word(word.at[i]);
    if (key == KEY_AXIOM)
        lsystem->axiom = word;
    word = span_trim(word);
    return key >= KEY_AXIOM || read_number(lsystem, key, word, reader->err) ||
           reader_blame(reader, word.at);
}

static bool read_overrides(Reader *reader, LSystem *lsystem) {
    for (size_t i = 0; i < reader->desc->define_count; i++) {
        Span value = span_of(reader->desc->defines[i]);
        Span name;
        span_split(&value, '=', &name);
        int key = span_find(name, KEYS);
        if (key < 0 || key >= KEY_AXIOM)
            return error_input(reader->err,
                               "cannot override '%.*s': only angle, iterations, width and thinning",
                               SPAN_QUOTED(name));
        if (!read_number(lsystem, key, value, reader->err))
            return false;
    }
    return true;
}

bool lsystem_parse(Reader *reader) {
    // A grammar that is pasted from a book has the typesetter's signs.
    static const char *const SIGNS[][2] = {{"\u2192", "->"}, {"\u2212", "-"}, {"\u2013", "-"},
                                           {"\u2227", "^"},  {"\u2019", "'"}, {NULL}};
    source_respell(&reader->grammar->source, SIGNS);
    LSystem lsystem = {
        .angle = 90, .iterations = 1, .width = 0.1, .thinning = 0.7, .draws['F'] = true};
    bool ok = true;
    for (Span line = {0}; ok && source_next_line(&reader->grammar->source, &line);)
        ok = read_line(reader, &lsystem, line);
    if (!lsystem.colors)
        for (int i = 0; i < 6; i++) {
            float k = (float)i;
            arrput(lsystem.colors, ((Color){28 + 17 * k, 0.62F, 0.62F + 0.02F * k, 1}));
        }
    reader->grammar->sets = lsystem.sets;
    ok = ok && read_overrides(reader, &lsystem) &&
         (lsystem.axiom.at ? lsystem_translate(reader, &lsystem)
                           : grammar_error(reader->grammar, 0, reader->err, "there is no axiom"));
    for (int i = 0; i < LSYSTEM_SYMBOLS; i++) {
        reader->grammar->written_rules += lsystem.productions[i] != NULL;
        arrfree(lsystem.productions[i]);
    }
    arrfree(lsystem.colors);
    return ok;
}
