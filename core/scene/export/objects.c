// A scene of the rule table is walked depth first through its outline, with the table's hashes and
// tints. The table itself no longer knows a mesh from its triangles, or a joint from a sphere.
#include "core/scene/export/objects.h"

#include <inttypes.h>

#include "core/base/containers.h"
#include "core/scene/parts.h"

enum { CALLS_AN_OBJECT = 64 };

typedef struct {
    Affine frame;
    Hsva color;
} Placement;

typedef struct {
    Placement here, previous;
    uint32_t seed;
    const Branch *branch;
    uint32_t run; // of the branch; its call `made` is the next
    uint64_t made;
} Visit;

typedef struct {
    const Scene *scene;
    const ObjectsDesc *desc;
    Tally *tallies;
    Visit *stack;
    uint64_t objects, calls;
} Walk;

static Paint paint_of(Hsva color) {
    return (Paint){360 * color.hue, color.saturation, color.value, color.alpha};
}

static bool enter(Walk *walk, uint32_t state, Visit visit, Error *err) {
    const Outline *outline = &walk->scene->outline;
    const Rule *rule = outline_rule(outline, state);
    if (rule->primitive != PRIMITIVE_NONE) {
        DeriveObject object = {rule->primitive,      rule,
                               visit.here.frame,     paint_of(visit.here.color),
                               visit.previous.frame, paint_of(visit.previous.color)};
        walk->objects++;
        return walk->desc->object(walk->desc->context, &object, err);
    }
    visit.branch = &outline->branches[outline->states[state].first_branch];
    while (visit.branch->threshold < lineage_draw(visit.seed))
        visit.branch++;
    arrput(walk->stack, visit);
    return true;
}

static bool has_objects(const Walk *walk, uint32_t state) {
    return state != NO_STATE && walk->tallies[state].log_objects > -INFINITY;
}

static bool fits_size(const Table *table, const Affine *frame) {
    double size = vec_length(affine_vector(frame, (Vec3){1, 1, 1}));
    return size >= table->min_size && (table->max_size == 0 || size <= table->max_size);
}

static bool make_call(Walk *walk, const Visit *caller, const Run *run, uint64_t n, Error *err) {
    Visit callee = {.here = caller->here, .previous = caller->previous};
    if (run->statement == GRAMMAR_NONE)
        return enter(walk, run->target, callee, err);
    const Grammar *grammar = walk->scene->grammar;
    const Table *table = &walk->scene->builder.table;
    const Call *statement = &grammar->calls[run->statement];
    CallSite site = site_in_body(grammar, run->statement, n, caller->branch->seed);
    Affine frame;
    Tint tint;
    bool exact = true;
    if (!site_frame(grammar, site, walk->desc->time, &frame, err) ||
        !site_tint(grammar, site, walk->desc->time, false, &tint, &exact, err))
        return false;
    callee.seed = lineage_seed(caller->seed, (uint32_t)(statement->first_ordinal + n));
    callee.here = (Placement){affine_compose(&caller->here.frame, &frame),
                              tint_apply(&tint, caller->here.color, table->pool, callee.seed)};
    if (statement->loop_count)
        callee.previous = caller->here;
    return !fits_size(table, &callee.here.frame) || enter(walk, run->target, callee, err);
}

static bool step(Walk *walk, Error *err) {
    Visit *visit = &arrlast(walk->stack);
    if (visit->run == visit->branch->run_count) {
        arrsetlen(walk->stack, arrlenu(walk->stack) - 1);
        return true;
    }
    const Run *run = &walk->scene->outline.runs[visit->branch->first_run + visit->run];
    if (visit->made < run->count && has_objects(walk, run->target))
        return make_call(walk, visit, run, run->first + visit->made++, err);
    visit->run++;
    visit->made = 0;
    return true;
}

static bool walk_outline(const Scene *scene, const ObjectsDesc *desc, Error *err) {
    const Table *table = &scene->builder.table;
    Walk walk = {.scene = scene, .desc = desc, .tallies = census_tally(&scene->outline)};
    Placement top = {AFFINE_IDENTITY, table->top_color};
    bool ok = !has_objects(&walk, scene->outline.start) ||
              enter(&walk, scene->outline.start,
                    (Visit){.here = top, .previous = top, .seed = table->top_seed}, err);
    while (ok && arrlen(walk.stack) > 0) {
        ok = step(&walk, err);
        if (walk.objects > desc->most_objects ||
            ++walk.calls / CALLS_AN_OBJECT > desc->most_objects)
            ok = error_input(err,
                             "the scene passes the limit of %" PRIu64 " objects, or of %d times "
                             "as many calls",
                             desc->most_objects, CALLS_AN_OBJECT);
    }
    arrfree(walk.tallies);
    arrfree(walk.stack);
    return ok;
}

bool scene_each_object(const Scene *scene, const ObjectsDesc *desc, Error *err) {
    if (scene->summary.route != ROUTE_EXACT)
        return walk_outline(scene, desc, err);
    DeriveDesc again = scene->derivation;
    again.context = desc->context;
    again.object = desc->object;
    DeriveResult result;
    return derive_run(scene->grammar, &again, &result, err);
}
