#include "core/grammar/plant/grow.h"

#include "core/base/math/box.h"
#include "core/grammar/lsystem/descent.h"
#include "core/grammar/plant/depth_first.h"
#include "core/grammar/plant/written.h"
#include "core/grammar/sketch/measure.h"
#include "core/grammar/sketch/retouch.h"

static const double PIXELS_ACROSS = 450;  // of the plant, in cpfg's usual window
static const double LEAST_COVER = 5e-4;   // of a square around the plant
static const double OVERLAY_DEPTH = 1e-3; // in sizes of the plant

typedef struct {
    Method method;
    uint64_t modules, calls, work; // 0 for the plant's limits
    PartVisitor *spill;
    void *context;
} Attempt;

typedef struct {
    Grammar *grammar;
    Error *err;
    // Of the last attempt.
    Method method;
    bool outgrown, too_deep, chose;
    const char *worldly; // of any attempt; see Turtle
    double solid_calls;  // of an overflow, without joints
} Growing;

static bool try_method(Growing *growing, Attempt attempt) {
    Grammar *grammar = growing->grammar;
    const Plant *plant = grammar->plant;
    g_auto(Drawing) drawing;
    bool ok = drawing_start(&drawing, plant, grammar, grammar->plant_steps, growing->err);
    drawing.most_calls = attempt.calls ? attempt.calls : drawing.most_calls;
    drawing.machine.most_work = attempt.work ? attempt.work : plant->limits.work;
    drawing.spill = attempt.spill;
    drawing.context = attempt.context;
    ok = ok &&
         (attempt.method == METHOD_WRITTEN
              ? written_draw(&drawing, attempt.modules ? attempt.modules : plant->limits.modules)
              : depth_first_draw(&drawing, attempt.method)) &&
         drawing_end(&drawing);
    growing->method = attempt.method;
    growing->outgrown = drawing.machine.outgrown;
    growing->too_deep = drawing.machine.too_deep;
    growing->chose = drawing.machine.environment.chance.draws > 0;
    growing->worldly = growing->worldly ? growing->worldly : drawing.turtle.worldly;
    return ok;
}

static bool word_fits(Growing *growing, uint64_t most) {
    const Plant *plant = growing->grammar->plant;
    g_auto(Machine) machine;
    bool fits = machine_start(&machine, &plant->lsystem, growing->grammar,
                              plant->limits.work / plant->limits.modules * most, growing->err) &&
                depth_first_check_length(&machine, plant->lsystem.step_count, true, most);
    growing->outgrown = machine.outgrown;
    growing->too_deep = machine.too_deep;
    return fits;
}

static bool tally(void *context, const Grammar *part, Error *err) {
    (void)err;
    Growing *growing = context;
    Grammar *grammar = growing->grammar;
    grammar->overflow.objects += measure_objects(part);
    grammar->overflow.box =
        box_join(grammar->overflow.box, measure_box(part, part->plant->style.pixel_widths));
    FOR_EACH_OF (const Statement, call, part->statements, 0, arrlenu(part->statements))
        growing->solid_calls += part->rules[call->rule].primitive != PRIMITIVE_JOINT;
    return true;
}

// Too many objects are counted, and can be exported. But the balls at the bends can be spared.
static bool try_in_full(Growing *growing, Attempt attempt) {
    Grammar *grammar = growing->grammar;
    attempt.spill = tally;
    attempt.context = growing;
    grammar->overflow.objects = growing->solid_calls = 0;
    grammar->overflow.box = BOX_EMPTY;
    if (!try_method(growing, attempt))
        return false;
    if (grammar->overflow.objects == 0 || grammar->plant->omits_joints ||
        growing->solid_calls > (double)grammar->plant->limits.calls)
        return true;
    grammar->plant->omits_joints = true;
    return try_in_full(growing, attempt);
}

static bool try_sharing(Growing *growing, Method method, bool writes_choices) {
    const PlantLimits *limits = &growing->grammar->plant->limits;
    return !growing->worldly &&
           try_method(growing, (Attempt){method, .calls = limits->calls >> writes_choices,
                                         .work = limits->work / 40});
}

// cpfg makes its choices step by step, so its models are written out while they are small.
static bool grow_model(Growing *growing) {
    const Plant *plant = growing->grammar->plant;
    bool random = plant->lsystem.random;
    Attempt small = {METHOD_WRITTEN, plant->limits.modules / (random ? 8 : 64),
                     .work = plant->limits.work / 8};
    return try_in_full(growing, small) ||
           (growing->outgrown &&
            try_sharing(growing, random ? METHOD_VARIANTS : METHOD_SHARED, false)) ||
           (growing->outgrown && try_in_full(growing, (Attempt){.method = METHOD_WRITTEN}));
}

static bool grow_context_free(Growing *growing) {
    const Plant *plant = growing->grammar->plant;
    bool random = plant->lsystem.random;
    Attempt streamed = {.method = METHOD_STREAMED};
    if (plant->lsystem.parametric && word_fits(growing, plant->limits.small_modules))
        return try_in_full(growing, streamed);
    if (try_sharing(growing, METHOD_SHARED, random) ||
        (growing->outgrown && random && try_sharing(growing, METHOD_VARIANTS, false)))
        return true;
    if (growing->outgrown && word_fits(growing, plant->limits.modules))
        return try_in_full(growing, streamed);
    return growing->too_deep && try_in_full(growing, (Attempt){.method = METHOD_WRITTEN});
}

static double size_of(const Grammar *grammar) {
    Box box = grammar->overflow.objects > 0 ? grammar->overflow.box : measure_box(grammar, true);
    return box.low.x <= box.high.x ? box_longest(box) : 0;
}

// Returns the unit of its coordinates, in steps.
static double finish_rules(Grammar *grammar) {
    const Plant *plant = grammar->plant;
    if (plant->style.pixel_widths && grammar->solid_points)
        retouch_slim(grammar);
    if (plant->style.overlays)
        retouch_overlay(grammar, vec_scale(plant->style.viewer, OVERLAY_DEPTH * size_of(grammar)));
    if (plant->lsystem.notation == NOTATION_CPFG)
        retouch_unlist_slivers(grammar);
    return retouch_fit_units(grammar, plant->unit);
}

// Stems keep their width while the plant grows with every iteration, until it covers nothing.
static void keep_visible(Grammar *grammar) {
    if (arrlenu(grammar->definitions) == 1)
        return;
    // Lines a pixel wide would pile up where they are far shorter. Solid points are that wide too.
    const Plant *plant = grammar->plant;
    if (plant->style.pixel_widths) {
        grammar->solid_points = measure_objects(grammar) > (double)plant->limits.small_modules;
        return;
    }
    double size = size_of(grammar);
    grammar->solid_points = measure_area(grammar) < LEAST_COVER * size * size;
    if (grammar->solid_points)
        notes_add(&grammar->notes, NOTE_REMARK, NULL, NULL,
                  "the stems are too thin to show beside the whole plant, so its distant parts are "
                  "drawn solid");
}

static void explain_limit(const Growing *growing, const char *needs_word) {
    Error *err = growing->err;
    const char *cause = needs_word ? needs_word : growing->worldly;
    g_autofree char *more =
        cause ? g_strdup_printf(". An L-system with %s has to be written out", cause)
              : g_strdup(". Too few of its modules are equal for them to share rules");
    (void)g_strlcat(err->message, more, sizeof err->message);
}

bool plant_grow(Grammar *grammar, Error *err) {
    Plant *plant = grammar->plant;
    Growing growing = {.grammar = grammar, .err = err};
    const char *needs_word = lsystem_needs_word(&plant->lsystem);
    grammar->plant_steps = plant->full_steps;
    if (!(needs_word ? try_in_full(&growing, (Attempt){.method = METHOD_WRITTEN})
          : plant->lsystem.notation == NOTATION_CPFG ? grow_model(&growing)
                                                     : grow_context_free(&growing))) {
        if (growing.outgrown)
            explain_limit(&growing, needs_word);
        return false;
    }
    plant->method = growing.method;
    double size = plant->style.pixel_widths ? size_of(grammar) : 0;
    if (size > 0)
        retouch_widen(grammar, plant->pixel = size / PIXELS_ACROSS);
    keep_visible(grammar);
    plant->unit = finish_rules(grammar);
    if (plant->unit > 1)
        notes_add(&grammar->notes, NOTE_REMARK, NULL, NULL,
                  "the structure is so large that one unit of its coordinates is %g steps",
                  plant->unit);
    if (plant->method == METHOD_VARIANTS && growing.chose)
        notes_add(&grammar->notes, NOTE_REMARK, NULL, NULL,
                  "the plant is too large to write out, so it chooses by a hash among %d variants "
                  "of each module",
                  DESCENT_VARIANTS);
    return true;
}

Grammar *plant_stage(const Grammar *grown, double steps, Error *err) {
    const Plant *plant = grown->plant;
    Grammar *stage = plant_copy_grammar(grown, fmin(fmax(steps, 0), plant->full_steps));
    Error failure;
    Growing growing = {.grammar = stage, .err = &failure};
    Attempt attempt = {.method = plant->method};
    bool ok = try_method(&growing, attempt);
    // A word that can only be drawn folded grows in whole steps.
    if (!ok && growing.outgrown && stage->plant_steps > floor(stage->plant_steps)) {
        stage->plant_steps = floor(stage->plant_steps);
        ok = try_method(&growing, attempt);
    }
    if (!ok) {
        *err = failure;
        grammar_destroy(stage);
        return NULL;
    }
    (void)finish_rules(stage);
    return stage;
}

bool plant_each_part(const Grammar *grown, PartVisitor *visit, void *context, Error *err) {
    Error failure;
    Growing growing = {.grammar = plant_copy_grammar(grown, grown->plant_steps), .err = &failure};
    bool ok = try_method(
        &growing, (Attempt){grown->plant->method, .calls = 1, .spill = visit, .context = context});
    if (!ok)
        *err = failure;
    grammar_destroy(growing.grammar);
    return ok;
}
