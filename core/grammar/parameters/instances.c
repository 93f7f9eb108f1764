#include "core/grammar/parameters/instances.h"

#include <glib.h>

#include "core/grammar/parameters/body.h"

struct Instances {
    Grammar *grammar;
    GrammarSize written;
    GHashTable *known; // from the bytes of a rule and its values to the instance
    InstancesState state;
    Error failure;
};

static bool needs_binding(const Grammar *grammar, const Definition *definition) {
    FOR_EACH_OF (const Statement, call, grammar->statements, definition->first_statement,
                 definition->statement_count)
        if ((call->uses | call->arguments.uses) & USES_TURN)
            return true;
    return false;
}

static bool arguments_use_time(const Grammar *grammar) {
    uint32_t uses = 0;
    FOR_EACH_OF (const Statement, call, grammar->statements, 0, arrlenu(grammar->statements))
        uses |= call->arguments.uses;
    FOR_EACH_OF (const Definition, each, grammar->definitions, 0, arrlenu(grammar->definitions))
        uses |= each->arguments.uses;
    return uses & USES_TIME;
}

// A plan is made before any instance, so the written rules must own to all that one could use.
static void mark_written_uses(Grammar *grammar) {
    uint32_t carried = arguments_use_time(grammar) ? USES_TIME : 0;
    FOR_EACH_OF (Operator, op, grammar->operators, 0, arrlenu(grammar->operators))
        op->uses |= op->uses & USES_PARAMETER ? carried : 0;
    FOR_EACH_OF (Statement, call, grammar->statements, 0, arrlenu(grammar->statements))
        call->uses =
            (call->uses & ~(uint32_t)USES_BINDING) | (call->uses & USES_PARAMETER ? carried : 0);
}

static void destroy(Instances *instances) {
    g_hash_table_unref(instances->known);
    g_free(instances);
}

bool instances_start(Grammar *grammar, Error *err) {
    Binder binder = {grammar, grammar_size(grammar), GRAMMAR_START, .err = err};
    bool any = false;
    for (uint32_t i = 0; i < arrcount(grammar->definitions); i++) {
        const Definition *definition = &grammar->definitions[i];
        if (grammar->rules[definition->rule].parameter_count > 0)
            any = true;
        else if (needs_binding(grammar, definition) && !body_bind(&binder, i))
            return false;
    }
    mark_written_uses(grammar);
    if (any) {
        grammar->destroy_instances = destroy;
        grammar->instances = g_new(Instances, 1);
        *grammar->instances =
            (Instances){grammar, grammar_size(grammar),
                        .known = g_hash_table_new_full(g_bytes_hash, g_bytes_equal,
                                                       (GDestroyNotify)g_bytes_unref, NULL)};
    }
    return true;
}

static void shrink(Grammar *grammar, GrammarSize size) {
    arrsetlen(grammar->rules, size.rules);
    arrsetlen(grammar->definitions, size.definitions);
    arrsetlen(grammar->statements, size.statements);
    arrsetlen(grammar->loops, size.loops);
    arrsetlen(grammar->operators, size.operators);
    arrsetlen(grammar->operands, size.operands);
    arrsetlen(grammar->steps, size.steps);
    FOR_EACH_OF (Statement, call, grammar->statements, 0, size.statements)
        call->arguments.callee = 0;
}

void instances_forget(const Grammar *grammar) {
    Instances *instances = grammar->instances;
    if (!instances)
        return;
    shrink(instances->grammar, instances->written);
    g_hash_table_remove_all(instances->known);
    instances->state = INSTANCES_SOUND;
}

static Binder binder_of(Instances *instances, uint32_t rule) {
    return (Binder){instances->grammar, instances->written, rule, .err = &instances->failure};
}

// The binder has filled the error. Returns GRAMMAR_NONE.
static uint32_t fail(Instances *instances, const Binder *binder) {
    const Grammar *grammar = instances->grammar;
    const Rule *rule = &grammar->rules[binder->rule];
    instances->state = binder->full ? INSTANCES_FULL : INSTANCES_FAILED;
    if (!rule->written || binder->full)
        return GRAMMAR_NONE;
    g_autoptr(GString) call = g_string_new(NULL);
    g_string_printf(call, ", in the call %.80s(", grammar_rule_name(grammar, binder->rule));
    FOR_EACH_OF (const Operand, value, grammar->operands, rule->first_value,
                 rule->parameter_count) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append(
            call, value->uses ? "..." : g_ascii_formatd(number, sizeof number, "%g", value->value));
        g_string_append(call, value + 1 < value_end ? ", " : ")");
    }
    g_strlcat(instances->failure.message, call->str, sizeof instances->failure.message);
    return GRAMMAR_NONE;
}

static void add_to_key(GByteArray *key, uint32_t tag, double value) {
    g_byte_array_append(key, (const guint8 *)&tag, sizeof tag);
    g_byte_array_append(key, (const guint8 *)&value, sizeof value);
}

// A constant is known by its value, however it came about, and one that uses t by its steps.
static GBytes *key_of_call(const Binder *binder, uint32_t rule, Arguments arguments,
                           Binding binding) {
    g_autoptr(GByteArray) key = g_byte_array_sized_new(64);
    add_to_key(key, rule, 0);
    for (uint32_t i = 0; i < arguments.count; i++) {
        Formula formula;
        if (!bind_formula(binder, arguments.first + i, binding, &formula))
            return NULL;
        add_to_key(key, formula.uses ? formula.count : 0, formula.value);
        for (uint32_t k = 0; formula.uses && k < formula.count; k++)
            add_to_key(key, formula.steps[k].op, formula.steps[k].value);
    }
    return g_bytes_new(key->data, key->len);
}

// A weight that comes to 0 switches the definition off.
static bool bind_modifiers(const Binder *binder, Definition *definition, bool *applies) {
    const Grammar *grammar = binder->grammar;
    double value = 0;
    uint32_t operand = definition->weight_operand;
    if (operand && !(bind_constant(binder, operand - 1, &value) &&
                     definition_set_weight(grammar, definition, value,
                                           grammar->operands[operand - 1].place, binder->err)))
        return false;
    *applies = !operand || value > 0;
    operand = definition->depth_operand;
    return !operand || !*applies ||
           (bind_whole(binder, operand - 1, &value) &&
            definition_set_depth(grammar, definition, value, grammar->operands[operand - 1].place,
                                 binder->err));
}

static void add_definition(Grammar *grammar, Rule *rule, Definition definition) {
    definition.weight_sum = rule->total_weight += definition.weight;
    arrput(grammar->definitions, definition);
    rule->definition_count++;
}

static bool add_definitions(const Binder *binder) {
    Grammar *grammar = binder->grammar;
    Rule *rule = &grammar->rules[binder->rule];
    const Rule *written = &grammar->rules[rule->written];
    for (uint32_t i = 0; i < written->definition_count; i++) {
        Definition definition = grammar->definitions[written->first_definition + i];
        definition.rule = definition.arguments.caller = binder->rule;
        definition.written = written->first_definition + i;
        bool applies = false;
        if (!bind_modifiers(binder, &definition, &applies))
            return false;
        if (applies)
            add_definition(grammar, rule, definition);
    }
    if (rule->definition_count == 0)
        add_definition(grammar, rule,
                       (Definition){binder->rule, .weight = 1, .successor = GRAMMAR_NONE,
                                    .place = grammar->definitions[written->first_definition].place,
                                    .written = written->first_definition});
    return true;
}

// The arguments are known to have values.
static uint32_t add_rule(const Binder *caller, uint32_t written, Arguments arguments,
                         Binding binding) {
    Grammar *grammar = caller->grammar;
    Rule rule = {.name = grammar->rules[written].name,
                 .first_definition = arrcount(grammar->definitions),
                 .parameter_count = arguments.count,
                 .written = written,
                 .first_value = arrcount(grammar->operands),
                 .ancestors = grammar->rules[caller->rule].ancestors + 1};
    for (uint32_t i = arguments.first; i < arguments.first + arguments.count; i++) {
        Formula formula;
        (void)bind_formula(caller, i, binding, &formula);
        formula_shorten(&formula);
        formula_store(grammar, &formula, grammar->operands[i].place);
    }
    arrput(grammar->rules, rule);
    return arrcount(grammar->rules) - 1;
}

static uint32_t find_or_add(Instances *instances, uint32_t written, Arguments arguments,
                            Binding binding) {
    if (instances->state != INSTANCES_SOUND)
        return GRAMMAR_NONE;
    Binder binder = binder_of(instances, arguments.caller);
    g_autoptr(GBytes) key = key_of_call(&binder, written, arguments, binding);
    if (!key)
        return fail(instances, &binder);
    uint32_t known = GPOINTER_TO_UINT(g_hash_table_lookup(instances->known, key));
    if (known)
        return known;
    if (!binder_check_room(&binder, instances->grammar->operands[arguments.first].place, 0))
        return fail(instances, &binder);
    binder.rule = add_rule(&binder, written, arguments, binding);
    if (!add_definitions(&binder))
        return fail(instances, &binder);
    g_hash_table_insert(instances->known, g_steal_pointer(&key), GUINT_TO_POINTER(binder.rule));
    return binder.rule;
}

uint32_t instance_of_call(const Grammar *grammar, uint32_t statement, uint64_t n,
                          const ExprInput *draws) {
    const Statement *call = &grammar->statements[statement];
    Arguments arguments = call->arguments;
    if (arguments.count == 0 || arguments.callee)
        return arguments.callee ? arguments.callee : call->rule;
    Binding binding = {arguments.caller, arguments.first_turn, draws};
    if (arguments.uses & USES_TURN) // the loop that it counts is the slowest
        binding.turn += (uint32_t)(n / (call->product / arguments.turns));
    uint32_t callee = find_or_add(grammar->instances, call->rule, arguments, binding);
    if (!arguments_vary(arguments) && callee != GRAMMAR_NONE)
        grammar->instances->grammar->statements[statement].arguments.callee = callee;
    return callee;
}

uint32_t instance_of_successor(const Grammar *grammar, uint32_t index) {
    const Definition *definition = &grammar->definitions[index];
    Arguments arguments = definition->arguments;
    return arguments.count == 0 ? definition->successor
                                : find_or_add(grammar->instances, definition->successor, arguments,
                                              (Binding){.rule = arguments.caller});
}

void instance_open(const Grammar *grammar, uint32_t index) {
    if (!grammar->definitions[index].written || grammar->definitions[index].bound)
        return;
    Instances *instances = grammar->instances;
    Definition *definition = &instances->grammar->definitions[index];
    Binder binder = binder_of(instances, definition->rule);
    if (instances->state == INSTANCES_SOUND && !body_bind(&binder, index))
        (void)fail(instances, &binder);
    if (instances->state != INSTANCES_SOUND) {
        definition->statement_count = 0;
        definition->product = 0;
        definition->bound = true;
    }
}

InstancesState instances_check(const Grammar *grammar, Error *err) {
    InstancesState state = grammar->instances ? grammar->instances->state : INSTANCES_SOUND;
    if (state != INSTANCES_SOUND && err)
        *err = grammar->instances->failure;
    return state;
}

uint32_t grammar_written_definitions(const Grammar *grammar) {
    return grammar->instances ? grammar->instances->written.definitions
                              : arrcount(grammar->definitions);
}

uint32_t grammar_written_loops(const Grammar *grammar) {
    return grammar->instances ? grammar->instances->written.loops : arrcount(grammar->loops);
}
