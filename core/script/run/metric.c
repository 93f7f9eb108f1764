#include "core/script/run/metric.h"

#include "core/base/math/box.h"
#include "core/reference/measure.h"

static bool has_no_surface(const Picture *picture) {
    for (size_t i = 0; i < picture_pixels(picture); i++)
        if (picture->depth[i] != INFINITY)
            return false;
    return true;
}

static Reading taken(double value, bool blank) {
    return (Reading){blank ? READING_BLANK : READING_TAKEN, value};
}

static Reading compare_depths(Measure measure, const DrawnFrame *frame, const Picture *other) {
    DepthMeasures m = measure_depths(&frame->shot.lens, &frame->picture, other);
    bool blank = has_no_surface(&frame->picture) && has_no_surface(other);
    if (measure == MEASURE_DEPTH)
        return taken(m.holes + m.leaks + m.strays, blank);
    return taken((const double[]){m.agreement, m.holes, m.leaks, m.strays, m.coverage}[measure],
                 blank && measure != MEASURE_COVERAGE);
}

Reading metric_compare(Measure measure, const DrawnFrame *frame, const Picture *other) {
    const Picture *picture = &frame->picture;
    if (!drawn_frame_same_size(frame, other))
        return (Reading){.kind = READING_OTHER_SIZE};
    if (measure == MEASURE_DEPTH || measure_group(measure) == AGAINST_REFERENCE)
        return compare_depths(measure, frame, other);
    double value = measure == MEASURE_SAME         ? measure_change(picture, other)
                   : measure == MEASURE_PSNR       ? measure_psnr(picture, other)
                   : measure == MEASURE_BRIGHTNESS ? measure_brightness(picture, other)
                                                   : measure_difference(picture, other);
    return taken(value, has_no_surface(picture) && has_no_surface(other));
}

static bool find_flicker(Renderer *reference, DrawnFrame *frame, DrawnFrame *before,
                         Reading *reading, Error *err) {
    *reading = (Reading){.kind = READING_NO_FRAME_BEFORE};
    if (!before || !drawn_frame_same_size(frame, &before->picture))
        return true;
    bool still = drawn_frame_same_shot(frame, before);
    if (!still && !(drawn_frame_find_exact(frame, reference, err) &&
                    drawn_frame_find_exact(before, reference, err)))
        return false;
    *reading = taken(still ? measure_change(&frame->picture, &before->picture)
                           : measure_flicker(&frame->shot.lens, &before->picture, &frame->picture,
                                             &before->exact, &frame->exact),
                     has_no_surface(&frame->picture) && has_no_surface(&before->picture));
    return true;
}

static bool find_drift(Setup *setup, Reading *reading, Error *err) {
    if (!setup_draw_drift(setup, err))
        return false;
    const DrawnFrame *small = setup->drift.small, *large = setup->drift.large;
    *reading = taken(measure_drift(&small->picture, &large->picture),
                     has_no_surface(&small->picture) && has_no_surface(&large->picture));
    if (!small->stats.settled || !large->stats.settled)
        reading->kind = READING_UNSETTLED;
    return true;
}

static bool compare_with_settled(Measure measure, Setup *setup, Reading *reading, Error *err) {
    if (!setup_draw_settled(setup, err))
        return false;
    *reading = metric_compare(measure, setup->frame, &setup->settled->picture);
    if (!setup->settled->stats.settled)
        reading->kind = READING_UNSETTLED;
    return true;
}

bool metric_of_frame(Measure measure, Setup *setup, Reading *reading, Error *err) {
    Renderer *reference = setup->renderers[ENGINE_REFERENCE];
    DrawnFrame *frame = setup->frame;
    if (measure == MEASURE_FLICKER)
        return find_flicker(reference, frame, setup->before, reading, err);
    if (measure == MEASURE_DRIFT)
        return find_drift(setup, reading, err);
    if (measure_group(measure) == AGAINST_SETTLED)
        return compare_with_settled(measure, setup, reading, err);
    if (measure_group(measure) == OF_TREE) {
        const TreeStats *tree = &frame->stats.tree;
        const double counts[] = {tree->nodes,
                                 (double)tree->children,
                                 (double)tree->dropped,
                                 (double)tree->pending,
                                 tree->dispatches,
                                 tree->waits,
                                 (double)tree->collisions,
                                 tree->traced,
                                 frame->stats.settled};
        *reading = taken(counts[measure - MEASURE_NODES], false);
        return true;
    }
    if (!drawn_frame_find_exact(frame, reference, err))
        return false;
    *reading = metric_compare(measure, frame, &frame->exact);
    return true;
}

Reading metric_of_scene(Measure measure, const Scene *scene) {
    const SceneSummary *summary = &scene->summary;
    if (measure == MEASURE_OBJECTS)
        return (Reading){summary->counted || summary->endless ? READING_TAKEN : READING_NOT_COUNTED,
                         summary->objects};
    if (summary->objects == 0)
        return (Reading){.kind = READING_NO_OBJECTS};
    return taken(summary->bounded ? box_longest(summary->bounds) : INFINITY, false);
}
