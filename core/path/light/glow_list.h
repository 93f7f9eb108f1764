// Finds a stage's glowing objects.
#pragma once

#include "core/path/stage/stage.h"

typedef struct {
    Affine outward, inward; // between its cube and view space, in the camera's units
    double radiance, power;
    uint32_t id;
    uint32_t cluster; // that holds it alone; see glow.h
    bool round;
} Glower;

// For each row, whether anything below it glows; NULL if nothing does. The caller g_free()s it.
bool *glow_find_rows(const Table *table);

// Adds to an stb_ds array those that look largest from the eye, with the ids that rays give them.
void glow_list(const Stage *stage, const bool *rows, Glower **glowers);
