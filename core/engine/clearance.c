#include "core/engine/clearance.h"

#include "core/base/math/box.h"
#include "core/scene/table/shape.h"
#include "core/view/zoom/position.h"

// A step is a look at one call.
enum { MOST_STEPS = 1024, STEPS_A_MOTION = 8 };
static const double SMALL_ENOUGH = 1.0 / 16; // a node's size over its distance

typedef struct {
    Affine matrix; // times 2^exponent, to view space
    int exponent;
    uint32_t row, seed;
} Node;

// The arrays are stb_ds's.
typedef struct {
    const Table *table;
    Node *nodes;
    HeapEntry *nearest; // keys are distances, negated
    double sure;        // something is no farther than this
} Search;

static double size_of(const Table *table, const Node *node) {
    Box box = box_transform(&node->matrix, table->rows[node->row].bounds);
    return ldexp(vec_length(vec_sub(box.high, box.low)), node->exponent);
}

static void add(Search *search, Node node) {
    Box bounds = search->table->rows[node.row].bounds;
    Affine inverse;
    if (!affine_invert(&node.matrix, &inverse))
        return;
    Vec3 way =
        vec_sub(vec_greater(bounds.low, vec_lesser(inverse.origin, bounds.high)), inverse.origin);
    double distance = ldexp(vec_length(affine_vector(&node.matrix, way)), node.exponent);
    if (!(distance < search->sure))
        return;
    if (row_is_shape(&search->table->rows[node.row]))
        search->sure = distance;
    heap_push(&search->nearest, -distance, arrcount(search->nodes));
    arrput(search->nodes, node);
}

// Returns the steps that it took.
static int open_node(Search *search, const ViewRoots *view, const Node *node, double time) {
    const Table *table = search->table;
    int steps = 0;
    FOR_EACH_CALL (call, table, table_choose_body(table, &table->rows[node->row], node->seed)) {
        CallEffect effect = view_call(view, table, (uint32_t)(call - table->calls), node->seed,
                                      &node->matrix, node->exponent, time);
        add(search, (Node){affine_compose(&node->matrix, &effect.matrix), node->exponent, call->row,
                           effect.seed});
        steps += call->moves ? STEPS_A_MOTION : 1;
    }
    return steps;
}

double clearance_find(const Table *table, const ViewRoots *view, double time, double least) {
    Search search = {.table = table, .sure = INFINITY};
    // The later roots are the nearer.
    for (size_t i = view->root_count; i-- > 0 && search.sure > least;) {
        const Root *root = &view->roots[i];
        add(&search, (Node){root->matrix, root->exponent, root->row, root->seed});
    }
    double distance = 0;
    for (int steps = 0; arrlen(search.nearest) > 0 && search.sure > least && steps < MOST_STEPS;) {
        HeapEntry entry = heap_pop(search.nearest);
        Node node = search.nodes[entry.item];
        distance = greater(distance, -entry.key);
        double size = size_of(table, &node);
        if (row_is_shape(&table->rows[node.row]) || size < SMALL_ENOUGH * distance ||
            distance + size <= least)
            break;
        steps += 1 + open_node(&search, view, &node, time);
    }
    arrfree(search.nodes);
    arrfree(search.nearest);
    return greater(lesser(distance, search.sure), least);
}
