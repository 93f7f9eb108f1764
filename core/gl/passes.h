// Runs compute shaders. This is the one place that binds their buffers and issues barriers.
//
// A shader names what it needs. For a buffer called x: the buffer texture `x` fetches from it, and
// `x_quads` four words at a time; the storage block `x_block` and the image `x_image` write it; the
// uniform block `x_block` reads it. A name that has no buffer is a bug. On llvmpipe an image is
// quicker than a block, and four words are fetched faster than one.
#pragma once

#include "core/gl/buffer.h"
#include "core/gl/timers.h"

typedef struct Passes Passes;

// The buffers that a pass may name: these, then those of the outer scope.
typedef struct Scope {
    Buffer *buffers;
    int count;
    const struct Scope *outer;
} Scope;

typedef struct {
    const char *name; // of the file in shaders/, without .comp; must outlive the passes
    const Scope *scope;
    uint32_t args[4]; // the uniform `args`

    uint32_t items;         // invocations, if there is no indirect buffer
    const Buffer *indirect; // holds group counts at `indirect_offset`
    size_t indirect_offset;
} PassDesc;

Passes *passes_create(bool timed, Error *err);
void passes_destroy(Passes *passes); // accepts NULL

// Sets a macro for the passes that follow. Each variant is compiled when it first runs.
void passes_define(Passes *passes, const char *macro, int value);

// A failure is kept for passes_check(), and nothing runs after it.
void passes_run(Passes *passes, const PassDesc *desc);
bool passes_check(const Passes *passes, Error *err);

Timers *passes_timers(Passes *passes);
