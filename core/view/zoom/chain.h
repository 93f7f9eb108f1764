// The frames of addresses and calls in many digits, kept from one frame of a film to the next.
#pragma once

#include "core/scene/locate.h"
#include "core/view/address.h"
#include "core/view/zoom/precise.h"

typedef struct {
    Address address;
    SceneSite *sites;
    NodeRef end;
    mpfr_prec_t bits; // the precision that this address needs
    bool moves;
} CallChain;

typedef struct {
    const Grammar *grammar;
    CallSite site;
    int64_t bits;
} CallKey;

typedef struct {
    Precise matrix;
    double time;
} KeptCall;

enum { CHAINS_KEPT = 8 };

// Zeroed but for the scene, it is ready.
typedef struct {
    const Scene *scene;
    CallChain recent[CHAINS_KEPT]; // the latest first
    int count;
    struct {
        CallKey key;
        KeptCall value;
    } * calls;
} ChainCache;

void chain_cache_finish(ChainCache *chains);

// Fails for a wrong address. The chain's arrays last for the next CHAINS_KEPT - 1 calls.
bool chain_cache_find(ChainCache *chains, const Address *address, CallChain *chain, Error *err);

// Multiplies `matrix` on the right by a call's matrix, or by those of a chain from index `first`
// on.
void chain_cache_apply_call(ChainCache *chains, SceneSite call, double time, Precise *matrix);
void chain_cache_apply(ChainCache *chains, const CallChain *chain, uint32_t first, double time,
                       Precise *matrix);

// Initialises `map` to take the frame of `from` to that of `to`.
void chain_cache_relate(ChainCache *chains, const CallChain *from, double from_time,
                        const CallChain *to, double to_time, Precise *map);
