#include "core/grammar/turtle/stem.h"

#include "core/base/math/box.h"

static double width_of(const Turtle *turtle) {
    const Pen *pen = &turtle->top->pen;
    return turtle->style->pixel_widths ? greater(pen->width, 1) * turtle->pixel
                                       : greater(pen->width, 0) * fabs(pen->scale);
}

static void emit(Turtle *turtle, const Stem *stem) {
    double tip = stem->tip < 0            ? stem->width
                 : turtle_is_cpfg(turtle) ? stem->tip
                                          : lesser(stem->tip, stem->width);
    sketch_add_tube(turtle->sketch, PRIMITIVE_SEGMENT, &stem->frame, stem->length,
                    (double[]){stem->width, tip}, stem->paint);
}

void stem_touch(Turtle *turtle, double width) {
    if (turtle->top->holder >= 0) {
        Stem *stem = &turtle->stack[turtle->top->holder].stem;
        stem->tip = greater(stem->tip, width);
    }
}

void stem_release(Turtle *turtle) {
    Stance *top = turtle->top;
    if (top->stem.waits)
        emit(turtle, &top->stem);
    top->stem.waits = false;
    top->holder = -1;
}

// In cpfg a stem ends with the width that the turtle has when it next moves or branches.
void stem_leave(Turtle *turtle) {
    if (turtle_is_cpfg(turtle))
        stem_touch(turtle, width_of(turtle));
    stem_release(turtle);
}

void stem_draw(Turtle *turtle, double length, bool measured) {
    Stance *top = turtle->top;
    Pen *pen = &top->pen;
    bool cpfg = turtle_is_cpfg(turtle);
    if (!turtle->sketch || length == 0)
        return;
    Stem stem = {true, top->frame, length, width_of(turtle), -1, turtle_paint(turtle, pen->color)};
    // Ever shorter stems of one width would pile up as discs.
    bool slims = measured && turtle->style->slims && !pen->tapers;
    stem.width = slims ? lesser(stem.width, fabs(length)) : stem.width;
    stem_touch(turtle, stem.width);
    stem_release(turtle);
    if (pen->joint == JOINT_BENT && !turtle->omits_joints)
        sketch_add_ball(turtle->sketch, PRIMITIVE_JOINT, &top->frame,
                        cpfg ? lesser(stem.width, pen->tip_width) : stem.width, stem.paint);
    pen->joint = JOINT_STRAIGHT;
    pen->tip_width = cpfg ? stem.width : 0;
    if (!pen->tapers && !slims) {
        emit(turtle, &stem);
        return;
    }
    top->stem = stem;
    top->holder = (int)(top - turtle->stack);
}
