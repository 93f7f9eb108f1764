// What users are told of a compiled scene.
#pragma once

#include "core/base/math/affine.h"
#include "core/base/text/source.h"

typedef struct Compiled Compiled;

typedef enum { ROUTE_EXACT, ROUTE_TABLE, ROUTE_MIXED } Route;
extern const char *const ROUTE_NAMES[3];

// What `info` prints.
typedef struct {
    Route route;
    // "completion", "maxdepth", "maxobjects", "minsize", "maxsize", or "nothing" when endless.
    const char *ended_by;
    bool limits_lifted;   // the default limits would have left nothing to draw
    bool endless;         // `objects` and `log10_objects` are then infinite
    bool counted;         // `objects` is exact, and at most 2^53
    double objects;       // else an estimate, which may be infinite
    double log10_objects; // -infinity for none
    uint64_t generations; // after which a limit cut the derivation; UNLIMITED if none did
    bool bounded;         // false too where nothing is drawn
    Box bounds;           // in the world; in a moving scene, all that its objects reach
    uint32_t rules;
} SceneSummary;

// Adds remarks on how it ended to `notes`.
SceneSummary summarize(const Compiled *compiled, Notes *notes);
