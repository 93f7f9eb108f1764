#include "core/grammar/parameters/turns.h"

// Braces that use t or rand are worked out turn by turn for each call.
enum { MOST_VARYING_TURNS = 1000 };

static const float LARGEST_FACTOR = 1e30F;

// `next` must have been bound just after `brace`, so that their operators lie side by side.
static void extend(Loop *brace, const Loop *next) {
    brace->operator_count += next->operator_count;
    brace->matrix_uses |= next->matrix_uses;
    brace->color_uses |= next->color_uses;
    brace->turns++;
}

static bool join_geometry(Binder *binder, const Loop *written, uint32_t count, uint32_t place,
                          Loop **paths) {
    for (uint32_t turn = 1; turn <= count; turn++) {
        Loop next;
        if (!binder_check_room(binder, place, count) ||
            !bind_brace(binder, written, turn, BIND_GEOMETRY, &next))
            return false;
        Loop path = turn > 1 ? arrlast(*paths) : next;
        if (turn > 1) {
            extend(&path, &next);
            path.matrix = affine_compose(&path.matrix, &next.matrix);
        }
        arrput(*paths, path);
    }
    return true;
}

// Whether the clamp between two factors makes no difference.
static bool factors_join(float first, float second) {
    return first >= 0 && second >= 0 && (first <= 1 || second >= 1);
}

// Whether one brace can do what `brace` and then `next` do to a colour.
static bool colors_join(const Grammar *grammar, const Loop *written, const Loop *brace,
                        const Loop *next) {
    bool blends = false, counts = false, varies = false;
    uint32_t at = next->first_operator;
    FOR_EACH_OF (const Operator, op, grammar->operators, written->first_operator,
                 written->operator_count) {
        if (operator_is_geometric(op))
            continue;
        bool scales = op->kind != OP_HUE;
        blends |= op->kind == OP_BLEND;
        counts |= scales && op->uses & USES_TURN;
        varies |= grammar->operators[at++].uses && scales;
    }
    Color a = brace->color.by, b = next->color.by;
    if (blends)
        return !next->color_uses && color_same(a, COLOR_START) && color_same(b, COLOR_START) &&
               brace->color.blend_strength >= 0 && next->color.blend_strength >= 0;
    // Factors that are the same in every turn need not be known.
    return !(counts && varies) && factors_join(a.saturation, b.saturation) &&
           factors_join(a.value, b.value) && factors_join(a.alpha, b.alpha);
}

static float product(float a, float b) {
    return fminf(a * b, LARGEST_FACTOR);
}

static void join_colors(Loop *brace, const Loop *next) {
    extend(brace, next);
    ColorChange *change = &brace->color;
    Color a = change->by, b = next->color.by;
    change->by = (Color){fmodf(a.hue + b.hue, 360), product(a.saturation, b.saturation),
                         product(a.value, b.value), product(a.alpha, b.alpha)};
    if (next->color.blend_strength != 0) {
        change->blend = next->color.blend;
        change->blend_strength =
            product(1 + change->blend_strength, 1 + next->color.blend_strength) - 1;
    }
}

// Brings `paints`, the braces that give the colour, up to a turn.
static bool add_paint(Binder *binder, const Loop *written, uint32_t turn, Loop **paints) {
    Loop next;
    if (!bind_brace(binder, written, turn, BIND_COLOR, &next))
        return false;
    if (next.color.mode != COLOR_RELATIVE)
        arrsetlen(*paints, 0);
    if (arrlen(*paints) > 0 && colors_join(binder->grammar, written, &arrlast(*paints), &next))
        join_colors(&arrlast(*paints), &next);
    else if (next.operator_count > 0)
        arrput(*paints, next);
    return true;
}

// Every brace brings the colour into range, so the path stands where that does nothing.
static void add_call(Turns *turns, const Loop *path, const Loop *paints, bool sets_color) {
    if (sets_color)
        arrput(turns->braces, *path);
    for (size_t i = 0; i < arrlenu(paints); i++)
        arrput(turns->braces, paints[i]);
    if (!sets_color)
        arrput(turns->braces, *path);
    arrput(turns->starts, arrcount(turns->braces));
}

bool turns_unroll(Binder *binder, const Loop *written, uint32_t count, uint32_t place,
                  Turns *turns) {
    AUTO_ARRAY Loop *paths = NULL;
    AUTO_ARRAY Loop *paints = NULL;
    if (!join_geometry(binder, written, count, place, &paths))
        return false;
    arrput(turns->starts, 0);
    for (uint32_t k = 0; k < arrcount(paths); k++) {
        if (!binder_check_room(binder, place, arrlenu(turns->braces)) ||
            !add_paint(binder, written, k + 1, &paints))
            return false;
        add_call(turns, &paths[k], paints, written->color.mode != COLOR_RELATIVE);
        if (arrlen(paints) >= GRAMMAR_MAX_LOOPS)
            return binder_error(binder, place,
                                "in a call that uses 'i', these changes of colour need more than "
                                "%d braces; give a 'blend' a loop of its own, or use 'color'",
                                GRAMMAR_MAX_LOOPS);
        bool varies = paths[k].matrix_uses || (arrlen(paints) > 0 && paints[0].color_uses &&
                                               written->color.mode == COLOR_RELATIVE);
        if (varies && count > MOST_VARYING_TURNS)
            return binder_error(binder, place,
                                "from the first loop that uses 'i' on, a loop that uses t or rand "
                                "may have at most %d turns",
                                MOST_VARYING_TURNS);
    }
    return true;
}

void turns_finish(Turns *turns) {
    arrfree(turns->braces);
    arrfree(turns->starts);
}
