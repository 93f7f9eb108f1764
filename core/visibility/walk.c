#include "core/visibility/walk.h"

#include <glib.h>
#include <stdlib.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "shaders/walk_layout.h"

enum {
    STACK_NODES = 1 << 19, // of all walkers together
    // With this there are so few walkers that their fragments always fit the list.
    FIRST_STACK_HEIGHT = 32,
    STACK_GROWTH = 4,
    MOST_STACK_HEIGHT = 8192,
    TRIAL_RAYS = 256,
    MOST_ROUNDS_A_TRIAL_RAY = 64, // on average; few scenes need more than 10
    LEAST_BIN_SHIFT = 3,
    MOST_BIN_WORDS = 1 << 18,
};

Walk walk_of(Store *store, const ViewRoots *view) {
    bool from_afar = store->visbuffer->viewport.near_clip > 0; // only a light's view has a clip
    return (Walk){.store = store,
                  .view = *view,
                  .kind = from_afar ? WALK_TRIAL : WALK_EXACT,
                  .stack_height = FIRST_STACK_HEIGHT};
}

// To the nearest point of its bounds, or near that point if they are sheared.
static double log_distance(const Table *table, const Root *root) {
    Affine cube = affine_from_box(table->rows[root->row].bounds);
    Affine box = affine_compose(&root->matrix, &cube);
    Vec3 nearest = box.origin;
    for (int i = 0; i < 3; i++) {
        double along = -vec_dot(nearest, box.axis[i]) / vec_dot(box.axis[i], box.axis[i]);
        nearest = vec_add(nearest, vec_scale(box.axis[i], fmin(fmax(along, -1), 1)));
    }
    return log2(vec_length(nearest)) + root->exponent;
}

static int compare_roots(const void *first, const void *second, void *table) {
    double a = log_distance(table, first), b = log_distance(table, second);
    return (a > b) - (a < b);
}

static uint32_t pixel_step(const Walk *walk) {
    // An odd step does not keep to a few columns.
    return walk->kind == WALK_TRIAL ? visbuffer_pixels(walk->store->visbuffer) / TRIAL_RAYS | 1 : 1;
}

static void run(const Walk *walk, const char *pass, uint32_t items) {
    WalkBlock block = {.busy_count = walk->busy,
                       .stack_height = walk->stack_height,
                       .root_count = (uint32_t)walk->view.root_count,
                       .bin_shift = walk->bin_shift,
                       .pixel_step = pixel_step(walk),
                       .rough = walk->kind == WALK_ROUGH};
    buffer_write(&walk->store->buffers[STORE_WALK_UNIFORMS], 0, sizeof block, &block);
    passes_run(&walk->store->scope, pass, items, (uvec4){0});
}

static size_t bin_words(const Walk *walk) {
    ivec2 size = walk->store->visbuffer->view.size;
    return (size_t)(((size.x - 1) >> walk->bin_shift) + 1) *
           (size_t)(((size.y - 1) >> walk->bin_shift) + 1) * ((walk->view.root_count + 31) / 32);
}

static bool bin_roots(Walk *walk, Error *err) {
    Store *store = walk->store;
    ViewRoots sorted = walk->view;
    walk->bin_shift = LEAST_BIN_SHIFT;
    while (bin_words(walk) > MAX(MOST_BIN_WORDS, sorted.root_count))
        walk->bin_shift++;
    if (!buffer_reserve(&store->buffers[STORE_WALK_ROOTS], sorted.root_count * sizeof(NodeRecord),
                        err) ||
        !buffer_reserve(&store->buffers[STORE_WALK_BINS], bin_words(walk) * sizeof(uint32_t), err))
        return false;
    g_autofree Root *roots = g_memdup2(sorted.roots, sorted.root_count * sizeof *roots);
    qsort_r(roots, sorted.root_count, sizeof *roots, compare_roots, (void *)store->table->table);
    sorted.roots = roots;
    store_write_roots(store, &sorted, STORE_WALK_ROOTS, false);
    run(walk, "bin_roots", (uint32_t)bin_words(walk));
    return true;
}

// From the first pixel. Higher stacks leave room for fewer walkers.
static bool start_walkers(Walk *walk, Error *err) {
    Buffer *buffers = walk->store->buffers;
    size_t room = MIN(STACK_NODES, buffer_limit(GL_RGBA32UI) / sizeof(NodeRecord));
    uint32_t walkers = MIN((uint32_t)room / walk->stack_height, walk->store->slots);
    walkers = MIN(walkers, visbuffer_pixels(walk->store->visbuffer) / pixel_step(walk));
    size_t nodes = (size_t)walkers * walk->stack_height;
    AUTO_ARRAY uint32_t *numbers = NULL;
    for (uint32_t i = 0; i < walkers; i++)
        arrput(numbers, i);
    if (!buffer_upload(&buffers[STORE_WALK_BUSY], numbers, walkers * sizeof *numbers, err) ||
        !buffer_reserve(&buffers[STORE_WALK_UNIFORMS], sizeof(WalkBlock), err) ||
        !buffer_reserve(&buffers[STORE_WALK_STILL_BUSY], walkers * sizeof *numbers, err) ||
        !buffer_reserve(&buffers[STORE_WALKERS], walkers * sizeof(Walker), err) ||
        !buffer_reserve(&buffers[STORE_WALK_COUNTS], WALK_COUNTS * sizeof(uint32_t), err) ||
        !buffer_reserve(&buffers[STORE_WALK_NODES], nodes * sizeof(NodeRecord), err) ||
        !buffer_reserve(&buffers[STORE_WALK_PENDING], nodes * sizeof(Rest), err))
        return false;
    buffer_fill(&buffers[STORE_WALKERS], 0, walkers * sizeof(Walker), 0);
    buffer_fill(&buffers[STORE_WALK_COUNTS], 0, WALK_COUNTS * sizeof(uint32_t), 0);
    walk->busy = walkers;
    walk->started = true;
    return true;
}

static void draw_solids(const Walk *walk) {
    Store *store = walk->store;
    store->block.node_capacity = walk->busy;
    store_send_block(store);
    store_start_lists(store, 0);
    run(walk, "list_solids", walk->busy);
    store_size_dispatches(store, LIST_BIT(LIST_LEAVES) | LIST_BIT(LIST_PIECES));
    store_run(store, "draw_points", LIST_LEAVES, false, LIST_LEAVES);
    store_run(store, "draw_pieces", LIST_PIECES, 0, 0);
    store_resolve(store);
}

static void judge_trial(Walk *walk) {
    bool too_costly = walk->trial_rounds > TRIAL_RAYS * MOST_ROUNDS_A_TRIAL_RAY;
    if (walk->busy && !too_costly)
        return;
    walk->kind = too_costly ? WALK_ROUGH : WALK_EXACT;
    walk->started = false;
    if (!too_costly)
        return;
    // What a rough walk finds depends on what is drawn already, which depends on the sweep.
    VisBuffer *visbuffer = walk->store->visbuffer;
    passes_run(&visbuffer->scope, "erase_depths", visbuffer_pixels(visbuffer), (uvec4){0});
    visbuffer_reduce(visbuffer);
    walk->bin_shift = 0;
}

bool walk_step(Walk *walk, uint32_t *tests, Error *err) {
    Buffer *buffers = walk->store->buffers;
    if ((!walk->started && !start_walkers(walk, err)) ||
        (!walk->bin_shift && !bin_roots(walk, err)))
        return false;
    run(walk, "walk_rays", walk->busy);
    const size_t word = sizeof(uint32_t);
    uint32_t counts[WALK_COUNTS];
    buffer_read(&buffers[STORE_WALK_COUNTS], 0, sizeof counts, counts);
    buffer_fill(&buffers[STORE_WALK_COUNTS], WALK_BUSY * word, (WALK_COUNTS - WALK_BUSY) * word, 0);
    *tests = counts[WALK_TESTS];
    walk->busy = counts[WALK_BUSY];
    if (counts[WALK_OVERFLOW]) {
        walk->stack_height *= STACK_GROWTH;
        walk->too_deep = walk->stack_height > MOST_STACK_HEIGHT;
        walk->started = false;
    } else if (walk->busy) {
        buffer_copy(&buffers[STORE_WALK_BUSY], 0, &buffers[STORE_WALK_STILL_BUSY], 0,
                    walk->busy * word);
        draw_solids(walk);
    }
    walk->done = !walk->busy && walk->kind != WALK_TRIAL;
    if (walk->kind == WALK_TRIAL) {
        walk->trial_rounds += walk->busy;
        judge_trial(walk);
    }
    return true;
}
