// The exact derivation: a grammar expanded call by call, as Structure Synth does it. The same
// grammar and description always give the same objects in the same order. The time is 0.
#pragma once

#include "core/grammar/grammar.h"
#include "core/scene/table/tint.h"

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

typedef struct {
    // Ends the derivation before its objects, or the calls of one generation, pass this, or once
    // it has run 16 times as many calls. 0 is the default.
    uint64_t budget;
    bool lift_default_limits;
    void *context;
    // May be NULL. If it returns false it has filled the error, and the derivation fails with it.
    bool (*object)(void *context, const DeriveObject *object, Error *err);
} DeriveDesc;

typedef enum {
    DERIVE_FINISHED,        // no call was left
    DERIVE_MAX_GENERATIONS, // `maxdepth`
    DERIVE_MAX_OBJECTS,     // `maxobjects`, reached by the objects
    DERIVE_MAX_PENDING,     // `maxobjects`, reached by the calls that waited
    DERIVE_OVER_BUDGET,     // the objects are only a part
} DeriveEnd;

typedef struct {
    DeriveEnd end;
    bool by_default_limit;         // the limit that ended it was not set by the file
    uint64_t objects;              // handed to `object`, joints apart
    uint64_t generations;          // that ran in full
    uint64_t too_small, too_large; // calls dropped by `minsize` and `maxsize`
    uint64_t overflowed;           // calls dropped because their frames were not finite
    Settings settings;             // with the sets that rules reached
} DeriveResult;

bool derive_run(const Grammar *grammar, const DeriveDesc *desc, DeriveResult *result, Error *err);

// One index of an address: call `n` of the statement `call`.
typedef struct {
    uint32_t call;
    uint32_t seed; // the callee's
    uint64_t n;
} DeriveLink;

// Follows an address through the derivation that `desc` describes, without calling back. `links`
// has room for `length`. An index that names no call is an error that says what was allowed.
bool derive_find(const Grammar *grammar, const DeriveDesc *desc, const uint32_t *indices,
                 uint32_t length, DeriveLink *links, Error *err);
// That error, for the index that follows `level` good ones. `caller` is NULL where no rule runs.
bool derive_refuse_index(const Grammar *grammar, const Definition *caller, uint32_t level,
                         uint32_t index, Error *err);

// `rand` and its siblings for the call that has this seed: number k is
// (lineage_mix(seed + (k + 1) * 0x632be5ab) >> 8) / 2^24.
ExprInput seed_input(uint32_t seed, double time);

Hsva paint_to_hsva(Paint paint); // the colour as it is drawn
// Fills a table's pool with `count` draws.
void derive_pool(const Pool *pool, uint32_t seed, Hsva *colors, uint32_t count);
