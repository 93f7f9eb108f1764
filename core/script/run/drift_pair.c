#include "core/script/run/drift_pair.h"

#include "core/grammar/light.h"

enum {
    ENLARGEMENT = 8,
    // Neither is 1, since a single sample treats points as solid.
    SMALL_SAMPLES = 16,
    LARGE_SAMPLES = 4,
};

bool drift_pair_check_size(int width, int height, Error *err) {
    return picture_size_is_valid(ENLARGEMENT * width, ENLARGEMENT * height) ||
           error_input(err,
                       "drift draws the view at %dx%d, but a picture has at most %d pixels a side "
                       "and %d in all; use a smaller 'size'",
                       ENLARGEMENT * width, ENLARGEMENT * height, PICTURE_MAX_SIDE,
                       PICTURE_MAX_PIXELS);
}

static bool can_be_small(const DrawnFrame *frame, int samples) {
    const Light *light = &frame->shot.light;
    return frame->mode == FRAME_SETTLED && samples != 1 && !light->shadows.value &&
           light->fog.value == 0 && light->fog.distance == 0;
}

bool drift_pair_draw(DriftPair *pair, Renderer *renderer, DrawnFrame *frame, int samples,
                     int bounces, Error *err) {
    if (pair->large && drawn_frame_same_shot(pair->small, frame))
        return true;
    drift_pair_clear(pair);
    FrameDesc desc = {
        .shot = frame->shot, .samples = samples == 1 ? SMALL_SAMPLES : samples, .bounces = bounces};
    light_override(&desc.shot.light,
                   &(Light){.shadows.given = true, .fog.given = true}); // both off
    pair->small = can_be_small(frame, samples) ? drawn_frame_share(frame)
                                               : drawn_frame_draw(renderer, &desc, err);
    if (!pair->small)
        return false;
    pair->small->number = frame->number;
    desc.shot.lens.width *= ENLARGEMENT;
    desc.shot.lens.height *= ENLARGEMENT;
    desc.samples = LARGE_SAMPLES;
    desc.no_depths = true;
    pair->large = drawn_frame_draw(renderer, &desc, err);
    return pair->large != NULL;
}

void drift_pair_clear(DriftPair *pair) {
    g_clear_pointer(&pair->small, drawn_frame_release);
    g_clear_pointer(&pair->large, drawn_frame_release);
}
