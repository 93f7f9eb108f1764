#include "core/scene/compile/refusal.h"

#include "core/base/math/box.h"
#include "core/grammar/plant/plant.h"
#include "core/scene/bounds/overlap.h"

// The top level has no name to point at, so its first call stands for it.
static uint32_t place_of(const Grammar *grammar, uint32_t definition) {
    if (definition != GRAMMAR_NONE && definition != GRAMMAR_START)
        return grammar->definitions[definition].place;
    return grammar->statements[grammar->definitions[GRAMMAR_START].first_statement].place;
}

static const char *name_of(const Grammar *grammar, uint32_t definition) {
    return grammar_rule_name(grammar, definition == GRAMMAR_NONE
                                          ? GRAMMAR_START
                                          : grammar->definitions[definition].rule);
}

// GRAMMAR_NONE for a row of an imported scene.
static uint32_t definition_of_row(const Grammar *grammar, const TableBuilder *built, uint32_t row) {
    BodySource source = built->sources[built->table.rows[row].first_body];
    return source.grammar == grammar ? source.definition : GRAMMAR_NONE;
}

void refuse_endless_rule(const Grammar *grammar, uint32_t definition, Error *err) {
    grammar_error(grammar, place_of(grammar, definition), err,
                  "rule '%.80s' never ends and does not shrink, which cannot be drawn; give it an "
                  "'md', or scale the call that repeats it by 0.999 or less",
                  name_of(grammar, definition));
}

// The written rule that has the most states.
static uint32_t busiest_rule(const StateGraph *graph) {
    const Grammar *grammar = graph->keys.grammar;
    uint32_t *states = g_new0(uint32_t, arrcount(grammar->rules) + 1);
    uint32_t most = GRAMMAR_START;
    FOR_EACH_OF (const State, state, graph->states, 0, arrlenu(graph->states)) {
        uint32_t rule = rule_as_written(grammar, state->key.rule);
        if (grammar->rules[rule].primitive == PRIMITIVE_NONE && ++states[rule] >= states[most])
            most = rule;
    }
    g_free(states);
    return most;
}

// The first `rand` in an argument, or NULL.
static const Arguments *random_arguments(const Grammar *grammar) {
    FOR_EACH_OF (const Statement, call, grammar->statements, 0, arrlenu(grammar->statements))
        if (call->arguments.uses & USES_NODE)
            return &call->arguments;
    return NULL;
}

// False if parameters are not the cause.
static bool blame_parameters(const StateGraph *graph, uint32_t rule, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    bool seeds_fit = graph->keys.seeded_states <= graph->keys.most_seeded_states &&
                     arrlenu(graph->states) > graph->keys.options.most_states;
    const Arguments *random = seeds_fit ? NULL : random_arguments(grammar);
    uint32_t instances = 0;
    FOR_EACH_OF (const Rule, each, grammar->rules, 0, arrlenu(grammar->rules))
        instances += each->written != 0 && each->written == rule;
    if (random)
        grammar_error(grammar, random->place, err,
                      "with a position or 'rand' in an argument, every call of this line and above "
                      "it needs a "
                      "row of the rule table, and there are too many; use those inside braces, or "
                      "make the scene smaller");
    else if (instances > 1)
        grammar_error(grammar, place_of(grammar, grammar->rules[rule].first_definition), err,
                      "the scene is too large to expand, and the parameters of '%.80s' take too "
                      "many different values for the rule table; end the rule sooner, or let it "
                      "shrink with 's' and pass on only a few values",
                      grammar_rule_name(grammar, rule));
    return random || instances > 1 || instances_check(grammar, err) != INSTANCES_SOUND;
}

void refuse_many_rows(const StateGraph *graph, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    uint32_t most = busiest_rule(graph);
    if (blame_parameters(graph, most, err))
        return;
    grammar_error(grammar, place_of(grammar, grammar->rules[most].first_definition), err,
                  "the scene is too large to expand, and its 'md' counters, loops and 'maxdepth' "
                  "need more than the rule table's limit of %u rows; %s",
                  graph->keys.options.most_states,
                  grammar->settings.depth_first.value
                      ? "'set recursion depth' makes 'maxdepth' the 'md' of every rule, so remove "
                        "it, or lower 'maxdepth'"
                      : "lower them, or write 'md unlimited'");
}

static void refuse_far(const Grammar *grammar, uint32_t place, Error *err) {
    if (grammar->plant)
        error_at(err, (SourcePos){.file = grammar_name(grammar)},
                 "the scene grows past the limit of %g units; lower its width",
                 SHAPE_MAX_COORDINATE);
    else
        grammar_error(grammar, place, err,
                      "here the scene grows past the limit of %g units; end it sooner with 'md', "
                      "'set maxdepth' or 'set maxsize'",
                      SHAPE_MAX_COORDINATE);
}

void refuse_far_call(const Grammar *grammar, uint32_t statement, Error *err) {
    refuse_far(grammar, grammar->statements[statement].place, err);
}

// Bounds are found from the bottom up, and stop at the first row that is too large.
void refuse_large_row(const Grammar *grammar, const TableBuilder *built, Error *err) {
    uint32_t definition = GRAMMAR_NONE;
    for (uint32_t row = 0; row < built->table.row_count; row++)
        if (!(box_farthest(built->table.rows[row].bounds, BOX_UNIT_CENTER) < SHAPE_MAX_COORDINATE))
            definition = definition_of_row(grammar, built, row);
    refuse_far(grammar, place_of(grammar, definition), err);
}

void refuse_overflow(const Grammar *grammar, Error *err) {
    error_at(
        err, (SourcePos){.file = grammar_name(grammar)},
        "the plant's %.0f objects are past the limit of %.0f that can be drawn when their rules "
        "cannot be shared; use fewer iterations",
        grammar->overflow.objects, (double)grammar->plant->limits.calls);
}

void refuse_pile(const Grammar *grammar, const TableBuilder *built, uint32_t row, Error *err) {
    uint32_t definition = definition_of_row(grammar, built, row);
    if (grammar->plant)
        error_at(err, (SourcePos){.file = grammar_name(grammar)},
                 "the branches pile up past the limit of %d segments in one place, which cannot "
                 "be drawn; make the stems thinner as they get shorter, with '!', or use fewer "
                 "iterations",
                 MOST_OVERLAP);
    else
        grammar_error(grammar, place_of(grammar, definition), err,
                      "the calls of '%.80s' do not shrink, and pile up past the limit of %d "
                      "objects in one place, which cannot be drawn; lower an 'md', a loop or "
                      "'maxdepth'",
                      name_of(grammar, definition), MOST_OVERLAP);
}
