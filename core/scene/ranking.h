// A priority queue of indices.
#pragma once

#include <stdint.h>

typedef struct {
    double key;
    uint32_t item;
} Ranked;

// `*heap` is an stb_ds array whose first entry has the greatest key.
void ranking_push(Ranked **heap, double key, uint32_t item);
Ranked ranking_pop(Ranked *heap);
