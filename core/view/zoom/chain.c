#include "core/view/zoom/chain.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/call/call.h"
#include "core/scene/table/shape.h"
#include "core/view/zoom/precise_call.h"

enum { SPARE_BITS = 128, BITS_STEP = 128, MOST_BITS = 1 << 15, CALLS_KEPT = 8192 };

static void chain_finish(CallChain *chain) {
    address_finish(&chain->address);
    arrfree(chain->sites);
}

static void forget_calls(ChainCache *chains) {
    for (size_t i = 0; i < hmlenu(chains->calls); i++)
        precise_finish(&chains->calls[i].value.matrix);
    hmfree(chains->calls);
}

void chain_cache_finish(ChainCache *chains) {
    for (int i = 0; i < chains->count; i++)
        chain_finish(&chains->recent[i]);
    forget_calls(chains);
}

// How much a call magnifies an error of its caller's matrix, in bits.
static double bits_lost(const Grammar *grammar, CallSite site) {
    Affine matrix;
    Affine inverse;
    // an expression that fails is reported when the scene is set to its time
    if (!site_matrix(grammar, site, ALL_LOOPS, 1, &matrix, &(Error){0}) ||
        !shape_thicken(&matrix) || !affine_invert(&matrix, &inverse))
        return 64;
    return log2(greater(1, shape_stretch(&inverse)) * greater(1, shape_stretch(&matrix)));
}

static bool chain_init(CallChain *chain, const Scene *scene, const Address *address, Error *err) {
    *chain = (CallChain){0};
    arrsetlen(chain->sites, address->length);
    if (!scene_locate(scene, address->indices, address->length, chain->sites, &chain->end, err))
        return false;
    double bits = 0;
    for (uint32_t i = 0; i < address->length; i++) {
        SceneSite call = chain->sites[i];
        bits += bits_lost(call.grammar, call.site);
        chain->moves |= (call.grammar->statements[call.site.statement].uses & USES_TIME) != 0;
    }
    if (bits > MOST_BITS)
        return error_input(err, "the address zooms by more than the limit of 2^%d", MOST_BITS);
    chain->bits = SPARE_BITS + BITS_STEP * (mpfr_prec_t)(bits / BITS_STEP + 0.75);
    chain->address = address_copy(address);
    return true;
}

bool chain_cache_find(ChainCache *chains, const Address *address, CallChain *chain, Error *err) {
    int at = 0;
    while (at < chains->count && !address_equal(&chains->recent[at].address, address))
        at++;
    if (at < chains->count) {
        *chain = chains->recent[at];
    } else if (!chain_init(chain, chains->scene, address, err)) {
        chain_finish(chain);
        return false;
    } else if (chains->count < CHAINS_KEPT) {
        chains->count++;
    } else {
        chain_finish(&chains->recent[--at]);
    }
    memmove(&chains->recent[1], &chains->recent[0], (size_t)at * sizeof(CallChain));
    chains->recent[0] = *chain;
    return true;
}

void chain_cache_apply_call(ChainCache *chains, SceneSite call, double time, Precise *matrix) {
    const Grammar *grammar = call.grammar;
    CallSite site = call.site;
    uint32_t uses = grammar->statements[site.statement].uses;
    site.seed = uses & USES_NODE ? site.seed : 0;
    site.spot = uses & (USES_POSITION | USES_LEVEL) ? site.spot : (Spot){0};
    CallKey key = {grammar, site, precise_bits(matrix)};
    if (hmgeti(chains->calls, key) < 0) {
        if (hmlen(chains->calls) >= CALLS_KEPT)
            forget_calls(chains);
        KeptCall fresh = {.time = NAN};
        precise_init(&fresh.matrix, precise_bits(matrix));
        hmput(chains->calls, key, fresh);
    }
    KeptCall *kept = &hmgetp(chains->calls, key)->value;
    if (isnan(kept->time) || (uses & USES_TIME && kept->time != time))
        precise_call(grammar, site, time, &kept->matrix);
    kept->time = time;
    precise_compose(matrix, matrix, &kept->matrix);
}

void chain_cache_apply(ChainCache *chains, const CallChain *chain, uint32_t first, double time,
                       Precise *matrix) {
    Trail trail = TRAIL_START;
    for (uint32_t i = 0; i < chain->address.length; i++) {
        SceneSite call = chain->sites[i];
        trail_follow(&trail, &call, time);
        if (i >= first)
            chain_cache_apply_call(chains, call, time, matrix);
    }
}

void chain_cache_relate(ChainCache *chains, const CallChain *from, double from_time,
                        const CallChain *to, double to_time, Precise *map) {
    bool shares = from_time == to_time || !from->moves;
    uint32_t shared = shares ? address_shared_length(&from->address, &to->address) : 0;
    mpfr_prec_t bits = from->bits > to->bits ? from->bits : to->bits;
    Precise down;
    precise_init(&down, bits);
    precise_init(map, bits);
    chain_cache_apply(chains, to, shared, to_time, &down);
    precise_invert(map, &down);
    chain_cache_apply(chains, from, shared, from_time, map);
    precise_finish(&down);
}
