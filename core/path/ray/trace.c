// Follows one ray through a stage. It is compiled once for each kind of processor, as TRACE.
#include "core/path/ray/hairline.h"
#include "core/path/ray/node_test.h"
#include "core/path/ray/surface.h"
#include "core/scene/table/intersect.h"
#include "core/scene/table/shape.h"

// One tree can add no more to the children that wait.
enum { TREE_WAITING = NODE_FAN * (TREE_MOST_DEPTH + 1) };

// Of a band's radius, squared. Anything smaller is a point, even around the eye.
static const float LEAST_SQUARE = 0x1p-96F;

typedef struct {
    Tracer *tracer;
    const Stage *stage;
    const PathRay *ray;
    bool any;           // hit will do
    bool hairy;         // the table has hairlines
    bool sheer;         // some surfaces may let the ray through
    float point_square; // of a point's longest half side over its depth, in perspective
    uint32_t visits;

    const Band *band;
    Vec3 origin;  // these two have the band's exponent
    double limit; // that of the nearest hit
    bool found, done;
    RayHit hit;

    // A frame's distances are from `start` along the ray, in units of `unit`.
    double start, unit;
    float frame_limit;
} Walk;

static inline uint32_t octant_of(Float4 step) {
    Mask4 bits = (step < 0) & (Mask4){1, 2, 4, 0};
    return (uint32_t)(bits[0] | bits[1] | bits[2]);
}

static inline Waiting waiting_at(Tracer *tracer, uint32_t place) {
    return (Waiting){&tracer->distances[place], &tracer->children[place], &tracer->parents[place]};
}

// Both return the new number of children that wait.
static inline uint32_t push_aligned(Tracer *tracer, uint32_t top, const AlignedNode *node,
                                    const RayFrame *frame, uint32_t parent, float limit,
                                    bool hairy) {
    uint32_t order = node->orders[frame->octant];
    for (int i = 0; i < (LANES > 1 ? 1 : order_count(order)); i++) {
        int lane = LANES > 1 ? 0 : (int)(order >> 3 * i & 7);
        top += lanes_push(waiting_at(tracer, top), span_in_aligned(node, lane, frame, hairy), limit,
                          &node->children[lane], order, parent);
    }
    return top;
}

__attribute__((always_inline)) static inline uint32_t
push_oriented(Tracer *tracer, uint32_t top, const OrientedNode *node, const RayFrame *frame,
              uint32_t parent, float limit, bool hairy) {
    uint32_t order = node->orders[frame->octant];
    for (int i = 0; i < (LANES > 1 ? 1 : order_count(order)); i++) {
        int lane = LANES > 1 ? 0 : (int)(order >> 3 * i & 7);
        top += lanes_push(waiting_at(tracer, top), span_in_oriented(node, lane, frame, hairy),
                          limit, &node->children[lane], order, parent);
    }
    return top;
}

static inline void set_ray(RayFrame *frame, Float4 origin, Float4 step) {
    frame->origin = origin;
    frame->step = step + LEAST_STEP;
    frame->inverse = 1 / frame->step;
    frame->octant = octant_of(frame->step);
}

__attribute__((always_inline)) static inline void offer(Walk *walk, RayHit hit) {
    hit.band = walk->band;
    if (!(hit.distance < walk->limit) ||
        (walk->sheer && !surface_stops(walk->tracer, walk->ray, &hit)))
        return;
    walk->hit = hit;
    walk->found = true;
    walk->done = walk->any;
    walk->limit = hit.distance;
    walk->frame_limit = hit.along;
}

static inline double distance_of(const Walk *walk, float along) {
    return walk->start + walk->unit * along;
}

static inline float along_of(const Walk *walk, double distance) {
    return (float)lesser((distance - walk->start) / walk->unit, 4);
}

// A ray that starts inside a solid meets its far wall.
static void leave_solid(Walk *walk, RayHit hit) {
    hit.band = walk->band;
    hit.inside = true;
    if (walk->ray->kind <= RAY_CAMERA || !surface_shuts_in(walk->tracer, walk->ray, &hit))
        return;
    hit.along = along_of(walk, hit.distance);
    offer(walk, hit);
}

static __attribute__((noinline)) void leave_shape(Walk *walk, uint32_t child, uint32_t parent) {
    uint32_t index = child >> CHILD_KIND_BITS;
    const OrientedNode *node = pool_oriented(&walk->stage->hierarchy.nodes, index / NODE_FAN);
    float fars[NODE_FAN];
    int lane = (int)(index % NODE_FAN), first = LANES > 1 ? 0 : lane;
    Lanes far = span_in_oriented(node, first, &walk->tracer->frames[parent], false).far;
    memcpy(&fars[first], &far, sizeof far);
    if ((child & CHILD_KIND_MASK) != CHILD_TRIANGLE)
        leave_solid(walk,
                    (RayHit){HIT_SHAPE, parent, child, .distance = distance_of(walk, fars[lane])});
}

__attribute__((always_inline)) static inline bool is_point(const Walk *walk, const RayFrame *frame,
                                                           float *square_pixels) {
    const Stage *stage = walk->stage;
    Float4 squares = rows_squares(&frame->outward);
    float longest = float4_most(squares), depth = frame->outward.row[2][3];
    float width = float_max(depth * fabsf(depth), squares[3] / 16);
    if (stage->sight.lens.kind != LENS_PERSPECTIVE) {
        // No lens spreads its pixels more than twice as wide as on its axis.
        width = 4 * squares[3];
        if (longest <= walk->point_square * width) {
            double exact = sight_pixel_width(&stage->sight, rows_column(&frame->outward, 3)) *
                           stage->sight.extent.focal;
            width = (float)(exact * exact);
        }
    }
    *square_pixels = longest / width;
    return longest <= walk->point_square * width || longest < LEAST_SQUARE;
}

static inline uint32_t impostor_for(const Walk *walk, uint32_t row, float square, uint32_t hash) {
    ImpostorRef ref = walk->stage->impostors->lineup.rows[row].ref;
    if (ref.levels <= 1)
        return ref.first;
    float level = quick_log2(square * walk->stage->square_tips) * (0.5F / LEVEL_OCTAVES) +
                  ray_luck(hash, LUCK_LEVEL);
    return ref.first + (uint32_t)float_min(float_max(level, 0), (float)(ref.levels - 1));
}

__attribute__((always_inline)) static inline void meet_point(Walk *walk, uint32_t index,
                                                             uint32_t row, float square) {
    const PathRay *ray = walk->ray;
    const RayFrame *frame = &walk->tracer->frames[index];
    uint32_t hash = ray_hash(ray, frame->id);
    uint32_t impostor = walk->stage->impostors ? impostor_for(walk, row, square, hash) : 0;
    HazeStop stop;
    if (ray->porous) {
        stop = haze_stop(&walk->stage->hazes[impostor], frame->origin, frame->step, frame->inverse,
                         (HazeLuck){ray_luck(hash, LUCK_VIEW), ray_luck(hash, LUCK_STOP),
                                    ray_luck(hash, LUCK_DEPTH)});
    } else {
        Passing way = pass_box((Float4){0}, 1, frame->origin, frame->inverse);
        stop = (HazeStop){way.enter > 0 && way.enter <= way.leave ? way.enter : INFINITY, way.axis};
    }
    if (stop.distance < walk->frame_limit && frame->id != ray->left)
        offer(walk, (RayHit){HIT_POINT, index, .impostor = impostor, .cell = stop.cell,
                             .along = stop.distance, .distance = distance_of(walk, stop.distance)});
}

// `cube` takes its cube to view space, with the band's exponent.
static void meet_hairline(Walk *walk, uint32_t index, RowKind kind, const Affine *cube) {
    double distance = hairline_distance(&walk->stage->sight, kind, cube, walk->origin, walk->ray);
    if (distance < walk->limit)
        offer(walk, (RayHit){HIT_HAIRLINE, index, .along = along_of(walk, distance),
                             .distance = distance});
}

// Does what a call does to the ray, which is in the frame at `index`. Returns its tree, if it has
// one to go into.
__attribute__((always_inline)) static inline uint32_t open_call(Walk *walk, const Link *link,
                                                                uint32_t index) {
    const Stage *stage = walk->stage;
    RayFrame *frame = &walk->tracer->frames[index];
    float square = 0;
    if (link->may_be_point && is_point(walk, frame, &square)) {
        meet_point(walk, index, link->row, square);
        return NO_CHILD;
    }
    if (walk->hairy && link->kind >= ROW_LINE) {
        Affine cube = rows_affine(&frame->outward);
        cube = affine_times(&cube, walk->unit);
        meet_hairline(walk, index, link->kind, &cube);
        return NO_CHILD;
    }
    if (walk->hairy)
        frame->margin = hairline_margin(&stage->sight, &frame->outward, link->row);
    uint32_t tree = stage->hierarchy.first_tree[link->row];
    if (link->chooses) {
        const TableRow *row = &stage->table->rows[link->row];
        tree +=
            (uint32_t)(table_choose_body(stage->table, row, frame->seed) - stage->table->bodies) -
            row->first_body;
    }
    return stage->hierarchy.trees[tree];
}

static __attribute__((noinline)) bool is_outside_size_limits(const Walk *walk, const Link *link,
                                                             const RayFrame *frame) {
    Affine cube = rows_affine(&frame->outward);
    cube = affine_times(&cube, walk->unit);
    return sight_drops_call(&walk->stage->sight, &walk->stage->table->calls[link->call], &cube,
                            walk->band->exponent);
}

// Frames that no waiting child and no hit can need are used again.
static inline uint32_t frame_after(const Walk *walk, uint32_t parent) {
    bool holds = walk->found && walk->hit.kind != HIT_GIANT;
    return (holds && walk->hit.frame + 1 > parent + 1 ? walk->hit.frame : parent) + 1;
}

static inline bool gives_up(Walk *walk, uint32_t frame, uint32_t waiting) {
    if (frame < MOST_FRAMES && waiting + TREE_WAITING <= MOST_WAITING &&
        ++walk->visits <= MOST_VISITS)
        return false;
    return walk->done = walk->tracer->gave_up = true;
}

__attribute__((always_inline)) static inline uint32_t follow_link(Walk *walk, uint32_t number,
                                                                  uint32_t parent, uint32_t index) {
    const RayFrame *above = &walk->tracer->frames[parent];
    RayFrame *frame = &walk->tracer->frames[index];
    const Link *link = &walk->stage->hierarchy.links[number];
    if (link->varies)
        link = &tracer_vary(walk->tracer, number, above->seed)->own;
    const Float4 *inward = link->inward;
    Float4 origin = above->origin, step = above->step;
    set_ray(frame,
            (inward[0] * origin[0] + inward[1] * origin[1]) + (inward[2] * origin[2] + inward[3]),
            inward[0] * step[0] + inward[1] * step[1] + inward[2] * step[2]);
    frame->outward = rows_compose(&above->outward, &link->outward);
    frame->parent = parent;
    frame->link = number;
    if (link->inherits) {
        frame->seed = walk->stage->bands.heritages[link->call].seed;
        frame->id = walk->stage->bands.heritages[link->call].id;
    } else {
        frame->seed =
            link->kind == ROW_GROUP ? above->seed : lineage_seed(above->seed, link->ordinal);
        frame->id = lineage_id(above->id, link->call);
    }
    if (link->size_limited && is_outside_size_limits(walk, link, frame))
        return NO_CHILD;
    return open_call(walk, link, index);
}

__attribute__((always_inline)) static inline void walk_tree(Walk *walk, uint32_t child,
                                                            uint32_t parent, bool hairy) {
    Tracer *tracer = walk->tracer;
    const NodePool nodes = walk->stage->hierarchy.nodes;
    float distance = 0;
    for (uint32_t top = 0;;) {
        uint32_t kind = child & CHILD_KIND_MASK, index = child >> CHILD_KIND_BITS;
        const RayFrame *frame = &tracer->frames[parent];
        if (kind == CHILD_ALIGNED) {
            top = push_aligned(tracer, top, &nodes.places[index], frame, parent, walk->frame_limit,
                               hairy);
        } else if (kind == CHILD_ORIENTED) {
            top = push_oriented(tracer, top, pool_oriented(&nodes, index), frame, parent,
                                walk->frame_limit, hairy);
        } else if (kind == CHILD_LINK) {
            uint32_t own = frame_after(walk, parent);
            if (gives_up(walk, own, top))
                return;
            child = follow_link(walk, index, parent, own);
            parent = own;
            if (child != NO_CHILD)
                continue;
        } else if (distance > 0) {
            offer(walk, (RayHit){HIT_SHAPE, parent, child, .along = distance,
                                 .distance = distance_of(walk, distance)});
        } else {
            leave_shape(walk, child, parent);
        }
        if (kind >= CHILD_LINK && walk->done)
            return;
        do {
            if (top == 0)
                return;
            distance = tracer->distances[--top];
        } while (distance >= walk->frame_limit);
        child = tracer->children[top];
        parent = tracer->parents[top];
    }
}

static __attribute__((noinline)) void meet_giant(Walk *walk, uint32_t index) {
    const Stage *stage = walk->stage;
    const Giant *giant = &stage->bands.giants[index];
    const TableRow *row = &stage->table->rows[stage->bands.heritages[giant->heritage].row];
    RayHit hit = {HIT_GIANT, .frame = index};
    Vec3 origin = affine_point(&giant->inward, walk->origin);
    Vec3 step = affine_vector(&giant->inward, walk->ray->direction);
    if (!row_is_solid(row)) {
        hit.distance = row->kind == ROW_TRIANGLE
                           ? intersect_triangle(vec_add(origin, (Vec3){1, 1, 0}), step, 2)
                           : hairline_distance(&stage->sight, row->kind, &giant->outward,
                                               walk->origin, walk->ray);
        offer(walk, hit);
        return;
    }
    RaySpan span = intersect_span(row->kind, row->taper, origin, step);
    if (!(span.enter <= span.leave && span.leave > 0))
        return;
    hit.distance = span.enter > 0 ? span.enter : span.leave;
    if (span.enter > 0)
        offer(walk, hit);
    else
        leave_solid(walk, hit);
}

static inline void walk_band(Walk *walk) {
    const Band *band = walk->band;
    const Affine *axes = &walk->stage->sight.axes;
    // The ray starts anew just before the band, so that floats span only the band.
    Vec3 direction = walk->ray->direction, origin = vec_sub(walk->origin, band->centre);
    walk->unit = band->radius;
    walk->start = greater(-vec_dot(origin, direction) - 1.01 * band->radius, 0);
    for (uint32_t i = 0; i < band->giant_count && !walk->done; i++)
        meet_giant(walk, band->first_giant + i);
    uint32_t index = frame_after(walk, NO_FRAME);
    if (band->tree == NO_CHILD || walk->done || gives_up(walk, index, 0))
        return;
    walk->frame_limit = along_of(walk, walk->limit);
    RayFrame *frame = &walk->tracer->frames[index];
    origin = vec_scale(vec_add(origin, vec_scale(direction, walk->start)), 1 / band->radius);
    set_ray(frame, float4_of(affine_vector(axes, origin), 0),
            float4_of(affine_vector(axes, direction), 0));
    frame->outward = band->outward;
    frame->margin = (Float4){0};
    frame->parent = NO_FRAME;
    if (walk->hairy)
        walk_tree(walk, band->tree, index, true);
    else
        walk_tree(walk, band->tree, index, false);
}

bool TRACE(Tracer *tracer, const PathRay *ray, RayHit *hit) {
    const Stage *stage = tracer->stage;
    float slope = ray->point_pixels / (2 * (float)stage->sight.extent.focal);
    Walk walk;
    walk.tracer = tracer;
    walk.stage = stage;
    walk.ray = ray;
    walk.any = !hit;
    walk.hairy = stage->table->has_hairlines;
    walk.sheer = stage->translucent || (ray->kind == RAY_TO_KEY && stage->has_glass);
    walk.point_square = slope * slope;
    walk.visits = 0;
    walk.limit = ray->limit;
    walk.found = walk.done = false;
    tracer->rays++;
    int exponent = ray->exponent;
    FOR_EACH_OF (const Band, band, stage->bands.list, 0, arrlenu(stage->bands.list)) {
        walk.band = band;
        walk.origin = vec_scale(ray->origin, rescaled(1, ray->exponent, band->exponent));
        // From so far away, the whole band is less than a speck.
        if (band->giant_count == 0 &&
            !(vec_largest(walk.origin) < 1e9 * band->radius + 2 * vec_largest(band->centre)))
            continue;
        walk.limit = rescaled(walk.limit, exponent, band->exponent);
        exponent = band->exponent;
        if (walk.limit + vec_largest(walk.origin) * 2 >= band->nearest)
            walk_band(&walk);
        if (walk.done)
            break;
    }
    if (hit && walk.found)
        *hit = walk.hit;
    return walk.found;
}
