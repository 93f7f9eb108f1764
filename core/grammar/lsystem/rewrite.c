#include "core/grammar/lsystem/rewrite.h"

#include <assert.h>
#include <inttypes.h>

#include "core/grammar/lsystem/match.h"

enum { ARGUMENTS_A_MODULE = 4 }; // on average, in the longest word

// A successor whose modules are being rewritten in turn.
typedef struct {
    uint32_t start, next, end;
} Pending;

typedef struct {
    Machine *machine;
    Site site;
    Word *to;
    uint64_t most_modules;
    Word successors;
    Pending *pending;
    const Subsystem **callers;
} Pass;

bool rewrite_has_stage(const LSystem *lsystem, StageKind stage) {
    bool used = false;
    for (size_t i = 0; i < arrlenu(lsystem->subsystems); i++)
        used |= lsystem->subsystems[i].stages[stage].used;
    return used;
}

bool rewrite_cuts(const LSystem *lsystem, StageKind stage) {
    if (!lsystem->written['%'] || stage == STAGE_DECOMPOSITION)
        return false;
    return stage == STAGE_PRODUCTION ? !lsystem->subsystems[0].stages[stage].first['%']
                                     : lsystem->cuts_at_once;
}

bool rewrite_refuse_length(Machine *machine, uint32_t place, uint64_t most_modules) {
    return machine_outgrow(machine, place,
                           "the word grows past the limit of %" PRIu64 " modules, or %d times as "
                           "many arguments; use fewer iterations",
                           most_modules, ARGUMENTS_A_MODULE);
}

static bool write_successor(Pass *pass, const Production *production, Word *word) {
    if (!machine_write(pass->machine, production->successor, word))
        return false;
    return (word_length(word) <= pass->most_modules &&
            arrlenu(word->arguments) <= ARGUMENTS_A_MODULE * pass->most_modules) ||
           rewrite_refuse_length(pass->machine, production->place, pass->most_modules);
}

static bool push_successor(Pass *pass, const Production *production) {
    uint32_t start = word_length(&pass->successors);
    arrput(pass->pending, ((Pending){start, start, start + production->successor.count}));
    return write_successor(pass, production, &pass->successors);
}

// Writes a successor, and as deep as the stage allows, what replaces its own modules.
static bool write_deeply(Pass *pass, const Production *production) {
    const Stage *stage = &pass->site.subsystem->stages[pass->site.stage];
    if (stage->depth == 1 && !stage->warns)
        return write_successor(pass, production, pass->to);
    Site site = pass->site;
    site.word = &pass->successors;
    site.replaced = (Slice){site.at, production->strict.count};
    bool ok = push_successor(pass, production);
    while (ok && arrlen(pass->pending) > 0) {
        Pending *top = &arrlast(pass->pending);
        if (top->next == top->end) {
            word_truncate(&pass->successors, arrpop(pass->pending).start);
            continue;
        }
        site.at = top->next;
        site.end = top->end;
        Module module = pass->successors.modules[site.at];
        const Production *inner = NULL;
        if (arrlenu(pass->pending) < stage->depth)
            ok = match_production(pass->machine, &site, &inner);
        else if (stage->warns && stage->first[module.symbol])
            machine_warn(pass->machine, production->place,
                         "the maximum depth of %u is reached, and more productions may apply",
                         stage->depth);
        top->next += inner ? inner->strict.count : 1;
        if (!inner)
            word_copy_module(pass->to, &pass->successors, module);
        ok = ok && (!inner || push_successor(pass, inner)) &&
             (word_length(pass->to) <= pass->most_modules ||
              rewrite_refuse_length(pass->machine, production->place, pass->most_modules));
    }
    return ok;
}

// ?(label) hands the modules up to the next $ to another subsystem.
static bool follow_subsystems(Pass *pass, Module module) {
    const LSystem *lsystem = pass->machine->lsystem;
    if (module.symbol == '$' && arrlen(pass->callers) > 0)
        pass->site.subsystem = arrpop(pass->callers);
    if (module.symbol != '?' || module.count == 0)
        return true;
    double label = pass->site.word->arguments[module.first];
    arrput(pass->callers, pass->site.subsystem);
    for (size_t i = 0; i < arrlenu(lsystem->subsystems); i++) {
        pass->site.subsystem = &lsystem->subsystems[i];
        if (pass->site.subsystem->label == label)
            return true;
    }
    return machine_fail(pass->machine, lsystem_place(lsystem, module),
                        "there is no L-system with the label %g", label);
}

static bool rewrite_modules(Pass *pass) {
    Site *site = &pass->site;
    const Word *from = site->word;
    const LSystem *lsystem = pass->machine->lsystem;
    bool cuts = rewrite_cuts(lsystem, site->stage);
    bool nested = arrlen(lsystem->subsystems) > 1;
    assert(site->subsystem);
    while (site->at < site->end) {
        Module module = from->modules[site->at];
        if (module.symbol == '%' && cuts) {
            site->at = word_branch_end(from, site->at, site->end);
            continue;
        }
        const Production *production = NULL;
        if (lsystem->notation == NOTATION_CPFG && site->subsystem->stages[site->stage].has_weights)
            chance_draw_ahead(&pass->machine->environment.chance); // as cpfg does for every module
        if ((nested && !follow_subsystems(pass, module)) ||
            (site->subsystem->stages[site->stage].first[module.symbol] &&
             !match_production(pass->machine, site, &production)))
            return false;
        if (!production)
            word_copy_module(pass->to, from, module);
        else if (!write_deeply(pass, production))
            return false;
        while (from->origins && arrcount(pass->to->origins) < word_length(pass->to))
            arrput(pass->to->origins, from->origins[site->at]);
        site->at += production ? production->strict.count : 1;
    }
    return true;
}

bool rewrite_word(Machine *machine, StageKind stage, const Word *from, Word *to,
                  uint64_t most_modules) {
    const LSystem *lsystem = machine->lsystem;
    bool has_context = false;
    for (size_t i = 0; i < arrlenu(lsystem->subsystems); i++)
        has_context |= lsystem->subsystems[i].stages[stage].has_context;
    g_autofree uint32_t *partners = has_context ? word_pair_brackets(from) : NULL;
    Pass pass = {machine,
                 {lsystem->subsystems, stage, from, 0, word_length(from), from, partners, {0}},
                 to,
                 .most_modules = most_modules};
    word_truncate(to, 0);
    arrfree(to->origins);
    machine->environment.work += word_length(from);
    if (stage == STAGE_HOMOMORPHISM)
        machine_swap_chance(machine);
    bool ok = rewrite_modules(&pass);
    if (stage == STAGE_HOMOMORPHISM)
        machine_swap_chance(machine);
    word_finish(&pass.successors);
    arrfree(pass.pending);
    arrfree(pass.callers);
    return ok && (word_length(from) == 0 ||
                  machine_check_work(machine, lsystem_place(lsystem, from->modules[0])));
}
