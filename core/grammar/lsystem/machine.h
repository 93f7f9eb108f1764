// Runs the formulas and statements of an L-system, and keeps count of the work.
#pragma once

#include "core/grammar/grammar.h"
#include "core/grammar/lsystem/functions.h"

typedef struct {
    Environment environment;
    Chance other_chance; // the homomorphism's, or while that runs, the productions'
    Twister twister;
    const LSystem *lsystem;
    Grammar *grammar; // has the places, and gets the warnings
    Error *err;
    uint64_t most_work;
    int warnings;
    bool outgrown; // it failed for its size, where another method may succeed
    bool too_deep; // for a descent
} Machine;

// Runs the Start blocks. Call machine_finish() even after a failure. It must not move.
bool machine_start(Machine *machine, const LSystem *lsystem, Grammar *grammar, uint64_t most_work,
                   Error *err);
void machine_finish(Machine *machine);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Machine, machine_finish)

// Gives the homomorphism its own random numbers, if it has any, or takes them back.
void machine_swap_chance(Machine *machine);

// A formula with no value is an error. But cpfg goes on, so in its models that is a warning.
bool machine_evaluate(Machine *machine, Formula formula, double *value);
bool machine_run(Machine *machine, Slice instructions);
bool machine_run_blocks(Machine *machine, BlockKind kind);       // of all subsystems
bool machine_write(Machine *machine, Slice letters, Word *word); // adds them to its end

// cpfg keeps its numbers as floats.
static inline double machine_round(const Machine *machine, double value) {
    return machine->lsystem->notation == NOTATION_CPFG ? (float)value : value;
}

#define machine_fail(machine, place, ...)                                                          \
    grammar_error((machine)->grammar, place, (machine)->err, __VA_ARGS__)
#define machine_outgrow(machine, ...)                                                              \
    ((machine)->outgrown = true, machine_fail(machine, __VA_ARGS__))
// Only the first few are looked at, as one may come with every module.
#define machine_warn(machine, place, ...)                                                          \
    do {                                                                                           \
        if ((machine)->warnings < 4096 && ++(machine)->warnings)                                   \
            grammar_note((machine)->grammar, place, &(machine)->grammar->notes, NOTE_WARNING,      \
                         __VA_ARGS__);                                                             \
    } while (false)

bool machine_refuse_work(Machine *machine, uint32_t place);

static inline bool machine_check_work(Machine *machine, uint32_t place) {
    return machine->environment.work <= machine->most_work || machine_refuse_work(machine, place);
}
