// A scene at a moment: bounds that hold then, and the frames of the calls that move.
#include "core/scene/bounds.h"
#include "core/scene/parts.h"
#include "core/scene/trace.h"

// Where things travel without end, bounds are made for spans of this many seconds.
static const double SPAN = 2;

bool scene_blame_motion(const Scene *scene, uint32_t call, double time, Error *err) {
    CallSite site = scene_call_site(scene, call);
    Affine frame;
    Tint tint;
    bool exact = true;
    if (!site_frame(scene->grammar, site, time, &frame, err) ||
        !site_tint(scene->grammar, site, time, false, &tint, &exact, err))
        return false;
    return grammar_error(scene->grammar, scene->grammar->calls[site.statement].place, err,
                         "at t = %g this call has no finite frame within %g units", time,
                         SHAPE_MAX_COORDINATE);
}

static bool refuse(const Scene *scene, const BoundsResult *bounds, double time, Error *err) {
    if (bounds->outcome == BOUNDS_MOTION_FAILS)
        return scene_blame_motion(scene, bounds->call, time, err);
    if (bounds->outcome == BOUNDS_TOO_LARGE)
        return error_input(err, "at t = %g the scene grows past the limit of %g units", time,
                           SHAPE_MAX_COORDINATE);
    const Call *call = &scene->grammar->calls[scene_call_site(scene, bounds->call).statement];
    return grammar_error(scene->grammar, call->place, err,
                         "at t = %g this call no longer shrinks, and its rule never ends; give "
                         "the rule an 'md'",
                         time);
}

bool scene_cover_time(Scene *scene, double time, Error *err) {
    if (scene->from <= time && time < scene->to)
        return true;
    if (scene->from == time && scene->to == time)
        return true;
    Table *table = &scene->draft.table;
    double start = floor(time / SPAN) * SPAN;
    Interval span = {start, start + SPAN};
    BoundsResult bounds = bounds_compute(table, span, NULL);
    if (bounds.outcome != BOUNDS_FOUND) {
        span = interval_of(time);
        bounds = bounds_compute(table, span, NULL);
    }
    table->revision++;
    bool found = bounds.outcome == BOUNDS_FOUND;
    scene->from = found ? span.low : NAN;
    scene->to = found ? span.high : NAN;
    return found || refuse(scene, &bounds, time, err);
}

static Affine run_motion(const Table *table, const Motion *motion, double time, Tint *tint) {
    Affine frame;
    if (motion->base_tint != TINT_NONE)
        *tint = table->tints[motion->base_tint];
    motion_run(&table->motions, motion, time, &frame, tint);
    return shape_thicken(&frame) ? frame : shape_speck(affine_point(&frame, BOX_UNIT_CENTER));
}

bool scene_set_time(Scene *scene, double time, Error *err) {
    if (!scene_cover_time(scene, time, err))
        return false;
    Table *table = &scene->draft.table;
    for (uint32_t i = 0; i < table->motions.record_count; i++) {
        const Motion *motion = &table->motions.records[i];
        TableCall *call = &table->calls[motion->call];
        Tint tint = TINT_UNCHANGED;
        call->frame = run_motion(table, motion, time, &tint);
        if (motion->base_tint != TINT_NONE)
            table->tints[call->tint] = tint;
    }
    return true;
}

void table_call_at(const Table *table, uint32_t call, double time, Affine *frame, Tint *tint) {
    *tint = table_call_tint(table, &table->calls[call]);
    *frame = table->calls[call].frame;
    if (table->calls[call].moves)
        *frame = run_motion(table, &table->motions.records[motion_index(&table->motions, call)],
                            time, tint);
}
