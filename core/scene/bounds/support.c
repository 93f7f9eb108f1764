#include "core/scene/bounds/support.h"

#include "core/base/containers.h"
#include "core/scene/table/shape.h"

static const double TOLERANCE = 1e-3;

// A node, by what is measured of its points p: at most offset + direction . p + slack |p - c|, with
// c the middle of the unit cube. Only calls that move bring slack.
struct Probe {
    Vec3 direction;
    double offset, slack;
    uint32_t row;
};

typedef struct {
    Support *support;
    const Hull *hulls;
    double floor; // something is known to reach this far, or cannot be told from what does
    double fine;  // a node this small is not opened
    Extent extent;
} Search;

static double farthest_from_middle(const Hull *hull) {
    return lesser(box_farthest(hull->box, BOX_UNIT_CENTER),
                  vec_length(vec_sub(hull->center, BOX_UNIT_CENTER)) + hull->radius);
}

static double hull_bound(const Hull *hull, const Probe *probe) {
    double ball =
        vec_dot(probe->direction, hull->center) + vec_length(probe->direction) * hull->radius;
    double spread = probe->slack > 0 ? probe->slack * farthest_from_middle(hull) : 0;
    return probe->offset + lesser(box_support(hull->box, probe->direction), ball) + spread;
}

static Probe through_matrix(const Probe *probe, const TableCall *call, double stretch) {
    Probe next = {affine_pull_back(&call->matrix, probe->direction),
                  probe->offset + vec_dot(probe->direction, call->matrix.origin),
                  probe->slack * stretch, call->row};
    if (probe->slack > 0)
        next.offset +=
            probe->slack *
            vec_length(vec_sub(affine_point(&call->matrix, BOX_UNIT_CENTER), BOX_UNIT_CENTER));
    return next;
}

// Also lowers `*bound` by the intervals themselves, which know about axes where slack does not.
static Probe through_sweep(const Probe *probe, const Sweep *sweep, const Hull *hull, uint32_t row,
                           double *bound) {
    Vec3 from = probe->direction;
    Probe next = {.offset = probe->offset + probe->slack * sweep->travel, .row = row};
    Vec3 spread = {0, 0, 0};
    double by_box = 0;
    double by_shift = 0;
    double corner = 0; // squared, of the box along the axes that can turn toward the probe
    for (int j = 0; j < 3; j++) {
        Interval entry = {0, 0};
        for (int i = 0; i < 3; i++)
            entry = interval_add(entry, interval_scale(sweep->linear[i][j], vec_get(from, i)));
        Interval side = {vec_get(hull->box.low, j) - 0.5, vec_get(hull->box.high, j) - 0.5};
        by_box += interval_multiply(entry, side).high;
        corner += interval_size(entry) > 0 ? pow(interval_size(side), 2) : 0;
        by_shift += interval_scale(sweep->shift[j], vec_get(from, j)).high;
        next.direction = vec_add(next.direction, vec_along(j, (entry.low + entry.high) / 2));
        spread = vec_add(spread, vec_along(j, (entry.high - entry.low) / 2));
    }
    by_box = lesser(by_box, vec_length(from) * sweep->stretch * sqrt(corner) * (1 + 1e-7));
    double middle =
        vec_dot(from, BOX_UNIT_CENTER) + lesser(by_shift, vec_length(from) * sweep->travel);
    double by_ball = box_support(sweep_point(sweep, hull->center), from) +
                     vec_length(from) * sweep->stretch * hull->radius;
    *bound = lesser(*bound, next.offset + lesser(middle + by_box, by_ball) +
                                probe->slack * sweep->stretch * farthest_from_middle(hull));
    next.offset += middle - vec_dot(next.direction, BOX_UNIT_CENTER);
    next.slack = probe->slack * sweep->stretch + vec_length(spread);
    return next;
}

// A hull's box is as tight along an axis as a search could make it.
static bool is_along_axis(Vec3 direction) {
    Vec3 size = vec_magnitudes(direction);
    return size.x + size.y + size.z <= vec_largest(direction) * (1 + 1e-12);
}

static void consider(Search *search, const Probe *probe, uint32_t index, double bound) {
    Support *support = search->support;
    const TableCall *call = &support->table->calls[index];
    const TableRow *row = &support->table->rows[call->row];
    const Hull *hull = &search->hulls[call->row];
    if (hull_is_empty(hull))
        return;
    Probe next = call->moves ? through_sweep(probe, &support->sweeps[support->sweep_of[index]],
                                             hull, call->row, &bound)
                             : through_matrix(probe, call, support->stretches[index]);
    bound = lesser(bound, hull_bound(hull, &next));
    if (row_is_shape(row))
        bound = lesser(bound, next.offset + shape_support(row, next.direction) +
                                  next.slack * farthest_from_middle(hull));
    if (bound <= search->floor)
        return;
    double length = vec_length(next.direction);
    if (row_is_shape(row) || (next.slack == 0 && is_along_axis(next.direction)) ||
        next.slack > length || (length + next.slack) * hull->radius < search->fine) {
        search->floor = bound;
        return;
    }
    heap_push(&support->heap, bound, arrcount(support->probes));
    arrput(support->probes, next);
}

static void open_node(Search *search, Probe probe, double bound) {
    const Table *table = search->support->table;
    const TableRow *row = &table->rows[probe.row];
    if (search->extent == EXTENT_POINTS && row->kind == ROW_RULE) {
        Hull own = {row->bounds, box_center(row->bounds), vec_length(box_half(row->bounds))};
        search->floor = greater(search->floor, lesser(bound, hull_bound(&own, &probe)));
    }
    FOR_EACH_BODY (body, table, row) {
        search->support->work += 1 + body->call_count;
        for (uint32_t i = 0; i < body->call_count; i++)
            consider(search, &probe, body->first_call + i, bound);
    }
}

double support_search(Support *support, Extent extent, uint32_t row, Vec3 direction) {
    Search search = {support, support->hulls[extent], -INFINITY, 0, extent};
    if (!hull_is_empty(&search.hulls[row]))
        search.fine = TOLERANCE * search.hulls[row].radius;
    arrsetlen(support->probes, 0);
    arrsetlen(support->heap, 0);
    open_node(&search, (Probe){.direction = direction, .row = row}, INFINITY);
    size_t last = support->work + support->budget;
    while (arrlen(support->heap) && support->heap[0].key > search.floor) {
        if (support->work > last)
            return support->heap[0].key;
        HeapEntry best = heap_pop(support->heap);
        open_node(&search, support->probes[best.item], best.key);
    }
    return search.floor;
}
