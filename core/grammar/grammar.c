#include "core/grammar/grammar.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/base/graph.h"

const PrimitiveInfo PRIMITIVES[] = {
    [PRIMITIVE_NONE] = {.name = "rule"},
    [PRIMITIVE_BOX] = {"box", .keyword = RESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_GRID] = {"grid", .keyword = RESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_SPHERE] = {"sphere", .keyword = RESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_DOT] = {"dot", .keyword = RESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_LINE] = {"line", .keyword = RESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_TRIANGLE] = {"triangle", .drawn = true, .counted = true},
    [PRIMITIVE_MESH] = {"mesh", .keyword = RESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_SEGMENT] = {"segment", .drawn = true, .counted = true},
    [PRIMITIVE_TUBE] = {"tube", .keyword = UNRESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_CONE] = {"cone", .keyword = UNRESERVED_WORD, .drawn = true, .counted = true},
    [PRIMITIVE_JOINT] = {"joint", .drawn = true},
    [PRIMITIVE_PIECE] = {"piece", .drawn = true, .counted = true},
    [PRIMITIVE_IGNORED] = {"cylinder", .keyword = RESERVED_WORD, .counted = true},
    [PRIMITIVE_TEMPLATE] = {"template", .keyword = RESERVED_WORD},
};

void grammar_destroy(Grammar *grammar) {
    if (!grammar)
        return;
    for (size_t i = 0; i < arrlenu(grammar->sets); i++)
        set_finish(&grammar->sets[i]);
    arrfree(grammar->rules);
    arrfree(grammar->definitions);
    arrfree(grammar->statements);
    arrfree(grammar->loops);
    arrfree(grammar->operators);
    arrfree(grammar->operands);
    arrfree(grammar->steps);
    arrfree(grammar->sets);
    arrfree(grammar->materials);
    arrfree(grammar->sliders);
    arrfree(grammar->files);
    arrfree(grammar->imports);
    arrfree(grammar->texts);
    if (grammar->instances)
        grammar->destroy_instances(grammar->instances);
    if (grammar->plant)
        grammar->release_plant(grammar->plant);
    source_finish(&grammar->source);
    g_free(grammar);
}

Settings grammar_start_settings(const Grammar *grammar) {
    Settings settings = settings_default();
    if (grammar->unlimited)
        settings.max_generations.value = settings.max_objects.value = UNLIMITED;
    if (grammar->imports) // a forest would lose its trees
        settings.max_objects.value = UNLIMITED;
    return settings;
}

void grammar_apply_set(Grammar *grammar, const SetStatement *set) {
    settings_apply(&grammar->settings, set);
    if (set->kind == SET_SEED)
        grammar->lineage_seed = set->seed;
}

uint32_t grammar_share_material(Grammar *grammar, Material material) {
    for (uint32_t i = 0; i < arrcount(grammar->materials); i++)
        if (material_same(grammar->materials[i], material))
            return i;
    arrput(grammar->materials, material);
    return arrcount(grammar->materials) - 1;
}

static uint32_t *callees_of(const Grammar *grammar, const Rule *rule) {
    uint32_t *callees = NULL;
    FOR_EACH_OF (const Definition, definition, grammar->definitions, rule->first_definition,
                 rule->definition_count) {
        if (definition->successor != GRAMMAR_NONE)
            arrput(callees, definition->successor);
        FOR_EACH_OF (const Statement, call, grammar->statements, definition->first_statement,
                     definition->statement_count)
            arrput(callees, call->rule);
    }
    return callees;
}

bool *grammar_rules_that_draw(const Grammar *grammar) {
    Graph graph = {0};
    FOR_EACH_OF (const Rule, rule, grammar->rules, 0, arrlenu(grammar->rules)) {
        graph_add_node(&graph);
        AUTO_ARRAY uint32_t *callees = callees_of(grammar, rule);
        for (size_t i = 0; i < arrlenu(callees); i++)
            graph_add_edge(&graph, callees[i]);
    }
    g_auto(Components) components = graph_components(&graph);
    bool *draws = g_new0(bool, arrcount(grammar->rules) + 1);
    FOR_EACH_OF (const Component, component, components.list, 0, arrlenu(components.list)) {
        bool any = false;
        FOR_EACH_OF (const uint32_t, rule, components.order, component->first, component->count) {
            any |= PRIMITIVES[grammar->rules[*rule].primitive].drawn;
            AUTO_ARRAY uint32_t *callees = callees_of(grammar, &grammar->rules[*rule]);
            for (size_t i = 0; i < arrlenu(callees); i++)
                any |= draws[callees[i]];
        }
        FOR_EACH_OF (const uint32_t, rule, components.order, component->first, component->count)
            draws[*rule] = any;
    }
    return draws;
}

// A position has USES_NODE too.
static bool uses_rand(const Grammar *grammar, uint32_t first_operand, uint32_t count) {
    FOR_EACH_OF (const Operand, operand, grammar->operands, first_operand, count)
        FOR_EACH_OF (const ExprStep, step, grammar->steps, operand->first_step, operand->step_count)
            if (step->op == EXPR_VARIABLE && variable_uses(step->index) == USES_NODE)
                return true;
    return false;
}

static bool has_own_chance(const Grammar *grammar, const Rule *rule) {
    if (rule->definition_count != 1)
        return rule->definition_count > 1;
    const Definition *body = &grammar->definitions[rule->first_definition];
    bool found = false;
    FOR_EACH_OF (const Statement, call, grammar->statements, body->first_statement,
                 body->statement_count) {
        found |= uses_rand(grammar, call->arguments.first, call->arguments.count);
        FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
            FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                         loop->operator_count)
                found |= uses_rand(grammar, op->first_operand, op->operand_count);
    }
    return found;
}

bool grammar_rule_has_chance(const Grammar *grammar, uint32_t rule) {
    struct {
        uint32_t key;
    } *reached = NULL;
    (void)hmintern(reached, rule);
    bool found = false;
    for (size_t i = 0; i < hmlenu(reached) && !found; i++) {
        found = has_own_chance(grammar, &grammar->rules[reached[i].key]);
        AUTO_ARRAY uint32_t *callees = callees_of(grammar, &grammar->rules[reached[i].key]);
        for (size_t k = 0; k < arrlenu(callees); k++)
            (void)hmintern(reached, callees[k]);
    }
    hmfree(reached);
    return found;
}

bool definition_set_weight(const Grammar *grammar, Definition *definition, double weight,
                           uint32_t place, Error *err) {
    definition->weight = fmax(weight, 0);
    return weight <= 1e30 || grammar_error(grammar, place, err, "the limit for a weight is 1e30");
}

bool definition_set_depth(const Grammar *grammar, Definition *definition, double depth,
                          uint32_t place, Error *err) {
    if (depth > INT32_MAX)
        return grammar_error(grammar, place, err,
                             "the limit for a depth is %d; or write 'unlimited'", INT32_MAX);
    // Structure Synth takes -1 for no depth at all.
    definition->max_depth = depth == -1 ? 0 : (uint32_t)fmax(depth, 1);
    definition->stays_retired = depth < 1 && depth != -1;
    return true;
}

static bool past_product(const Grammar *grammar, const Statement *call, Error *err) {
    return grammar_error(grammar, call->place, err,
                         "the loops make too many calls: the limit is %u for one loop and 10^18 "
                         "for one rule",
                         INT32_MAX);
}

bool statement_repeat(const Grammar *grammar, Statement *call, double count, Error *err) {
    if (count > INT32_MAX || call->product > GRAMMAR_MAX_PRODUCT / (uint64_t)count)
        return past_product(grammar, call, err);
    call->product *= (uint64_t)count;
    return true;
}

bool statement_follow(const Grammar *grammar, Statement *call, uint64_t *product, Error *err) {
    call->first_ordinal = *product;
    *product += call->product;
    return *product <= GRAMMAR_MAX_PRODUCT || past_product(grammar, call, err);
}

uint32_t definition_statements_before(const Grammar *grammar, const Definition *definition,
                                      const SetStatement *set) {
    if (!definition->bound)
        return set->before_statement;
    uint32_t low = 0, high = definition->statement_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (grammar->statements[definition->first_statement + middle].position <
            set->before_statement)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Structure Synth marks a random colour by an absolute hue above 360, and `h` adds to that mark.
static const Color RANDOM_MARK = {1000, 1, 1, 1};

static void merge_color(ColorChange *change, Color color) {
    Color by = change->mode == COLOR_RELATIVE ? change->by : COLOR_START;
    change->mode = COLOR_ABSOLUTE;
    change->by = (Color){by.hue + color.hue, by.saturation * color.saturation,
                         by.value * color.value, by.alpha * color.alpha};
}

static void merge_operator(ColorChange *change, const Operator *op, float operand) {
    if (op->kind == OP_HUE) {
        change->by.hue += operand;
    } else if (op->kind == OP_SATURATION) {
        change->by.saturation *= operand;
    } else if (op->kind == OP_BRIGHTNESS) {
        change->by.value *= operand;
    } else if (op->kind == OP_ALPHA) {
        change->by.alpha *= operand;
    } else if (op->kind != OP_BLEND) {
        merge_color(change, op->kind == OP_COLOR ? op->color : RANDOM_MARK);
    } else if (operand != 0) {
        change->blend = op->color;
        change->blend_strength = operand;
    }
}

// A hue that is an expression simply wraps: whether a brace draws from the pool must not vary.
// A colour that moves never leaves the range, as no motion could hand it on.
static void settle_mode(const Loop *loop, ColorChange *change) {
    if (change->mode != COLOR_ABSOLUTE)
        return;
    if (loop->color_uses || loop->turns) {
        change->mode = loop->color.mode;
        change->by.hue -= 360 * floorf(change->by.hue / 360);
        if (loop->color_uses & USES_TIME)
            change->by = color_in_range(change->by);
    } else if (change->by.hue > 360) {
        change->mode = COLOR_RANDOM;
    }
}

bool operator_evaluate(const Grammar *grammar, const Operator *op, const ExprInput *input,
                       double values[OPERATOR_MAX_OPERANDS], Error *err) {
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const Operand *operand = &grammar->operands[op->first_operand + i];
        values[i] = operand->value;
        if (!operand->uses || !input)
            continue;
        const char *fault = expr_evaluate(grammar->steps + operand->first_step, operand->step_count,
                                          input->variables, &values[i]);
        if (fault && err && operand->uses & USES_TIME)
            return grammar_error(grammar, operand->place, err, "%s at t = %g", fault, input->time);
        if (fault && err)
            return grammar_error(grammar, operand->place, err, "%s", fault);
    }
    return true;
}

bool loop_evaluate(const Grammar *grammar, const Loop *loop, const ExprInput *input, Affine *matrix,
                   ColorChange *color, Error *err) {
    bool constant = input && !loop->matrix_uses && !loop->color_uses;
    Affine product = constant ? loop->matrix : AFFINE_IDENTITY;
    ColorChange merged = constant ? loop->color : COLOR_UNCHANGED;
    for (uint32_t i = 0; i < loop->operator_count && !constant; i++) {
        const Operator *op = &grammar->operators[loop->first_operator + i];
        double values[OPERATOR_MAX_OPERANDS] = {0};
        if (!operator_evaluate(grammar, op, input, values, err))
            return false;
        if (!operator_is_geometric(op)) {
            merge_operator(&merged, op, (float)fmax(-1e30, fmin(values[0], 1e30)));
            continue;
        }
        Affine step = operator_matrix(op, values);
        product = affine_compose(&product, &step);
        if (!affine_is_finite(&product))
            return grammar_error(grammar, grammar->operands[op->first_operand].place, err, "%s",
                                 op->kind == OP_REFLECT ? "this normal has no direction"
                                                        : "this makes a frame that is not finite");
    }
    if (!constant)
        settle_mode(loop, &merged);
    *matrix = product;
    *color = merged;
    return true;
}

void statement_repetitions(const Grammar *grammar, const Statement *call, uint64_t n,
                           uint32_t repetitions[GRAMMAR_MAX_LOOPS]) {
    for (uint32_t i = 0; i < call->loop_count; i++) {
        uint32_t count = grammar->loops[call->first_loop + i].count;
        repetitions[i] = 1;
        if (count > 1) {
            repetitions[i] += (uint32_t)(n % count);
            n /= count;
        }
    }
}

uint32_t definition_find_statement(const Grammar *grammar, const Definition *definition,
                                   uint64_t ordinal) {
    uint32_t low = definition->first_statement;
    uint32_t high = low + definition->statement_count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (grammar->statements[middle].first_ordinal <= ordinal)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
