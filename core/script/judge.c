#include "core/script/judge.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/image.h"
#include "core/reference/measure.h"
#include "core/reference/reference.h"

// A value that is not a number meets nothing: it stands for pictures of different sizes.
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

static bool record(Judge *judge, double value, const Snap *frame, const Snap *other, Error *err) {
    if (judge->frames++ > 0 && badness(judge->step, value) <= badness(judge->step, judge->worst))
        return true;
    judge->worst = value;
    judge->worst_number = frame->number;
    return meets(judge->step, value) || (snap_copy(&judge->frame, frame, err) &&
                                         (!other || snap_copy(&judge->other, other, err)));
}

static double compare(Measure measure, const Snap *frame, const Picture *other) {
    if (!snap_same_size(&frame->picture, other))
        return NAN;
    if (measure == MEASURE_SAME)
        return measure_change(&frame->picture, other);
    if (measure == MEASURE_PSNR)
        return measure_psnr(&frame->picture, other);
    if (measure > MEASURE_COVERAGE)
        return measure_difference(&frame->picture, other);
    DepthMeasures m = measure_depths(&frame->shot.lens, &frame->picture, other);
    return (const double[]){m.agreement, m.holes, m.leaks, m.strays, m.coverage}[measure];
}

static bool judge_flicker(Judge *judge, Scene *scene, Snap *frame, Snap *before, Error *err) {
    if (!snap_exists(before) || !snap_same_size(&frame->picture, &before->picture))
        return true;
    if (snap_same_shot(&frame->shot, &before->shot))
        return record(judge, measure_change(&frame->picture, &before->picture), frame, before, err);
    if (!snap_trace(frame, scene, err) || !snap_trace(before, scene, err))
        return false;
    double flicker = measure_flicker(&frame->shot.lens, &before->picture, &frame->picture,
                                     &before->exact, &frame->exact);
    return record(judge, flicker, frame, NULL, err);
}

bool judge_frame(Judge *judge, Scene *scene, Snap *frame, Snap *before, Error *err) {
    Measure measure = judge->step->measure;
    if (measure == MEASURE_FLICKER)
        return judge_flicker(judge, scene, frame, before, err);
    if (measure < MEASURE_FLICKER)
        return snap_trace(frame, scene, err) &&
               record(judge, compare(measure, frame, &frame->exact), frame, NULL, err);
    const TreeStats *tree = &frame->stats.tree;
    const double counts[] = {tree->nodes, (double)tree->children, (double)tree->dropped,
                             (double)tree->pending, frame->stats.settled};
    return record(judge, counts[measure - MEASURE_NODES], frame, NULL, err);
}

bool judge_picture(Judge *judge, const Snap *frame, const Snap *kept, Error *err) {
    const Step *step = judge->step;
    if (kept)
        return record(judge, compare(step->measure, frame, &kept->picture), frame, kept, err);
    Picture *golden = &judge->other.picture;
    if (!image_read_png(step->name, golden, err))
        return false;
    if (snap_same_size(golden, &frame->picture))
        memcpy(golden->depth, frame->picture.depth, picture_pixels(golden) * sizeof(float));
    return record(judge, compare(step->measure, frame, golden), frame, NULL, err);
}

static bool make_folders(const char *folder, Error *err) {
    char path[PATH_MAX];
    for (size_t end = 1; end <= strlen(folder); end++) {
        if (folder[end] != '/' && folder[end] != '\0')
            continue;
        (void)snprintf(path, sizeof path, "%.*s", (int)end, folder);
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return error_machine(err, "cannot make the folder '%s': %s", path, strerror(errno));
    }
    return true;
}

static bool save(const Judge *judge, const char *role, const Picture *picture, Error *err) {
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/%s-%d-%s.png", judge->desc->failure_folder,
                   judge->desc->failure_stem, judge->step->line, role);
    return image_write_png(path, picture, NULL, err);
}

static bool render_reference(Judge *judge, Scene *scene, Error *err) {
    Shot shot = judge->frame.shot;
    if (shot.shade == SHADE_TREE)
        shot.shade = SHADE_LIT;
    return snap_prepare(&judge->other, &shot, err) &&
           reference_render(scene, &shot, 1, &judge->other.picture, err);
}

static bool save_failure(Judge *judge, Scene *scene, Error *err) {
    const Picture *frame = &judge->frame.picture, *other = &judge->other.picture;
    bool by_depth = !snap_exists(&judge->other) || judge->step->measure <= MEASURE_COVERAGE;
    if (!make_folders(judge->desc->failure_folder, err) || !save(judge, "frame", frame, err) ||
        (!snap_exists(&judge->other) && !render_reference(judge, scene, err)) ||
        !save(judge, "reference", other, err))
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
    bool saved = save(judge, "difference", &difference, err);
    picture_finish(&difference);
    return saved;
}

static void describe(const Judge *judge, FILE *out) {
    const Step *step = judge->step;
    if (isnan(judge->worst)) {
        const Picture *frame = &judge->frame.picture, *other = &judge->other.picture;
        (void)fprintf(out, "the frame is %dx%d, expected %dx%d", frame->width, frame->height,
                      other->width, other->height);
        return;
    }
    const char *name = step->measure == MEASURE_IMAGE  ? "share of differing pixels"
                       : step->measure == MEASURE_SAME ? "share of changed pixels"
                                                       : MEASURE_NAMES[step->measure];
    (void)fprintf(out, "%s is %.*g", name, judge->worst < 1000 ? 6 : 18, judge->worst);
    if (judge->frames > 1)
        (void)fprintf(out, " in frame %d, the worst of %d", judge->worst_number, judge->frames);
    (void)fprintf(out, ", expected %s %.12g", COMPARISON_NAMES[step->comparison], step->number);
}

Outcome judge_outcome(const Step *step, OutcomeKind kind, const char *label, const Source *source) {
    Outcome outcome = {.kind = kind, .line = step->line, .column = 1};
    for (const char *at = step->text.at; at > source->text && at[-1] != '\n'; at--)
        outcome.column++;
    (void)snprintf(outcome.label, sizeof outcome.label, "%s", label);
    (void)snprintf(outcome.command, sizeof outcome.command, "%.*s", (int)step->text.length,
                   step->text.at);
    return outcome;
}

bool judge_conclude(Judge *judge, Scene *scene, const char *label, Error *err) {
    const ScriptDesc *desc = judge->desc;
    if (judge->frames == 0)
        return error_input(err, "flicker needs two frames of one scene and size in a row");
    bool passed = meets(judge->step, judge->worst);
    Outcome outcome = judge_outcome(judge->step, passed ? OUTCOME_PASSED : OUTCOME_FAILED, label,
                                    &judge->script->source);
    FILE *out = fmemopen(outcome.message, sizeof outcome.message - 1, "w");
    if (!out)
        return error_out_of_memory(err);
    describe(judge, out);
    bool saved = passed || save_failure(judge, scene, err);
    if (!passed && saved)
        (void)fprintf(out, "; see %s/%s-%d-*.png", desc->failure_folder, desc->failure_stem,
                      judge->step->line);
    (void)fclose(out);
    desc->report(desc->listener, &outcome);
    return saved;
}

void judge_finish(Judge *judge) {
    snap_finish(&judge->frame);
    snap_finish(&judge->other);
}
