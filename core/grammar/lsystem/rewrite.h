// Rewrites a whole word, from left to right.
#pragma once

#include "core/grammar/lsystem/machine.h"

// Whether any subsystem has productions in the stage.
bool rewrite_has_stage(const LSystem *lsystem, StageKind stage);

// Applies a stage to `from`, and replaces `to`. If `from` has origins, each new module gets that of
// the one that it replaces. The machine is outgrown by a word of more than `most_modules`.
bool rewrite_word(Machine *machine, StageKind stage, const Word *from, Word *to,
                  uint64_t most_modules);

// Whether a % drops the rest of its branch at this stage.
bool rewrite_cuts(const LSystem *lsystem, StageKind stage);
// Reports a word that is too long. Returns false.
bool rewrite_refuse_length(Machine *machine, uint32_t place, uint64_t most_modules);
