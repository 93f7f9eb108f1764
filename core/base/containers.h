// stb_ds: arrays that grow, and hash maps. Its maps need `typeof`, which C11 spells otherwise.
#pragma once

#define typeof __typeof__
#include <stb_ds.h>
#include <stdint.h>

// The length of an array whose items are named by 32-bit indices.
#define arrcount(array) ((uint32_t)arrlenu(array))
