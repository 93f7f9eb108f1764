#include "core/grammar/parameters/binder.h"

#include "core/grammar/reader.h"

enum { MAX_INSTANCES = 500000 };

GrammarSize grammar_size(const Grammar *grammar) {
    return (GrammarSize){arrcount(grammar->rules),      arrcount(grammar->definitions),
                         arrcount(grammar->statements), arrcount(grammar->loops),
                         arrcount(grammar->operators),  arrcount(grammar->operands),
                         arrcount(grammar->steps)};
}

bool binder_check_room(Binder *binder, uint32_t place, size_t loops) {
    GrammarSize now = grammar_size(binder->grammar), base = binder->base;
    binder->full = now.rules - base.rules > MAX_INSTANCES ||
                   now.definitions - base.definitions > MAX_STATEMENTS ||
                   now.statements - base.statements > MAX_STATEMENTS ||
                   now.loops - base.loops + loops > MAX_STATEMENTS ||
                   now.operators - base.operators > MAX_STEPS || now.steps - base.steps > MAX_STEPS;
    return !binder->full ||
           binder_error(binder, place,
                        "parameters and 'i' take too many different values: the limits are %d "
                        "different calls, with %d braces and %d numbers and operations",
                        MAX_INSTANCES, MAX_STATEMENTS, MAX_STEPS);
}

bool bind_formula(const Binder *binder, uint32_t operand, Binding binding, Formula *formula) {
    const Operand *written = &binder->grammar->operands[operand];
    const char *fault = formula_bind(binder->grammar, written, binding, formula);
    if (fault && written->uses & USES_TURN)
        return binder_error(binder, written->place, "%s at i = %u", fault, binding.turn);
    return !fault || binder_error(binder, written->place, "%s", fault);
}

bool bind_constant(const Binder *binder, uint32_t operand, double *value) {
    Formula formula;
    if (!bind_formula(binder, operand, (Binding){.rule = binder->rule}, &formula))
        return false;
    *value = formula.value;
    return !formula.uses || binder_error(binder, binder->grammar->operands[operand].place,
                                         "a count, a weight or a depth cannot change with t");
}

bool bind_whole(const Binder *binder, uint32_t operand, double *value) {
    return bind_constant(binder, operand, value) &&
           (*value == floor(*value) ||
            binder_error(binder, binder->grammar->operands[operand].place,
                         "this comes to %.17g, which is not a whole number", *value));
}

static bool bind_operands(const Binder *binder, uint32_t turn, Operator *op) {
    Grammar *grammar = binder->grammar;
    uint32_t written = op->first_operand;
    op->first_operand = arrcount(grammar->operands);
    op->uses = 0;
    for (uint32_t i = written; i < written + op->operand_count; i++) {
        Formula formula;
        if (!bind_formula(binder, i, (Binding){binder->rule, turn, NULL}, &formula))
            return false;
        formula_store(grammar, &formula, grammar->operands[i].place);
        op->uses |= formula.uses;
    }
    return true;
}

bool bind_brace(Binder *binder, const Loop *written, uint32_t turn, BindPart part, Loop *brace) {
    Grammar *grammar = binder->grammar;
    *brace = (Loop){.count = 1,
                    .first_operator = arrcount(grammar->operators),
                    .color.mode = part & BIND_COLOR ? written->color.mode : COLOR_RELATIVE,
                    .turns = 1};
    for (uint32_t i = 0; i < written->operator_count; i++) {
        Operator op = grammar->operators[written->first_operator + i];
        bool geometric = operator_is_geometric(&op);
        if (!(part & (geometric ? BIND_GEOMETRY : BIND_COLOR)))
            continue;
        if (op.uses & USES_BINDING &&
            !(binder_check_room(binder, grammar->operands[op.first_operand].place, 0) &&
              bind_operands(binder, turn, &op)))
            return false;
        *(geometric ? &brace->matrix_uses : &brace->color_uses) |= op.uses;
        arrput(grammar->operators, op);
        brace->operator_count++;
    }
    return loop_evaluate(grammar, brace, NULL, &brace->matrix, &brace->color, binder->err);
}
