#include "core/view/zoom/roots.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"

// Two poses are related if neither's units, nor the way between their eyes, dwarfs the other's.
static const double MOST_MOVE = 1e4;

void root_finder_init(RootFinder *finder, const AnimatedTable *animated) {
    *finder = (RootFinder){0};
    node_tree_init(&finder->tree, animated->scene, &animated->table);
}

void root_finder_finish(RootFinder *finder) {
    node_tree_finish(&finder->tree);
    address_finish(&finder->last.camera.at);
    arrfree(finder->roots);
    arrfree(finder->closed);
    arrfree(finder->last_nodes);
    arrfree(finder->opened_ids);
    arrfree(finder->earlier);
    hmfree(finder->moving);
}

// Only a very deep address opens more nodes than there may be roots. The nearest are then kept: the
// result is an stb_ds array that marks the others, or NULL.
static bool *mark_farthest(const NodeTree *tree) {
    bool *marks = NULL;
    AUTO_ARRAY HeapEntry *farthest = NULL;
    for (uint32_t i = 0; arrlen(tree->nodes) > MAX_ROOTS && i < arrcount(tree->nodes); i++) {
        NodeExtent extent = node_extent(tree->table, &tree->nodes[i]);
        heap_push(&farthest, log2(greater(extent.size, extent.distance)) + tree->nodes[i].exponent,
                  i);
        arrput(marks, false);
    }
    while (marks && arrlen(farthest) > MAX_ROOTS)
        marks[heap_pop(farthest).item] = true;
    return marks;
}

// From the view space of the pose before to this one's.
static Scaled move_with_camera(const ViewRoots *view, Scaled last) {
    Affine move = view->camera_move;
    move.origin = vec_scale(move.origin, ldexp(1, -last.exponent));
    Affine matrix = affine_compose(&move, &last.matrix);
    return scaled_from(&matrix, last.exponent);
}

// `before` has those of the nodes before this one, which include its parent.
static Scaled earlier_matrix(RootFinder *finder, const ViewRoots *view, const Scaled *before,
                             size_t index) {
    const NodeTree *tree = &finder->tree;
    const Root *node = &tree->nodes[index];
    NodeLink link = tree->links[index];
    if (!before || !link.moves) // the top node never does
        return (Scaled){node->matrix, node->exponent};
    ptrdiff_t known = hmgeti(finder->moving, node->id);
    if (known >= 0)
        return move_with_camera(view, finder->moving[known].value);
    CallEffect effect = node_tree_call(tree, link.parent, node->call, finder->last.time);
    Affine matrix = affine_compose(&before[link.parent].matrix, &effect.matrix);
    return scaled_from(&matrix, before[link.parent].exponent);
}

// Returns an stb_ds array with one for each node, or NULL if none has moved.
static Scaled *follow_motion(RootFinder *finder, ViewRoots *view) {
    const NodeTree *tree = &finder->tree;
    Scaled *earlier = NULL;
    if (!tree->table->motions.timed)
        return NULL;
    for (size_t i = 0; !view->cut && tree->time != finder->last.time && i < arrlenu(tree->nodes);
         i++) {
        Scaled matrix = earlier_matrix(finder, view, earlier, i);
        arrput(earlier, matrix);
    }
    hmfree(finder->moving);
    for (size_t i = 0; i < arrlenu(tree->nodes); i++)
        if (tree->links[i].moves)
            hmput(finder->moving, tree->nodes[i].id,
                  ((Scaled){tree->nodes[i].matrix, tree->nodes[i].exponent}));
    return earlier;
}

static void gather_roots(RootFinder *finder, ViewRoots *view) {
    const NodeTree *tree = &finder->tree;
    AUTO_ARRAY Scaled *earlier = follow_motion(finder, view);
    arrsetlen(finder->earlier, 0);
    AUTO_ARRAY bool *left_out = mark_farthest(tree);
    arrsetlen(finder->roots, 0);
    arrsetlen(finder->opened_ids, 0);
    for (size_t i = 0; i < arrlenu(tree->nodes); i++) {
        if (left_out && left_out[i])
            continue;
        if (tree->links[i].opened)
            arrput(finder->opened_ids, tree->nodes[i].id);
        else
            arrput(finder->roots, tree->nodes[i]);
        if (earlier && !tree->links[i].opened)
            arrput(finder->earlier, earlier[i]);
    }
    view->earlier = earlier ? finder->earlier : NULL;
    view->roots = finder->roots;
    view->root_count = arrlenu(finder->roots);
    view->opened_ids = finder->opened_ids;
    view->opened_count = arrlenu(finder->opened_ids);
}

static void gather_closed(RootFinder *finder, ViewRoots *view) {
    struct {
        uint32_t key;
    } *parents = NULL; // the ids of the roots and of the closed nodes
    size_t room = MAX_ROOTS - view->root_count - view->opened_count;
    arrsetlen(finder->closed, 0);
    for (size_t i = 0; view->earlier && i < view->root_count; i++)
        (void)hmintern(parents, view->roots[i].id);
    for (size_t i = 1; parents && i < arrlenu(finder->last_nodes); i++) { // 0 is the top node
        Root node = finder->last_nodes[i];
        if (hmgeti(parents, node.parent_id) < 0 || arrlenu(finder->closed) == room)
            continue;
        Scaled moved = move_with_camera(view, (Scaled){node.matrix, node.exponent});
        node.matrix = moved.matrix;
        node.exponent = moved.exponent;
        arrput(finder->closed, node);
        (void)hmintern(parents, node.id);
    }
    hmfree(parents);
    view->closed = finder->closed;
    view->closed_count = arrlenu(finder->closed);

    arrsetlen(finder->last_nodes, 0);
    for (size_t i = 0; finder->tree.table->motions.timed && i < arrlenu(finder->tree.nodes); i++)
        arrput(finder->last_nodes, finder->tree.nodes[i]);
}

// From the last camera's view space, with its address as that is at `then`, to this pose's.
static Affine move_between(RootFinder *finder, const CallChain *from, double then,
                           const CallChain *to, const Pose *pose, const Affine *turn) {
    const Camera *last = &finder->last.camera;
    Precise map;
    chain_cache_relate(&finder->tree.chains, from, then, to, pose->time, &map);
    Affine across = precise_round(&map);
    across.origin = vec_sub(precise_point(&map, last->eye), pose->camera.eye);
    precise_finish(&map);
    Affine back = camera_axes(last);
    across = affine_compose(&across, &back);
    return affine_compose(turn, &across);
}

static bool relate_poses(RootFinder *finder, const Pose *pose, const Affine *turn, ViewRoots *view,
                         Error *err) {
    const Camera *last = &finder->last.camera;
    const Camera *camera = &pose->camera;
    bool same_frame = address_equal(&last->at, &camera->at) &&
                      (!finder->tree.anchor.moves || pose->time == finder->last.time);
    if (same_frame && memcmp(last, camera, offsetof(Camera, at)) == 0)
        return true;
    CallChain from;
    CallChain to;
    if (!chain_cache_find(&finder->tree.chains, &last->at, &from, err) ||
        !chain_cache_find(&finder->tree.chains, &camera->at, &to, err))
        return false;
    view->own_move = view->camera_move =
        move_between(finder, &from, finder->last.time, &to, pose, turn);
    if (finder->tree.anchor.moves)
        view->own_move = move_between(finder, &from, pose->time, &to, pose, turn);
    double scale = affine_largest_axis_entry(&view->camera_move);
    double focus = camera_focus(camera);
    view->cut = !(scale < MOST_MOVE && scale > 1 / MOST_MOVE &&
                  vec_length(view->camera_move.origin) < MOST_MOVE * focus);
    return true;
}

bool roots_find(RootFinder *finder, const Pose *pose, ViewRoots *view, Error *err) {
    Affine now;
    if (!camera_view(&pose->camera, &now, err) ||
        !node_tree_open(&finder->tree, &pose->camera, pose->time, err))
        return false;
    now.origin = (Vec3){0, 0, 0};
    Affine back = camera_axes(&pose->camera);
    *view = (ViewRoots){.camera_move = AFFINE_IDENTITY,
                        .own_move = AFFINE_IDENTITY,
                        .cut = !finder->has_last,
                        .to_world = affine_compose(&finder->tree.to_world.matrix, &back),
                        .world_exponent = finder->tree.to_world.exponent,
                        .eye = affine_point(&finder->tree.anchor_frame, pose->camera.eye)};
    if (finder->has_last && !relate_poses(finder, pose, &now, view, err))
        return false;
    gather_roots(finder, view);
    gather_closed(finder, view);
    camera_assign(&finder->last.camera, pose->camera);
    finder->last.time = pose->time;
    finder->has_last = true;
    return true;
}
