// What is known of each row before any tree is built.
#pragma once

#include "core/scene/table/table.h"

typedef struct {
    // It is a group that one call names and does nothing but place. Its calls then count as its
    // caller's.
    bool dissolves;
    bool tidy;        // nothing is gained by unfolding it
    uint8_t level;    // how many dissolved groups lead to it, itself included
    uint32_t members; // the most calls that one of its bodies then has
} TreePlan;

// Gives a plan for each row, and for each call the level of the row that makes it. The caller
// g_free()s both.
void plan_trees(const Table *table, TreePlan **plans, uint8_t **call_levels);
