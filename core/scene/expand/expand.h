// Expands a grammar call by call, as Structure Synth does. The same grammar and description always
// give the same objects in the same order. The time is 0.
#pragma once

#include "core/scene/call/limits.h"

typedef struct {
    // Ends the expansion before its objects, or the calls of one generation, pass this, or once it
    // has run 16 times as many calls. 0 is the default.
    uint64_t budget;
    bool lift_default_limits;
    void *context;
    ObjectVisitor *visit; // may be NULL
} ExpandDesc;

typedef struct {
    Derivation derivation;
    Settings settings; // with the sets that rules reached
} Expansion;

bool expand(const Grammar *grammar, const ExpandDesc *desc, Expansion *result, Error *err);

// Follows an address through the same expansion, and gives a site for each of its indices. An index
// that names no call is an error that says what was allowed.
bool expand_to_address(const Grammar *grammar, const ExpandDesc *desc, const uint32_t *indices,
                       uint32_t length, CallSite *sites, Error *err);
// That error, for the index that follows `level` good ones. `caller` is NULL where no rule runs.
bool refuse_address_index(const Grammar *grammar, const Definition *caller, uint32_t level,
                          uint32_t index, Error *err);
