#include "core/path/ray/walk.h"

#include "core/view/zoom/position.h"

// Every object of the largest exact scene may lie along one ray.
enum { FIRST_WAITING = 72, MOST_WAITING = 1 << 19, FIRST_FRAMES = 8, MOST_FRAMES = 1 << 17 };

static void grow_waiting(Walk *walk, uint32_t room) {
    Waiting *waiting = &walk->waiting;
    *waiting = (Waiting){g_renew(float, waiting->distances, room),
                         g_renew(uint32_t, waiting->children, room),
                         g_renew(uint32_t, waiting->parents, room)};
    // Vector code reads a few past the last, though it keeps none of them.
    memset(&waiting->distances[walk->room], 0, (room - walk->room) * sizeof(float));
    walk->room = room;
}

static void grow_frames(Walk *walk, uint32_t room) {
    walk->frame_room = room;
    walk->frames = g_renew(RayFrame, walk->frames, room);
}

Tracer *tracer_create(const Stage *stage) {
    Tracer *tracer = g_new0(Tracer, 1);
    tracer->stage = stage;
    for (Walk *walk = tracer->walks; walk < tracer->walks + WALKS; walk++) {
        walk->tracer = tracer;
        grow_waiting(walk, FIRST_WAITING);
        grow_frames(walk, FIRST_FRAMES);
        walk->waiting.distances[0] = -INFINITY;
        walk->waiting.children[0] = CHILD_END;
        walk->waiting.parents[0] = 0;
    }
    return tracer;
}

void tracer_destroy(Tracer *tracer) {
    for (Walk *walk = tracer->walks; walk < tracer->walks + WALKS; walk++) {
        g_free(walk->waiting.distances);
        g_free(walk->waiting.children);
        g_free(walk->waiting.parents);
        g_free(walk->frames);
    }
    arrfree(tracer->trail);
    g_free(tracer);
}

static Vec3 position_of(const Stage *stage, const Band *band, const Link *link,
                        const RayFrame *caller) {
    const Motion *motion = table_motion(stage->table, link->call);
    Affine to_cube = rows_affine(&link->outward), to_view = rows_affine(&caller->outward);
    Vec3 center = affine_point(&to_view, affine_point(&to_cube, motion->center));
    return view_position(&stage->sight.view, motion, vec_scale(center, band->radius),
                         band->exponent, TRUST_FLOATS);
}

const VariedLink *walk_vary(const Walk *walk, const Band *band, uint32_t link,
                            const RayFrame *caller) {
    const Stage *stage = walk->tracer->stage;
    const Link *shared = &stage->hierarchy.links[link];
    bool located = stage->table->calls[shared->call].located;
    uint32_t id = located ? caller->id : 0;
    VariedLink *known = &walk->tracer->varied[(hash_mix(caller->seed) + link) % VARIED_LINKS];
    if (known->link != link || known->seed != caller->seed || known->id != id ||
        known->edition != stage->edition) {
        *known = (VariedLink){link, caller->seed, id, .edition = stage->edition};
        known->own = hierarchy_vary_link(
            &stage->hierarchy, link, caller->seed,
            located ? position_of(stage, band, shared, caller) : (Vec3){0}, &known->tint);
    }
    return known;
}

bool walk_make_room(Walk *walk, uint32_t frame) {
    if (walk->top >= MOST_WAITING || frame >= MOST_FRAMES || walk->tracer->gave_up) {
        walk->tracer->gave_up = true;
        walk->top = 1;
        return false;
    }
    if (walk->top + NODE_FAN > walk->room)
        grow_waiting(walk, 2 * walk->room);
    if (frame >= walk->frame_room)
        grow_frames(walk, 2 * walk->frame_room);
    return true;
}
