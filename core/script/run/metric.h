// The value of a measure.
#pragma once

#include "core/script/run/drawn_frame.h"
#include "core/script/step.h"

typedef enum {
    READING_TAKEN,
    READING_BLIND, // it has a value, but from two pictures that show nothing
    // The rest have none.
    READING_OTHER_SIZE,
    READING_NO_FRAME_BEFORE,
    READING_NOT_COUNTED, // the scene's objects can only be estimated
    READING_NO_OBJECTS,
} ReadingKind;

typedef struct {
    ReadingKind kind;
    double value;
} Reading;

// Against the reference, the frame before (which need not exist) or the statistics.
bool gauge_frame(Measure measure, Renderer *reference, Snap *frame, Snap *before, Reading *reading,
                 Error *err);
// Against a kept or a golden picture.
Reading gauge_pictures(Measure measure, const Snap *frame, const Picture *other);
Reading gauge_scene(Measure measure, const Scene *scene);
