// A word of an L-system: a row of modules, each a symbol with any number of arguments.
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "core/base/containers.h"

enum {
    SYMBOLS = 129,
    SYMBOL_MARKED_BRACE = 128, // a { whose polygon has its corners marked with dots
    MOST_ARGUMENTS = 32,
};

typedef struct {
    uint32_t first; // of its word's arguments
    uint8_t symbol, count;
    uint16_t letter; // the low bits of the index of the Letter that wrote it
} Module;

// Zeroed, it is empty. The arrays are stb_ds's.
typedef struct {
    Module *modules;
    double *arguments;
    uint32_t *origins; // only while it grows: for each module, the one that it stems from
} Word;

typedef struct {
    uint32_t first, count;
} Slice;

static inline uint32_t word_length(const Word *word) {
    return arrcount(word->modules);
}

static inline double *word_arguments(const Word *word, Module module) {
    return module.count ? word->arguments + module.first : NULL;
}

// `from` is another word.
static inline void word_copy_module(Word *word, const Word *from, Module module) {
    uint32_t first = arrcount(word->arguments);
    for (uint32_t i = 0; i < module.count; i++)
        arrput(word->arguments, from->arguments[module.first + i]);
    module.first = first;
    arrput(word->modules, module);
}

void word_truncate(Word *word, uint32_t length);
void word_finish(Word *word);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Word, word_finish)

// The ] that closes the branch in which a module lies, or `end` if there is none before that.
uint32_t word_branch_end(const Word *word, uint32_t index, uint32_t end);
// For each [, its ] or the word's length; for each ], its [ or 0. The caller g_free()s it.
uint32_t *word_pair_brackets(const Word *word);
