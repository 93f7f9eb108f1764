// Runs compute shaders. This is the one place that binds their buffers and issues their barriers.
//
// A shader names what it needs. For a buffer called x: the buffer texture `x` fetches from it, and
// `x_quads` four words at a time; the storage block `x_block` and the images `x_image` and
// `x_quads_image` write it; the uniform block `x_block` reads it. A name that has no buffer is a
// bug. On llvmpipe an image is quicker than a block.
#pragma once

#include "core/gl/pass.h"
#include "core/gl/program.h"
#include "core/gl/timers.h"
#include "shaders/layout.h"

enum { PASS_MOST_FILLS = 8 };

void scope_finish(Scope *scope);         // frees its own buffers; accepts a zeroed scope
uint64_t scope_size(const Scope *scope); // of its own buffers, in bytes
static inline Scope scope_within(const Scope *scope, const Scope *outer) {
    return (Scope){scope->passes, scope->buffers, scope->count, outer};
}

// A `wide` driver is one on hardware, or is to be treated as one. With no cache, the passes have
// one of their own.
Passes *passes_create(bool timed, bool wide, ProgramCache *programs);
void passes_destroy(Passes *passes); // accepts NULL

// Sets a macro for the passes that follow, of those whose text names it. Each variant is compiled
// when it first runs.
void passes_define(Passes *passes, const char *macro, int value);
// Sets a macro to one line of code. No pass that names it may have run yet.
void passes_define_code(Passes *passes, const char *macro, const char *code);

// Runs a pass, with `args` as its uniform of that name: for `items` invocations, or for the group
// counts that a buffer holds at an offset. A failure is kept for passes_check(), and nothing runs
// after it.
void passes_run(const Scope *scope, const Pass *pass, uint32_t items, uvec4 args);
void passes_run_indirect(const Scope *scope, const Pass *pass, Buffer *groups, size_t offset,
                         uvec4 args);
bool passes_check(const Passes *passes, Error *err);

// Buffers whose starts are to be filled, each with one word, in at most one dispatch.
typedef struct {
    struct {
        Buffer *buffer;
        size_t size; // bytes; the rest of its last texel may be filled too
        uint32_t word;
    } list[PASS_MOST_FILLS];
    int count;
} Fills;

void fills_add(Fills *fills, Buffer *buffer, size_t size, uint32_t word);
void passes_fill(Passes *passes, const Fills *fills);

uint64_t passes_dispatches(const Passes *passes); // so far
Timers *passes_timers(Passes *passes);
