// It is compiled once for each kind of processor, as TRACE.
//
// The walks take turns: all whose next child is of one kind step together. The processor then knows
// what comes next, and works on several of them at once.
#include "core/path/ray/trace.h"

#include "core/path/ray/steps.h"
#include "core/path/ray/surface.h"

_Static_assert(WALKS == 32, "a set of walks is a word");

// Steps between one refill and the next, so that each has several rays.
enum { TURNS = 2 };

enum { IDLE = CHILD_END + 1 }; // in place of a kind, for a walk that has no ray

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them
#define FOR_EACH_WALK(index, set)                                                                  \
    for (uint32_t rest = (set), index; rest && (index = (uint32_t)__builtin_ctz(rest), true);      \
         rest &= rest - 1)
// NOLINTEND(bugprone-macro-parentheses)

// Whether the ray can come within its limit of a band that, from its origin, is more than a speck.
STEP bool may_meet(const Walk *walk, const Band *band) {
    double distance = vec_largest(walk->origin);
    return walk->limit + 2 * distance >= band->nearest &&
           (band->giant_count > 0 || distance < 1e9 * band->radius + 2 * vec_largest(band->centre));
}

// Returns whether it has a tree to walk.
STEP bool enter_band(Course course, Walk *walk) {
    const Band *band = walk->band;
    const PathRay *ray = walk->ray;
    walk->origin = vec_scale(ray->origin, rescaled(1, ray->exponent, band->exponent));
    if (!may_meet(walk, band))
        return false;
    // The ray starts anew just before the band, so that floats span only the band.
    Vec3 origin = vec_sub(walk->origin, band->centre);
    walk->start = greater(-vec_dot(origin, ray->direction) - 1.01 * band->radius, 0);
    for (uint32_t i = 0; i < band->giant_count; i++)
        if (hit_giant(walk, band->first_giant + i) && course.any)
            return false;
    uint32_t index = walk->held;
    if (band->tree == NO_CHILD || (index >= walk->frame_room && !walk_make_room(walk, index)))
        return false;
    const Affine *axes = &course.stage->sight.axes;
    RayFrame *frame = &walk->frames[index];
    origin = vec_scale(vec_add(origin, vec_scale(ray->direction, walk->start)), 1 / band->radius);
    frame_set_ray(frame, float4_of(affine_vector(axes, origin), 0),
                  float4_of(affine_vector(axes, ray->direction), 0));
    frame->outward = band->outward;
    frame->margin = (Float4){0};
    frame->parent = NO_FRAME;
    frame->seed = frame->id = 0;
    walk->frame_limit = walk_along(walk, walk->limit);
    walk->waiting.children[1] = band->tree;
    walk->waiting.parents[1] = index;
    walk->top = 2;
    return true;
}

// From `band` on, as far as one with a tree to walk.
STEP void enter_bands(Course course, Walk *walk, const Band *band, int exponent) {
    for (const Band *end = &arrlast(course.stage->bands.list) + 1; band < end; band++) {
        if (course.any && walk->ray->found)
            break;
        walk->band = band;
        walk->limit = rescaled(walk->limit, exponent, band->exponent);
        exponent = band->exponent;
        if (enter_band(course, walk))
            return;
    }
    walk->band = NULL;
}

STEP void start_walk(Course course, Walk *walk, PathRay *ray) {
    const Stage *stage = course.stage;
    float slope = ray->point_pixels * stage->half_pixel;
    ray->found = false;
    walk->ray = ray;
    walk->sheer = ray->kind != RAY_PROBE &&
                  (stage->translucent || ray->spared ||
                   (stage->has_glass && (ray->kind == RAY_TO_KEY || ray->in_glass)));
    walk->point_square = slope * slope;
    walk->visits = walk->held = 0;
    walk->top = 1;
    walk->limit = ray->limit;
    enter_bands(course, walk, stage->bands.list, ray->exponent);
}

STEP uint8_t next_kind(const Walk *walk) {
    return walk->waiting.children[walk->top - 1] & CHILD_KIND_MASK;
}

// Returns the walks that are idle now.
STEP uint32_t end_bands(Course course, Walk *walks, uint8_t *kinds, Finding finding) {
    uint32_t ended = 0, found = 0;
    FOR_EACH_WALK (i, bytes_between(kinds, CHILD_END, CHILD_END)) {
        Walk *walk = &walks[i];
        if (arrlen(course.stage->bands.list) > 1 && walk->band)
            enter_bands(course, walk, walk->band + 1, walk->band->exponent);
        bool ends = walk->top == 1;
        kinds[i] = ends ? IDLE : next_kind(walk);
        ended |= (uint32_t)ends << i;
        found |= (uint32_t)(ends & walk->ray->found) << i;
    }
    FOR_EACH_WALK (i, course.any ? 0 : found)
        surface_describe(&walks[i], finding);
    return ended;
}

#define STEP_ALL(first_kind, last_kind, step)                                                      \
    FOR_EACH_WALK (i, bytes_between(kinds, first_kind, last_kind)) {                               \
        Walk *walk = &tracer->walks[i];                                                            \
        step;                                                                                      \
        kinds[i] = next_kind(walk);                                                                \
    }

STEP void trace_all(Course course, Tracer *tracer, PathRay *const *rays, size_t count,
                    Finding finding) {
    uint8_t kinds[WALKS]; // of each walk's next child
    memset(kinds, IDLE, sizeof kinds);
    uint32_t idle = UINT32_MAX;
    for (size_t next = 0; next < count || idle != UINT32_MAX;) {
        for (; idle && next < count; idle &= idle - 1) {
            int i = __builtin_ctz(idle);
            start_walk(course, &tracer->walks[i], rays[next++]);
            kinds[i] = next_kind(&tracer->walks[i]);
        }
        for (int turn = 0; turn < TURNS; turn++) {
            // These are the commonest by far.
            STEP_ALL(CHILD_ALIGNED, CHILD_ALIGNED, step_node(course, walk, false))
            STEP_ALL(CHILD_ALIGNED, CHILD_ALIGNED, step_node(course, walk, false))
            STEP_ALL(CHILD_ORIENTED, CHILD_ORIENTED, step_node(course, walk, true))
            STEP_ALL(CHILD_LINK, CHILD_LINK, step_link(course, walk))
            STEP_ALL(CHILD_BOX, CHILD_TRIANGLE, step_shape(course, walk))
            STEP_ALL(CHILD_POINT, CHILD_POINT, step_point(course, walk))
        }
        idle |= end_bands(course, tracer->walks, kinds, finding);
    }
}

void TRACE(Tracer *tracer, PathRay *const *rays, size_t count, Finding finding) {
    const Stage *stage = tracer->stage;
    tracer->rays += count;
    bool hairy = stage->table->has_hairlines, any = finding == FIND_ANY;
    if (arrlen(stage->bands.list) == 0)
        for (size_t i = 0; i < count; i++)
            rays[i]->found = false;
    else if (hairy)
        trace_all((Course){stage, stage->hierarchy.nodes, true, any}, tracer, rays, count, finding);
    else
        trace_all((Course){stage, stage->hierarchy.nodes, false, any}, tracer, rays, count,
                  finding);
}
