#include "core/visibility/rounds.h"

static void draw_points(const Store *store, uint32_t round, uint32_t parents, uint32_t flags) {
    uint32_t favourites = round == ROUND_WINNERS ? round : parents;
    store_run(store, PASS_DRAW_POINTS, LIST_LEAVES(round),
              (uvec4){round, favourites, parents, flags});
}

static void cull_children(const Store *store, uint32_t round, uint32_t flags) {
    store_run(store, PASS_CULL_CHILDREN, LIST_PARENTS(round), (uvec4){.x = round, .y = flags});
}

static void store_children(const Store *store, uint32_t round, uint32_t parents, uint32_t flags) {
    store_run(store, PASS_STORE_CHILDREN, LIST_SPROUTS(round),
              (uvec4){round, round + 1, parents, flags});
    draw_points(store, round + 1, parents, flags);
}

void rounds_grow(const Store *store, uint32_t round) {
    cull_children(store, round, 0);
    store_children(store, round, round + 1, 0);
}

void rounds_draw(const Store *store) {
    // A winner that was a point may now be too large for one. It is opened at once, since its gap
    // would let all that lies behind it be opened.
    draw_points(store, ROUND_WINNERS, ROUND_CARRIED, DRAW_BLIND);
    cull_children(store, ROUND_WINNERS, DRAW_BLIND);
    store_children(store, ROUND_WINNERS, ROUND_CARRIED, DRAW_BLIND);
    visbuffer_reduce(store->visbuffer);

    // Nothing more is stored until all that was there has been drawn.
    draw_points(store, ROUND_CARRIED, ROUND_CARRIED, 0);
    visbuffer_reduce(store->visbuffer);
    cull_children(store, ROUND_CARRIED, 0);
    // There is a dispatch for one more pyramid. Without primitives, culling draws next to nothing.
    if (store->table->has_primitives)
        visbuffer_reduce(store->visbuffer);
    store_children(store, ROUND_CARRIED, ROUND_CARRIED + 1, 0);
    if (!store->table->has_primitives)
        visbuffer_reduce(store->visbuffer);
    rounds_grow(store, ROUND_CARRIED + 1);
}

static void resolve(const Store *store, bool release) {
    store_run(store, PASS_BREAK_TIES, LIST_TIES, (uvec4){0});
    visbuffer_list_owned(store->visbuffer);
    store_run(store, PASS_RESOLVE, LIST_OWNED, (uvec4){.x = release});
}

void rounds_resolve(const Store *store) {
    resolve(store, false);
}

void rounds_release(const Store *store) {
    resolve(store, true);
    lists_empty(store->visbuffer->lists, LIST_TIES);
    lists_empty(store->visbuffer->lists, LIST_OWNED);
}
