// The frames of addresses and calls in many digits, kept from one frame of a film to the next.
#pragma once

#include "core/scene/locate.h"
#include "core/view/address.h"
#include "core/view/zoom/precise.h"

typedef struct {
    Address address;
    CallSite *sites;
    Located end;
    mpfr_prec_t bits; // that tell points of its frame apart in the world's; by the address alone
    bool moves;
} Chain;

typedef struct {
    CallSite site;
    int64_t bits;
} CallKey;

typedef struct {
    Precise frame;
    double time;
} KeptCall;

enum { CHAINS_KEPT = 8 };

// Zeroed but for the scene, it is ready.
typedef struct {
    const Scene *scene;
    Chain recent[CHAINS_KEPT]; // the latest first
    int count;
    struct {
        CallKey key;
        KeptCall value;
    } * calls;
} Chains;

void chains_finish(Chains *chains);

// Fails for a wrong address. The chain's arrays last for the next CHAINS_KEPT - 1 calls.
bool chains_find(Chains *chains, const Address *address, Chain *chain, Error *err);

// Multiplies `frame` on the right by a call's frame, or by those of a chain from index `first` on.
void chains_apply_call(Chains *chains, CallSite site, double time, Precise *frame);
void chains_apply(Chains *chains, const Chain *chain, uint32_t first, double time, Precise *frame);

// Initialises `map` to take the frame of `from` to that of `to`.
void chains_relate(Chains *chains, const Chain *from, double from_time, const Chain *to,
                   double to_time, Precise *map);
