#include "core/grammar/parse.h"

#include <glib.h>
#include <string.h>

#include "core/grammar/cpfg/parser.h"
#include "core/grammar/eisenscript/parser.h"
#include "core/grammar/lsys/parser.h"
#include "core/grammar/materials/tags.h"
#include "core/grammar/plant/grow.h"

static void gather_uses(Grammar *grammar) {
    for (uint32_t i = 0; i < arrcount(grammar->statements); i++)
        grammar->uses |= grammar->statements[i].uses |
                         (grammar->statements[i].arguments.uses & (USES_POSITION | USES_LEVEL));
}

static void sum_weights(Grammar *grammar) {
    for (uint32_t i = 0; i < arrcount(grammar->definitions); i++) {
        Definition *definition = &grammar->definitions[i];
        Rule *rule = &grammar->rules[definition->rule];
        rule->total_weight += definition->weight;
        definition->weight_sum = rule->total_weight;
    }
}

static void apply_top_sets(Grammar *grammar) {
    grammar->settings = grammar_start_settings(grammar);
    grammar->lineage_seed = grammar->seed;
    const Definition *start = &grammar->definitions[GRAMMAR_START];
    for (uint32_t i = 0; i < start->set_count; i++)
        grammar_apply_set(grammar, &grammar->sets[start->first_set + i]);
}

// Depth first, generations are not counted. Instead each rule gets an `md`: the default if it has
// none, and the file's `maxdepth` in place of its own if it has several definitions.
static void limit_depth_first(Grammar *grammar) {
    uint64_t limit = grammar->settings.max_generations.value;
    uint32_t shared = limit == 0                ? DEFAULT_MAX_GENERATIONS
                      : limit < DEPTH_UNLIMITED ? (uint32_t)limit
                                                : DEPTH_UNLIMITED;
    for (uint32_t i = 1; i < arrcount(grammar->definitions); i++) {
        Definition *definition = &grammar->definitions[i];
        bool several = grammar->rules[definition->rule].definition_count > 1;
        if (definition->max_depth == DEPTH_UNLIMITED)
            continue;
        if (several)
            definition->max_depth = shared;
        else if (definition->max_depth == 0 || definition->stays_retired)
            definition->max_depth = limit == UNLIMITED ? DEPTH_UNLIMITED : DEFAULT_MAX_GENERATIONS;
        definition->stays_retired = false;
    }
    grammar->settings.max_generations = (CountSetting){false, UNLIMITED};
    grammar->settings.depth_first = (ChoiceSetting){true, true};
}

static void complete(Grammar *grammar) {
    gather_uses(grammar);
    if (!grammar->plant)
        sum_weights(grammar);
    for (uint32_t i = 0; i < arrcount(grammar->definitions); i++)
        grammar->unlimited |= grammar->definitions[i].max_depth == DEPTH_UNLIMITED;
    apply_top_sets(grammar);
    for (uint32_t i = 0; i < arrcount(grammar->sets); i++) {
        const SetStatement *set = &grammar->sets[i];
        if (set->kind == SET_VALUE && set->offset == offsetof(Settings, depth_first)) {
            limit_depth_first(grammar);
            break;
        }
    }
}

typedef bool Parser(Reader *reader);

static Parser *parser_of(const char *name) {
    const char *dot = strrchr(name, '.');
    Span ending = span_of(dot ? dot : "");
    return span_is(ending, ".lsys") ? lsys_parse
           : span_is(ending, ".l")  ? cpfg_parse
                                    : eisenscript_parse;
}

static Grammar *parse_once(const char *name, Span text, Reader reader) {
    Grammar *grammar = reader.grammar = g_new0(Grammar, 1);
    grammar->seed_kind = reader.desc->seed_kind == SEED_TOOLBAR ? SEED_TOOLBAR : SEED_SET;
    grammar->seed_given = reader.desc->seed_kind != SEED_DEFAULT;
    grammar->seed = grammar->seed_given ? reader.desc->seed : 1;
    bool ok = source_init(&grammar->source, name, text.at, text.length, reader.err) &&
              parser_of(name)(&reader) && (!grammar->plant || plant_grow(grammar, reader.err));
    text_finish(&reader.text);
    shfree(reader.tags);
    if (!ok) {
        if (reader.desc->notes)
            *reader.desc->notes = grammar->notes;
        grammar_destroy(grammar);
        return NULL;
    }
    complete(grammar);
    return grammar;
}

// Some added forms change the meaning of text that Structure Synth accepts: it joins words across
// a tab, and allows a rule named a>b. So they apply only to a file that it would refuse.
Grammar *grammar_parse(const char *name, const char *text, size_t length, const GrammarDesc *desc,
                       Error *err) {
    const GrammarDesc defaults = {0};
    desc = desc ? desc : &defaults;
    for (size_t i = 0; i < desc->define_count; i++) {
        if (!strchr(desc->defines[i], '=')) {
            error_input(err, "the definition '%s' is not NAME=VALUE", desc->defines[i]);
            return NULL;
        }
    }
    if ((desc->view || desc->materials || desc->colormap) && parser_of(name) != cpfg_parse) {
        error_input(err, "--view, --materials and --colormap are for cpfg's models, ending in .l");
        return NULL;
    }
    Span all = {text, length};
    Error unused;
    if (parser_of(name) != eisenscript_parse) {
        // A plant may fail by one method, and then succeed by another.
        Grammar *grown = parse_once(name, all, (Reader){.desc = desc, .err = &unused});
        if (!grown)
            *err = unused;
        return grown;
    }
    Grammar *grammar =
        parse_once(name, all, (Reader){.desc = desc, .err = &unused, .strict = true});
    bool again = false; // likewise, a rule may be named a(1) unless that reading fails
    if (!grammar)
        grammar = parse_once(name, all, (Reader){.desc = desc, .err = &unused, .again = &again});
    if (!grammar && !again)
        *err = unused;
    return grammar || !again
               ? grammar
               : parse_once(name, all, (Reader){.desc = desc, .err = err, .with_parameters = true});
}
