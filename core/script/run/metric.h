// Takes the measures that a script can name, such as holes, flicker and objects.
#pragma once

#include "core/script/run/setup.h"

typedef enum {
    READING_TAKEN,
    READING_BLANK, // it has a value, but from two pictures that show nothing
    // The rest have none.
    READING_OTHER_SIZE,
    READING_NO_FRAME_BEFORE,
    READING_NOT_COUNTED, // the scene's objects can only be estimated
    READING_NO_OBJECTS,
    READING_UNSETTLED, // a picture that was drawn for the measure
} ReadingKind;

typedef struct {
    ReadingKind kind;
    double value;
} Reading;

// Of the last frame: against the reference, the frame before, the settled or a larger picture, or
// from its statistics.
bool metric_of_frame(Measure measure, Setup *setup, Reading *reading, Error *err);
// Against a kept or a golden picture.
Reading metric_compare(Measure measure, const DrawnFrame *frame, const Picture *other);
Reading metric_of_scene(Measure measure, const Scene *scene);
