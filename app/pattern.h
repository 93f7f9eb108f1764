// Output names that take a frame number: %d, %0Nd, and %% for a percent sign.
#pragma once

#include <limits.h>

#include "core/base/error.h"

typedef struct {
    char text[PATH_MAX];
    bool numbered; // the pattern has a place for the number
} PatternName;

// Fails for any other % sequence, and for a name that is too long.
bool pattern_expand(const char *pattern, int frame, PatternName *name, Error *err);
