#include "core/scene/animated_table.h"

#include "core/base/containers.h"
#include "core/scene/call/probe.h"
#include "core/scene/call/site_tint.h"
#include "core/scene/compile/compile.h"

static bool refuse(const Compiled *compiled, const BoundsResult *bounds, double time, Error *err) {
    if (bounds->outcome == BOUNDS_MOTION_FAILS)
        return compiled_blame_motion(compiled, bounds->call, time, err);
    if (bounds->outcome == BOUNDS_TOO_LARGE)
        return error_input(err, "at t = %g the scene grows past the limit of %g units", time,
                           SHAPE_MAX_COORDINATE);
    SceneSite call = compiled_call_site(compiled, bounds->call);
    return grammar_error(call.grammar, call.grammar->statements[call.site.statement].place, err,
                         "at t = %g this call no longer shrinks, and its rule never ends; give "
                         "the rule an 'md'",
                         time);
}

#define COPY_ONCE(own, shared, count)                                                              \
    ((own) ? (own) : memcpy(arraddnptr(own, count), shared, (count) * sizeof *(shared)))

AnimatedTable animated_table_of(const Scene *scene) {
    return (AnimatedTable){
        .scene = scene, .table = *scene->table, .span = scene->compiled->bounds_hold};
}

void animated_table_finish(AnimatedTable *animated) {
    arrfree(animated->own_rows);
    arrfree(animated->own_calls);
    arrfree(animated->own_tints);
}

bool animated_table_seek(AnimatedTable *animated, double time, Error *err) {
    if (animated->span.low == time || (animated->span.low < time && time < animated->span.high))
        return true;
    Table *table = &animated->table;
    table->rows = COPY_ONCE(animated->own_rows, table->rows, table->row_count);
    table->revision++;
    BoundsResult bounds = bounds_around_time(table, time, &animated->span);
    return bounds.outcome == BOUNDS_FOUND || refuse(animated->scene->compiled, &bounds, time, err);
}

bool scene_check_time(const Scene *scene, double time, Error *err) {
    g_auto(AnimatedTable) animated = animated_table_of(scene);
    return animated_table_seek(&animated, time, err);
}

static Affine run_motion(const Table *table, const Motion *motion, CallSite site, double time,
                         Tint *tint) {
    ExprInput input = site_input(site, time);
    Affine matrix;
    if (motion->base_tint != TINT_NONE)
        *tint = table->tints[motion->base_tint];
    motion_run(&table->motions, motion, &input, &matrix, tint);
    return shape_thicken(&matrix) ? matrix : shape_speck(affine_point(&matrix, BOX_UNIT_CENTER));
}

bool animated_table_move_calls(AnimatedTable *animated, double time, Error *err) {
    if (!animated_table_seek(animated, time, err))
        return false;
    Table *table = &animated->table;
    table->time = time;
    if (table->motions.record_count)
        table->calls = COPY_ONCE(animated->own_calls, table->calls, table->call_count);
    if (table->motions.record_count && table->tint_count)
        table->tints = COPY_ONCE(animated->own_tints, table->tints, table->tint_count);
    for (uint32_t i = 0; i < table->motions.record_count; i++) {
        const Motion *motion = &table->motions.records[i];
        if (motion->varies)
            continue;
        TableCall *call = &table->calls[motion->call];
        Tint tint = TINT_UNCHANGED;
        call->matrix = run_motion(table, motion, motion->site, time, &tint);
        if (motion->base_tint != TINT_NONE)
            table->tints[call->tint] = tint;
    }
    return true;
}

CallEffect table_call_from(const Table *table, uint32_t call, uint32_t caller_seed,
                           const Vec3 *position, double time) {
    const TableCall *made = &table->calls[call];
    CallEffect effect = {lineage_follow(caller_seed, made->seeding), made->matrix,
                         table_call_tint(table, made)};
    if (!made->moves)
        return effect;
    const Motion *motion = table_motion(table, call);
    CallSite site = motion->varies ? motion_sample(motion, effect.seed) : motion->site;
    if (made->located && position)
        site.spot.position = *position;
    effect.matrix = run_motion(table, motion, site, time, &effect.tint);
    // An expression that fails is reported when the table is set to its time.
    if (motion->varies && statement_color_uses(motion->grammar, motion_statement(motion))) {
        (void)site_tint(motion->grammar, site, time, false, &effect.tint, &(bool){0}, &(Error){0});
        effect.tint.pool = effect.tint.random ? motion->pool : 0;
    }
    if (effect.tint.random && motion->drawn != MOTION_OWN_DRAW)
        effect.tint = table_fix_draw(table, effect.tint, motion->drawn);
    return effect;
}
