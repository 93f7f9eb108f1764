// A priority queue of indices.
#pragma once

#include <stdint.h>

typedef struct {
    double key;
    uint32_t item;
} HeapEntry;

// `*heap` is an stb_ds array whose first entry has the greatest key.
void heap_push(HeapEntry **heap, double key, uint32_t item);
HeapEntry heap_pop(HeapEntry *heap);
