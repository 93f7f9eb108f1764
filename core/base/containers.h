// stb_ds: arrays that grow, and hash maps. Its maps need `typeof`, which C11 spells otherwise.
#pragma once

#define typeof __typeof__
#include <stb_ds.h>
#include <stdint.h>

// The length of an array whose items are named by 32-bit indices.
#define arrcount(array) ((uint32_t)arrlenu(array))

static inline void array_free_at(void *variable) {
    arrfree(*(void **)variable);
}

// As g_autofree, for a local array: it is freed when its scope ends.
#define AUTO_ARRAY __attribute__((cleanup(array_free_at)))

// The index of a key in a map that has only keys. A new key is added at the end. `k` is
// evaluated twice.
#define hmintern(map, k)                                                                           \
    (hmputs(map, ((typeof(*(map))){.key = (k)})), (uint32_t)stbds_temp((map)-1))

// Points `name` at each of `count` items from index `first` on. The array must not move meanwhile.
// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them
#define FOR_EACH_OF(Type, name, array, first, count)                                               \
    for (Type *name = (count) ? &(array)[first] : NULL,                                            \
              *name##_end = name ? name + (count) : NULL;                                          \
         name != name##_end; name++)
// NOLINTEND(bugprone-macro-parentheses)
