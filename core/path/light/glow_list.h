// Finds a stage's glowing objects.
#pragma once

#include "core/path/light/glow.h"

// What a Glow's `rows` are to be. The caller g_free()s it.
bool *glow_find_rows(const Table *table);

// Adds to an stb_ds array those that look largest from the eye, with the ids that rays give them.
void glow_list(const Stage *stage, const bool *rows, Glower **glowers);
