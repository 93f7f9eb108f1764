#include "core/visibility/walk.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/visibility/rounds.h"
#include "shaders/walk_layout.h"

enum {
    FIRST_STACK_HEIGHT = 32,
    STACK_NODES = WALK_MOST_WALKERS * FIRST_STACK_HEIGHT, // of all walkers together
    STACK_GROWTH = 4,
    MOST_STACK_HEIGHT = 8192,
    TRIAL_RAYS = 256,
    MOST_ROUNDS_A_TRIAL_RAY = 64, // on average; few scenes need more than 10
    LEAST_BIN_SHIFT = 3,
    MOST_BIN_WORDS = 1 << 18,
};

Walk walk_of(Store *store) {
    bool from_afar = store->visbuffer->viewport.near_clip > 0; // only a light's view has a clip
    return (Walk){.store = store,
                  .kind = from_afar ? WALK_TRIAL : WALK_EXACT,
                  .stack_height = FIRST_STACK_HEIGHT};
}

static uint32_t pixel_step(const Walk *walk) {
    // An odd step does not keep to a few columns.
    return walk->kind == WALK_TRIAL ? visbuffer_pixels(walk->store->visbuffer) / TRIAL_RAYS | 1 : 1;
}

static void run(const Walk *walk, PassId pass, uint32_t items) {
    WalkBlock block = {.busy_count = walk->busy,
                       .stack_height = walk->stack_height,
                       .first_solid = walk->first_solid,
                       .bin_shift = walk->bin_shift,
                       .pixel_step = pixel_step(walk),
                       .rough = walk->kind == WALK_ROUGH};
    buffer_write(&walk->store->buffers[STORE_WALK_UNIFORMS], 0, sizeof block, &block);
    passes_run(&walk->store->scope, &PASSES[pass], items, (uvec4){.x = ROUND_WINNERS});
}

static size_t bin_words(const Walk *walk) {
    ivec2 size = walk->store->visbuffer->view.size;
    return (size_t)(((size.x - 1) >> walk->bin_shift) + 1) *
           (size_t)(((size.y - 1) >> walk->bin_shift) + 1) *
           ((walk->store->block.root_count + 31) / 32);
}

static bool bin_roots(Walk *walk, Error *err) {
    Store *store = walk->store;
    walk->bin_shift = LEAST_BIN_SHIFT;
    while (bin_words(walk) > MOST_BIN_WORDS)
        walk->bin_shift++;
    if (!buffer_reserve(&store->buffers[STORE_ROOT_BINS], bin_words(walk) * sizeof(uint32_t), err))
        return false;
    run(walk, PASS_BIN_ROOTS, (uint32_t)bin_words(walk));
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

// It borrows the lists of the first round.
static void draw_solids(const Walk *walk) {
    const Store *store = walk->store;
    const uint32_t round = ROUND_WINNERS;
    for (uint32_t list = LIST_LEAVES(round); list <= LIST_SPROUTS(round); list++)
        lists_set(store->visbuffer->lists, list, list_of(store_place(store, list), 0));
    run(walk, PASS_LIST_SOLIDS, walk->busy);
    store_run(store, PASS_DRAW_POINTS, LIST_LEAVES(round),
              (uvec4){round, round, round, DRAW_BLIND | DRAW_ONE_PIXEL});
    store_run(store, PASS_CULL_CHILDREN, LIST_PARENTS(round), (uvec4){.x = round, .y = DRAW_BLIND});
    rounds_release(store);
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
    rounds_release(walk->store);
    run(walk, PASS_ERASE_DEPTHS, visbuffer_pixels(visbuffer));
    visbuffer_reduce(visbuffer);
    walk->bin_shift = 0;
}

bool walk_step(Walk *walk, uint32_t nodes, uint32_t *tests, Error *err) {
    walk->first_solid = nodes;
    Buffer *buffers = walk->store->buffers;
    if ((!walk->started && !start_walkers(walk, err)) ||
        (!walk->bin_shift && !bin_roots(walk, err)))
        return false;
    run(walk, PASS_WALK_RAYS, walk->busy);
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
