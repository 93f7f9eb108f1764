#include "core/grammar/turtle/passage.h"

#include "core/grammar/turtle/steering.h"
#include "core/grammar/turtle/stem.h"
#include "core/grammar/turtle/turtle.h"

bool passage_can_start(const Turtle *turtle) {
    return arrlen(turtle->outlines) == 0 && turtle->top->sweep.type == 0;
}

bool passage_add_key(Turtle *turtle, MemoKey *key, int bits) {
    const Pen *pen = &turtle->top->pen;
    const double numbers[] = {pen->step,        pen->width,      pen->angle,     pen->scale,
                              pen->tip_width,   pen->contour,    pen->flares[0], pen->flares[1],
                              pen->tangents[0], pen->tangents[1]};
    // The rest are only cpfg's.
    size_t count = turtle_is_cpfg(turtle) ? G_N_ELEMENTS(numbers) : 3;
    for (size_t i = 0; i < count; i++)
        memo_key_add_number(key, numbers[i], bits);
    memo_key_add(key, &pen->color, sizeof pen->color);
    memo_key_add(key, (uint8_t[]){(uint8_t)pen->thinned, (uint8_t)pen->joint, pen->tapers}, 3);
    memo_key_add(key, &pen->prefix, sizeof pen->prefix);
    if (!steering_is_elastic(turtle))
        return true;
    turtle->open_rules++;
    return turtle_needs_world(turtle, "tropism");
}

// The first of two new stances holds a stand-in for whatever stem ends where the passage starts.
uint32_t passage_start(Turtle *turtle) {
    turtle_push(turtle);
    turtle->top->stem.tip = -1;
    turtle->top->holder = (int)(turtle->top - turtle->stack);
    turtle->top->frame = AFFINE_IDENTITY;
    turtle_push(turtle);
    turtle->open_rules++;
    return arrcount(turtle->sketch->calls);
}

bool passage_end(Turtle *turtle, uint32_t mark, uint8_t symbol, bool plain, Passage *passage) {
    if (!passage_can_start(turtle))
        return turtle_needs_world(turtle, "polygons that close in another production");
    Sketch *sketch = turtle->sketch;
    const Stance *top = turtle->top;
    *passage = (Passage){.rule = GRAMMAR_NONE,
                         .matrix = AFFINE_IDENTITY,
                         .color = COLOR_UNCHANGED,
                         .end = top->frame,
                         .pen = top->pen,
                         .touched = top[-1].stem.tip,
                         .moved = top->holder != top[-1].holder,
                         .tail = top->stem};
    if (plain && arrcount(sketch->calls) == mark + 1) {
        Statement call = arrpop(sketch->calls);
        passage->rule = call.rule;
        passage->matrix = sketch->grammar->loops[call.first_loop].matrix;
        passage->color = sketch->grammar->loops[call.first_loop].color;
        if (call.first_loop + 1 == arrcount(sketch->grammar->loops))
            (void)arrpop(sketch->grammar->loops);
    } else if (arrcount(sketch->calls) > mark) {
        passage->rule = sketch_close_rule(sketch, mark, symbol);
    }
    turtle_pop(turtle);
    turtle_pop(turtle);
    turtle->open_rules--;
    return true;
}

void passage_apply(Turtle *turtle, const Passage *passage) {
    Stance *top = turtle->top;
    stem_touch(turtle, passage->touched);
    if (passage->moved)
        stem_release(turtle);
    if (passage->rule != GRAMMAR_NONE) {
        Affine matrix = affine_compose(&top->frame, &passage->matrix);
        sketch_add(turtle->sketch, passage->rule, &matrix,
                   passage->color.mode == COLOR_ABSOLUTE ? &passage->color.by : NULL);
    }
    if (passage->tail.waits) {
        top->stem = passage->tail;
        top->stem.frame = affine_compose(&top->frame, &passage->tail.frame);
        top->holder = (int)(top - turtle->stack);
    }
    top->pen = passage->pen;
    // Rounding in the axes would otherwise multiply at every iteration.
    Affine end = affine_compose(&top->frame, &passage->end);
    top->frame = frame_along(end.origin, vec_unit(end.axis[1]), end.axis[0]);
}
