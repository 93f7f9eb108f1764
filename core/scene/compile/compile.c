#include "core/scene/compile/compile.h"

#include "core/base/containers.h"
#include "core/scene/bounds/fields.h"
#include "core/scene/bounds/hairlines.h"
#include "core/scene/bounds/overlap.h"
#include "core/scene/call/site_tint.h"
#include "core/scene/compile/census/census.h"
#include "core/scene/compile/exact_table.h"
#include "core/scene/compile/refusal.h"
#include "core/scene/compile/repaint/repaint.h"
#include "core/scene/table/bvh.h"

// To be counted, a rule that never shrinks is stopped before it passes any of these.
static const double CAP_DEPTH = 1000, CAP_GROWTH = 1e6, CAP_COPIES = 1e4;

static const Interval ALL_TIME = {-INFINITY, INFINITY};

static uint32_t body_of_call(const Table *table, uint32_t call) {
    uint32_t body = 0;
    while (call - table->bodies[body].first_call >= table->bodies[body].call_count)
        body++;
    return body;
}

SceneSite compiled_call_site(const Compiled *compiled, uint32_t call) {
    const Table *table = &compiled->built.table;
    BodySource source = compiled->built.sources[body_of_call(table, call)];
    return (SceneSite){source.grammar,
                       table->calls[call].moves
                           ? table_motion(table, call)->site
                           : site_of_ordinal(source.grammar, source.definition,
                                             table->calls[call].ordinal, (Caller){0}),
                       source.definition};
}

bool compiled_blame_motion(const Compiled *compiled, uint32_t call, double time, Error *err) {
    const Motion *motion = table_motion(&compiled->built.table, call);
    const Grammar *grammar = motion->grammar;
    uint32_t place = motion_statement(motion)->place;
    if (!site_matrix(grammar, motion->site, ALL_LOOPS, time, &(Affine){0}, err) ||
        !site_tint(grammar, motion->site, time, false, &(Tint){0}, &(bool){0}, err))
        return false;
    return compiled->built.table.calls[call].located
               ? grammar_error(grammar, place, err,
                               "this call may have no value, or no bound, at some position, and "
                               "its rule is called too often to try each; keep it in range with "
                               "min() or max()")
               : grammar_error(grammar, place, err,
                               "at t = %g this call has no finite frame within %g units", time,
                               SHAPE_MAX_COORDINATE);
}

static bool draws_nothing_by_default(const Compiled *compiled) {
    return compiled->derivation.objects == 0 && !compiled->plan.expansion.lift_default_limits &&
           derivation_hit_default(&compiled->derivation, &compiled->settings);
}

static ObstacleKind follow_exact_route(Compiled *compiled, const CompileDesc *desc, Error *err) {
    ExactTable exact;
    bool count_only = desc->count_only;
    if (!exact_table_build(compiled->grammar, &compiled->plan.expansion, count_only, desc->as_piece,
                           &exact, err))
        return OBSTACLE_FINAL;
    double objects = exact.expansion.derivation.objects;
    compiled->derivation = exact.expansion.derivation;
    compiled->settings = exact.expansion.settings;
    compiled->count = (Subtree){objects, log(objects), true, true};
    compiled->built = exact.built;
    compiled->box = exact.box;
    const Grammar *grammar = compiled->grammar;
    if (count_only && exact.expansion.overflowing != GRAMMAR_NONE)
        grammar_note(grammar, grammar->statements[exact.expansion.overflowing].place,
                     &compiled->notes, NOTE_WARNING,
                     "this call grows past the largest number; what lies below it is neither "
                     "counted nor exported");
    if (exact.too_far != GRAMMAR_NONE)
        refuse_far_call(grammar, exact.too_far, &compiled->undrawable);
    return compiled->derivation.end == END_OVER_BUDGET ? OBSTACLE_OVER_BUDGET
           : draws_nothing_by_default(compiled)        ? OBSTACLE_NOTHING_DRAWN
                                                       : OBSTACLE_NONE;
}

static Obstacle find_states(Compiled *compiled, Error *err) {
    const StateOptions *options = &compiled->plan.states;
    StateGraph *graph = &compiled->graph;
    *graph = state_graph_create(compiled->grammar, options);
    Census census;
    Obstacle obstacle = census_take(graph, &compiled->plan, &census, err);
    if (obstacle.kind != OBSTACLE_NONE)
        return obstacle;
    compiled->derivation = census.derivation;
    compiled->settings = census.settings;
    compiled->counted_in_full = census.complete;
    if (!graph->overflowed)
        return (Obstacle){.kind = draws_nothing_by_default(compiled) ? OBSTACLE_NOTHING_DRAWN
                                                                     : OBSTACLE_NONE};
    if (scalings_could_coarsen(&graph->keys.scalings))
        return (Obstacle){.kind = OBSTACLE_TOO_MANY_SCALINGS};
    if (!options->horizon &&
        plan_limits(compiled->grammar, &compiled->plan).generations == UNLIMITED &&
        horizon_definition(graph) != GRAMMAR_NONE)
        return (Obstacle){.kind = OBSTACLE_ENDLESS_VALUES};
    if (options->cap_count > 0)
        refuse_endless_rule(compiled->grammar, options->caps[0].definition, err);
    else
        refuse_many_rows(graph, err);
    return (Obstacle){.kind = OBSTACLE_FINAL};
}

static void judge_caps(Compiled *compiled) {
    const StateOptions *options = &compiled->plan.states;
    if (options->horizon)
        compiled->cap_effect = horizon_effect(&compiled->graph);
    if (compiled->cap_effect == CAP_SHOWS)
        refuse_endless_rule(compiled->grammar, horizon_definition(&compiled->graph),
                            &compiled->undrawable);
    for (int i = 0; i < options->cap_count && compiled->cap_effect != CAP_SHOWS; i++) {
        CapEffect effect = cap_effect(&compiled->graph, options->caps[i]);
        compiled->cap_effect = MAX(compiled->cap_effect, effect);
        if (effect == CAP_SHOWS)
            refuse_endless_rule(compiled->grammar, options->caps[i].definition,
                                &compiled->undrawable);
    }
}

// The depth at which a rule that does not shrink has grown, or multiplied, as much as it may.
static uint32_t depth_cap(const Table *table, uint32_t body, const BoundsResult *bounds) {
    g_auto(Components) components = bounds_components(table);
    uint32_t cycle = components.of[table->calls[bounds->call].row];
    double copies = 0;
    FOR_EACH_CALL (call, table, &table->bodies[body])
        copies +=
            components.of[call->row] == cycle && shape_stretch(&call->matrix) >= BOUNDS_SHRINKING;
    double depth = fmin(CAP_DEPTH, log(CAP_GROWTH) / log(fmax(bounds->stretch, 1.0001)));
    return (uint32_t)fmax(1, fmin(depth, log(CAP_COPIES) / log(fmax(copies, 1.0001))));
}

static Obstacle obstacle_of_bounds(const Compiled *compiled, const BoundsResult *bounds,
                                   Error *err) {
    const Table *table = &compiled->built.table;
    if (bounds->outcome == BOUNDS_MOTION_FAILS) {
        compiled_blame_motion(compiled, bounds->call, compiled->plan.states.time, err);
    } else if (bounds->outcome == BOUNDS_TOO_LARGE) {
        refuse_large_row(compiled->grammar, &compiled->built, err);
    } else {
        uint32_t body = body_of_call(table, bounds->call);
        BodySource source = compiled->built.sources[body];
        uint32_t definition =
            source.grammar == compiled->grammar ? source.definition : GRAMMAR_NONE;
        if (definition != GRAMMAR_NONE && compiled->grammar->definitions[definition].written) {
            if (!compiled->plan.states.horizon) // its parameters may shrink what it draws
                return (Obstacle){.kind = OBSTACLE_ENDLESS_VALUES};
            definition = definition_as_written(compiled->grammar, definition);
        }
        if (compiled->plan.states.cap_count < MOST_DEPTH_CAPS && definition != GRAMMAR_NONE &&
            !state_options_cap(&compiled->plan.states, definition))
            return (Obstacle){OBSTACLE_NO_SHRINKING,
                              .cap = {definition, depth_cap(table, body, bounds)}};
        refuse_endless_rule(compiled->grammar, definition, err);
    }
    return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
}

// Bounds hold for all time if that can be done. Else the calls are grouped as they stand at the
// plan's time, and the bounds are those of the scene's start.
static Obstacle add_bounds_and_hierarchy(Compiled *compiled, Error *err) {
    Table *table = &compiled->built.table;
    AUTO_ARRAY Box *boxes = NULL;
    arrsetlen(boxes, table->call_count + 1);
    BoundsResult bounds = bounds_compute(table, ALL_TIME, boxes);
    bool travels = bounds.outcome != BOUNDS_FOUND && table->motions.record_count > 0;
    if (travels)
        bounds = bounds_compute(table, interval_of(compiled->plan.states.time), boxes);
    bool found = bounds.outcome == BOUNDS_FOUND;
    if (found) {
        compiled->box = bounds.scene;
        compiled->mixed =
            table->bodies[table->rows[table->top_row].first_body].call_count > TABLE_BODY_CALLS;
        uint32_t pile = overlap_find(table);
        if (pile != NO_ROW && !compiled->undrawable.kind)
            refuse_pile(compiled->grammar, &compiled->built, pile, &compiled->undrawable);
        bvh_split_all(&compiled->built, boxes);
        if (travels)
            (void)bounds_around_time(table, 0, &compiled->bounds_hold);
    }
    return found ? (Obstacle){0} : obstacle_of_bounds(compiled, &bounds, err);
}

static bool pieces_are_counted(const Grammar *grammar) {
    FOR_EACH_OF (const Import, import, grammar->imports, 0, arrlenu(grammar->imports))
        if (!import->certain || isinf(import->objects))
            return false;
    return true;
}

static Obstacle follow_table_route(Compiled *compiled, Error *err) {
    Obstacle obstacle = find_states(compiled, err);
    if (obstacle.kind != OBSTACLE_NONE)
        return obstacle;
    StateGraph *graph = &compiled->graph;
    judge_caps(compiled);
    AUTO_ARRAY Repair *repairs = repaint_plan(graph);
    AUTO_ARRAY Subtree *subtrees = count_subtrees(graph);
    double objects = compiled->derivation.objects;
    compiled->count = subtrees[graph->start];
    if (compiled->counted_in_full && pieces_are_counted(compiled->grammar))
        compiled->count = (Subtree){objects, log(objects), true, compiled->count.visible};
    AUTO_ARRAY PieceTable *pieces = NULL;
    for (size_t i = 0; i < arrlenu(compiled->pieces); i++) {
        const Compiled *piece = compiled->pieces[i];
        arrput(pieces, ((PieceTable){piece->grammar, &piece->built, &piece->undrawable}));
    }
    g_autofree bool *repaired = repairs_find_statements(repairs, compiled->grammar);
    if (!rule_table_build(&(RuleTableDesc){graph, subtrees, pieces, repaired}, &compiled->built,
                          &compiled->rows, &compiled->undrawable, err))
        return (Obstacle){.kind = OBSTACLE_AT_THIS_TIME};
    (void)repairs_apply(repairs, graph, &compiled->rows, &compiled->built, &compiled->undrawable);
    hairlines_keep_open(&compiled->built.table);
    fields_mark(&compiled->built.table);
    return add_bounds_and_hierarchy(compiled, err);
}

static void take_overflow(Compiled *compiled) {
    const Grammar *grammar = compiled->grammar;
    double objects = grammar->overflow.objects;
    compiled->count = (Subtree){objects, log(objects), true, true};
    compiled->box = grammar->overflow.box;
    refuse_overflow(grammar, &compiled->undrawable);
}

bool compile(Grammar *grammar, const CompileDesc *desc, Compiled *compiled, Error *err) {
    Error first = {0}; // the error to report is that of the plan which came first
    for (Plan plan = plan_make(grammar, desc->budget);;) {
        instances_forget(grammar);
        *compiled = (Compiled){.grammar = grammar,
                               .plan = plan,
                               .settings = grammar->settings,
                               .notes = grammar->notes,
                               .bounds_hold = ALL_TIME};
        for (size_t i = 0; i < arrlenu(desc->pieces); i++)
            arrput(compiled->pieces, desc->pieces[i]);
        Error *report = first.kind ? &(Error){0} : &first;
        Obstacle obstacle = plan.exact
                                ? (Obstacle){.kind = follow_exact_route(compiled, desc, report)}
                                : follow_table_route(compiled, report);
        if (obstacle.kind == OBSTACLE_NONE && grammar->overflow.objects > 0)
            take_overflow(compiled);
        if (obstacle.kind == OBSTACLE_NONE)
            return true;
        compiled_finish(compiled);
        if (!plan_revise(grammar, &plan, obstacle)) {
            *err = first;
            return false;
        }
    }
}

void compiled_finish(Compiled *compiled) {
    state_graph_finish(&compiled->graph);
    arrfree(compiled->pieces);
    row_map_finish(&compiled->rows);
    builder_finish(&compiled->built);
    *compiled = (Compiled){0};
}
