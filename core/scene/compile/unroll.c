// The table route: outline, rows, bounds, groups.
#include <stdlib.h>

#include "core/base/containers.h"
#include "core/scene/bounds/bounds.h"
#include "core/scene/bounds/overlap.h"
#include "core/scene/bounds/point_tint.h"
#include "core/scene/parts.h"
#include "core/scene/table/bvh.h"

enum { MOST_STATES = 150000, MOST_CAPS = 16 };

// A rule that never shrinks is stopped before it passes any of these.
static const double CAP_DEPTH = 1000, CAP_GROWTH = 1e6, CAP_COPIES = 1e4;

// Expressions such as 1/t fail at some times only, so several are tried.
static const double FIRST_TIMES[] = {0, 0.37, 1.37, 13.7, 137};

static void warn(Scene *scene, uint32_t place, const char *message, const char *name) {
    const Source *source = &scene->grammar->source;
    notes_add(&scene->notes, NOTE_WARNING, source, source->text + place, "%s%s", message, name);
}

static void warn_of_settings(Scene *scene) {
    static const char CANNOT[] = "the rule table, which this scene needs, cannot express ";
    const Grammar *grammar = scene->grammar;
    const Definition *start = &grammar->definitions[GRAMMAR_START];
    for (uint32_t i = 0; i < grammar->set_count; i++) {
        const Set *set = &grammar->sets[i];
        bool inner = i < start->first_set || i >= start->first_set + start->set_count;
        bool chosen = set->kind == SET_VALUE && set->value.choice.value;
        if (set->kind == SET_SEED_INITIAL)
            warn(scene, set->place, CANNOT, "'set seed initial'; each call chooses by its address");
        else if (inner && set->kind != SET_NOTHING)
            warn(scene, set->place, "the rule table ignores a 'set' inside a rule: ", set->key);
        else if (set->offset == offsetof(Settings, sync_random) && chosen)
            warn(scene, set->place, CANNOT, "'set syncrandom'; each call chooses by its address");
        else if (set->offset == offsetof(Settings, depth_first) && chosen)
            warn(scene, set->place, CANNOT, "'set recursion depth'; limits count breadth first");
    }
    for (uint32_t i = 0; i < grammar->call_count; i++)
        if (statement_passes_excess_color(grammar, &grammar->calls[i]))
            warn(scene, grammar->calls[i].place, CANNOT,
                 "a 'color' that its brace takes out of range; it is wrapped and clamped at once");
    if (scene->outline.misshapen != GRAMMAR_NONE)
        warn(scene, grammar->calls[scene->outline.misshapen].place, CANNOT,
             "a sphere or a size limit under this uneven or changing scale; spheres may be "
             "stretched, and sizes are approximate");
}

static bool make_outline(Scene *scene, const OutlineDesc *desc, CensusLimits limits, Census *census,
                         Error *err) {
    Outline *outline = &scene->outline;
    outline_finish(outline);
    outline_init(outline, desc);
    *census = (Census){DERIVE_FINISHED, 0, INFINITY};
    if (limits.generations == UNLIMITED && limits.objects == UNLIMITED)
        return outline_expand_all(outline, err);
    if (!census_run(outline, &limits, census, err))
        return false;
    if (census->end != DERIVE_FINISHED && !outline->overflowed)
        census_cut(outline, census->generations);
    return true;
}

static bool find_outline(Scene *scene, const uint32_t *caps, CensusLimits limits, Census *census,
                         Error *err) {
    OutlineDesc desc = {scene->grammar, scene->first_time, MOST_STATES, false, caps};
    if (!make_outline(scene, &desc, limits, census, err))
        return false;
    desc.coarse = scene->outline.overflowed && arrlen(scene->outline.shapes) > 1;
    if (desc.coarse && !make_outline(scene, &desc, limits, census, err))
        return false;
    if (!scene->outline.overflowed)
        return true;
    return error_at(err, (SourcePos){.file = scene->grammar->source.name},
                    "the scene is too large to expand, and its 'md' counters, loops and "
                    "'maxdepth' need more than the rule table's limit of %d rows; lower them, or "
                    "write 'md unlimited'",
                    MOST_STATES);
}

static uint32_t body_of_call(const Table *table, uint32_t call) {
    uint32_t body = 0;
    while (call - table->bodies[body].first_call >= table->bodies[body].call_count)
        body++;
    return body;
}

CallSite scene_call_site(const Scene *scene, uint32_t call) {
    const Table *table = &scene->builder.table;
    BodySource source = scene->builder.sources[body_of_call(table, call)];
    return site_of_ordinal(scene->grammar, source.definition, table->calls[call].ordinal,
                           source.seed);
}

// Gives the definition that makes the call an `md`. False if it has one.
static bool cap_definition(Scene *scene, const BoundsResult *bounds, uint32_t *caps) {
    const Table *table = &scene->builder.table;
    uint32_t body = body_of_call(table, bounds->call);
    uint32_t index = scene->builder.sources[body].definition;
    if (index == GRAMMAR_NONE || caps[index])
        return false;
    Components components = bounds_components(table);
    double copies = 0;
    for (uint32_t i = 0; i < table->bodies[body].call_count; i++) {
        const TableCall *call = &table->calls[table->bodies[body].first_call + i];
        copies += components.of[call->row] == components.of[table->calls[bounds->call].row] &&
                  shape_stretch(&call->frame) >= BOUNDS_SHRINKING;
    }
    components_finish(&components);
    double depth = fmin(CAP_DEPTH, log(CAP_GROWTH) / log(fmax(bounds->stretch, 1.0001)));
    caps[index] = (uint32_t)fmax(1, fmin(depth, log(CAP_COPIES) / log(fmax(copies, 1.0001))));
    const Definition *definition = &scene->grammar->definitions[index];
    const Source *source = &scene->grammar->source;
    notes_add(&scene->notes, NOTE_WARNING, source, source->text + definition->place,
              "rule '%.80s' never ends and does not shrink, so it is drawn as if it had 'md %u'",
              grammar_rule_name(scene->grammar, definition->rule), caps[index]);
    return true;
}

static int compare_motions(const void *a, const void *b) {
    uint32_t first = ((const Motion *)a)->call;
    uint32_t second = ((const Motion *)b)->call;
    return (first > second) - (first < second);
}

static void group_bodies(TableBuilder *builder, const Box *boxes) {
    Table *table = &builder->table;
    uint32_t *moved = NULL;
    for (uint32_t call = 0; call < table->call_count; call++)
        arrput(moved, call);
    for (uint32_t body = 0, count = table->body_count; body < count; body++)
        grouping_split(builder, body, boxes + table->bodies[body].first_call, TABLE_BODY_CALLS,
                       moved);
    for (uint32_t i = 0; moved && i < table->motions.record_count; i++)
        table->motions.records[i].call = moved[table->motions.records[i].call];
    if (table->motions.record_count)
        qsort(table->motions.records, table->motions.record_count, sizeof(Motion), compare_motions);
    arrfree(moved);
}

static const Definition *find_crowded(const Scene *scene) {
    const TableBuilder *builder = &scene->builder;
    uint32_t row = crowding_find(&builder->table);
    if (row == NO_ROW)
        return NULL;
    uint32_t definition = builder->sources[builder->table.rows[row].first_body].definition;
    return &scene->grammar->definitions[definition == GRAMMAR_NONE ? GRAMMAR_START : definition];
}

// For all time if that can be done, and else for the first moment.
static BoundsResult bound_and_group(Scene *scene) {
    Table *table = &scene->builder.table;
    Box *boxes = NULL;
    arrsetlen(boxes, table->call_count + 1);
    scene->from = -INFINITY;
    scene->to = INFINITY;
    BoundsResult bounds = bounds_compute(table, (Interval){scene->from, scene->to}, boxes);
    if (bounds.outcome != BOUNDS_FOUND && table->motions.record_count) {
        bounds = bounds_compute(table, interval_of(scene->first_time), boxes);
        scene->from = scene->to = NAN;
    }
    if (bounds.outcome == BOUNDS_FOUND) {
        point_tints_compute(&scene->builder, scene->rows.limits);
        Route route =
            table->bodies[table->rows[table->top_row].first_body].call_count > TABLE_BODY_CALLS
                ? ROUTE_MIXED
                : ROUTE_TABLE;
        scene->summary.route = route;
        scene->crowded = find_crowded(scene);
        group_bodies(&scene->builder, boxes);
    }
    arrfree(boxes);
    return bounds;
}

static bool make_rows(Scene *scene, bool capped, Error *err) {
    builder_finish(&scene->builder);
    row_map_finish(&scene->rows);
    Tally *tallies = census_tally(&scene->outline);
    if (!capped)
        summary_count(&scene->summary, &tallies[scene->outline.start]);
    if (scene->outline.desc.coarse &&
        scene->settings.min_size.value + scene->settings.max_size.value > 0)
        scene->summary.counted = false;
    bool made =
        rows_build(&scene->outline, tallies, &scene->builder, &scene->rows, &scene->notes, err);
    arrfree(tallies);
    return made;
}

static bool refuse(const Scene *scene, const BoundsResult *bounds, Error *err) {
    if (bounds->outcome == BOUNDS_MOTION_FAILS)
        return scene_blame_motion(scene, bounds->call, scene->first_time, err);
    SourcePos file = {.file = scene->grammar->source.name};
    if (bounds->outcome == BOUNDS_TOO_LARGE)
        return error_at(err, file, "the scene grows past the limit of %g units; lower its %s",
                        SHAPE_MAX_COORDINATE,
                        scene->grammar->turtle ? "width" : "'md' or 'maxdepth'");
    return error_at(err, file, "more than %d rules never end and do not shrink; give them an 'md'",
                    MOST_CAPS);
}

static bool unroll_capped(Scene *scene, CensusLimits limits, uint32_t *caps, Census *census,
                          Error *err) {
    for (int capped = 0;; capped++) {
        if (!find_outline(scene, caps, limits, census, err))
            return false;
        bool hollow = census->end != DERIVE_FINISHED && census->objects == 0;
        if (hollow)
            scene->outline.states[scene->outline.start].branch_count = 0;
        if (!make_rows(scene, capped, err))
            return false;
        BoundsResult bounds = bound_and_group(scene);
        if (bounds.outcome == BOUNDS_FOUND) {
            scene->summary.bounds = bounds.scene;
            scene->summary.bounded =
                !capped && !isnan(scene->from) && bounds.scene.low.x <= bounds.scene.high.x;
            return true;
        }
        if (bounds.outcome != BOUNDS_NO_SHRINKING || capped == MOST_CAPS ||
            !cap_definition(scene, &bounds, caps))
            return refuse(scene, &bounds, err);
    }
}

static void finish_table(Scene *scene) {
    Table *table = &scene->builder.table;
    if (scene->outline.desc.coarse) {
        table->min_size = scene->settings.min_size.value;
        table->max_size = scene->settings.max_size.value;
    }
    derive_pool(&scene->settings.pool, scene->grammar->lineage_seed, table->pool,
                LINEAGE_POOL_SIZE);
    warn_of_settings(scene);
}

bool scene_unroll(Scene *scene, CensusLimits limits, Census *census, Error *err) {
    const Grammar *grammar = scene->grammar;
    size_t tries = grammar->uses & USES_TIME ? sizeof FIRST_TIMES / sizeof *FIRST_TIMES : 1;
    uint32_t *caps = calloc(grammar->definition_count, sizeof *caps);
    if (!caps)
        return error_out_of_memory(err);
    bool unrolled = false;
    Error first = {0};
    for (size_t i = 0; i < tries && !unrolled; i++) {
        Error later;
        scene->first_time = FIRST_TIMES[i];
        unrolled = unroll_capped(scene, limits, caps, census, i ? &later : &first);
        if (scene->outline.overflowed)
            break;
    }
    free(caps);
    scene->outline.desc.caps = NULL;
    if (unrolled)
        finish_table(scene);
    else
        *err = first;
    return unrolled;
}
