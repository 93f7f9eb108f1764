// Writes a statement with very many calls as blocks: rows that hold a few of its calls, or a few
// smaller blocks. The blocks of a size are one row, so a grid of a million takes a few dozen calls,
// and its far stretches are points.
#pragma once

#include "core/scene/call/site.h"

typedef struct {
    uint32_t counts[GRAMMAR_MAX_LOOPS]; // the turns of each loop, from the first
} Block;

// A block within another, or a call. `n` is that of its first call, if the outer one's is 0.
typedef struct {
    Block block;
    uint64_t n;
} BlockPart;

enum { BLOCK_PARTS = 16 };

// Whether each stretch of its calls is like the first, but for where it stands.
bool statement_suits_blocks(const Grammar *grammar, uint32_t statement);

Block block_of_statement(const Grammar *grammar, uint32_t statement);
bool block_is_one_call(const Block *block);
// Returns how many there are. Either all are calls, or none is.
int block_divide(const Grammar *grammar, uint32_t statement, const Block *block,
                 BlockPart parts[BLOCK_PARTS]);
// From the frame of a block whose first call is `n` to that of the block around it.
Affine block_matrix(const Grammar *grammar, uint32_t statement, uint64_t n);
