#include "core/grammar/lsystem/lsystem.h"

void lsystem_finish(LSystem *lsystem) {
    for (size_t i = 0; i < arrlenu(lsystem->functions); i++)
        function_finish(&lsystem->functions[i]);
    for (size_t i = 0; i < arrlenu(lsystem->contours); i++)
        contour_finish(&lsystem->contours[i]);
    arrfree(lsystem->functions);
    arrfree(lsystem->contours);
    arrfree(lsystem->subsystems);
    arrfree(lsystem->productions);
    arrfree(lsystem->letters);
    arrfree(lsystem->formulas);
    arrfree(lsystem->instructions);
    arrfree(lsystem->steps);
    arrfree(lsystem->variables);
    arrfree(lsystem->arrays);
}

Subsystem *lsystem_add_subsystem(LSystem *lsystem, double label) {
    arrput(lsystem->subsystems, (Subsystem){.label = label});
    Subsystem *subsystem = &arrlast(lsystem->subsystems);
    for (int i = 0; i < STAGES; i++)
        subsystem->stages[i].depth = 1;
    return subsystem;
}

void lsystem_add_production(LSystem *lsystem, StageKind kind, Production production) {
    Stage *stage = &arrlast(lsystem->subsystems).stages[kind];
    uint8_t symbol = lsystem->letters[production.strict.first].symbol;
    arrput(lsystem->productions, production);
    uint32_t *link = stage->last[symbol] ? &lsystem->productions[stage->last[symbol] - 1].next
                                         : &stage->first[symbol];
    *link = stage->last[symbol] = arrcount(lsystem->productions);
    stage->used = true;
    stage->has_context |= production.left.count > 0 || production.right.count > 0;
    stage->has_weights |= production.weight.steps.count > 0;
    lsystem->random |= stage->has_weights;
}

static bool is_balanced(const LSystem *lsystem, Slice letters) {
    int depth = 0;
    FOR_EACH_OF (const Letter, letter, lsystem->letters, letters.first, letters.count)
        if ((depth += (letter->symbol == '[') - (letter->symbol == ']')) < 0)
            break;
    return depth == 0;
}

const char *lsystem_needs_word(const LSystem *lsystem) {
    bool balanced = is_balanced(lsystem, lsystem->axiom);
    FOR_EACH_OF (const Production, production, lsystem->productions, 0,
                 arrlenu(lsystem->productions)) {
        if (production->left.count || production->right.count || production->strict.count > 1)
            return "context";
        balanced &=
            is_balanced(lsystem, production->strict) && is_balanced(lsystem, production->successor);
    }
    return lsystem->queries                  ? "queries"
           : lsystem->has_memory             ? "productions that change global variables"
           : arrlen(lsystem->subsystems) > 1 ? "sub-L-systems"
           : !balanced                       ? "brackets that close in another production"
                                             : NULL;
}

uint32_t lsystem_place(const LSystem *lsystem, Module module) {
    size_t letter = module.letter;
    while (lsystem->letters[letter].symbol != module.symbol)
        letter += UINT16_MAX + 1;
    return lsystem->letters[letter].place;
}

const Contour *lsystem_contour(const LSystem *lsystem, double id) {
    for (size_t i = arrlenu(lsystem->contours); i-- > 0;)
        if (lsystem->contours[i].id == trunc(id))
            return &lsystem->contours[i];
    return NULL;
}
