// Output names that take a frame number: %d, %0Nd, and %% for a percent sign.
#pragma once

#include <limits.h>
#include <stddef.h>

#include "core/base/error.h"

typedef struct {
    char text[PATH_MAX];
    bool numbered;    // the pattern has a place for the number
    size_t number_at; // where the first such place is in `text`
} PatternName;

// Fails for any other % sequence, and for a name that is too long.
bool pattern_expand(const char *pattern, int frame, PatternName *name, Error *err);

// Adds to an stb_ds array the frames that may have a file, going by what their folder holds.
// `pattern` may be NULL.
void pattern_list_frames(const char *pattern, int **frames);
