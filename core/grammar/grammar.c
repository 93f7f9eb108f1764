#include "core/grammar/grammar.h"

#include <glib.h>

#include "core/base/containers.h"

const PrimitiveInfo PRIMITIVES[] = {
    [PRIMITIVE_NONE] = {.name = "rule"},
    [PRIMITIVE_BOX] = {"box", .in_eisenscript = true, .drawn = true, .counted = true},
    [PRIMITIVE_GRID] = {"grid", .in_eisenscript = true, .drawn = true, .counted = true},
    [PRIMITIVE_SPHERE] = {"sphere", .in_eisenscript = true, .drawn = true, .counted = true},
    [PRIMITIVE_DOT] = {"dot", .in_eisenscript = true, .drawn = true, .counted = true},
    [PRIMITIVE_LINE] = {"line", .in_eisenscript = true, .drawn = true, .counted = true},
    [PRIMITIVE_TRIANGLE] = {"triangle", .drawn = true, .counted = true},
    [PRIMITIVE_MESH] = {"mesh", .in_eisenscript = true, .drawn = true, .counted = true},
    [PRIMITIVE_SEGMENT] = {"segment", .drawn = true, .counted = true},
    [PRIMITIVE_JOINT] = {"joint", .drawn = true},
    [PRIMITIVE_UNDRAWN] = {"cylinder", .in_eisenscript = true, .counted = true},
    [PRIMITIVE_TEMPLATE] = {"template", .in_eisenscript = true},
};

void grammar_destroy(Grammar *grammar) {
    if (!grammar)
        return;
    for (size_t i = 0; i < arrlenu(grammar->sets); i++)
        set_finish(&grammar->sets[i]);
    arrfree(grammar->rules);
    arrfree(grammar->definitions);
    arrfree(grammar->calls);
    arrfree(grammar->loops);
    arrfree(grammar->operators);
    arrfree(grammar->operands);
    arrfree(grammar->steps);
    arrfree(grammar->sets);
    arrfree(grammar->sliders);
    arrfree(grammar->files);
    arrfree(grammar->texts);
    source_finish(&grammar->source);
    g_free(grammar);
}

Settings grammar_start_settings(const Grammar *grammar) {
    Settings settings = settings_default();
    if (grammar->unlimited)
        settings.max_generations.value = settings.max_objects.value = UNLIMITED;
    return settings;
}

// Structure Synth marks a random colour by an absolute hue above 360, and `h` adds to that mark.
static const Paint RANDOM_MARK = {1000, 1, 1, 1};

static void merge_color(PaintChange *change, Paint color) {
    Paint by = change->mode == PAINT_RELATIVE ? change->by : PAINT_START;
    change->mode = PAINT_ABSOLUTE;
    change->by = (Paint){by.hue + color.hue, by.saturation * color.saturation,
                         by.value * color.value, by.alpha * color.alpha};
}

static void merge_paint(PaintChange *change, const Operator *op, float operand) {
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
static void settle_mode(const Loop *loop, PaintChange *change) {
    if (change->mode != PAINT_ABSOLUTE)
        return;
    if (loop->paint_uses) {
        change->mode = loop->paint.mode;
        change->by.hue -= 360 * floorf(change->by.hue / 360);
    } else if (change->by.hue > 360) {
        change->mode = PAINT_RANDOM;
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

bool loop_evaluate(const Grammar *grammar, const Loop *loop, const ExprInput *input, Affine *frame,
                   PaintChange *paint, Error *err) {
    bool constant = input && !loop->frame_uses && !loop->paint_uses;
    Affine product = constant ? loop->frame : AFFINE_IDENTITY;
    PaintChange merged = constant ? loop->paint : PAINT_UNCHANGED;
    for (uint32_t i = 0; i < loop->operator_count && !constant; i++) {
        const Operator *op = &grammar->operators[loop->first_operator + i];
        double values[OPERATOR_MAX_OPERANDS] = {0};
        if (!operator_evaluate(grammar, op, input, values, err))
            return false;
        if (!operator_is_geometric(op)) {
            merge_paint(&merged, op, (float)fmax(-1e30, fmin(values[0], 1e30)));
            continue;
        }
        Affine step = operator_frame(op, values);
        product = affine_compose(&product, &step);
        if (!affine_is_finite(&product))
            return grammar_error(grammar, grammar->operands[op->first_operand].place, err, "%s",
                                 op->kind == OP_REFLECT ? "this normal has no direction"
                                                        : "this makes a frame that is not finite");
    }
    if (!constant)
        settle_mode(loop, &merged);
    *frame = product;
    *paint = merged;
    return true;
}

void call_repetitions(const Grammar *grammar, const Call *call, uint64_t n,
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

uint32_t definition_find_call(const Grammar *grammar, const Definition *definition,
                              uint64_t ordinal) {
    uint32_t low = definition->first_call;
    uint32_t high = low + definition->call_count - 1;
    while (low < high) {
        uint32_t middle = high - (high - low) / 2;
        if (grammar->calls[middle].first_ordinal <= ordinal)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
