#include "core/grammar/parameters/formula.h"

#include <string.h>

enum { MOST_EXACT_STEPS = 64 }; // of a parameter's value; a longer one is rounded

static ExprStep number(double value) {
    return (ExprStep){EXPR_NUMBER, EXPR_NO_DIGITS, value};
}

static bool append(Formula *formula, const ExprStep *steps, uint32_t count) {
    if (formula->count + count > EXPR_MAX_STEPS)
        return false;
    memcpy(formula->steps + formula->count, steps, count * sizeof *steps);
    formula->count += count;
    return true;
}

static bool append_step(Formula *formula, ExprStep step) {
    return append(formula, &step, 1);
}

static bool append_variable(Formula *formula, const Grammar *grammar, ExprStep step,
                            Binding binding, bool brief) {
    if (step.index == VARIABLE_TURN)
        return append_step(formula, number(binding.turn));
    if (step.index < VARIABLES) {
        if (binding.draws && step.index != VARIABLE_TIME)
            return append_step(formula, number(binding.draws->variables[step.index]));
        formula->uses |= variable_uses(step.index);
        return append_step(formula, step);
    }
    const Operand *value =
        &grammar
             ->operands[grammar->rules[binding.rule].first_value + step.index - VARIABLE_PARAMETER];
    formula->uses |= value->uses;
    return brief && !value->uses
               ? append_step(formula, number(value->value))
               : append(formula, grammar->steps + value->first_step, value->step_count);
}

// False if the result is past the limits of an expression. With `brief`, a constant is one step.
static bool substitute(const Grammar *grammar, const Operand *written, Binding binding, bool brief,
                       Formula *formula) {
    formula->count = formula->uses = 0;
    FOR_EACH_OF (const ExprStep, step, grammar->steps, written->first_step, written->step_count)
        if (!(step->op == EXPR_VARIABLE ? append_variable(formula, grammar, *step, binding, brief)
                                        : append_step(formula, *step)))
            return false;
    int stack = 0;
    for (uint32_t i = 0; i < formula->count && stack <= EXPR_MAX_STACK; i++)
        stack += 1 - EXPR_OPS[formula->steps[i].op].arity;
    return stack <= EXPR_MAX_STACK;
}

static bool is_rounded(const Formula *formula) {
    for (const ExprStep *step = formula->steps; step < formula->steps + formula->count; step++)
        if (step->op == EXPR_NUMBER && step->index == EXPR_NO_DIGITS &&
            step->value != floor(step->value))
            return true;
    return false;
}

static void collapse(Formula *formula) {
    formula->steps[0] = number(formula->value);
    formula->count = 1;
}

const char *formula_bind(const Grammar *grammar, const Operand *written, Binding binding,
                         Formula *formula) {
    if (!substitute(grammar, written, binding, false, formula) &&
        !substitute(grammar, written, binding, true, formula))
        return "with the parameters that use t written out, this expression is too long";
    formula->value = 1;
    if (formula->uses)
        return NULL;
    const char *fault = expr_evaluate(formula->steps, formula->count, NULL, &formula->value);
    formula->value += 0.0;   // turns -0 into 0, since values are compared as bytes
    if (is_rounded(formula)) // more digits would gain nothing
        collapse(formula);
    return fault;
}

// scale * x + offset, where x is the value of the steps before `end`.
typedef struct {
    uint32_t end;
    double scale, offset;
} Linear;

// Takes the last operation into `linear`, if that is a sum or a product with a constant. The other
// side is then moved to the formula's start.
static bool peel(Formula *formula, Linear *linear) {
    ExprStep *steps = formula->steps;
    ExprOp op = steps[linear->end - 1].op;
    if (op == EXPR_NEGATE) {
        *linear = (Linear){linear->end - 1, -linear->scale, linear->offset};
        return true;
    }
    if (op != EXPR_ADD && op != EXPR_SUBTRACT && op != EXPR_MULTIPLY && op != EXPR_DIVIDE)
        return false;
    uint32_t end = linear->end - 1, split = end;
    for (int wanted = 1; wanted > 0;)
        wanted += EXPR_OPS[steps[--split].op].arity - 1;
    bool varies[2] = {0};
    for (uint32_t i = 0; i < end; i++)
        varies[i >= split] |= steps[i].op == EXPR_VARIABLE;
    double constant = 0;
    if (varies[1] ? varies[0] || op == EXPR_DIVIDE || expr_evaluate(steps, split, NULL, &constant)
                  : expr_evaluate(steps + split, end - split, NULL, &constant) ||
                        (op == EXPR_DIVIDE && constant == 0))
        return false;
    if (op == EXPR_MULTIPLY || op == EXPR_DIVIDE)
        linear->scale = expr_apply(op, linear->scale, constant, 0);
    else
        linear->offset +=
            linear->scale * (op == EXPR_SUBTRACT && !varies[1] ? -constant : constant);
    if (varies[1]) {
        linear->scale *= op == EXPR_SUBTRACT ? -1 : 1;
        memmove(steps, steps + split, (end - split) * sizeof *steps);
    }
    linear->end = varies[1] ? end - split : split;
    return true;
}

// A chain such as r(0.9 * a + 1) would otherwise add steps at every level.
static void fold_linear(Formula *formula) {
    Formula folded = *formula;
    Linear linear = {formula->count, 1, 0};
    while (peel(&folded, &linear))
        folded.count = linear.end;
    ExprStep last[] = {
        number(linear.scale), {.op = EXPR_MULTIPLY}, number(linear.offset), {.op = EXPR_ADD}};
    if (append(&folded, last, 4) && folded.count < formula->count && isfinite(linear.scale) &&
        isfinite(linear.offset))
        *formula = folded;
}

void formula_shorten(Formula *formula) {
    bool is_long = formula->count > MOST_EXACT_STEPS;
    if (formula->uses && is_long)
        fold_linear(formula);
    else if (!formula->uses && (is_long || formula->value == floor(formula->value)))
        collapse(formula);
}

void formula_store(Grammar *grammar, const Formula *formula, uint32_t place) {
    Operand operand = {formula->value, arrcount(grammar->steps), formula->count, formula->uses,
                       place};
    memcpy(arraddnptr(grammar->steps, formula->count), formula->steps,
           formula->count * sizeof(ExprStep));
    arrput(grammar->operands, operand);
}
