// Plain enumeration of a table, for tests.
#pragma once

#include "core/scene/animated_table.h"

typedef struct {
    Affine matrix;
    uint32_t row, seed;
    Hsva color;
} Leaf;

// A budget of 1 forces the table route. Fails the test if the text is refused.
Scene *leaves_parse(const char *text, size_t exact_budget);
Scene *leaves_load(const char *built_in);
// With its calls moved to a time. The caller ends it.
AnimatedTable leaves_table_at(const Scene *scene, double time);
Leaf leaves_top(const Table *table);
// Every node below one, down to `depth` levels, as an stb_ds array. With `shapes_only`, just the
// primitives.
Leaf *leaves_below(const Table *table, Leaf node, int depth, bool shapes_only);
bool leaves_warned(const Scene *scene, const char *words);
