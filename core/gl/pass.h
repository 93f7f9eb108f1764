// A compute shader, and the buffers that it may name.
#pragma once

#include "core/gl/buffer.h"

enum { PASS_MOST_NAMES = 16 };

// Barriers follow from the two lists. They are checked against the shader whenever it runs.
typedef struct {
    const char *shader; // its path in shaders/, without .comp
    // The buffers that it only reads, of those that some pass writes and that are not `implied`.
    const char *reads[PASS_MOST_NAMES];
    const char *writes[PASS_MOST_NAMES];
} Pass;

typedef struct Passes Passes;

// The buffers that a pass may name: these, then those of the outer scope.
typedef struct Scope {
    Passes *passes;
    Buffer *buffers;
    int count;
    const struct Scope *outer;
} Scope;
