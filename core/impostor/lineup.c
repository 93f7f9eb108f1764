#include "core/impostor/lineup.h"

#include "core/base/digest.h"
#include "core/scene/animated_table.h"
#include "core/scene/table/shape.h"

enum { MOST_IMPOSTORS = 768, CHAIN_LINKS = 6, CYCLE_PASSES = 3, FEATURES = 16 };

static const double LINK_SIZE = 0.8;    // of its caller's, from which a call is a link of a chain
static const double FINEST_STEP = 0.03; // between the features of rows that count as alike

// A rough account of what lies below a row, by which rows that look alike are found.
typedef struct {
    double area;      // of its objects, with the square of its own size as 1
    Vec3 set;         // these five are weighted by area: the colours that are set below it,
    double inherited; // the objects whose colour is not,
    Vec3 change;      // their changes of hue, saturation and value,
    Vec3 finish;      // the objects that are glossy, that mirror and that are glass,
    double glow;      // and the strength of lights
    uint32_t links;
    bool endless, needed;
} Sketch;

typedef struct {
    const Table *table;
    double time;
    Lineup lineup;
    Sketch *sketches;
} Planner;

static Components components_with_successors(const Table *table) {
    Graph graph = {0};
    FOR_EACH_OF (const TableRow, row, table->rows, 0, table->row_count) {
        graph_add_node(&graph);
        if (row->successor != NO_ROW)
            graph_add_edge(&graph, row->successor);
        FOR_EACH_ROW_CALL (call, table, row)
            graph_add_edge(&graph, call->row);
    }
    return graph_components(&graph);
}

static void hand_color(Planner *planner, uint32_t row, Hsva color, bool needed) {
    Hsva *known = &planner->lineup.rows[row].color;
    if (color.alpha > known->alpha)
        *known = color;
    planner->sketches[row].needed |= needed;
}

static void hand_down(Planner *planner, uint32_t index) {
    const Table *table = planner->table;
    const TableRow *row = &table->rows[index];
    bool needed = planner->sketches[index].needed |= row->kind == ROW_RULE;
    Hsva color = planner->lineup.rows[index].color;
    bool known = color.alpha >= 0;
    if (row->successor != NO_ROW && !row_is_shape(&table->rows[row->successor]))
        hand_color(planner, row->successor, color, true);
    FOR_EACH_ROW_CALL (call, table, row) {
        if (row_is_shape(&table->rows[call->row]))
            continue;
        CallEffect callee = table_call_at(table, (uint32_t)(call - table->calls), 0, planner->time);
        hand_color(planner, call->row,
                   known ? tint_apply(&callee.tint, color, table->pool, callee.seed) : color,
                   needed);
    }
}

static Sketch sketch_of_material(Material material) {
    return (Sketch){.area = 1,
                    .inherited = 1,
                    .finish = {material.kind == MATERIAL_GLOSS,
                               material.kind == MATERIAL_METAL ? 1 : material.mirror,
                               material.kind == MATERIAL_GLASS},
                    .glow = material_glow(material)};
}

static void add_to_sketch(Sketch *sum, const Sketch *below, const Tint *tint, double weight) {
    double inherited = weight * below->inherited;
    sum->area += weight * below->area;
    sum->set = vec_add(sum->set, vec_scale(below->set, weight));
    sum->finish = vec_add(sum->finish, vec_scale(below->finish, weight));
    sum->glow += weight * below->glow;
    if (tint_is_constant(tint)) {
        Rgb rgb = hsva_to_rgb((Hsva){tint->hue_offset, tint->offset[0], tint->offset[1], 1});
        sum->set = vec_add(sum->set, vec_scale((Vec3){rgb.red, rgb.green, rgb.blue}, inherited));
        return;
    }
    Vec3 change = {remainder(tint->hue_shift + tint->hue_offset, 1) * 6, tint->scale[0] - 1,
                   tint->scale[1] - 1};
    sum->inherited += inherited;
    sum->change = vec_add(vec_add(sum->change, vec_scale(below->change, weight)),
                          vec_scale(change, inherited));
}

static void sketch_row(Planner *planner, uint32_t index, bool cyclic) {
    const Table *table = planner->table;
    const TableRow *row = &table->rows[index];
    RowPlan *plan = &planner->lineup.rows[index];
    Sketch sum = {.endless = cyclic, .needed = true};
    FOR_EACH_BODY (body, table, row) {
        FOR_EACH_CALL (call, table, body) {
            CallEffect callee =
                table_call_at(table, (uint32_t)(call - table->calls), 0, planner->time);
            double size = bounds_longest_side(table->rows[call->row].bounds, &callee.matrix) /
                          box_longest(row->bounds);
            const Sketch *below = &planner->sketches[call->row];
            add_to_sketch(&sum, below, &callee.tint,
                          lesser(body_chance(table, row, body) * size * size, 1e30 / below->area));
            if (size >= LINK_SIZE)
                sum.links = MAX(sum.links, below->links + (cyclic ? CHAIN_LINKS / 3 : 1));
            sum.endless |= below->endless;
            plan->hairy |= planner->lineup.rows[call->row].hairy;
        }
    }
    sum.area = greater(sum.area, 1e-300);
    plan->chained = sum.links >= CHAIN_LINKS;
    planner->sketches[index] = sum;
}

static void sketch_rows(Planner *planner) {
    const Components *components = &planner->lineup.components;
    for (size_t c = arrlenu(components->list); c-- > 0;) {
        Component component = components->list[c];
        for (int pass = 0; pass < (component.cyclic ? CYCLE_PASSES : 1); pass++)
            for (uint32_t i = component.count; i-- > 0;)
                hand_down(planner, components->order[component.first + i]);
    }
    for (uint32_t i = 0; i < planner->table->row_count; i++)
        if (planner->lineup.rows[i].color.alpha < 0) // far round a long cycle
            planner->lineup.rows[i].color.alpha = 1;
    FOR_EACH_OF (const Component, component, components->list, 0, arrlenu(components->list))
        for (int pass = 0; pass < (component->cyclic ? CYCLE_PASSES : 1); pass++)
            FOR_EACH_OF (const uint32_t, row, components->order, component->first, component->count)
                if (planner->sketches[*row].needed)
                    sketch_row(planner, *row, component->cyclic);
}

static uint64_t signature_of(const Planner *planner, uint32_t row, double step) {
    const Sketch *sketch = &planner->sketches[row];
    const RowPlan *plan = &planner->lineup.rows[row];
    Vec3 half = impostor_half(planner->table->rows[row].bounds);
    Vec3 set = vec_scale(sketch->set, 2 / sketch->area);
    Vec3 change = vec_scale(sketch->change, 2 / sketch->area);
    Vec3 finish = vec_scale(sketch->finish, 2 / sketch->area);
    double features[FEATURES] = {log(half.x),
                                 log(half.y),
                                 log(half.z),
                                 log(sketch->area),
                                 set.x,
                                 set.y,
                                 set.z,
                                 change.x,
                                 change.y,
                                 change.z,
                                 finish.x,
                                 finish.y,
                                 finish.z,
                                 log1p(sketch->glow / sketch->area),
                                 2 * sketch->inherited / sketch->area,
                                 log(greater(plan->color.alpha, 1e-3))};
    int64_t rounded[FEATURES + 1] = {[FEATURES] = 4 * (sketch->glow > 0) + 2 * sketch->endless +
                                                  plan->hairy};
    for (int i = 0; i < FEATURES; i++)
        rounded[i] = llround(lesser(greater(features[i], -1e3), 1e3) / step);
    return digest_add(DIGEST_START, rounded, sizeof rounded);
}

#define DIGEST(digest, value) digest_add(digest, &(value), sizeof(value))

// Rows that differ only in their seeds, as those near the top of a random scene do, get the same.
static uint64_t fingerprint_of(const Planner *planner, uint32_t index) {
    const Table *table = planner->table;
    const TableRow *row = &table->rows[index];
    const Lineup *lineup = &planner->lineup;
    if (lineup->components.list[lineup->components.of[index]].cyclic)
        return index;
    uint64_t digest = DIGEST(DIGEST(DIGEST_START, row->bounds), lineup->rows[index].color);
    FOR_EACH_BODY (body, table, row) {
        digest = DIGEST(digest, body->threshold);
        FOR_EACH_CALL (call, table, body) {
            ImpostorRef ref = lineup->rows[call->row].ref;
            uint32_t words[] = {ref.levels ? ref.first : ~call->row, call->tint,
                                call->moves ? 1 + (uint32_t)(call - table->calls) : 0};
            digest = DIGEST(DIGEST(DIGEST(digest, words), call->matrix), call->color);
        }
    }
    return digest;
}

// With a step of 0, only equal rows share their impostors.
static void deal_impostors(Planner *planner, double step) {
    Lineup *lineup = &planner->lineup;
    struct {
        uint64_t key;
        uint32_t value;
    } *owners = NULL;
    lineup->impostor_count = 0;
    FOR_EACH_OF (const uint32_t, row, lineup->components.order, 0, planner->table->row_count) {
        const Sketch *sketch = &planner->sketches[*row];
        RowPlan *plan = &lineup->rows[*row];
        if (!sketch->needed)
            continue;
        uint64_t signature =
            step > 0 ? signature_of(planner, *row, step) : fingerprint_of(planner, *row);
        plan->borrowed = hmgeti(owners, signature) >= 0;
        if (!plan->borrowed) {
            hmput(owners, signature, *row);
            plan->ref =
                (ImpostorRef){lineup->impostor_count, sketch->endless ? IMPOSTOR_LEVELS : 1};
            lineup->impostor_count += plan->ref.levels;
        }
        if (lineup->impostor_count > MOST_IMPOSTORS)
            break;
        uint32_t owner = hmget(owners, signature);
        plan->ref = lineup->rows[owner].ref;
        plan->density = (float)lesser(sketch->area / planner->sketches[owner].area, 1e6);
    }
    hmfree(owners);
}

Lineup lineup_make(const Table *table, double time) {
    bool has_points = false;
    for (uint32_t i = 0; i < table->row_count; i++)
        has_points |= table->rows[i].kind == ROW_RULE;
    if (!has_points)
        return (Lineup){0};
    Planner planner = {table,
                       time,
                       {g_new(RowPlan, table->row_count), components_with_successors(table), 0},
                       g_new(Sketch, table->row_count)};
    for (uint32_t i = 0; i < table->row_count; i++) {
        planner.lineup.rows[i] =
            (RowPlan){.color = table->top_color, .hairy = table->rows[i].kind >= ROW_LINE};
        planner.lineup.rows[i].color.alpha = i == table->top_row ? table->top_color.alpha : -1;
        planner.sketches[i] = sketch_of_material(table_material(table, table->rows[i].material));
    }
    sketch_rows(&planner);
    deal_impostors(&planner, 0);
    for (int doublings = 0; planner.lineup.impostor_count > MOST_IMPOSTORS; doublings++)
        deal_impostors(&planner, ldexp(FINEST_STEP, doublings));
    g_free(planner.sketches);
    return planner.lineup;
}

void lineup_finish(Lineup *lineup) {
    g_free(lineup->rows);
    components_finish(&lineup->components);
    *lineup = (Lineup){0};
}
