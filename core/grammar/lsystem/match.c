#include "core/grammar/lsystem/match.h"

#include <assert.h>

static bool bind(Machine *machine, const Letter *letter, const Word *word, uint32_t index) {
    Module module = word->modules[index];
    if (module.symbol != letter->symbol || module.count != letter->count)
        return false;
    for (uint32_t i = 0; i < module.count; i++)
        machine->environment.variables[letter->first + i] = word->arguments[module.first + i];
    return true;
}

// The left context is the path toward the root, so it passes over whole branches.
static bool match_left(Machine *machine, const Site *site, Slice pattern, uint32_t at) {
    const Word *word = site->context;
    bool may_wrap = site->subsystem->ring;
    for (uint32_t left = pattern.count; left > 0; machine->environment.work++) {
        if (at == 0 && !may_wrap)
            return false;
        may_wrap &= at > 0;
        at = (at ? at : word_length(word)) - 1;
        const Letter *wanted = &machine->lsystem->letters[pattern.first + left - 1];
        uint8_t symbol = word->modules[at].symbol;
        bool bracket = symbol != wanted->symbol && (symbol == '[' || symbol == ']');
        if (site->subsystem->ignored[symbol])
            continue;
        if (bracket && symbol == ']')
            at = site->partners[at];
        else if (!bracket && !bind(machine, wanted, word, at))
            return false;
        left -= !bracket;
    }
    return true;
}

// The right context passes over a branch unless it asks for one, and a ] in it passes over the rest
// of the branch that it is in.
static bool match_right(Machine *machine, const Site *site, Slice pattern, uint32_t at) {
    const Word *word = site->context;
    bool may_wrap = site->subsystem->ring;
    for (uint32_t done = 0; done < pattern.count; at++, machine->environment.work++) {
        if (at >= word_length(word)) {
            if (!may_wrap)
                return false;
            may_wrap = false;
            at = 0;
        }
        const Letter *wanted = &machine->lsystem->letters[pattern.first + done];
        uint8_t symbol = word->modules[at].symbol;
        if (site->subsystem->ignored[symbol])
            continue;
        if (symbol == '[' && wanted->symbol != '[')
            at = site->partners[at];
        else if (bind(machine, wanted, word, at))
            done++;
        else if (wanted->symbol != ']')
            return false;
    }
    return true;
}

static bool match_letters(Machine *machine, const Site *site, const Production *production) {
    Slice strict = production->strict;
    if (strict.count > site->end - site->at)
        return false;
    for (uint32_t i = 0; i < strict.count; i++)
        if (!bind(machine, &machine->lsystem->letters[strict.first + i], site->word, site->at + i))
            return false;
    Slice middle = site->context == site->word ? (Slice){site->at, strict.count} : site->replaced;
    return (!production->left.count || match_left(machine, site, production->left, middle.first)) &&
           (!production->right.count ||
            match_right(machine, site, production->right, middle.first + middle.count));
}

static bool try_production(Machine *machine, const Site *site, const Production *production,
                           bool *applies) {
    machine->environment.work++;
    double truth = *applies = match_letters(machine, site, production);
    if (!*applies)
        return true;
    bool ok = machine_run(machine, production->before) &&
              (!production->condition.steps.count ||
               machine_evaluate(machine, production->condition, &truth));
    *applies = truth != 0;
    return ok;
}

typedef struct {
    const Production *production;
    double weight;
} Candidate;

enum { FEW_CANDIDATES = 16 };

// Draws among `first`, which applies, and the later weighted productions that do.
static bool draw_production(Machine *machine, const Site *site, const Production *first,
                            const Production **chosen) {
    const LSystem *lsystem = machine->lsystem;
    Candidate few[FEW_CANDIDATES];
    AUTO_ARRAY Candidate *more = NULL;
    size_t count = 0;
    double sum = 0;
    for (const Production *p = first; p; p = p->next ? &lsystem->productions[p->next - 1] : NULL) {
        bool applies = p == first;
        Candidate candidate = {p, 0};
        if ((!applies && p->weight.steps.count && !try_production(machine, site, p, &applies)) ||
            (applies && !machine_evaluate(machine, p->weight, &candidate.weight)))
            return false;
        if (!(candidate.weight > 0))
            continue;
        sum += candidate.weight;
        if (count++ < FEW_CANDIDATES)
            few[count - 1] = candidate;
        else
            arrput(more, candidate);
    }
    // Houdini's weights are probabilities, and what they leave of 1 goes to none of them.
    bool spare = lsystem->notation == NOTATION_HOUDINI && sum < 1 - 1e-6;
    bool certain = count == 1 && lsystem->notation == NOTATION_BOOK;
    double left =
        count == 0 || certain ? 0 : (spare ? 1 : sum) * chance_choice(&machine->environment.chance);
    for (size_t i = 0; i < count && !*chosen; i++) {
        assert(i < FEW_CANDIDATES || more);
        Candidate candidate = i < FEW_CANDIDATES ? few[i] : more[i - FEW_CANDIDATES];
        if (left <= candidate.weight || (i + 1 == count && !spare))
            *chosen = candidate.production;
        left -= candidate.weight;
    }
    return true;
}

bool match_production(Machine *machine, const Site *site, const Production **chosen) {
    const Stage *stage = &site->subsystem->stages[site->stage];
    bool drawn = false;
    *chosen = NULL;
    for (uint32_t next = stage->first[site->word->modules[site->at].symbol]; next && !*chosen;) {
        const Production *production = &machine->lsystem->productions[next - 1];
        bool weighted = production->weight.steps.count > 0;
        bool applies = false;
        next = production->next;
        if (!(weighted && drawn) && !try_production(machine, site, production, &applies))
            return false;
        if (applies && weighted && !draw_production(machine, site, production, chosen))
            return false;
        drawn |= applies && weighted;
        *chosen = applies && !weighted ? production : *chosen;
        if (!machine_check_work(machine, production->place))
            return false;
    }
    return !*chosen || machine_run(machine, (*chosen)->after);
}
