#include "core/path/tree/node_builder.h"

#include <glib.h>
#include <string.h>
#include <sys/mman.h>

#include "core/base/math/box.h"

// Below this depth cuts are even, so that the recursion soon ends.
enum { FREE_DEPTH = 40, HUGE_PAGE = 1 << 21 };

// Of a box's coordinates: more than floats lose in a test against it.
static const double SLACK = 1e-6;

// A link's own cube is tested in place of the box around it if that has so many times its area.
static const double WORTH_TURNING = 1.2;

Leaf leaf_of_link(uint32_t link, Affine cube) {
    Vec3 half = box_half(box_transform(&cube, (Box){{-1, -1, -1}, {1, 1, 1}}));
    double area = 0;
    for (int i = 0; i < 3; i++)
        area += vec_length(vec_cross(cube.axis[i], cube.axis[(i + 1) % 3]));
    return (Leaf){CHILD_LINK, link, 0,
                  half.x * half.y + half.y * half.z + half.z * half.x > WORTH_TURNING * area, cube};
}

BoxedItem boxed_item_of(Box box, uint32_t index) {
    Vec3 pad = vec_scale(vec_greater(vec_magnitudes(box.low), vec_magnitudes(box.high)), SLACK);
    return (BoxedItem){{float4_of(vec_sub(box.low, pad), 0), float4_of(vec_add(box.high, pad), 0)},
                       index};
}

static uint32_t take_places(NodePool *pool, size_t count) {
    if (pool->count + count > pool->room) {
        pool->room = MAX(2 * pool->room, 16);
        // Rays jump all over the nodes, and huge pages spare most lookups of their addresses.
        size_t bytes = pool->room * sizeof *pool->places;
        AlignedNode *places =
            g_aligned_alloc(1, bytes, bytes < HUGE_PAGE ? _Alignof(AlignedNode) : HUGE_PAGE);
        if (bytes >= HUGE_PAGE)
            (void)madvise(places, bytes, MADV_HUGEPAGE);
        if (pool->places)
            memcpy(places, pool->places, pool->count * sizeof *places);
        g_aligned_free(pool->places);
        pool->places = places;
    }
    pool->count += count;
    return (uint32_t)(pool->count - count);
}

void node_pool_finish(NodePool *pool) {
    g_aligned_free(pool->places);
    *pool = (NodePool){0};
}

static Box box_of(Bounds bounds) {
    return (Box){float4_vec(bounds.low), float4_vec(bounds.high)};
}

static void write_orders(const Split *split, uint32_t shapes, uint32_t orders[8]) {
    for (int octant = 0; octant < 8; octant++) {
        orders[octant] = (uint32_t)(split->count - 1) << ORDER_COUNT_SHIFT | shapes;
        for (int i = 0; i < NODE_FAN; i++)
            orders[octant] |= (uint32_t)(i < split->count ? split->far_to_near[octant][i] : i)
                              << 3 * i;
    }
}

static void write_aligned(const NodeBuilder *builder, const Split *split, AlignedNode *node) {
    write_orders(split, 0, node->orders);
    for (int lane = 0; lane < NODE_FAN; lane++) {
        Box box = box_of(split->parts[lane].bounds);
        for (int axis = 0; axis < 3; axis++) {
            double stretch = vec_get(builder->stretch, axis);
            node->centre[axis][lane] = (float)(vec_get(box_center(box), axis) * stretch);
            node->half[axis][lane] =
                lane < split->count ? (float)(vec_get(box_half(box), axis) * stretch) : -INFINITY;
        }
    }
}

static Rows inward_rows(const NodeBuilder *builder, const Affine *cube) {
    static const Rows NOWHERE = {{{0, 0, 0, NAN}, {0, 0, 0, NAN}, {0, 0, 0, NAN}}};
    Affine inward;
    if (!cube || !affine_invert(cube, &inward))
        return NOWHERE;
    for (int axis = 0; axis < 3; axis++)
        inward.axis[axis] = vec_scale(inward.axis[axis], 1 / vec_get(builder->stretch, axis));
    return rows_of(&inward);
}

static void write_oriented(const NodeBuilder *builder, const Split *split,
                           const Leaf leaves[NODE_FAN], OrientedNode *node) {
    uint32_t shapes = 0;
    for (int lane = 0; lane < NODE_FAN; lane++) {
        const Leaf *leaf = &leaves[lane];
        Affine cube =
            leaf->turned ? leaf->cube : affine_from_box(box_of(split->parts[lane].bounds));
        Rows inward = inward_rows(builder, lane < split->count ? &cube : NULL);
        for (int i = 0; i < 12; i++)
            node->inward[i / 4][i % 4][lane] = inward.row[i / 4][i % 4];
        node->taper[lane] = leaf->taper;
        node->calls[lane] = leaf->index;
        shapes |= leaf->kind > CHILD_LINK ? order_shape_bit(leaf->kind) : 0;
    }
    write_orders(split, shapes, node->orders);
}

static uint32_t build(const NodeBuilder *builder, ItemRange range, int depth) {
    Split split = split_range(range, depth >= FREE_DEPTH);
    Leaf leaves[NODE_FAN] = {0};
    bool oriented = false;
    for (int lane = 0; lane < split.count; lane++) {
        if (split.parts[lane].count == 1)
            leaves[lane] = builder->describe(builder->context, split.parts[lane].items->index);
        oriented |= leaves[lane].turned;
    }
    NodePool *pool = builder->pool;
    uint32_t place = take_places(pool, 1 + oriented), children[NODE_FAN] = {0};
    for (int lane = 0; lane < split.count; lane++) {
        const Leaf *leaf = &leaves[lane];
        children[lane] = split.parts[lane].count > 1 ? build(builder, split.parts[lane], depth + 1)
                         : leaf->kind == CHILD_LINK
                             ? child_of(CHILD_LINK, leaf->index)
                             : child_of(leaf->kind, NODE_FAN * place + (uint32_t)lane);
    }
    if (oriented) {
        write_oriented(builder, &split, leaves, pool_oriented(pool, place));
        memcpy(pool_oriented(pool, place)->children, children, sizeof children);
    } else {
        write_aligned(builder, &split, &pool->places[place]);
        memcpy(pool->places[place].children, children, sizeof children);
    }
    return child_of(oriented ? CHILD_ORIENTED : CHILD_ALIGNED, place);
}

uint32_t nodes_build(const NodeBuilder *builder, BoxedItem *items, uint32_t count) {
    return count ? build(builder, item_range_of(items, count), 0) : NO_CHILD;
}
