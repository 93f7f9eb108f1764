// A script as plain data, one step for each command.
#pragma once

#include "core/grammar/light.h"
#include "core/render/renderer.h"
#include "core/script/script.h"
#include "core/view/camera_text.h"
#include "core/view/path/path.h"

typedef enum {
    // These choose the scene.
    STEP_SCENE,
    STEP_SEED,
    STEP_DEFINE,
    STEP_BUDGET,
    // These set up the frames that follow.
    STEP_SIZE,
    STEP_LENS,
    STEP_FOV,
    STEP_TILT,
    STEP_SHADE,
    STEP_SAMPLES,
    STEP_TIME,
    STEP_FPS,
    STEP_CAMERA,
    STEP_LIGHT,
    STEP_ENGINE,
    STEP_NODES,
    STEP_FAULT,
    STEP_RESET,
    // These draw.
    STEP_SETTLE,
    STEP_RUN,
    STEP_HOLD,
    STEP_PLAY,
    STEP_FLY,
    // These look at what was drawn.
    STEP_KEEP,
    STEP_EXPECT,
    STEP_MEASURE,
    STEP_CASE,
    STEP_KINDS
} StepKind;

typedef enum {
    MEASURE_AGREEMENT,
    MEASURE_HOLES,
    MEASURE_LEAKS,
    MEASURE_STRAYS,
    MEASURE_COVERAGE,
    MEASURE_DIFFERENCE,
    MEASURE_PSNR,
    MEASURE_SAME,
    MEASURE_IMAGE,
    MEASURE_DEPTH,
    MEASURE_FLICKER,
    MEASURE_NODES,
    MEASURE_CHILDREN,
    MEASURE_DROPPED,
    MEASURE_PENDING,
    MEASURE_SETTLED,
    MEASURE_OBJECTS,
    MEASURE_EXTENT,
    MEASURE_KINDS
} Measure;

// What a measure looks at.
typedef enum {
    AGAINST_REFERENCE, // depths; a kept frame may stand in for the reference
    AGAINST_KEPT,
    AGAINST_GOLDEN,
    AGAINST_FRAME_BEFORE,
    OF_TREE,
    OF_SCENE,
} MeasureGroup;

static inline MeasureGroup measure_group(Measure measure) {
    return measure <= MEASURE_COVERAGE  ? AGAINST_REFERENCE
           : measure <= MEASURE_SAME    ? AGAINST_KEPT
           : measure <= MEASURE_DEPTH   ? AGAINST_GOLDEN
           : measure == MEASURE_FLICKER ? AGAINST_FRAME_BEFORE
           : measure <= MEASURE_SETTLED ? OF_TREE
                                        : OF_SCENE;
}

typedef enum { IS_AT_LEAST, IS_AT_MOST, IS_ABOVE, IS_BELOW, IS_EQUAL, COMPARISONS } Comparison;

extern const char *const MEASURE_NAMES[MEASURE_KINDS + 1];
extern const char *const COMPARISON_NAMES[COMPARISONS + 1];

enum { SCRIPT_MAX_FRAMES = 1000000, PATH_END = -1 };

typedef struct {
    StepKind kind;
    Span text; // the command in the source, without its comment
    int line;

    // A file as the process finds it, NAME=VALUE, a label or a kept picture; may be NULL.
    char *name;
    double number;   // its one number, or what an expectation compares with
    int choice;      // its one word, as an index into the words that it may be
    unsigned faults; // TreeFault flags
    Span light;      // what follows a LightWord; empty for the scene's own
    int width, height;
    CameraText camera;

    Path *path;
    int first, last; // frames to draw; `last` may be PATH_END
    int skip, every; // which of them to measure

    Measure measure;
    Comparison comparison;
    Measure columns[MEASURE_KINDS]; // of a `measure`
    int column_count;
} Step;

struct Script {
    Source source;
    Step *steps; // stb_ds
    bool needs_gpu;
};

static inline bool step_sets_up(const Step *step) {
    return step->kind < STEP_SETTLE;
}

static inline bool step_draws(const Step *step) {
    return step->kind >= STEP_SETTLE && step->kind <= STEP_FLY;
}

static inline bool step_expects(const Step *step, MeasureGroup group) {
    return step->kind == STEP_EXPECT && measure_group(step->measure) == group;
}

// Reads one line that is not empty. Call step_finish() even after a failure.
bool step_parse(Step *step, const Source *source, Span line, Error *err);
void step_finish(Step *step);

// Gives an error that has no place that of the step. Returns false.
bool step_blame(const Script *script, const Step *step, Error *err);
