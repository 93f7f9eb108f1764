#include "core/script/run/metric.h"

#include "core/base/math/box.h"
#include "core/reference/measure.h"

static bool has_no_surface(const Picture *picture) {
    for (size_t i = 0; i < picture_pixels(picture); i++)
        if (picture->depth[i] != INFINITY)
            return false;
    return true;
}

static Reading taken(double value, bool blind) {
    return (Reading){blind ? READING_BLIND : READING_TAKEN, value};
}

static Reading gauge_depths(Measure measure, const Snap *frame, const Picture *other) {
    DepthMeasures m = measure_depths(&frame->shot.lens, &frame->picture, other);
    bool blind = has_no_surface(&frame->picture) && has_no_surface(other);
    if (measure == MEASURE_DEPTH)
        return taken(m.holes + m.leaks + m.strays, blind);
    return taken((const double[]){m.agreement, m.holes, m.leaks, m.strays, m.coverage}[measure],
                 blind && measure != MEASURE_COVERAGE);
}

Reading gauge_pictures(Measure measure, const Snap *frame, const Picture *other) {
    const Picture *picture = &frame->picture;
    if (!snap_same_size(picture, other))
        return (Reading){.kind = READING_OTHER_SIZE};
    if (measure == MEASURE_DEPTH || measure_group(measure) == AGAINST_REFERENCE)
        return gauge_depths(measure, frame, other);
    double value = measure == MEASURE_SAME   ? measure_change(picture, other)
                   : measure == MEASURE_PSNR ? measure_psnr(picture, other)
                                             : measure_difference(picture, other);
    return taken(value, has_no_surface(picture) && has_no_surface(other));
}

static bool gauge_flicker(Renderer *reference, Snap *frame, Snap *before, Reading *reading,
                          Error *err) {
    *reading = (Reading){.kind = READING_NO_FRAME_BEFORE};
    if (!snap_exists(before) || !snap_same_size(&frame->picture, &before->picture))
        return true;
    bool still = snap_same_shot(&frame->shot, &before->shot);
    if (!still && !(snap_trace(frame, reference, err) && snap_trace(before, reference, err)))
        return false;
    *reading = taken(still ? measure_change(&frame->picture, &before->picture)
                           : measure_flicker(&frame->shot.lens, &before->picture, &frame->picture,
                                             &before->exact, &frame->exact),
                     has_no_surface(&frame->picture) && has_no_surface(&before->picture));
    return true;
}

bool gauge_frame(Measure measure, Renderer *reference, Snap *frame, Snap *before, Reading *reading,
                 Error *err) {
    if (measure == MEASURE_FLICKER)
        return gauge_flicker(reference, frame, before, reading, err);
    if (measure_group(measure) == OF_TREE) {
        const TreeStats *tree = &frame->stats.tree;
        const double counts[] = {tree->nodes, (double)tree->children, (double)tree->dropped,
                                 (double)tree->pending, frame->stats.settled};
        *reading = taken(counts[measure - MEASURE_NODES], false);
        return true;
    }
    if (!snap_trace(frame, reference, err))
        return false;
    *reading = gauge_pictures(measure, frame, &frame->exact);
    return true;
}

Reading gauge_scene(Measure measure, const Scene *scene) {
    const SceneSummary *summary = scene_summary(scene);
    if (measure == MEASURE_OBJECTS)
        return (Reading){summary->counted || summary->endless ? READING_TAKEN : READING_NOT_COUNTED,
                         summary->objects};
    if (summary->objects == 0)
        return (Reading){.kind = READING_NO_OBJECTS};
    return taken(summary->bounded ? box_longest(summary->bounds) : INFINITY, false);
}
