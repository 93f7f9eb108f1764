// A material as files write it: a kind, and then the number that the kind takes.
#pragma once

#include "core/grammar/material.h"
#include "core/grammar/reader.h"

// An empty word is reported as a missing one.
bool material_read_kind(Reader *reader, Span word, Material *material);

static inline bool material_takes_number(Material material) {
    return material.kind != MATERIAL_MATTE;
}

// Reports a number that is out of range, at `at`. NAN stands for one that is missing.
bool material_set_number(Reader *reader, const char *at, double number, Material *material);
