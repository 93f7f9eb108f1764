// Runs compute shaders. This is the one place that binds their buffers and issues barriers.
//
// A shader names what it needs. For a buffer called x: the buffer texture `x` fetches from it, and
// `x_quads` four words at a time; the storage block `x_block` and the image `x_image` write it; the
// uniform block `x_block` reads it. A name that has no buffer is a bug. On llvmpipe an image is
// quicker than a block, and four words are fetched faster than one.
#pragma once

#include "core/gl/buffer.h"
#include "core/gl/timers.h"
#include "shaders/layout.h"

typedef struct Passes Passes;

// The buffers that a pass may name: these, then those of the outer scope.
typedef struct Scope {
    Passes *passes;
    Buffer *buffers;
    int count;
    const struct Scope *outer;
} Scope;

void scope_finish(Scope *scope); // frees its own buffers; accepts a zeroed scope
static inline Scope scope_within(const Scope *scope, const Scope *outer) {
    return (Scope){scope->passes, scope->buffers, scope->count, outer};
}

Passes *passes_create(bool timed);
void passes_destroy(Passes *passes); // accepts NULL

// Sets a macro for the passes that follow. Each variant is compiled when it first runs.
void passes_define(Passes *passes, const char *macro, int value);
// Sets a macro to one line of code, for every pass whose text names it. The others keep their place
// in the driver's cache. No such pass may have run yet.
void passes_define_code(Passes *passes, const char *macro, const char *code);

// Runs shaders/`name`.comp, with `args` as its uniform of that name: for `items` invocations, or
// for the group counts that a buffer holds at an offset. `name` must outlive the passes. A failure
// is kept for passes_check(), and nothing runs after it.
void passes_run(const Scope *scope, const char *name, uint32_t items, uvec4 args);
void passes_run_indirect(const Scope *scope, const char *name, const Buffer *groups, size_t offset,
                         uvec4 args);
bool passes_check(const Passes *passes, Error *err);

Timers *passes_timers(Passes *passes);
