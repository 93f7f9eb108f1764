#include "core/grammar/lsys/parser.h"

#include <string.h>

#include "core/grammar/lsys/materials.h"
#include "core/grammar/lsys/productions.h"
#include "core/grammar/lsys/remarks.h"
#include "core/grammar/set.h"

enum { DEFAULT_COLORS = 6, HOUDINI_GENERATIONS = 7 };

typedef struct {
    Reader *reader;
    Plant *plant;
    Syntax syntax;
    StageKind stage;
    bool has_axiom, has_width;
} Parser;

// A value that is no formula is most likely a number that is wrongly written.
static bool read_value(Parser *parser, Span text, double *value) {
    if (syntax_read_constant(&parser->syntax, text, value))
        return true;
    if (char_is_digit(*text.at) && strcspn(text.at, "*/+-(") >= text.length &&
        !span_read_number(text, value, parser->reader->err))
        reader_blame(parser->reader, text.at);
    return false;
}

// The error has no place.
static bool set_number(Parser *parser, Key key, Span name, double value) {
    Plant *plant = parser->plant;
    Style *style = &plant->style;
    Error *err = parser->reader->err;
    if (key == KEY_ITERATIONS)
        return plant_set_steps(plant, value, err);
    if (key == KEY_SEED) {
        Grammar *grammar = parser->reader->grammar;
        grammar->seed = grammar->seed_given ? grammar->seed : (uint32_t)fmod(fabs(value), 0x1p32);
    } else if (key == KEY_ANGLE || key == KEY_GRAVITY) {
        *(key == KEY_ANGLE ? &style->angle : &style->gravity) = value;
    } else {
        *(double *[]){&style->width, &style->width_factor, &style->step, &style->step_factor,
                      &style->angle_factor}[key - KEY_WIDTH] = value;
        parser->has_width |= key == KEY_WIDTH;
        return value > 0 || error_input(err, "%.*s must be above 0", SPAN_QUOTED(name));
    }
    return true;
}

static bool read_define(Parser *parser, const Entry *entry) {
    Reader *reader = parser->reader;
    Span text = entry->value, given;
    Span name = syntax_take_name(&text);
    double value = 0;
    if (!syntax_take(&text, '='))
        (void)syntax_take(&text, ':');
    if (name.length == 0)
        return reader_error(reader, name.at, "expected a name and its value, as in 'define r 0.7'");
    return (reader_override(reader, name, &given) ? span_read_number(given, &value, reader->err)
                                                  : read_value(parser, span_trim(text), &value)) &&
           syntax_declare(&parser->syntax, name, (ExprName){NAME_CONSTANT, .value = value});
}

// A # starts a colour where one can be read, and otherwise a comment.
static bool read_colors(Reader *reader, Style *style, Span rest) {
    arrfree(style->palette);
    while ((rest = span_trim(rest)).length > 0) {
        Span word = span_take_to_blank(&rest);
        word.length -= word.length > 1 && word.at[word.length - 1] == ',';
        if (*word.at == '#' && style->palette && !color_parse(word, &(Rgb){0}, &(float){1}))
            break;
        if (!reader_hsv(reader, word, arraddnptr(style->palette, 1)))
            return false;
    }
    return true;
}

static bool read_set(Reader *reader, Span rest) {
    Span key = {rest.at, 0};
    SetStatement set;
    span_next_word(&rest, &key);
    if (span_is(key, "material"))
        return reader_error(reader, key.at, "here a 'material' line has no 'set' before it");
    Span value = span_trim(rest);
    for (size_t i = 1; i < value.length; i++)
        if (value.at[i] == '#' && char_is_blank(value.at[i - 1]))
            value = span_trim((Span){value.at, i});
    if (!set_read(reader, key, value, &set))
        return false;
    arrput(reader->grammar->sets, set);
    return !set.shapes_derivation ||
           reader_error(reader, key.at, "'%s' applies only to EisenScript", set.key);
}

static bool read_tropism(Parser *parser, Span text) {
    Style *style = &parser->plant->style;
    double numbers[4];
    int count = 0;
    for (const char *p = text.at; p < span_end(text);) {
        Span word = {p, MIN(strcspn(p, " \t,()[]"), (size_t)(span_end(text) - p))};
        if (word.length > 0 && count++ < 4 && !read_value(parser, word, &numbers[count - 1]))
            return false;
        p += word.length + 1;
    }
    if (count != 4)
        return reader_error(
            parser->reader, text.at,
            "expected a direction and a susceptibility, as in 'tropism 0 -1 0 0.2'");
    if (style->tropism_count == MOST_TROPISMS)
        return reader_error(parser->reader, text.at, "past the limit of %d tropisms",
                            MOST_TROPISMS);
    style->tropisms[style->tropism_count++] = (Tropism){TROPISM_AFTER,
                                                        {numbers[0], numbers[1], numbers[2]},
                                                        .intensity = 1,
                                                        .elasticity = numbers[3]};
    return true;
}

static bool read_entry(Parser *parser, const Entry *entry) {
    Syntax *syntax = &parser->syntax;
    Style *style = &parser->plant->style;
    Span value = entry->value;
    double number = 0;
    switch (entry->key) {
    case KEY_PRODUCTION: // n = STEPS looks like one
        if (span_is(entry->head, "n") &&
            span_starts(span_trim(span_between(span_end(entry->head), value.at)), "=") &&
            syntax_read_constant(syntax, value, &number))
            return plant_set_steps(parser->plant, number, parser->reader->err) ||
                   reader_blame(parser->reader, value.at);
        return productions_read(syntax, entry, parser->stage);
    case KEY_LEFT_OUT:
        reader_warn(parser->reader, reader_place(parser->reader, entry->head.at),
                    "'%.*s' is ignored; ran() and nran() vary an argument",
                    SPAN_QUOTED(entry->head));
        return true;
    case KEY_IDLE:
    case KEY_DIALECT:
    case KEY_DEFINE:
    case KEY_MATERIAL: // once the palette is known
        return true;
    case KEY_SET:
        return read_set(parser->reader, value);
    case KEY_COLORS:
        return read_colors(parser->reader, style, value);
    case KEY_DRAW:
        for (size_t i = 0; i < value.length; i++) {
            if ((unsigned char)value.at[i] > 127)
                return reader_error(parser->reader, value.at + i,
                                    "a symbol must be an ASCII character");
            if (char_is_word(value.at[i]))
                style->actions[(int)value.at[i]] = ACT_DRAW;
        }
        return true;
    case KEY_AXIOM:
    case KEY_PREMISE:
        parser->has_axiom = true;
        return productions_read_word(syntax, value, &syntax->lsystem->axiom);
    case KEY_IGNORE:
    case KEY_CONSIDER:
        syntax_read_ignored(syntax, value, entry->key == KEY_CONSIDER);
        return true;
    case KEY_TROPISM:
        return read_tropism(parser, value);
    case KEY_DECOMPOSITION:
    case KEY_HOMOMORPHISM:
        parser->stage = entry->key == KEY_DECOMPOSITION ? STAGE_DECOMPOSITION : STAGE_HOMOMORPHISM;
        return true;
    case KEY_DEPTH:
        return syntax_read_depth(syntax, value, parser->stage);
    default:
        return read_value(parser, value, &number) &&
               (set_number(parser, entry->key, entry->head, number) ||
                reader_blame(parser->reader, value.at));
    }
}

static bool read_overrides(Parser *parser) {
    Reader *reader = parser->reader;
    for (size_t i = 0; i < reader->desc->define_count; i++) {
        Span text = span_of(reader->desc->defines[i]);
        Span name;
        span_split(&text, '=', &name);
        Key key = lines_key_of(name);
        int defined = syntax_find(&parser->syntax, name);
        double value = 0;
        if (key < KEY_ITERATIONS && defined < 0)
            return error_input(reader->err,
                               "cannot override '%.*s': only a define, or a number such as angle, "
                               "iterations, width or thinning",
                               SPAN_QUOTED(name));
        if (key >= KEY_ITERATIONS && !(defined >= 0 && parser->syntax.used[defined]) &&
            !(span_read_number(text, &value, reader->err) && set_number(parser, key, name, value)))
            return false;
    }
    return true;
}

static bool read_notation(Reader *reader, const Entry *entries, Notation *notation) {
    static const char *const DIALECTS[] = {"book", "houdini", NULL};
    *notation = NOTATION_BOOK;
    int named = -1;
    FOR_EACH_OF (const Entry, entry, entries, 0, arrlenu(entries)) {
        if (entry->key == KEY_PREMISE)
            *notation = NOTATION_HOUDINI;
        if (entry->key == KEY_DIALECT && (named = span_find(entry->value, DIALECTS)) < 0)
            return reader_unknown(reader, entry->value, "dialect", DIALECTS);
    }
    *notation = named < 0 ? *notation : (Notation)named;
    return true;
}

// In Houdini's formulas t is the generation, and a the angle.
static bool declare_houdini(Parser *parser, const Entry *entries) {
    double angle = parser->plant->style.angle;
    FOR_EACH_OF (const Entry, entry, entries, 0, arrlenu(entries))
        if (entry->key == KEY_ANGLE)
            (void)span_number(entry->value, &angle);
    Span given;
    if (reader_override(parser->reader, span_of("angle"), &given))
        (void)span_number(given, &angle);
    syntax_read_ignored(&parser->syntax, span_of("F+-"), false);
    FOR_EACH_OF (const Entry, entry, entries, 0, arrlenu(entries))
        if (entry->key == KEY_IGNORE)
            memset(parser->plant->lsystem.subsystems->ignored, 0, SYMBOLS * sizeof(bool));
    return set_number(parser, KEY_ITERATIONS, span_of(""), HOUDINI_GENERATIONS) &&
           syntax_declare(&parser->syntax, span_of("t"),
                          (ExprName){NAME_VARIABLE, .index = VARIABLE_STEP}) &&
           syntax_declare(&parser->syntax, span_of("a"), (ExprName){NAME_CONSTANT, .value = angle});
}

static void complete_style(Parser *parser) {
    static const Color LEAF_GREENS[] = {
        {100, 0.65F, 0.55F, 1}, {85, 0.7F, 0.68F, 1}, {120, 0.6F, 0.42F, 1}};
    Style *style = &parser->plant->style;
    bool houdini = parser->plant->lsystem.notation == NOTATION_HOUDINI;
    for (int i = 0; houdini && i < 3; i++)
        arrput(style->surfaces, surface_of_leaf((uint8_t) "JKM" [i],
                                                style -> palette ? (Color) { 0 } : LEAF_GREENS[i]));
    style->slims = !parser->has_width;
    if (houdini || !parser->has_width)
        style->width *= style->step;
    if (!style->palette)
        style_add_default_palette(style, DEFAULT_COLORS);
}

// Constants come first, so that any line may use them.
static bool read_entries(Parser *parser, const Entry *entries) {
    Reader *reader = parser->reader;
    FOR_EACH_OF (const Entry, entry, entries, 0, arrlenu(entries)) {
        if (entry->key != KEY_DEFINE || read_define(parser, entry))
            continue;
        if (!entry->commented || reader->err->line == 0)
            return false;
        reader_warn(reader, reader_place(reader, entry->head.at),
                    "this line is taken for a comment: %.150s", reader->err->message);
    }
    syntax_keep_names(&parser->syntax);
    FOR_EACH_OF (const Entry, entry, entries, 0, arrlenu(entries))
        if (!read_entry(parser, entry))
            return false;
    size_t colors =
        parser->plant->style.palette ? arrlenu(parser->plant->style.palette) : DEFAULT_COLORS;
    return materials_read(&parser->syntax, entries, colors, &parser->plant->style) &&
           read_overrides(parser) &&
           (parser->has_axiom ||
            grammar_error(reader->grammar, 0, reader->err, "there is no axiom"));
}

bool lsys_parse(Reader *reader) {
    AUTO_ARRAY Entry *entries = NULL;
    Notation notation = NOTATION_BOOK;
    if (!lines_read(reader, &entries) || !read_notation(reader, entries, &notation))
        return false;
    Plant *plant = plant_create(reader->grammar, notation, reader->desc->plant_limits);
    LSystem *lsystem = &plant->lsystem;
    Parser parser = {reader, plant, .syntax = syntax_create(reader, lsystem)};
    const Subsystem *subsystem = lsystem_add_subsystem(lsystem, 0);
    lsystem->cuts_at_once = lsystem->seeds_homomorphism = true;
    plant->full_steps = lsystem->step_count = 1;
    bool ok = (notation != NOTATION_HOUDINI || declare_houdini(&parser, entries)) &&
              read_entries(&parser, entries);
    if (ok)
        productions_complete(&parser.syntax);
    syntax_finish(&parser.syntax);
    complete_style(&parser);
    for (int symbol = 0; symbol < SYMBOLS; symbol++)
        for (int stage = 0; stage < STAGES; stage++)
            reader->grammar->written_rules += subsystem->stages[stage].first[symbol] != 0;
    return ok && remarks_check_words(reader, plant);
}
