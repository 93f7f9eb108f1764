// A stretch of the turtle's way that is drawn once, as a rule, and then serves wherever the same
// modules come with the same pen.
#pragma once

#include "core/grammar/lsystem/memo.h"
#include "core/grammar/turtle/state.h"

// In the frame in which it starts.
typedef struct {
    uint32_t rule; // GRAMMAR_NONE if it draws nothing, but perhaps its `tail`
    Affine matrix; // of that rule
    ColorChange color;
    Affine end;
    Pen pen;
    double touched; // the widest that starts where it does, or negative
    bool moved;     // it has left that place
    Stem tail;
} Passage;

// Not in the middle of a polygon or a generalized cylinder.
bool passage_can_start(const Turtle *turtle);
// Outgrows the machine if the turtle is under a tropism.
bool passage_add_key(Turtle *turtle, MemoKey *key, int bits);

// What the turtle does between these two is left undone, until passage_apply(). The first returns
// a mark for the second. With `plain`, a passage of one call needs no rule of its own.
uint32_t passage_start(Turtle *turtle);
bool passage_end(Turtle *turtle, uint32_t mark, uint8_t symbol, bool plain, Passage *passage);
void passage_apply(Turtle *turtle, const Passage *passage);
