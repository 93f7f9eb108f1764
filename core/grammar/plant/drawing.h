// One attempt to draw a plant into a grammar, by any method.
#pragma once

#include "core/grammar/plant/plant.h"
#include "core/grammar/turtle/passage.h"
#include "core/grammar/turtle/turtle.h"

// Gets a grammar that holds some of a plant's objects, and no others.
typedef bool PartVisitor(void *context, const Grammar *part, Error *err);

// It must not move.
typedef struct {
    const Plant *plant;
    double steps; // of the derivation; a fraction grows into the next
    Machine machine;
    Sketch sketch;
    Turtle turtle;
    uint64_t most_calls;

    // With this, what is past `most_calls` is handed over in parts. Else the machine is outgrown.
    PartVisitor *spill;
    void *context;
    bool spilt;

    Memo *memo;
    Passage *passages; // an stb_ds array, into which the memo points
} Drawing;

// Call drawing_finish() even after a failure.
bool drawing_start(Drawing *drawing, const Plant *plant, Grammar *grammar, double steps,
                   Error *err);
void drawing_restart(Drawing *drawing); // with an empty sketch, but the same machine
bool drawing_end(Drawing *drawing);     // leaves the grammar whole
void drawing_finish(Drawing *drawing);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawing, drawing_finish)

bool drawing_obey(Drawing *drawing, const Word *word, uint32_t index);
bool drawing_obey_order(Drawing *drawing, Order order);
bool drawing_apply(Drawing *drawing, const Passage *passage, Module module);
size_t drawing_keep(Drawing *drawing, const Passage *passage); // returns its index
int drawing_key_bits(const Drawing *drawing);                  // see memo_key_add_number()

// Draws `after`, which `before` is turning into. What is new in it has that share of its size.
bool drawing_blend(Drawing *drawing, const Word *old_word, Slice before, const Word *new_word,
                   Slice after, double share);
