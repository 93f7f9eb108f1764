// A parameter hides macros. Those are expanded before rules are read, so the source is first
// searched for the words that they must leave alone.
#pragma once

#include "core/grammar/reader.h"

// For each byte of the source, whether it is in a parameter's name within that parameter's rule.
// NULL if none is; else the caller frees it with g_free().
bool *hiding_find(const Reader *reader);
