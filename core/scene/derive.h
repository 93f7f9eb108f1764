// The exact derivation: a grammar expanded call by call, as Structure Synth does it. The same
// grammar and description always give the same objects in the same order.
#pragma once

#include "core/grammar/grammar.h"
#include "core/scene/tint.h"

enum { DERIVE_DEFAULT_BUDGET = 2000000 };

// A drawn primitive. Pointers in what a callback receives last until it returns.
typedef struct {
    Primitive primitive; // from PRIMITIVE_BOX to PRIMITIVE_JOINT
    const Rule *rule;
    Affine frame; // to the world; finite, but it may be singular
    Paint paint;
    // A mesh is four walls from the z = 0 unit square of `previous` to that of `frame`.
    Affine previous;
    Paint previous_paint;
} DeriveObject;

// How many more times a definition with `md` may run on this path. One that is not listed has all
// its runs left.
typedef struct {
    uint32_t definition, left;
} DeriveCounter;

typedef struct {
    uint32_t rule;
    Affine frame; // to the world
    Paint paint;
    uint32_t seed;       // lineage_seed() along its address, from the grammar's lineage_seed
    uint64_t generation; // in which it runs; the start rule's is 1
    const DeriveCounter *counters; // by ascending definition
    uint32_t counter_count;
    bool stream_seeded; // it is below a `set seed initial`
} DeriveCall;

// A callback that returns false has filled the error, and the derivation fails with it. Any of them
// may be NULL.
typedef struct {
    // Ends the derivation before its objects and handed-out calls together, or the calls of one
    // generation, pass this, or once it has run 16 times as many calls. 0 is the default.
    uint64_t budget;
    bool lift_default_limits;
    double time; // for calls that use t, where there is no `moving`
    void *context;
    bool (*object)(void *context, const DeriveObject *object, Error *err);

    // Indexed by rule; may be NULL. A call of a marked rule that passes the size limits is handed
    // to `pending`, before it picks an alternative, and is not expanded. Successors count too.
    const bool *stop_at;
    bool (*pending)(void *context, const DeriveCall *call, Error *err);

    // Takes each statement that uses t, as an index into the grammar's calls, in place of its
    // expansion. `caller` runs the body that holds it, and its counters include that run.
    bool (*moving)(void *context, const DeriveCall *caller, uint32_t call, Error *err);
} DeriveDesc;

typedef enum {
    DERIVE_FINISHED,        // no call was left
    DERIVE_MAX_GENERATIONS, // `maxdepth`
    DERIVE_MAX_OBJECTS,     // `maxobjects`, reached by the objects
    DERIVE_MAX_PENDING,     // `maxobjects`, reached by the calls that waited
    DERIVE_OVER_BUDGET,     // what was handed out is only a part
} DeriveEnd;

typedef struct {
    DeriveEnd end;
    bool by_default_limit;         // the limit that ended it was not set by the file
    uint64_t objects;              // handed to `object`, joints apart
    uint64_t handed_out;           // calls given to `pending` or `moving`
    uint64_t generations;          // that ran in full
    uint64_t too_small, too_large; // calls dropped by `minsize` and `maxsize`
    uint64_t overflowed;           // calls dropped because their frames were not finite
    Settings settings;             // with the sets that rules reached
} DeriveResult;

bool derive_run(const Grammar *grammar, const DeriveDesc *desc, DeriveResult *result, Error *err);

// One index of an address: the definition that the caller ran, after any retirement, and call `n`
// of the statement `call` in its body.
typedef struct {
    uint32_t definition, call;
    uint64_t n;
    uint32_t seed; // the callee's
} DeriveLink;

typedef struct {
    // Less than the address's length if the rest lies below a call that would be handed out.
    uint32_t link_count;
    // Which call that is: `handed_out` as it stood just before. Only set if links are missing, or
    // if `moves`.
    uint64_t handed_index;
    bool moves; // the last link is a statement for `moving`, whose call 0 has `handed_index`
} DeriveFound;

// Follows an address through the derivation that `desc` describes, without calling back. `links`
// has room for `length`. An index that names no call is an error that says what was allowed.
bool derive_find(const Grammar *grammar, const DeriveDesc *desc, const uint32_t *indices,
                 uint32_t length, DeriveLink *links, DeriveFound *found, Error *err);

// `rand` and its siblings for the call that has this seed: number k is
// (lineage_mix(seed + (k + 1) * 0x632be5ab) >> 8) / 2^24.
ExprInput derive_input(uint32_t seed, double time);

Hsva derive_hsva(Paint paint); // the colour as it is drawn
// Fills a table's pool with `count` draws.
void derive_pool(const Pool *pool, uint32_t seed, Hsva *colors, uint32_t count);
