#include "core/script/run/assertion.h"

#include <string.h>

#include "core/reference/measure.h"
#include "core/script/script_files.h"

static bool meets(const Step *step, double value) {
    const bool verdicts[COMPARISONS] = {value >= step->number, value <= step->number,
                                        (value > step->number), value < step->number,
                                        value == step->number};
    return verdicts[step->comparison];
}

static double badness(const Step *step, double value) {
    if (step->comparison == IS_EQUAL)
        return fabs(value - step->number);
    return step->comparison == IS_AT_LEAST || step->comparison == IS_ABOVE ? -value : value;
}

bool assertion_holds(const Assertion *assertion) {
    return assertion->frames > 0 && assertion->worst.kind == READING_TAKEN &&
           meets(assertion->step, assertion->worst.value);
}

// The first reading with no value to go by stays the worst.
static bool is_worse(const Assertion *assertion, Reading reading) {
    return assertion->worst.kind == READING_TAKEN &&
           (reading.kind != READING_TAKEN || badness(assertion->step, reading.value) >
                                                 badness(assertion->step, assertion->worst.value));
}

static void record(Assertion *assertion, Reading reading, DrawnFrame *frame, DrawnFrame *other) {
    if (reading.kind == READING_BLANK &&
        (assertion->allows_blank || !meets(assertion->step, reading.value)))
        reading.kind = READING_TAKEN;
    if (assertion->frames++ > 0 && !is_worse(assertion, reading))
        return;
    assertion_finish(assertion);
    assertion->worst = reading;
    assertion->frame = drawn_frame_share(frame);
    assertion->other = drawn_frame_share(other);
}

static bool test_against_golden(Assertion *assertion, DrawnFrame *frame, Error *err) {
    Measure measure = assertion->step->measure;
    DrawnFrame *file = drawn_frame_create();
    Picture *golden = &file->picture;
    bool ok = script_files_read_golden(assertion->step, golden, err);
    // A PNG has no depths, and the picture of a failure must not count that as a difference.
    if (ok && measure == MEASURE_IMAGE && drawn_frame_same_size(frame, golden))
        memcpy(golden->depth, frame->picture.depth, picture_pixels(golden) * sizeof(float));
    if (ok && measure == MEASURE_DEPTH)
        measure_paint_distances(golden);
    if (ok)
        record(assertion, metric_compare(measure, frame, golden), frame, file);
    drawn_frame_release(file);
    return ok;
}

bool assertion_test(Assertion *assertion, Setup *setup, DrawnFrame *kept, Error *err) {
    Measure measure = assertion->step->measure;
    DrawnFrame *frame = setup->frame, *other = kept;
    if (measure_group(measure) == AGAINST_GOLDEN && !assertion->script->desc.update)
        return test_against_golden(assertion, frame, err);
    // In an update the frame is its own golden file, so only one that shows nothing can fail.
    if (measure_group(measure) == AGAINST_GOLDEN)
        other = frame;
    Reading reading;
    if (measure_group(measure) == OF_SCENE) {
        record(assertion, metric_of_scene(measure, setup->scene), NULL, NULL);
    } else if (other) {
        record(assertion, metric_compare(measure, frame, &other->picture), frame, other);
    } else if (!metric_of_frame(measure, setup, &reading, err)) {
        return false;
    } else if (measure == MEASURE_DRIFT) {
        record(assertion, reading, setup->drift.small, setup->drift.large);
    } else if (measure_group(measure) == AGAINST_SETTLED) {
        record(assertion, reading, frame, setup->settled);
    } else if (reading.kind != READING_NO_FRAME_BEFORE) {
        bool still = measure == MEASURE_FLICKER && drawn_frame_same_shot(frame, setup->before);
        record(assertion, reading, frame, still ? setup->before : NULL);
    }
    return true;
}

static bool save(const Assertion *assertion, FailureRole role, const Picture *picture, Error *err) {
    return script_files_write_failure(&assertion->script->desc, assertion->step, role, picture,
                                      err);
}

static bool save_failure(Assertion *assertion, Renderer *reference, Error *err) {
    const Picture *frame = &assertion->frame->picture;
    bool by_depth = !assertion->other || step_expects(assertion->step, AGAINST_REFERENCE) ||
                    assertion->step->measure == MEASURE_DEPTH;
    if (!save(assertion, FAILURE_FRAME, frame, err))
        return false;
    FrameDesc exact = {.shot = assertion->frame->shot, .samples = 1};
    if (exact.shot.shade == SHADE_TREE)
        exact.shot.shade = SHADE_LIT;
    if (!assertion->other)
        assertion->other = drawn_frame_draw(reference, &exact, err);
    if (!assertion->other || !save(assertion, FAILURE_REFERENCE, &assertion->other->picture, err))
        return false;
    const Picture *other = &assertion->other->picture;
    bool by_blocks = assertion->step->measure == MEASURE_DRIFT;
    if (!by_blocks && !drawn_frame_same_size(assertion->frame, other))
        return true;
    g_auto(Picture) difference = {0};
    if (!picture_init(&difference, frame->width, frame->height, err))
        return false;
    if (by_blocks)
        measure_paint_drift(frame, other, &difference);
    else if (by_depth)
        measure_paint_depths(&exact.shot.lens, frame, other, &difference);
    else
        measure_paint_colors(frame, other, &difference);
    return save(assertion, FAILURE_DIFFERENCE, &difference, err);
}

static const char *name_of(Measure measure) {
    return measure == MEASURE_IMAGE   ? "share of differing pixels"
           : measure == MEASURE_DEPTH ? "share of differing depths"
           : measure == MEASURE_SAME  ? "share of changed pixels"
                                      : MEASURE_NAMES[measure];
}

static void describe_value(const Assertion *assertion, GString *out) {
    const Step *step = assertion->step;
    double value = assertion->worst.value;
    g_string_append_printf(out, "%s is %.*g", name_of(step->measure),
                           value < 1000 && step->measure != MEASURE_EXTENT ? 6 : 16, value);
    if (assertion->frames > 1)
        g_string_append_printf(out, " in frame %d, the worst of %d", assertion->frame->number,
                               assertion->frames);
    g_string_append_printf(out, ", expected %s %.16g", COMPARISON_NAMES[step->comparison],
                           step->number);
}

static void describe(const Assertion *assertion, GString *out) {
    const DrawnFrame *frame = assertion->frame, *other = assertion->other;
    switch (assertion->worst.kind) {
    case READING_BLANK:
        if (assertion->frames > 1)
            g_string_append_printf(out, "in frame %d, ", assertion->frame->number);
        g_string_append_printf(out,
                               "neither picture shows anything, so '%s' proves nothing; if that is "
                               "meant, %sadd 'expect coverage == 0'",
                               MEASURE_NAMES[assertion->step->measure],
                               assertion->frames > 1 ? "draw such frames apart from the rest, and "
                                                     : "");
        break;
    case READING_OTHER_SIZE:
        g_string_append_printf(out, "the frame is %dx%d, expected %dx%d", frame->picture.width,
                               frame->picture.height, other->picture.width, other->picture.height);
        break;
    case READING_NOT_COUNTED:
        g_string_append_printf(out, "the scene's objects have no exact count; there are about %.3g",
                               assertion->worst.value);
        break;
    case READING_NO_OBJECTS:
        g_string_append(out, "the scene has no objects, and so no extent");
        break;
    case READING_UNSETTLED: {
        // Only drift's two pictures differ in size.
        const Picture *unsettled = frame->stats.settled ? &other->picture : &frame->picture;
        g_string_append_printf(out,
                               "the picture of %dx%d did not settle within the limit on work, so "
                               "there is no %s to measure",
                               unsettled->width, unsettled->height,
                               MEASURE_NAMES[assertion->step->measure]);
        break;
    }
    default:
        describe_value(assertion, out);
    }
}

bool assertion_report(Assertion *assertion, const Setup *setup, Error *err) {
    const ScriptDesc *desc = &assertion->script->desc;
    if (assertion->frames == 0)
        return error_input(err, "flicker needs two frames of one scene and size in a row");
    g_autoptr(GString) message = g_string_new("");
    describe(assertion, message);
    bool holds = assertion_holds(assertion), has_pictures = !holds && assertion->frame;
    bool saved = has_pictures && save_failure(assertion, setup->renderers[ENGINE_REFERENCE], err);
    if (saved)
        g_string_append_printf(message, "; see %s/%s-%d-*.png", desc->failure_folder,
                               desc->failure_stem, assertion->step->line);
    script_report(assertion->script, assertion->step, holds ? OUTCOME_PASSED : OUTCOME_FAILED, "%s",
                  message->str);
    return saved || !has_pictures;
}

void assertion_finish(Assertion *assertion) {
    g_clear_pointer(&assertion->frame, drawn_frame_release);
    g_clear_pointer(&assertion->other, drawn_frame_release);
}
