// stb_ds arrays of NAME=VALUE, as Options holds them. The arrays own no texts.
#pragma once

#include <stdbool.h>

const char **define_list_copy(const char **defines,
                              const char *but); // less the name in `but`, if any
// A new array with those names of `defines` that `given` has too, and its values for them.
const char **define_list_restore(const char **defines, const char **given);
// Interns it. It takes the place of the last of its name, so that the order stays.
void define_list_put(const char ***defines, const char *define);
bool define_list_equal(const char **a, const char **b);
