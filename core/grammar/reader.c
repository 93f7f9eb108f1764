#include "core/grammar/reader.h"

#include <glib.h>
#include <string.h>

#include "core/grammar/expression/parser.h"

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

bool reader_color(Reader *reader, Span word, Rgb *rgb, float *alpha) {
    if (color_parse(word, rgb, alpha))
        return true;
    Suggestion suggestion = {.word = word};
    color_offer_names(&suggestion);
    return reader_error(reader, word.at, "'%.*s' is not a colour%s", SPAN_QUOTED(word),
                        suggestion.name ? suggestion.hint : "; write #rgb, #rrggbb or an SVG name");
}

bool reader_hsv(Reader *reader, Span word, Color *color) {
    Rgb rgb = {0};
    float alpha = 1;
    bool ok = reader_color(reader, word, &rgb, &alpha);
    *color = color_from_rgb(rgb);
    color->alpha = alpha;
    return ok;
}

bool reader_check_steps(Reader *reader, const char *at, size_t more) {
    return arrlenu(reader->grammar->steps) + more <= MAX_STEPS ||
           reader_error(reader, at, "the file is past the limit of %d numbers and operations",
                        MAX_STEPS);
}

bool reader_unknown(Reader *reader, Span word, const char *what, const char *const *names) {
    return span_unknown(word, what, names, reader->err) || reader_blame(reader, word.at);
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

// First beside the file that names it, as the name is written. Structure Synth looks only in the
// working folder, for the name in lower case, so its files count on those two.
char *reader_find_image(const Reader *reader, Span name) {
    const Source *source = &reader->grammar->source;
    const char *file = source_pos(source, source->text + reader_place(reader, name.at)).file;
    g_autofree char *lower = g_ascii_strdown(name.at, (gssize)name.length);
    for (int attempt = 0; attempt < 4; attempt++) {
        char *path =
            reader_path_beside(attempt < 2 ? file : "", attempt % 2 ? span_of(lower) : name);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path;
        g_free(path);
    }
    return NULL;
}

bool reader_override(const Reader *reader, Span name, Span *value) {
    for (size_t i = reader->desc->define_count; i-- > 0;) {
        Span rest = span_of(reader->desc->defines[i]);
        Span given;
        span_split(&rest, '=', &given);
        if (span_equal(given, name)) {
            *value = rest;
            return true;
        }
    }
    return false;
}

static bool add_number(Reader *reader, Span word) {
    ExprStep step = {EXPR_NUMBER, reader_add_text(reader, word), 0};
    bool ok = span_read_number(word, &step.value, reader->err) || reader_blame(reader, word.at);
    arrput(reader->grammar->steps, step);
    return ok;
}

static bool is_nonzero_integer(Span word) {
    double value = 0;
    for (size_t i = 1; i < word.length; i++)
        if (!char_is_digit(word.at[i]))
            return false;
    return span_number(word, &value) && value != 0 && word.at[0] != '.';
}

static int find_parameter(const Reader *reader, Span name) {
    return reader->parameters ? span_find(name, (const char *const *)reader->parameters) : -1;
}

bool operand_is_bare(const Reader *reader, Span word) {
    if (span_starts(word, "-") || span_starts(word, "+"))
        word = span_from(word, 1);
    Span name = {word.at, 0};
    while (name.length < word.length && char_is_word(word.at[name.length]))
        name.length++;
    return find_parameter(reader, name) >= 0 || (reader->with_parameters && span_is(name, "i"));
}

// Adds the steps of an expression. A parameter hides any other variable of its name.
static bool take_expression(Reader *reader, Span *rest, Precedence loosest) {
    static const char *const NAMES[VARIABLE_PARAMETER] = {"t",  "rand", "rand2", "rand3", "rand4",
                                                          "px", "py",   "pz",    "level", "i"};
    const char *names[VARIABLE_PARAMETER + MAX_PARAMETERS + 1] = {0};
    uint32_t variables[VARIABLE_PARAMETER + MAX_PARAMETERS] = {0}, count = 0;
    for (; reader->parameters && reader->parameters[count]; count++) {
        names[count] = reader->parameters[count];
        variables[count] = VARIABLE_PARAMETER + count;
    }
    for (uint32_t i = 0; i < (reader->with_parameters ? VARIABLE_PARAMETER : VARIABLES); i++) {
        if (find_parameter(reader, span_of(NAMES[i])) < 0) {
            names[count] = NAMES[i];
            variables[count++] = i;
        }
    }
    Grammar *grammar = reader->grammar;
    size_t first = arrlenu(grammar->steps);
    ExprDesc desc = {names, .steps = &grammar->steps, .texts = &grammar->texts};
    if (!expr_parse(&desc, rest, loosest, reader->err))
        return reader_blame(reader, rest->at);
    FOR_EACH_OF (ExprStep, step, grammar->steps, first, arrlenu(grammar->steps) - first)
        if (step->op == EXPR_VARIABLE)
            step->index = variables[step->index];
    return true;
}

static bool add_expression(Reader *reader, Span rest) {
    return take_expression(reader, &rest, PRECEDENCE_PREFIX) &&
           (rest.length == 0 ||
            reader_error(reader, rest.at, "put the whole expression in parentheses"));
}

static bool add_steps(Reader *reader, Span word) {
    if (memchr(word.at, '(', word.length) || operand_is_bare(reader, word))
        return add_expression(reader, word);
    Span below = word;
    Span above;
    if (!span_split(&below, '/', &above))
        return add_number(reader, word);
    if (!is_nonzero_integer(above) || !is_nonzero_integer(below))
        return reader_error(reader, word.at,
                            "a fraction is two integers other than 0; for anything else write an "
                            "expression: (%.*s)",
                            SPAN_QUOTED(word));
    bool ok = add_number(reader, above) && add_number(reader, below);
    arrput(reader->grammar->steps, (ExprStep){.op = EXPR_DIVIDE});
    return ok;
}

// Of the steps from `first` on, which were read at `at`.
static bool make_operand(Reader *reader, const char *at, uint32_t first, Operand *operand) {
    const Grammar *grammar = reader->grammar;
    // One that varies holds 1, with which every operator is valid.
    *operand =
        (Operand){1, first, arrcount(grammar->steps) - first, .place = reader_place(reader, at)};
    if (!reader_check_steps(reader, at, 0))
        return false;
    const ExprStep *steps = grammar->steps + first;
    for (const ExprStep *step = steps; step < steps + operand->step_count; step++)
        if (step->op == EXPR_VARIABLE)
            operand->uses |= variable_uses(step->index);
    if (operand->uses & USES_TURN && !reader->in_loop)
        return reader_error(reader, at,
                            "'i' counts the turns of a loop, and has a value only in that loop's "
                            "braces and in the arguments of its call");
    const char *fault =
        operand->uses ? NULL : expr_evaluate(steps, operand->step_count, NULL, &operand->value);
    return !fault || reader_error(reader, at, "%s", fault);
}

bool operand_read(Reader *reader, Span word, Operand *operand) {
    uint32_t first = arrcount(reader->grammar->steps);
    return add_steps(reader, word) && make_operand(reader, word.at, first, operand);
}

bool operand_take(Reader *reader, Span *rest, Operand *operand) {
    const char *at = rest->at;
    uint32_t first = arrcount(reader->grammar->steps);
    return take_expression(reader, rest, PRECEDENCE_OR) && make_operand(reader, at, first, operand);
}

bool operand_read_fixed(Reader *reader, Span word, double *value, uint32_t *later) {
    Operand operand;
    if (!operand_read(reader, word, &operand))
        return false;
    *value = operand.value;
    if (operand.uses & ~(uint32_t)USES_BINDING)
        return reader_error(reader, word.at,
                            "only arguments and the operands inside braces may use %s",
                            operand.uses & (USES_POSITION | USES_LEVEL)
                                ? "px, py, pz or level"
                                : "t or rand (and settings of light may use t)");
    if (!later)
        return !operand.uses || reader_error(reader, word.at, "this cannot use a parameter");
    if (operand.uses)
        arrput(reader->grammar->operands, operand);
    *later = operand.uses ? arrcount(reader->grammar->operands) : 0;
    return true;
}

bool operand_read_constant(Reader *reader, Span word, double *value) {
    return operand_read_fixed(reader, word, value, NULL);
}

bool operand_read_count(Reader *reader, Span word, double *value, uint32_t *later) {
    return operand_read_fixed(reader, word, value, later) &&
           (*value == floor(*value) ||
            reader_error(reader, word.at, "'%.*s' is not a whole number", SPAN_QUOTED(word)));
}

bool operand_read_whole(Reader *reader, Span word, double *value) {
    return operand_read_count(reader, word, value, NULL);
}
