#include "core/grammar/plant/depth_first.h"

#include <float.h>

#include "core/grammar/lsystem/descent.h"
#include "core/grammar/lsystem/rewrite.h"

enum { MOST_REMEMBERED = 1000000, ANY_VARIANT = DESCENT_VARIANTS };

static uint64_t draws_of(const Descent *descent) {
    return descent->machine->environment.chance.draws;
}

// The variant comes last, so that it can be replaced.
static void add_bud_key(MemoKey *key, const Descent *descent, Bud bud, int bits) {
    memo_key_add_module(key, &descent->stack, descent->stack.modules[bud.index], bits);
    bud.age.variant = ANY_VARIANT;
    memo_key_add(key, &bud.age, sizeof bud.age);
}

static void set_key_variant(MemoKey *key, uint32_t variant) {
    key->size -= sizeof variant;
    memo_key_add(key, &variant, sizeof variant);
}

// ---- Counting. What makes no choice is counted once, however often it occurs.

typedef struct {
    Visitor visitor;
    Memo *memo; // twice the count, and 1 more if it cuts
    uint64_t count, most;
} Counter;

static bool count_modules(Counter *counter, Descent *descent, uint32_t index, uint64_t more) {
    Machine *machine = descent->machine;
    counter->count = MIN(counter->count + more, UINT64_MAX / 8);
    return counter->count <= counter->most ||
           rewrite_refuse_length(machine,
                                 lsystem_place(machine->lsystem, descent->stack.modules[index]),
                                 counter->most);
}

static bool count_one(Visitor *visitor, Descent *descent, uint32_t index) {
    return count_modules((Counter *)visitor, descent, index, 1);
}

static bool count_below(Visitor *visitor, Descent *descent, Bud bud) {
    Counter *counter = (Counter *)visitor;
    MemoKey key;
    size_t known = 0;
    key.size = 0;
    add_bud_key(&key, descent, bud, DBL_MANT_DIG);
    if (memo_find(counter->memo, &key, &known)) {
        descent->cutting = known & 1;
        return count_modules(counter, descent, bud.index, known / 2);
    }
    uint64_t before = counter->count, draws = draws_of(descent);
    if (!descent_open(descent, visitor, bud))
        return false;
    if (draws == draws_of(descent) && g_hash_table_size(counter->memo) < MOST_REMEMBERED)
        memo_store(counter->memo, &key, 2 * (counter->count - before) + descent->cutting);
    return true;
}

static Counter counter_create(uint32_t steps, bool interprets, uint64_t most) {
    return (Counter){{count_one, count_below, NULL, steps, interprets}, memo_create(), 0, most};
}

// ---- What all descents share

// A twister gives its numbers to the modules in the order of the full derivation. So that a plant
// keeps its choices, what is cut off or has not grown yet is derived all the same, and dropped.
typedef struct {
    Descent descent;
    Counter passer;
} Walk;

static bool walk_start(Walk *walk, Machine *machine, bool by_variants) {
    const LSystem *lsystem = machine->lsystem;
    walk->passer = counter_create(lsystem->step_count, false, UINT64_MAX);
    bool ok = descent_start(&walk->descent, machine, by_variants);
    if (lsystem->random && machine->environment.chance.twister)
        walk->descent.passer = &walk->passer.visitor;
    return ok;
}

static void walk_finish(Walk *walk) {
    descent_finish(&walk->descent);
    g_clear_pointer(&walk->passer.memo, g_hash_table_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_finish)

static bool ripen_early(Visitor *visitor, Descent *descent, Bud bud) {
    return descent_visit_aside(descent, descent->passer, bud) &&
           descent_interpret(descent, visitor, bud);
}

static void end_after(Visitor *visitor, const Descent *descent, uint32_t steps) {
    visitor->steps = steps;
    if (descent->passer && steps < descent->machine->lsystem->step_count)
        visitor->ripen = ripen_early;
}

bool depth_first_check_length(Machine *machine, uint32_t steps, bool interprets, uint64_t most) {
    g_auto(Walk) walk = {0};
    Counter counter = counter_create(steps, interprets, most);
    bool ok = walk_start(&walk, machine, false) && descent_run(&walk.descent, &counter.visitor);
    g_hash_table_unref(counter.memo);
    return ok;
}

// ---- Listing

typedef struct {
    Visitor visitor;
    ModuleVisitor *visit;
    void *context;
} Lister;

static bool list_one(Visitor *visitor, Descent *descent, uint32_t index) {
    const Lister *lister = (Lister *)visitor;
    return lister->visit(lister->context, &descent->stack, descent->stack.modules[index],
                         descent->machine->err);
}

bool depth_first_list(Machine *machine, uint32_t steps, bool by_variants, ModuleVisitor *visit,
                      void *context) {
    g_auto(Walk) walk = {0};
    Lister lister = {{.take = list_one}, visit, context};
    if (!walk_start(&walk, machine, by_variants))
        return false;
    end_after(&lister.visitor, &walk.descent, steps);
    return descent_run(&walk.descent, &lister.visitor);
}

// ---- Drawing

typedef struct {
    Visitor visitor;
    Drawing *drawing;
    Chance earlier_chance; // of the homomorphism in the last whole step, while the next one grows
} Painter;

static bool draw_one(Visitor *visitor, Descent *descent, uint32_t index) {
    return drawing_obey(((Painter *)visitor)->drawing, &descent->stack, index);
}

// A passage that made no choice serves every later occurrence, and any other its own variant.
static bool draw_shared(Visitor *visitor, Descent *descent, Bud bud) {
    Drawing *drawing = ((Painter *)visitor)->drawing;
    Turtle *turtle = &drawing->turtle;
    Module module = descent->stack.modules[bud.index];
    if (!passage_can_start(turtle))
        return descent_open(descent, visitor, bud);
    MemoKey key;
    size_t known = 0;
    key.size = 0;
    if (!passage_add_key(turtle, &key, drawing_key_bits(drawing)))
        return false;
    add_bud_key(&key, descent, bud, drawing_key_bits(drawing));
    bool found = memo_find(drawing->memo, &key, &known);
    if (!found && descent->by_variants) {
        set_key_variant(&key, bud.age.variant);
        found = memo_find(drawing->memo, &key, &known);
        descent->machine->environment.chance.draws += found;
    }
    if (found) {
        descent->cutting = known & 1;
        return drawing_apply(drawing, &drawing->passages[known / 2], module);
    }
    uint64_t draws = draws_of(descent);
    uint32_t mark = passage_start(turtle);
    const LSystem *lsystem = &drawing->plant->lsystem;
    bool plain = lsystem->parametric || lsystem->notation != NOTATION_BOOK;
    Passage passage;
    if (!descent_open(descent, visitor, bud) ||
        !passage_end(turtle, mark, module.symbol, plain, &passage))
        return false;
    bool certain = draws == draws_of(descent);
    set_key_variant(&key, certain ? ANY_VARIANT : bud.age.variant);
    if (certain || descent->by_variants)
        memo_store(drawing->memo, &key, 2 * drawing_keep(drawing, &passage) + descent->cutting);
    return drawing_apply(drawing, &passage, module);
}

typedef struct {
    Visitor visitor;
    Word *word;
    uint64_t most;
} Collector;

static bool collect_one(Visitor *visitor, Descent *descent, uint32_t index) {
    const Collector *collector = (Collector *)visitor;
    Module module = descent->stack.modules[index];
    word_copy_module(collector->word, &descent->stack, module);
    return word_length(collector->word) <= collector->most ||
           rewrite_refuse_length(descent->machine, lsystem_place(descent->machine->lsystem, module),
                                 collector->most);
}

// The module as it is, on the way to what the next step makes of it.
static bool draw_growing(Visitor *visitor, Descent *descent, Bud bud) {
    Painter *painter = (Painter *)visitor;
    Drawing *drawing = painter->drawing;
    Chance *chance = &descent->machine->other_chance;
    Chance later_chance = *chance;
    g_auto(Word) before = {0};
    g_auto(Word) after = {0};
    Collector collector = {
        {.take = collect_one, .interprets = true}, &before, drawing->plant->limits.modules};
    *chance = painter->earlier_chance;
    if (!descent_interpret(descent, &collector.visitor, bud))
        return false;
    painter->earlier_chance = *chance;
    *chance = later_chance;
    descent->cutting = false;
    collector.word = &after;
    end_after(&collector.visitor, descent, visitor->steps + 1);
    return descent_visit(descent, &collector.visitor, bud) &&
           drawing_blend(drawing, &before, (Slice){0, word_length(&before)}, &after,
                         (Slice){0, word_length(&after)}, drawing->steps - visitor->steps);
}

bool depth_first_draw(Drawing *drawing, Method method) {
    g_auto(Walk) walk = {0};
    Painter painter = {
        {draw_one, method == METHOD_STREAMED ? NULL : draw_shared, .interprets = true},
        drawing,
        drawing->machine.other_chance};
    if (!walk_start(&walk, &drawing->machine, method == METHOD_VARIANTS))
        return false;
    end_after(&painter.visitor, &walk.descent, (uint32_t)drawing->steps);
    if (drawing->steps > painter.visitor.steps)
        painter.visitor.ripen = draw_growing;
    return descent_run(&walk.descent, &painter.visitor);
}
