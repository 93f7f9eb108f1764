#include "core/scene/compile/rule_table.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/call/beat.h"
#include "core/scene/call/site_tint.h"
#include "core/scene/compile/mesh_walls.h"
#include "core/scene/expand/random.h"
#include "core/scene/motion/compiler.h"

enum { MOST_CALLS = 2200000 };

typedef struct {
    const StateGraph *graph;
    const Grammar *grammar;
    const Subtree *subtrees;
    TableBuilder *builder;
    RowMap *map;
    Error *undrawable;
    uint32_t *waiting; // states whose rows have no bodies yet
    MotionCompiler motion_compiler;
} Writer;

static bool is_visible(const Writer *writer, uint32_t state) {
    return state != NO_STATE && writer->subtrees[state].visible;
}

static uint32_t row_of(Writer *writer, uint32_t state, RowKind kind) {
    if (writer->map->of_state[state] == NO_ROW) {
        writer->map->of_state[state] = builder_add_row(writer->builder, kind);
        arrput(writer->waiting, state);
    }
    return writer->map->of_state[state];
}

static void refuse_sphere(const Writer *writer, const Scaling *scaling) {
    grammar_error(writer->grammar, writer->grammar->statements[scaling->misshapen].place,
                  writer->undrawable,
                  "the rule table, which this scene needs, cannot keep a sphere round below this "
                  "call, as %s; scale evenly on the way to the sphere, and unevenly only in the "
                  "calls of other shapes",
                  scaling->lost ? "its uneven scale takes too many forms"
                                : "an uneven scale changes or turns here with 't' or 'rand'");
}

// The row that a call of a state names, and that row's matrix in the state's.
static bool find_callee(Writer *writer, uint32_t state, bool own_seed, uint32_t *row,
                        Affine *matrix) {
    const Rule *rule = state_rule(writer->graph, state);
    Primitive primitive = rule->primitive;
    *matrix = AFFINE_IDENTITY;
    if (primitive == PRIMITIVE_NONE || primitive == PRIMITIVE_MESH ||
        (primitive == PRIMITIVE_GRID && own_seed)) {
        *row = row_of(writer, state, ROW_RULE);
        return true;
    }
    // A sphere is round in the world, so here it takes the opposite of the shape that it is in.
    const Scaling *scaling =
        &writer->graph->keys.scalings.list[writer->graph->states[state].key.scaling];
    if (scaling->misshapen != GRAMMAR_NONE && !writer->undrawable->kind)
        refuse_sphere(writer, scaling);
    const Affine *world = &scaling->matrix;
    Affine back;
    Shape shape;
    if (!affine_invert(world, &back) || !shape_of_primitive(rule, world, &shape))
        return false;
    *matrix = affine_compose(&back, &shape.matrix);
    *row = builder_shape_row(writer->builder, &shape);
    return true;
}

static bool add_site(Writer *writer, const StateKey *caller, CallSite site, uint32_t target,
                     Error *err) {
    const Statement *statement = &writer->grammar->statements[site.statement];
    double time = writer->graph->keys.options.time;
    TableCall call = {.ordinal = (uint32_t)(statement->first_ordinal + site.n),
                      .size_limited = writer->graph->keys.options.coarse &&
                                      settings_limit_size(&writer->grammar->settings),
                      .moves = statement->uses & key_moving_uses(caller),
                      .varies = statement->uses & key_moving_uses(caller) & USES_RAND};
    Tint tint;
    Affine inner;
    if (!site_matrix(writer->grammar, site, ALL_LOOPS, time, &call.matrix, err) ||
        !site_tint(writer->grammar, site, time, !call.varies, &tint, &(bool){0}, err))
        return false;
    uint32_t drawn = MOTION_OWN_DRAW;
    if (tint.random && caller->beat) {
        drawn = beat_pool_index(writer->grammar, caller->beat,
                                arrlast(writer->builder->sources).definition, site);
        tint = table_fix_draw(&writer->builder->table, tint, drawn);
    }
    if (!find_callee(writer, target, tint.random || call.varies, &call.row, &inner))
        return true;
    bool dot = writer->builder->table.rows[call.row].kind == ROW_DOT;
    if (!shape_thicken(&call.matrix)) {
        if (!dot && !call.moves)
            return true;
        call.matrix = shape_speck(affine_point(&call.matrix, BOX_UNIT_CENTER));
    }
    call.matrix = affine_compose(&call.matrix, &inner);
    if (call.size_limited)
        builder_set_gauge(writer->builder, &call, &inner);
    builder_set_tint(writer->builder, &call, &tint);
    if (call.moves &&
        !motion_compiler_add(&writer->motion_compiler, site, &inner, &tint, drawn, &call, err))
        return false;
    builder_add_call(writer->builder, &call);
    return true;
}

static bool add_edge(Writer *writer, const StateKey *caller, const Edge *edge, Error *err) {
    if (edge->statement == GRAMMAR_NONE) {
        TableCall call = {.tint = TINT_NONE};
        if (find_callee(writer, edge->target, false, &call.row, &call.matrix))
            builder_add_call(writer->builder, &call);
        return true;
    }
    const Statement *statement = &writer->grammar->statements[edge->statement];
    if (edge->count + writer->builder->table.call_count > MOST_CALLS ||
        statement->first_ordinal + statement->product >= UINT32_MAX)
        return grammar_error(writer->grammar, statement->place, err,
                             "with its loops multiplied out, the rule table would pass its limit "
                             "of %d calls here; move inner loops into rules of their own",
                             MOST_CALLS);
    for (uint64_t n = edge->first; n < edge->first + edge->count; n++)
        if (!add_site(writer, caller,
                      site_in_body(writer->grammar, edge->statement, n, caller->seed), edge->target,
                      err))
            return false;
    return true;
}

static void note_successor(Writer *writer, uint32_t row, uint32_t successor) {
    if (!is_visible(writer, successor))
        return;
    const Rule *rule = state_rule(writer->graph, successor);
    uint32_t other =
        rule->definition_count
            ? row_of(writer, successor, ROW_RULE)
            : builder_shape_row(writer->builder, &(Shape){ROW_BOX, .material = rule->material});
    writer->builder->table.rows[row].successor = other;
}

static bool add_rule_bodies(Writer *writer, uint32_t state, uint32_t row, Error *err) {
    const StateKey *key = &writer->graph->states[state].key;
    FOR_EACH_ALTERNATIVE (alternative, writer->graph, state) {
        builder_add_body(writer->builder, row, alternative->threshold,
                         (BodySource){alternative->definition, key->seed});
        note_successor(writer, row, alternative->successor);
        FOR_EACH_EDGE (edge, writer->graph, alternative)
            if (is_visible(writer, edge->target) && !add_edge(writer, key, edge, err))
                return false;
    }
    if (!writer->graph->states[state].alternative_count)
        builder_add_body(writer->builder, row, UINT32_MAX, NO_SOURCE);
    return true;
}

static uint32_t grid_row(const Writer *writer, uint32_t state) {
    return builder_shape_row(
        writer->builder,
        &(Shape){ROW_GROUP, .material = state_rule(writer->graph, state)->material});
}

static bool add_bodies(Writer *writer, uint32_t index, Error *err) {
    const State *state = &writer->graph->states[index];
    uint32_t row = writer->map->of_state[index];
    Primitive primitive = state_rule(writer->graph, index)->primitive;
    if (primitive == PRIMITIVE_NONE)
        return add_rule_bodies(writer, index, row, err);
    builder_add_body(writer->builder, row, UINT32_MAX, NO_SOURCE);
    if (primitive == PRIMITIVE_MESH)
        return mesh_walls_add(&writer->graph->keys, &state->key, writer->builder,
                              writer->undrawable, err);
    TableCall grid = builder_plain_call(grid_row(writer, index), &AFFINE_IDENTITY, 0);
    builder_add_call(writer->builder, &grid);
    return true;
}

bool rule_table_build(const StateGraph *graph, const Subtree *subtrees, TableBuilder *builder,
                      RowMap *map, Error *undrawable, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    Writer writer = {graph,
                     grammar,
                     subtrees,
                     builder,
                     map,
                     undrawable,
                     .motion_compiler = {grammar, builder, graph->keys.options.time, NULL}};
    *builder = builder_start(grammar);
    if (graph->keys.options.coarse) {
        builder->table.min_size = grammar->settings.min_size.value;
        builder->table.max_size = grammar->settings.max_size.value;
    }
    Color pool[LINEAGE_POOL_SIZE];
    random_fill_pool(grammar, pool);
    for (int i = 0; i < LINEAGE_POOL_SIZE; i++)
        builder->table.pool[i] = color_to_hsva(pool[i]);
    for (uint32_t state = 0; state < arrcount(graph->states); state++) {
        arrput(map->of_state, NO_ROW);
        if (subtrees[state].visible && state_rule(graph, state)->primitive == PRIMITIVE_GRID)
            (void)grid_row(&writer, state); // before any body is open
    }
    builder->table.top_row = row_of(&writer, graph->start, ROW_GROUP);
    bool written = true;
    for (size_t i = 0; written && i < arrlenu(writer.waiting); i++)
        written = add_bodies(&writer, writer.waiting[i], err);
    arrfree(writer.waiting);
    motion_compiler_finish(&writer.motion_compiler);
    return written;
}

void row_map_finish(RowMap *map) {
    arrfree(map->of_state);
}
