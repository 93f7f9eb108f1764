// The sizes of the work lists, with the dispatches that run over them, and the counters. They stay
// on the GPU: see shaders/lib/lists.glsl.
#pragma once

#include "core/gl/passes.h"

typedef struct {
    List lists[LISTS];
    uint32_t counts[COUNTS];
} Tally;

typedef struct {
    Buffer buffer;
    Scope scope;
} Lists;

// It must not move afterwards. `outer` must outlive it, and scope_finish() frees it.
bool lists_init(Lists *lists, const Scope *outer, Error *err);

// A list of `size` items from place `first` on.
List list_of(uint32_t first, uint32_t size);

// Sets `count` lists from number `first` on, or one, or empties one and leaves it at place 0.
void lists_write(const Lists *lists, uint32_t first, uint32_t count, const List *records);
void lists_set(const Lists *lists, uint32_t list, List record);
void lists_empty(const Lists *lists, uint32_t list);
void lists_zero_counts(const Lists *lists, uint32_t first, uint32_t count);

// Runs a pass over a list.
void lists_run(Lists *lists, const Scope *scope, const Pass *pass, uint32_t list, uvec4 args);

void lists_read(Lists *lists, Tally *tally); // waits for the GPU
