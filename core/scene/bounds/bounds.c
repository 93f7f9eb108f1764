#include "core/scene/bounds/bounds.h"

#include <assert.h>

#include "core/base/containers.h"
#include "core/scene/bounds/likely.h"
#include "core/scene/bounds/positions.h"
#include "core/scene/table/shape.h"

// Work is counted in calls looked at. Where it runs out, bounds are looser but still hold.
enum {
    SEARCH_WORK = 12000000,
    LEAST_BUDGET = 64,
    MOST_BUDGET = 20000,
    CYCLE_WORK = 6000000,
    CENTERING_PASSES = 24,
    MOST_PASSES = 60000,
};

// Where things travel without end, bounds are made for spans of this many seconds.
static const double SPAN = 2;

typedef struct {
    Table *table;
    Support support;
    Components components;
    BoundsResult result;
    Likely likely;
} Fitter;

typedef struct {
    const uint32_t *rows;
    uint32_t count;
} Cycle;

Components bounds_components(const Table *table) {
    Graph graph = {0};
    for (uint32_t row = 0; row < table->row_count; row++) {
        graph_add_node(&graph);
        FOR_EACH_ROW_CALL (call, table, &table->rows[row])
            graph_add_edge(&graph, call->row);
    }
    return graph_components(&graph);
}

static double stretch_of(const Fitter *fitter, const TableCall *call) {
    return fitter->support.stretches[call - fitter->table->calls];
}

static Box image_of(const Fitter *fitter, const TableCall *call, Vec3 point) {
    const Support *support = &fitter->support;
    if (call->moves)
        return sweep_point(&support->sweeps[support->sweep_of[call - fitter->table->calls]], point);
    Vec3 image = affine_point(&call->matrix, point);
    return (Box){image, image};
}

// The radius about a row's centre that holds the balls of its callees.
static double ball_radius(Fitter *fitter, Extent extent, uint32_t row) {
    const Table *table = fitter->table;
    const Hull *hulls = fitter->support.hulls[extent];
    Vec3 center = hulls[row].center;
    bool own = extent == EXTENT_POINTS && table->rows[row].kind == ROW_RULE;
    double radius = own ? box_farthest(table->rows[row].bounds, center) : 0;
    FOR_EACH_ROW_CALL (call, table, &table->rows[row]) {
        fitter->support.work++;
        const Hull *below = &hulls[call->row];
        if (!hull_is_empty(below))
            radius = greater(radius, box_farthest(image_of(fitter, call, below->center), center) +
                                         stretch_of(fitter, call) * below->radius);
    }
    return radius;
}

static Box search_box(Fitter *fitter, Extent extent, uint32_t row) {
    double low[3];
    double high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = -support_search(&fitter->support, extent, row, vec_along(axis, -1));
        high[axis] = support_search(&fitter->support, extent, row, vec_along(axis, 1));
    }
    return (Box){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

static double snap(double x, double grid) {
    double round = nearbyint(x / grid) * grid;
    return fabs(x - round) < 1e-7 * grid ? round + 0.0 : x;
}

// Takes off the rounding error where a side is a round number, as those of the unit cube are.
static Box snap_box(Box box) {
    int exponent = 0;
    (void)frexp(box_longest(box), &exponent);
    double grid = ldexp(1, exponent - 16);
    return (Box){{snap(box.low.x, grid), snap(box.low.y, grid), snap(box.low.z, grid)},
                 {snap(box.high.x, grid), snap(box.high.y, grid), snap(box.high.z, grid)}};
}

static float cull_scale_of(Box bounds, Box envelope) {
    Vec3 center = box_center(bounds);
    Vec3 far = vec_greater(vec_sub(envelope.high, center), vec_sub(center, envelope.low));
    double reach = 1;
    for (int axis = 0; axis < 3; axis++)
        reach = greater(reach, vec_get(far, axis) / vec_get(box_half(bounds), axis));
    return reach < 1 + 1e-9 ? 1 : nextafterf((float)reach, INFINITY);
}

// A group is never a point, so its bounds can take in all the points below it, which is
// tighter than any reach.
static void store(Fitter *fitter, Extent extent, uint32_t index) {
    TableRow *row = &fitter->table->rows[index];
    Hull *hull = &fitter->support.hulls[extent][index];
    if (hull_is_empty(hull))
        return;
    hull->box = snap_box(hull->box);
    if (extent == EXTENT_SHAPES || row->kind == ROW_GROUP)
        row->bounds = shape_pad_bounds(hull->box);
    else
        row->cull_scale = cull_scale_of(row->bounds, hull->box);
    if (!(box_farthest(hull->box, BOX_UNIT_CENTER) < SHAPE_MAX_COORDINATE))
        fitter->result.outcome = BOUNDS_TOO_LARGE;
}

static void trim_to_likely(Fitter *fitter, Extent extent, uint32_t row) {
    Hull *hull = &fitter->support.hulls[extent][row];
    double radius = likely_radius(&fitter->likely, extent, row);
    if (radius == INFINITY || hull_is_empty(hull))
        return;
    hull->box = box_meet(hull->box, box_around(BOX_UNIT_CENTER, (Vec3){radius, radius, radius}));
    if (radius < hull->radius)
        *hull = (Hull){hull->box, BOX_UNIT_CENTER, radius};
}

static void fit_row(Fitter *fitter, Extent extent, uint32_t index) {
    const TableRow *row = &fitter->table->rows[index];
    Hull *hull = &fitter->support.hulls[extent][index];
    if (row_is_shape(row)) {
        double radius = row->kind == ROW_SPHERE ? 0.5 : vec_length(box_half(row->bounds));
        *hull = (Hull){row->bounds, box_center(row->bounds), radius};
        return;
    }
    if (extent == EXTENT_POINTS && hull_is_empty(&fitter->support.hulls[EXTENT_SHAPES][index]))
        return;
    // A first look at the callees alone gives the size that the search's tolerance refers to.
    size_t budget = fitter->support.budget;
    for (int pass = 0; pass < 2; pass++) {
        fitter->support.budget = pass ? budget : 0;
        Box box = pass || extent == EXTENT_SHAPES ? search_box(fitter, extent, index) : row->bounds;
        *hull = (Hull){box, box_center(box), vec_length(box_half(box))};
    }
    if (!hull_is_empty(hull))
        hull->radius = lesser(hull->radius, ball_radius(fitter, extent, index));
    trim_to_likely(fitter, extent, index);
    store(fitter, extent, index);
}

static void blame_largest_call(Fitter *fitter, Cycle cycle) {
    fitter->result = (BoundsResult){.outcome = BOUNDS_NO_SHRINKING, .stretch = -1};
    const uint32_t *component = fitter->components.of;
    for (uint32_t i = 0; i < cycle.count; i++) {
        FOR_EACH_ROW_CALL (call, fitter->table, &fitter->table->rows[cycle.rows[i]]) {
            double stretch = stretch_of(fitter, call);
            if (component[call->row] == component[cycle.rows[i]] &&
                stretch > fitter->result.stretch &&
                fitter->table->rows[call->row].kind == ROW_RULE) {
                fitter->result.call = (uint32_t)(call - fitter->table->calls);
                fitter->result.stretch = stretch;
            }
        }
    }
}

// Bellman-Ford: the most that any path from a row can grow stops rising if every cycle shrinks.
static bool shrinks(Fitter *fitter, Cycle cycle) {
    Hull *hulls = fitter->support.hulls[EXTENT_SHAPES];
    const uint32_t *component = fitter->components.of;
    size_t last = fitter->support.work + CYCLE_WORK;
    for (uint32_t i = 0; i < cycle.count; i++)
        hulls[cycle.rows[i]].radius = 1;
    for (uint32_t pass = 0; pass <= cycle.count && (pass < 8 || fitter->support.work < last);
         pass++) {
        bool rose = false;
        for (uint32_t i = 0; i < cycle.count; i++) {
            uint32_t row = cycle.rows[i];
            FOR_EACH_ROW_CALL (call, fitter->table, &fitter->table->rows[row]) {
                fitter->support.work++;
                double growth =
                    stretch_of(fitter, call) / BOUNDS_SHRINKING * hulls[call->row].radius;
                if (component[call->row] != component[row] || growth <= hulls[row].radius)
                    continue;
                if (growth > 1e200)
                    return false;
                hulls[row].radius = growth;
                rose = true;
            }
        }
        if (!rose)
            return true;
    }
    return false;
}

static void center_cycle(Fitter *fitter, Cycle cycle) {
    Hull *hulls = fitter->support.hulls[EXTENT_SHAPES];
    for (uint32_t i = 0; i < cycle.count; i++)
        hulls[cycle.rows[i]] = (Hull){BOX_UNIT, BOX_UNIT_CENTER, 0};
    for (uint32_t step = 0; step < CENTERING_PASSES * cycle.count; step++) {
        Box centers = BOX_EMPTY;
        uint32_t row = cycle.rows[step % cycle.count];
        FOR_EACH_ROW_CALL (call, fitter->table, &fitter->table->rows[row]) {
            const Hull *below = &hulls[call->row];
            if (!hull_is_empty(below))
                centers = box_join(centers, image_of(fitter, call, below->center));
        }
        hulls[row].center = box_center(centers);
    }
}

// Balls that hold each other's images hold everything below, and give the search its start.
static bool enclose_cycle(Fitter *fitter, Extent extent, Cycle cycle) {
    Hull *hulls = fitter->support.hulls[extent];
    size_t last = fitter->support.work + 10 * (size_t)CYCLE_WORK;
    bool growing = true;
    for (int pass = 0; growing && pass < MOST_PASSES && fitter->support.work < last; pass++) {
        growing = false;
        for (uint32_t i = 0; i < cycle.count; i++) {
            double radius = ball_radius(fitter, extent, cycle.rows[i]);
            if (radius > SHAPE_MAX_COORDINATE * SHAPE_MAX_COORDINATE)
                return false;
            growing |= radius > hulls[cycle.rows[i]].radius * (1 + 1e-7);
            hulls[cycle.rows[i]].radius = radius;
        }
    }
    for (uint32_t i = 0; i < cycle.count; i++) {
        Hull *hull = &hulls[cycle.rows[i]];
        hull->radius *= 1.001;
        hull->box = box_around(hull->center, (Vec3){hull->radius, hull->radius, hull->radius});
    }
    return !growing;
}

// Each pass searches with the hulls that the one before left.
static void tighten_cycle(Fitter *fitter, Extent extent, Cycle cycle) {
    size_t last = fitter->support.work + CYCLE_WORK;
    for (bool tighter = true; tighter && fitter->support.work < last;) {
        tighter = false;
        for (uint32_t i = 0; i < cycle.count; i++) {
            Hull *hull = &fitter->support.hulls[extent][cycle.rows[i]];
            Box box = box_meet(hull->box, search_box(fitter, extent, cycle.rows[i]));
            box = box_join(box, (Box){box.high, box.low}); // rounding can cross a flat box's sides
            double gain = vec_largest(vec_sub(box_half(hull->box), box_half(box)));
            tighter |= gain > 1e-14 * greater(box_longest(box), 1e-3);
            hull->box = box;
            hull->radius = lesser(hull->radius, box_farthest(box, hull->center));
        }
    }
}

// False if the cycle may not shrink.
static bool enclose_surely(Fitter *fitter, Extent extent, Cycle cycle) {
    if (extent == EXTENT_SHAPES && !shrinks(fitter, cycle))
        return false;
    if (extent == EXTENT_SHAPES)
        center_cycle(fitter, cycle);
    for (uint32_t i = 0; extent == EXTENT_POINTS && i < cycle.count; i++) {
        Box box = fitter->table->rows[cycle.rows[i]].bounds;
        fitter->support.hulls[extent][cycle.rows[i]] = (Hull){box, box_center(box), 0};
    }
    return enclose_cycle(fitter, extent, cycle);
}

static void fit_cycle(Fitter *fitter, Extent extent, Cycle cycle) {
    bool sure = enclose_surely(fitter, extent, cycle);
    for (uint32_t i = 0; i < cycle.count; i++) {
        uint32_t row = cycle.rows[i];
        if (!sure && likely_radius(&fitter->likely, extent, row) == INFINITY) {
            blame_largest_call(fitter, cycle);
            return;
        }
        if (!sure)
            fitter->support.hulls[extent][row] =
                (Hull){box_around(BOX_UNIT_CENTER, (Vec3){INFINITY, INFINITY, INFINITY}),
                       BOX_UNIT_CENTER, INFINITY};
        trim_to_likely(fitter, extent, row);
    }
    tighten_cycle(fitter, extent, cycle);
    for (uint32_t i = 0; i < cycle.count; i++)
        store(fitter, extent, cycle.rows[i]);
}

static void measure_calls(Fitter *fitter, Interval time, bool keep_positions) {
    Table *table = fitter->table;
    Support *support = &fitter->support;
    arrsetlen(support->sweeps, table->motions.record_count + 1);
    arrsetlen(support->stretches, table->call_count + 1);
    assert(support->sweeps && support->stretches);
    Sweeper sweeper = {.motions = &table->motions, .time = time};
    if (table->motions.located)
        positions_find(table, &fitter->components, &sweeper);
    for (size_t i = 0; keep_positions && i < arrlenu(sweeper.positions); i++)
        table->motions.records[i].positions = sweeper.positions[i];
    for (uint32_t call = 0, motion = 0; call < table->call_count; call++) {
        bool moves = table->calls[call].moves;
        arrput(support->sweep_of, motion);
        if (moves &&
            !sweep_motion(&sweeper, &table->motions.records[motion], &support->sweeps[motion])) {
            fitter->result = (BoundsResult){.outcome = BOUNDS_MOTION_FAILS, .call = call};
            break;
        }
        double stretch =
            moves ? support->sweeps[motion++].stretch : shape_stretch(&table->calls[call].matrix);
        support->stretches[call] = nextafterf((float)stretch, INFINITY);
    }
    sweeper_finish(&sweeper);
}

static Box call_box(const Fitter *fitter, const TableCall *call) {
    const TableRow *row = &fitter->table->rows[call->row];
    const Hull *hull = &fitter->support.hulls[EXTENT_POINTS][call->row];
    if (!call->moves && (row_is_shape(row) || hull_is_empty(hull)))
        return shape_box(row, &call->matrix);
    Box box = hull_is_empty(hull) ? row->bounds : hull->box;
    Vec3 center = hull_is_empty(hull) ? box_center(box) : hull->center;
    double radius =
        stretch_of(fitter, call) * (hull_is_empty(hull) ? box_farthest(box, center) : hull->radius);
    Box ball = image_of(fitter, call, center);
    Box corners = BOX_EMPTY;
    for (int i = 0; i < 8; i++) {
        Vec3 corner = {i & 1 ? box.high.x : box.low.x, i & 2 ? box.high.y : box.low.y,
                       i & 4 ? box.high.z : box.low.z};
        corners = box_join(corners, image_of(fitter, call, corner));
    }
    return box_meet(corners, box_around(box_center(ball),
                                        vec_add(box_half(ball), (Vec3){radius, radius, radius})));
}

static void fit_rows(Fitter *fitter) {
    for (size_t i = 0; i < arrlenu(fitter->components.list); i++) {
        Component component = fitter->components.list[i];
        Cycle cycle = {&fitter->components.order[component.first], component.count};
        for (Extent extent = 0; extent < EXTENTS && fitter->result.outcome == BOUNDS_FOUND;
             extent++) {
            likely_measure(&fitter->likely, extent, cycle.rows, &component);
            if (component.cyclic)
                fit_cycle(fitter, extent, cycle);
            else
                fit_row(fitter, extent, cycle.rows[0]);
        }
    }
}

BoundsResult bounds_compute(Table *table, Interval time, Box *call_boxes) {
    Fitter fitter = {
        .table = table, .support.table = table, .components = bounds_components(table)};
    Support *support = &fitter.support;
    double share = SEARCH_WORK / (6.0 * EXTENTS * table->row_count);
    support->budget = (size_t)greater(LEAST_BUDGET, lesser(share, MOST_BUDGET));
    for (uint32_t i = 0; i < EXTENTS * table->row_count; i++)
        arrput(support->hulls[i % EXTENTS], (Hull){.box = BOX_EMPTY});
    assert(support->hulls[EXTENT_SHAPES] && support->hulls[EXTENT_POINTS]); // there is a top row
    measure_calls(&fitter, time, call_boxes != NULL);
    if (fitter.result.outcome == BOUNDS_FOUND)
        fitter.likely = likely_start(support, time);
    fit_rows(&fitter);
    likely_finish(&fitter.likely);
    fitter.result.scene = support->hulls[EXTENT_SHAPES][table->top_row].box;
    for (uint32_t i = 0; call_boxes && !fitter.result.outcome && i < table->call_count; i++)
        call_boxes[i] = call_box(&fitter, &table->calls[i]);
    for (Extent extent = 0; extent < EXTENTS; extent++)
        arrfree(support->hulls[extent]);
    arrfree(support->sweeps);
    arrfree(support->sweep_of);
    arrfree(support->stretches);
    arrfree(support->probes);
    arrfree(support->heap);
    components_finish(&fitter.components);
    return fitter.result;
}

BoundsResult bounds_around_time(Table *table, double time, Interval *span) {
    double start = floor(time / SPAN) * SPAN;
    *span = (Interval){start, start + SPAN};
    BoundsResult bounds = bounds_compute(table, *span, NULL);
    if (bounds.outcome != BOUNDS_FOUND) {
        *span = interval_of(time);
        bounds = bounds_compute(table, *span, NULL);
    }
    if (bounds.outcome != BOUNDS_FOUND)
        *span = INTERVAL_FAILED;
    return bounds;
}
