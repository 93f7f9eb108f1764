#include "core/grammar/lsystem/machine.h"

#include <inttypes.h>

enum { MOST_LOOP_WORK = 50000000 }; // in one run of a block

bool machine_start(Machine *machine, const LSystem *lsystem, Grammar *grammar, uint64_t most_work,
                   Error *err) {
    size_t bytes = arrlenu(lsystem->variables) * sizeof *lsystem->variables;
    *machine = (Machine){
        .environment = {lsystem, g_memdup2(lsystem->variables, bytes), .chance = chance_of_cpfg()},
        .lsystem = lsystem,
        .grammar = grammar,
        .err = err,
        .most_work = most_work};
    Chance *chance = &machine->environment.chance;
    if (lsystem->notation != NOTATION_CPFG || grammar->seed_given) {
        chance->salt = chance_hash(grammar->seed, 0) | 1;
        chance_scramble(chance, grammar->seed);
    }
    machine->other_chance = *chance;
    chance_seed(&machine->other_chance, lsystem->homomorphism_seed);
    if (lsystem->notation != NOTATION_CPFG) {
        chance->twister = &machine->twister;
        twister_seed(chance->twister, grammar->seed);
    }
    return machine_run_blocks(machine, BLOCK_START);
}

void machine_finish(Machine *machine) {
    g_clear_pointer(&machine->environment.variables, g_free);
}

void machine_swap_chance(Machine *machine) {
    if (!machine->lsystem->seeds_homomorphism)
        return;
    Chance running = machine->environment.chance;
    machine->environment.chance = machine->other_chance;
    machine->environment.chance.draws = running.draws;
    machine->other_chance = running;
}

bool machine_evaluate(Machine *machine, Formula formula, double *value) {
    Environment *environment = &machine->environment;
    const ExprStep *steps = machine->lsystem->steps + formula.steps.first;
    if (formula.steps.count == 1 && steps->op != EXPR_CALL) {
        *value = steps->op == EXPR_VARIABLE ? environment->variables[steps->index] : steps->value;
        return true;
    }
    environment->work += formula.steps.count / 4;
    const char *fault = expr_run(steps, formula.steps.count, environment->variables,
                                 &(ExprHost){functions_call, environment}, value);
    if (fault && machine->lsystem->notation != NOTATION_CPFG)
        return machine_fail(machine, formula.place, "%s", fault);
    if (fault)
        machine_warn(machine, formula.place, "%s", fault);
    return true;
}

static bool assign(Machine *machine, const Instruction *instruction, double value) {
    double variable = instruction->target;
    if (instruction->element.steps.count &&
        !machine_evaluate(machine, instruction->element, &variable))
        return false;
    if (variable >= 0)
        machine->environment.variables[(size_t)variable] = machine_round(machine, value);
    return true;
}

bool machine_run(Machine *machine, Slice instructions) {
    uint64_t start = machine->environment.work;
    for (uint32_t at = instructions.first; at < instructions.first + instructions.count;) {
        const Instruction *instruction = &machine->lsystem->instructions[at++];
        double value = 0;
        machine->environment.work++;
        if (instruction->kind != DO_JUMP && !machine_evaluate(machine, instruction->value, &value))
            return false;
        if (instruction->kind == DO_ASSIGN && !assign(machine, instruction, value))
            return false;
        if (instruction->kind < DO_JUMP || value != 0)
            continue;
        if (instruction->target < at && machine->environment.work - start > MOST_LOOP_WORK)
            return machine_fail(machine, instruction->value.place,
                                "this loop has not ended within the limit of %d steps of work",
                                MOST_LOOP_WORK);
        if (!machine_check_work(machine, instruction->value.place))
            return false;
        at = instruction->target;
    }
    return true;
}

bool machine_run_blocks(Machine *machine, BlockKind kind) {
    const LSystem *lsystem = machine->lsystem;
    FOR_EACH_OF (const Subsystem, subsystem, lsystem->subsystems, 0, arrlenu(lsystem->subsystems)) {
        Slice block = subsystem->blocks[kind];
        if (block.count &&
            !(machine_run(machine, block) &&
              machine_check_work(machine, lsystem->instructions[block.first].value.place)))
            return false;
    }
    return true;
}

bool machine_write(Machine *machine, Slice letters, Word *word) {
    const LSystem *lsystem = machine->lsystem;
    machine->environment.work += letters.count;
    for (uint32_t index = letters.first; index < letters.first + letters.count; index++) {
        const Letter *letter = &lsystem->letters[index];
        Module module = {arrcount(word->arguments), letter->symbol, letter->count, (uint16_t)index};
        arrput(word->modules, module);
        for (uint32_t i = 0; i < letter->count; i++) {
            double value = 0;
            if (!machine_evaluate(machine, lsystem->formulas[letter->first + i], &value))
                return false;
            arrput(word->arguments, machine_round(machine, value));
        }
    }
    return true;
}

bool machine_refuse_work(Machine *machine, uint32_t place) {
    return machine_outgrow(machine, place,
                           "the derivation is past the limit of %" PRIu64
                           " steps of work; use fewer iterations",
                           machine->most_work);
}
