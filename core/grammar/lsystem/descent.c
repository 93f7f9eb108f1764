#include "core/grammar/lsystem/descent.h"

#include <string.h>

#include "core/grammar/lsystem/match.h"
#include "core/grammar/lsystem/rewrite.h"

enum { MOST_SNAPSHOT_VALUES = 1 << 24 };

static void take_snapshot(Descent *descent) {
    size_t count = arrlenu(descent->machine->lsystem->variables);
    memcpy(arraddnptr(descent->snapshots, count), descent->machine->environment.variables,
           count * sizeof *descent->snapshots);
}

bool descent_start(Descent *descent, Machine *machine, bool by_variants) {
    const LSystem *lsystem = machine->lsystem;
    *descent = (Descent){.machine = machine, .by_variants = by_variants};
    if (by_variants)
        machine->environment.chance.twister = NULL;
    if (!machine_write(machine, lsystem->axiom, &descent->stack))
        return false;
    if (!lsystem->timed)
        return true;
    if (arrlenu(lsystem->variables) * lsystem->step_count > MOST_SNAPSHOT_VALUES) {
        machine->too_deep = true;
        return machine_refuse_work(machine, 0);
    }
    for (uint32_t step = 1; step <= lsystem->step_count; step++) {
        machine->environment.variables[VARIABLE_STEP] = step;
        if (!machine_run_blocks(machine, BLOCK_START_EACH))
            return false;
        take_snapshot(descent);
        if (!machine_run_blocks(machine, BLOCK_END_EACH))
            return false;
    }
    bool ok = machine_run_blocks(machine, BLOCK_END);
    take_snapshot(descent);
    return ok;
}

void descent_finish(Descent *descent) {
    word_finish(&descent->stack);
    arrfree(descent->snapshots);
}

static Module module_of(const Descent *descent, Bud bud) {
    return descent->stack.modules[bud.index];
}

// The same for all variants.
static uint32_t hash_of(const Descent *descent, Bud bud) {
    uint32_t hash = chance_hash(descent->machine->grammar->seed, bud.age.step);
    hash = chance_hash(hash, bud.age.depth * STAGES + bud.age.stage);
    return chance_hash(hash, module_of(descent, bud).symbol);
}

// The variants' first choices are spread evenly, so that together they keep to the weights.
static void fix_chance(Descent *descent, Bud bud) {
    Chance *chance = &descent->machine->environment.chance;
    uint32_t hash = hash_of(descent, bud);
    chance_scramble(chance, chance_hash(hash, bud.age.variant));
    chance->has_choice = true;
    chance->choice = fmod(hash / 0x1p32 + (double)bud.age.variant / DESCENT_VARIANTS, 1);
}

// Applies the bud's stage to it once. Any successor goes onto the stack.
static bool apply(Descent *descent, Bud bud, const Production **production) {
    Machine *machine = descent->machine;
    const Subsystem *subsystem = machine->lsystem->subsystems;
    const Stage *stage = &subsystem->stages[bud.age.stage];
    *production = NULL;
    if (!stage->first[module_of(descent, bud).symbol] || bud.age.depth >= stage->depth)
        return true;
    size_t count = arrlenu(machine->lsystem->variables);
    if (descent->snapshots)
        memcpy(machine->environment.variables, descent->snapshots + bud.age.step * count,
               count * sizeof *descent->snapshots);
    if (bud.age.stage == STAGE_HOMOMORPHISM)
        machine_swap_chance(machine);
    if (descent->by_variants)
        fix_chance(descent, bud);
    Site site = {subsystem,     (StageKind)bud.age.stage,  &descent->stack, bud.index,
                 bud.index + 1, .context = &descent->stack};
    bool ok = match_production(machine, &site, production) &&
              (!*production || machine_write(machine, (*production)->successor, &descent->stack));
    if (bud.age.stage == STAGE_HOMOMORPHISM)
        machine_swap_chance(machine);
    return ok;
}

static Age age_after(const LSystem *lsystem, Age age, bool replaced) {
    if (age.stage == STAGE_PRODUCTION && lsystem->subsystems->stages[STAGE_DECOMPOSITION].used)
        return (Age){age.step, STAGE_DECOMPOSITION, 0, age.variant};
    if (age.stage != STAGE_PRODUCTION && replaced)
        return (Age){age.step, age.stage, age.depth + 1, age.variant};
    return (Age){age.step + 1, STAGE_PRODUCTION, 0, age.variant};
}

static uint32_t variant_of(const Descent *descent, uint32_t hash, uint32_t position) {
    return descent->by_variants ? chance_hash(hash, position) % DESCENT_VARIANTS : 0;
}

// The modules from `first` to the top of the stack. `hash` gives them their variants.
static bool visit_successor(Descent *descent, Visitor *visitor, uint32_t first, Age age,
                            uint32_t hash) {
    uint32_t end = word_length(&descent->stack);
    for (uint32_t i = first; i < end;) {
        uint32_t kept = descent->cutting ? word_branch_end(&descent->stack, i, end) : i;
        for (; descent->passer && i < kept; i++)
            if (!descent_visit_aside(descent, descent->passer, (Bud){i, age}))
                return false;
        if (kept == end)
            break;
        descent->cutting = false;
        age.variant = variant_of(descent, hash, kept - first);
        if (!descent_visit(descent, visitor, (Bud){kept, age}))
            return false;
        i = kept + 1;
    }
    return true;
}

bool descent_interpret(Descent *descent, Visitor *visitor, Bud bud) {
    if (!visitor->interprets)
        return visitor->take(visitor, descent, bud.index);
    descent->cutting = module_of(descent, bud).symbol == '%' &&
                       rewrite_cuts(descent->machine->lsystem, STAGE_HOMOMORPHISM);
    bud.age.stage = STAGE_HOMOMORPHISM;
    return descent->cutting || descent_open(descent, visitor, bud);
}

// Leaves on the stack what it has put there.
static bool follow(Descent *descent, Visitor *visitor, Bud bud) {
    Machine *machine = descent->machine;
    const LSystem *lsystem = machine->lsystem;
    uint32_t first = word_length(&descent->stack);
    for (int idle = 0;;) {
        if (bud.age.stage == STAGE_PRODUCTION) {
            // What no production has changed in a whole step stays as it is.
            bud.age.step = idle >= 2 && !lsystem->timed ? visitor->steps : bud.age.step;
            if (bud.age.step >= visitor->steps)
                return visitor->ripen ? visitor->ripen(visitor, descent, bud)
                                      : descent_interpret(descent, visitor, bud);
            if (module_of(descent, bud).symbol == '%' && rewrite_cuts(lsystem, STAGE_PRODUCTION))
                return descent->cutting = true;
        }
        uint64_t draws = machine->environment.chance.draws;
        uint32_t start = word_length(&descent->stack);
        const Production *production = NULL;
        if (!apply(descent, bud, &production))
            return false;
        if (!production && bud.age.stage == STAGE_HOMOMORPHISM)
            return visitor->take(visitor, descent, bud.index);
        uint32_t hash =
            descent->by_variants ? chance_hash(hash_of(descent, bud), ~bud.age.variant) : 0;
        bud.age = age_after(lsystem, bud.age, production != NULL);
        idle = production || draws != machine->environment.chance.draws ? 0 : idle + 1;
        if (!production)
            continue;
        // A module that only counts its age would otherwise nest as deep as there are steps.
        if (production->successor.count != 1 || !lsystem->parametric ||
            start - first > LSYSTEM_MAX_STEPS)
            return visit_successor(descent, visitor, start, bud.age, hash);
        bud.index = start;
        bud.age.variant = variant_of(descent, hash, 0);
    }
}

bool descent_open(Descent *descent, Visitor *visitor, Bud bud) {
    Machine *machine = descent->machine;
    machine->too_deep = descent->nesting == LSYSTEM_MAX_NESTING;
    if (machine->too_deep)
        return machine_outgrow(machine, lsystem_place(machine->lsystem, module_of(descent, bud)),
                               "past the limit of %d levels of nesting", LSYSTEM_MAX_NESTING);
    uint32_t length = word_length(&descent->stack);
    descent->nesting++;
    bool ok = follow(descent, visitor, bud);
    descent->nesting--;
    word_truncate(&descent->stack, length);
    return ok;
}

bool descent_visit(Descent *descent, Visitor *visitor, Bud bud) {
    const Stage *stages = descent->machine->lsystem->subsystems->stages;
    uint8_t symbol = module_of(descent, bud).symbol;
    bool grows =
        bud.age.stage != STAGE_HOMOMORPHISM && (bud.age.step < visitor->steps || visitor->ripen) &&
        (stages[STAGE_PRODUCTION].first[symbol] || stages[STAGE_DECOMPOSITION].first[symbol]);
    if (grows || (visitor->interprets && stages[STAGE_HOMOMORPHISM].first[symbol]))
        return visitor->enter ? visitor->enter(visitor, descent, bud)
                              : descent_open(descent, visitor, bud);
    return symbol == '%' ? descent_open(descent, visitor, bud)
                         : visitor->take(visitor, descent, bud.index);
}

bool descent_visit_aside(Descent *descent, Visitor *visitor, Bud bud) {
    bool cutting = descent->cutting;
    descent->cutting = false;
    bool ok = descent_visit(descent, visitor, bud);
    descent->cutting = cutting;
    return ok;
}

bool descent_run(Descent *descent, Visitor *visitor) {
    return visit_successor(descent, visitor, 0, (Age){0}, descent->machine->grammar->seed);
}
