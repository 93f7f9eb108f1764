// Finds the production that applies to a module.
#pragma once

#include "core/grammar/lsystem/machine.h"

typedef struct {
    const Subsystem *subsystem;
    StageKind stage;
    const Word *word;
    uint32_t at, end; // the predecessor starts at `at`, and ends by `end`

    // Where contexts are looked for. That is `word`, unless a production of this same stage wrote
    // the module; they are then those of what it replaced, which is `replaced`.
    const Word *context;
    const uint32_t *partners; // see word_pair_brackets()
    Slice replaced;
} Site;

// Sets `*chosen` to NULL if none applies. Otherwise its variables are filled and its statements
// have run, so that its successor can be written.
bool match_production(Machine *machine, const Site *site, const Production **chosen);
