#include "core/grammar/cpfg/parser.h"

#include <string.h>

#include "core/grammar/cpfg/files.h"
#include "core/grammar/cpfg/model.h"
#include "core/grammar/cpfg/preprocess.h"
#include "core/grammar/cpfg/view.h"

static const char ITERATIONS[] = "iterations";

static Span split_override(const Reader *reader, size_t index, Span *value) {
    Span name;
    *value = span_of(reader->desc->defines[index]);
    (void)span_split(value, '=', &name);
    return name;
}

static bool check_overrides(CMacros *macros, Plant *plant) {
    Reader *reader = macros->reader;
    for (size_t i = 0; i < reader->desc->define_count; i++) {
        Span value, name = split_override(reader, i, &value);
        double steps = 0;
        if (span_is(name, ITERATIONS) && !(span_read_number(value, &steps, reader->err) &&
                                           plant_set_steps(plant, steps, reader->err)))
            return false;
        if (!span_is(name, ITERATIONS) && !c_macros_was_named(macros, name))
            return error_input(reader->err,
                               "cannot override '%.*s': the model has no such macro, and it is not "
                               "'iterations'",
                               SPAN_QUOTED(name));
    }
    return true;
}

static const char *why_left_out(uint8_t symbol) {
    return symbol == 'S'          ? "a model never runs a command"
           : symbol == 'L'        ? "Thicket draws no labels"
           : symbol == 'x'        ? "Thicket leaves textures out"
           : strchr(";,", symbol) ? "both sides of a surface have one colour here"
                                  : "Thicket does not know it";
}

// Finds the queries, and warns of what is left out.
static void survey_word(Reader *reader, Plant *plant, Slice word) {
    Prefix prefix = {0};
    const Letter *start = NULL, *previous = NULL;
    FOR_EACH_OF (const Letter, letter, plant->lsystem.letters, word.first, word.count) {
        start = prefix.symbols[0] ? start : letter;
        Prefix before = prefix;
        if (commands_follow(NOTATION_CPFG, plant->style.actions, &prefix, letter->symbol,
                            letter->count > 0) == ACT_LEFT_OUT)
            reader_warn(reader, start->place, "'%.2s%c' does nothing: %s", before.symbols,
                        letter->symbol, why_left_out(letter->symbol));
        if (previous && previous->symbol == '?' && letter->count > 0) {
            plant->lsystem.queries |= strchr("PHLU", letter->symbol) != NULL;
            if (letter->symbol == 'E')
                reader_warn(reader, previous->place,
                            "'?E' keeps its arguments: Thicket runs no environment program");
        }
        previous = letter;
    }
}

static void survey(Reader *reader, Plant *plant) {
    const LSystem *lsystem = &plant->lsystem;
    survey_word(reader, plant, lsystem->axiom);
    FOR_EACH_OF (const Production, p, lsystem->productions, 0, arrlenu(lsystem->productions)) {
        survey_word(reader, plant, p->successor);
        reader->grammar->written_rules += p->next == 0;
    }
}

static bool read_model(CMacros *macros, Text *raw, Plant *plant) {
    Reader *reader = macros->reader;
    Text expanded = {0};
    bool ok = cpfg_preprocess(macros, grammar_name(reader->grammar), raw, &expanded);
    Span text;
    Text outer = files_enter(reader, expanded, &text);
    ok = ok && model_read(reader, text, plant);
    files_leave(reader, outer);
    return ok;
}

// The view comes first, since it names the functions. Its macros hold in the model too.
bool cpfg_parse(Reader *reader) {
    Plant *plant = plant_create(reader->grammar, NOTATION_CPFG, reader->desc->plant_limits);
    g_auto(CMacros) macros = c_macros_create(reader);
    for (size_t i = 0; i < reader->desc->define_count; i++) {
        Span value, name = split_override(reader, i, &value);
        c_macros_define(&macros, name, NULL, value, true);
    }
    Text raw = {0};
    files_take_model(reader, &raw);
    g_autofree char *view = g_strdup(reader->desc->view);
    Look look = LOOK_DEFAULT;
    bool ok = (view || files_find(reader, ".v", "--view", false, &view)) &&
              colors_read(reader, &plant->style, &look.colors) &&
              view_read(&macros, view, plant, &look) && read_model(&macros, &raw, plant) &&
              check_overrides(&macros, plant);
    text_finish(&raw);
    if (!ok)
        return false;
    if (!view)
        notes_add(
            &reader->grammar->notes, NOTE_REMARK, NULL, NULL,
            "there is no .v file beside the model, so cpfg's defaults hold; --view names one");
    survey(reader, plant);
    look_apply(&look, &plant->style, reader->grammar);
    return true;
}
