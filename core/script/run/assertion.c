#include "core/script/run/assertion.h"

#include <glib.h>
#include <stdio.h>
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

bool judge_is_content(const Judge *judge) {
    return judge->frames > 0 && judge->worst.kind == READING_TAKEN &&
           meets(judge->step, judge->worst.value);
}

// The first reading with no value to go by stays the worst.
static bool is_worse(const Judge *judge, Reading reading) {
    return judge->worst.kind == READING_TAKEN &&
           (reading.kind != READING_TAKEN ||
            badness(judge->step, reading.value) > badness(judge->step, judge->worst.value));
}

static bool record(Judge *judge, Reading reading, const Snap *frame, const Snap *other,
                   Error *err) {
    if (reading.kind == READING_BLIND &&
        (judge->expects_nothing || !meets(judge->step, reading.value)))
        reading.kind = READING_TAKEN;
    if (judge->frames++ > 0 && !is_worse(judge, reading))
        return true;
    judge->worst = reading;
    judge->worst_number = frame->number;
    return judge_is_content(judge) || (snap_copy(&judge->frame, frame, err) &&
                                       (!other || snap_copy(&judge->other, other, err)));
}

bool judge_frame(Judge *judge, Renderer *reference, Snap *frame, Snap *before, Error *err) {
    Measure measure = judge->step->measure;
    Reading reading;
    if (!gauge_frame(measure, reference, frame, before, &reading, err))
        return false;
    bool against_before = measure == MEASURE_FLICKER && snap_same_shot(&frame->shot, &before->shot);
    return reading.kind == READING_NO_FRAME_BEFORE ||
           record(judge, reading, frame, against_before ? before : NULL, err);
}

bool judge_kept(Judge *judge, const Snap *frame, const Snap *kept, Error *err) {
    return record(judge, gauge_pictures(judge->step->measure, frame, &kept->picture), frame, kept,
                  err);
}

bool judge_golden(Judge *judge, const Snap *frame, Error *err) {
    Measure measure = judge->step->measure;
    Picture *golden = &judge->other.picture;
    if (judge->desc->update)
        return judge_kept(judge, frame, frame, err);
    if (!files_read_golden(judge->step, golden, err))
        return false;
    // A PNG has no depths, and the picture of a failure must not count that as a difference.
    if (measure == MEASURE_IMAGE && snap_same_size(golden, &frame->picture))
        memcpy(golden->depth, frame->picture.depth, picture_pixels(golden) * sizeof(float));
    if (measure == MEASURE_DEPTH)
        measure_paint_distances(golden);
    return record(judge, gauge_pictures(measure, frame, golden), frame, NULL, err);
}

void judge_scene(Judge *judge, const Scene *scene) {
    judge->worst = gauge_scene(judge->step->measure, scene);
    judge->frames = 1;
}

static bool save(const Judge *judge, FailureRole role, const Picture *picture, Error *err) {
    return files_write_failure(judge->desc, judge->step, role, picture, err);
}

static bool render_reference(Judge *judge, Renderer *reference, Error *err) {
    Shot shot = judge->frame.shot;
    if (shot.shade == SHADE_TREE)
        shot.shade = SHADE_LIT;
    return snap_prepare(&judge->other, &shot, err) &&
           renderer_draw(reference, &(FrameDesc){.shot = shot, .samples = 1}, &judge->other.picture,
                         NULL, err);
}

static bool save_failure(Judge *judge, Renderer *reference, Error *err) {
    const Picture *frame = &judge->frame.picture, *other = &judge->other.picture;
    bool by_depth = !snap_exists(&judge->other) || step_expects(judge->step, AGAINST_REFERENCE) ||
                    judge->step->measure == MEASURE_DEPTH;
    if (!save(judge, FAILURE_FRAME, frame, err) ||
        (!snap_exists(&judge->other) && !render_reference(judge, reference, err)) ||
        !save(judge, FAILURE_REFERENCE, other, err))
        return false;
    if (!snap_same_size(frame, other))
        return true;
    Picture difference;
    if (!picture_init(&difference, frame->width, frame->height, err))
        return false;
    if (by_depth)
        measure_paint_depths(&judge->frame.shot.lens, frame, other, &difference);
    else
        measure_paint_colors(frame, other, &difference);
    bool saved = save(judge, FAILURE_DIFFERENCE, &difference, err);
    picture_finish(&difference);
    return saved;
}

static const char *name_of(Measure measure) {
    return measure == MEASURE_IMAGE   ? "share of differing pixels"
           : measure == MEASURE_DEPTH ? "share of differing depths"
           : measure == MEASURE_SAME  ? "share of changed pixels"
                                      : MEASURE_NAMES[measure];
}

static void describe_value(const Judge *judge, GString *out) {
    const Step *step = judge->step;
    double value = judge->worst.value;
    g_string_append_printf(out, "%s is %.*g", name_of(step->measure),
                           value < 1000 && step->measure != MEASURE_EXTENT ? 6 : 16, value);
    if (judge->frames > 1)
        g_string_append_printf(out, " in frame %d, the worst of %d", judge->worst_number,
                               judge->frames);
    g_string_append_printf(out, ", expected %s %.16g", COMPARISON_NAMES[step->comparison],
                           step->number);
}

static void describe(const Judge *judge, GString *out) {
    const Picture *frame = &judge->frame.picture, *other = &judge->other.picture;
    switch (judge->worst.kind) {
    case READING_BLIND:
        if (judge->frames > 1)
            g_string_append_printf(out, "in frame %d, ", judge->worst_number);
        g_string_append_printf(out,
                               "neither picture shows anything, so '%s' proves nothing; if that is "
                               "meant, %sadd 'expect coverage == 0'",
                               MEASURE_NAMES[judge->step->measure],
                               judge->frames > 1 ? "draw such frames apart from the rest, and "
                                                 : "");
        break;
    case READING_OTHER_SIZE:
        g_string_append_printf(out, "the frame is %dx%d, expected %dx%d", frame->width,
                               frame->height, other->width, other->height);
        break;
    case READING_NOT_COUNTED:
        g_string_append_printf(out, "the scene's objects have no exact count; there are about %.3g",
                               judge->worst.value);
        break;
    case READING_NO_OBJECTS:
        g_string_append(out, "the scene has no objects, and so no extent");
        break;
    default:
        describe_value(judge, out);
    }
}

void judge_report(const Script *script, const ScriptDesc *desc, const Step *step, OutcomeKind kind,
                  const char *label, const char *format, ...) {
    Outcome outcome = {.kind = kind, .line = step->line, .column = 1};
    for (const char *at = step->text.at; at > script->source.text && at[-1] != '\n'; at--)
        outcome.column++;
    (void)snprintf(outcome.label, sizeof outcome.label, "%s", label);
    (void)snprintf(outcome.command, sizeof outcome.command, "%.*s", (int)step->text.length,
                   step->text.at);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(outcome.message, sizeof outcome.message, format, arguments);
    va_end(arguments);
    desc->report(desc->listener, &outcome);
}

bool judge_conclude(Judge *judge, Renderer *reference, const char *label, Error *err) {
    const ScriptDesc *desc = judge->desc;
    if (judge->frames == 0)
        return error_input(err, "flicker needs two frames of one scene and size in a row");
    g_autoptr(GString) message = g_string_new("");
    describe(judge, message);
    bool has_pictures = !judge_is_content(judge) && snap_exists(&judge->frame);
    bool saved = has_pictures && save_failure(judge, reference, err);
    if (saved)
        g_string_append_printf(message, "; see %s/%s-%d-*.png", desc->failure_folder,
                               desc->failure_stem, judge->step->line);
    judge_report(judge->script, desc, judge->step,
                 judge_is_content(judge) ? OUTCOME_PASSED : OUTCOME_FAILED, label, "%s",
                 message->str);
    return saved || !has_pictures;
}

void judge_finish(Judge *judge) {
    snap_finish(&judge->frame);
    snap_finish(&judge->other);
}
