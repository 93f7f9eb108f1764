#include "core/grammar/plant/drawing.h"

#include <inttypes.h>

enum { PART_CALLS = 65536, MOST_LOOKAHEAD = 256 };

void drawing_restart(Drawing *drawing) {
    const Plant *plant = drawing->plant;
    sketch_finish(&drawing->sketch);
    sketch_start(&drawing->sketch, drawing->machine.grammar);
    turtle_finish(&drawing->turtle);
    drawing->turtle =
        turtle_create(&drawing->machine, &plant->style, &drawing->sketch, plant->pixel);
    drawing->turtle.omits_joints = plant->omits_joints;
    drawing->machine.outgrown = false;
    g_hash_table_remove_all(drawing->memo);
    arrfree(drawing->passages);
}

bool drawing_start(Drawing *drawing, const Plant *plant, Grammar *grammar, double steps,
                   Error *err) {
    *drawing = (Drawing){plant, steps, .most_calls = plant->limits.calls, .memo = memo_create()};
    bool ok = machine_start(&drawing->machine, &plant->lsystem, grammar, plant->limits.work, err);
    drawing_restart(drawing);
    return ok;
}

void drawing_finish(Drawing *drawing) {
    turtle_finish(&drawing->turtle);
    sketch_finish(&drawing->sketch);
    machine_finish(&drawing->machine);
    g_clear_pointer(&drawing->memo, g_hash_table_unref);
    arrfree(drawing->passages);
}

static bool spill(Drawing *drawing) {
    Grammar *grammar = drawing->sketch.grammar;
    sketch_close_top(&drawing->sketch);
    bool ok = drawing->spill(drawing->context, grammar, drawing->machine.err);
    sketch_finish(&drawing->sketch);
    sketch_start(&drawing->sketch, grammar);
    drawing->most_calls = PART_CALLS;
    drawing->spilt = true;
    return ok;
}

bool drawing_end(Drawing *drawing) {
    turtle_end_word(&drawing->turtle);
    const Prop *props = drawing->plant->props;
    FOR_EACH_OF (const Prop, prop, props, 0, arrlenu(props)) {
        if (prop->primitive == PRIMITIVE_TUBE)
            sketch_add_tube(&drawing->sketch, PRIMITIVE_TUBE, &prop->matrix, 1, prop->widths,
                            prop->paint);
        else
            sketch_add_shape(&drawing->sketch, prop->primitive, &prop->matrix, prop->paint);
    }
    if (drawing->spilt && !spill(drawing))
        return false;
    sketch_close_top(&drawing->sketch);
    return true;
}

static bool check_size(Drawing *drawing, Module module) {
    Machine *machine = &drawing->machine;
    const Grammar *grammar = drawing->sketch.grammar;
    uint64_t most_rules = drawing->plant->limits.rules;
    if (arrlenu(grammar->loops) > drawing->most_calls && drawing->spill) {
        machine->environment.work += arrlenu(grammar->loops);
        if (!spill(drawing))
            return false;
    }
    if (arrlenu(grammar->loops) > drawing->most_calls || arrlenu(grammar->rules) > most_rules ||
        arrlenu(drawing->passages) > 4 * most_rules)
        return machine_outgrow(machine, lsystem_place(machine->lsystem, module),
                               "past the limit of %" PRIu64 " calls or %" PRIu64
                               " rules; use fewer iterations",
                               drawing->most_calls, most_rules);
    return machine->environment.work <= machine->most_work ||
           machine_refuse_work(machine, lsystem_place(machine->lsystem, module));
}

bool drawing_obey_order(Drawing *drawing, Order order) {
    return turtle_obey(&drawing->turtle, order) && check_size(drawing, order.module);
}

bool drawing_obey(Drawing *drawing, const Word *word, uint32_t index) {
    Module module = word->modules[index];
    return drawing_obey_order(drawing, (Order){module, word_arguments(word, module), 1});
}

bool drawing_apply(Drawing *drawing, const Passage *passage, Module module) {
    passage_apply(&drawing->turtle, passage);
    return turtle_check_reach(&drawing->turtle, module) && check_size(drawing, module);
}

size_t drawing_keep(Drawing *drawing, const Passage *passage) {
    arrput(drawing->passages, *passage);
    return arrlenu(drawing->passages) - 1;
}

int drawing_key_bits(const Drawing *drawing) {
    return drawing->plant->lsystem.notation == NOTATION_CPFG ? 19 : 40;
}

static int depth_change(Module module) {
    return (module.symbol == '[') - (module.symbol == ']');
}

// Any symbol that draws a stem may carry on another's.
static bool are_alike(const Style *style, Module a, Module b) {
    return a.symbol == b.symbol ||
           (style->actions[a.symbol] == ACT_DRAW && style->actions[b.symbol] == ACT_DRAW);
}

// A stem with no argument is one step long.
static Order blend_order(const Drawing *drawing, Order old, Order order,
                         double mixed[MOST_ARGUMENTS]) {
    bool draws = drawing->plant->style.actions[order.module.symbol] == ACT_DRAW;
    int count = MAX(order.module.count, draws && old.module.count > 0);
    for (int k = 0; k < count; k++) {
        double to = order_argument(order, k, drawing->turtle.top->pen.step);
        double from = order_argument(old, k, draws && k == 0 ? drawing->turtle.top->pen.step : to);
        mixed[k] = from + (to - from) * order.share;
    }
    order.module.count = (uint8_t)count;
    return (Order){order.module, mixed, 1};
}

// A module carries on the next like one of `before` that is as deep in brackets. Its arguments
// then move from the old values to the new.
bool drawing_blend(Drawing *drawing, const Word *old_word, Slice before, const Word *new_word,
                   Slice after, double share) {
    uint32_t next = before.first, end = before.first + before.count;
    int old_depth = 0, new_depth = 0;
    FOR_EACH_OF (const Module, module, new_word->modules, after.first, after.count) {
        Order order = {*module, word_arguments(new_word, *module), share};
        double mixed[MOST_ARGUMENTS];
        int depth = old_depth;
        for (uint32_t i = next; i < MIN(end, next + MOST_LOOKAHEAD) && !depth_change(*module);
             depth += depth_change(old_word->modules[i++])) {
            Module old = old_word->modules[i];
            if (depth != new_depth || !are_alike(&drawing->plant->style, old, *module))
                continue;
            order =
                blend_order(drawing, (Order){old, word_arguments(old_word, old), 1}, order, mixed);
            next = i + 1;
            old_depth = depth;
            break;
        }
        new_depth += depth_change(*module);
        if (!drawing_obey_order(drawing, order))
            return false;
    }
    return true;
}
