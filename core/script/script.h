// A regression script as plain data: commands that draw frames, and expectations about them.
// parse/ makes one from a file, and run/ carries it out.
#pragma once

#include <glib.h>

#include "core/base/files/guard.h"
#include "core/grammar/light.h"
#include "core/render/renderer.h"
#include "core/view/camera_text.h"
#include "core/view/path/path.h"

typedef enum {
    // These choose the scene.
    STEP_SCENE,
    STEP_SEED,
    STEP_DEFINE,
    STEP_BUDGET,
    // These set up the view.
    STEP_SIZE,
    STEP_LENS,
    STEP_FOV,
    STEP_TILT,
    STEP_SHADE,
    STEP_SAMPLES,
    STEP_BOUNCES,
    STEP_TEMPORAL,
    STEP_TIME,
    STEP_FPS,
    STEP_CAMERA,
    STEP_LIGHT,
    STEP_ENVIRONMENT,
    // These set up the renderer.
    STEP_ENGINE,
    STEP_NODES,
    STEP_FAULT,
    STEP_RESET,
    // These draw.
    STEP_SETTLE,
    STEP_RUN,
    STEP_HOLD,
    STEP_PLAY,
    STEP_TURN,
    STEP_FLY,
    // These check what was drawn.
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
    MEASURE_SAME,
    MEASURE_PSNR,
    MEASURE_BRIGHTNESS,
    MEASURE_IMAGE,
    MEASURE_DEPTH,
    MEASURE_FLICKER,
    MEASURE_DRIFT,
    MEASURE_NODES,
    MEASURE_CHILDREN,
    MEASURE_DROPPED,
    MEASURE_PENDING,
    MEASURE_DISPATCHES,
    MEASURE_WAITS,
    MEASURE_COLLISIONS,
    MEASURE_TRACED,
    MEASURE_SETTLED,
    MEASURE_OBJECTS,
    MEASURE_EXTENT,
    MEASURE_KINDS
} Measure;

// What a measure is taken from.
typedef enum {
    AGAINST_REFERENCE, // depths; a kept frame may stand in for the reference
    AGAINST_KEPT,
    AGAINST_SETTLED, // colours; a kept frame may stand in for the settled picture
    AGAINST_GOLDEN,
    AGAINST_FRAME_BEFORE,
    AGAINST_LARGER, // the same view at a larger size
    OF_TREE,
    OF_SCENE,
} MeasureGroup;

static inline MeasureGroup measure_group(Measure measure) {
    return measure <= MEASURE_COVERAGE     ? AGAINST_REFERENCE
           : measure <= MEASURE_SAME       ? AGAINST_KEPT
           : measure <= MEASURE_BRIGHTNESS ? AGAINST_SETTLED
           : measure <= MEASURE_DEPTH      ? AGAINST_GOLDEN
           : measure == MEASURE_FLICKER    ? AGAINST_FRAME_BEFORE
           : measure == MEASURE_DRIFT      ? AGAINST_LARGER
           : measure <= MEASURE_SETTLED    ? OF_TREE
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
    const char *label; // borrowed from the last `case`; may be empty

    // A file as the process finds it, NAME=VALUE, a label or a kept picture; may be NULL.
    char *name;
    double number;         // its one number, or what an expectation compares with
    int choice;            // its one word, as an index into the words that it may be
    unsigned faults;       // TreeFault flags
    Span light;            // what follows a LightWord; empty for the scene's own
    Panorama *environment; // NULL for the scene's own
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

static inline bool step_sets_up(const Step *step) {
    return step->kind < STEP_SETTLE;
}

static inline bool step_draws(const Step *step) {
    return step->kind >= STEP_SETTLE && step->kind <= STEP_FLY;
}

static inline bool step_expects(const Step *step, MeasureGroup group) {
    return step->kind == STEP_EXPECT && measure_group(step->measure) == group;
}

// In an `expect` or as a column of a `measure`.
static inline bool step_measures(const Step *step, MeasureGroup group) {
    bool found = step_expects(step, group);
    for (int i = 0; i < step->column_count; i++)
        found |= measure_group(step->columns[i]) == group;
    return found;
}

static inline bool step_names_kept_frame(const Step *step) {
    return step->kind == STEP_EXPECT && step->name && !step_expects(step, AGAINST_GOLDEN);
}

void step_finish(Step *step);

// The first three are verdicts on an expectation, or on a `settle` that fails.
typedef enum { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_UPDATED, OUTCOME_MEASURED } OutcomeKind;

// What came of one expectation, or a word about another command. Plain data.
typedef struct {
    OutcomeKind kind;
    int line, column;
    char label[128];   // of the last `case`; may be empty
    char command[256]; // as it was written
    char message[ERROR_MESSAGE_SIZE];
} Outcome;

typedef struct {
    int index;        // among the scripts that share the guard
    FileGuard *guard; // learns every file that the script reads or may write
    bool update;      // write golden files, in place of comparing with them
    // A failure's pictures are FOLDER/STEM-LINE-frame.png and so on. The folder is made if needed.
    const char *failure_folder, *failure_stem;
    GMutex *writing; // held while a file is half written
    void (*report)(void *listener, const Outcome *outcome);
    void (*report_notes)(void *listener, const char *scene, const Notes *notes); // in a dry run
    void *listener;
} ScriptDesc;

typedef struct {
    ScriptDesc desc;
    Source source;
    Step *steps;        // stb_ds
    bool needs_context; // it draws with OpenGL
} Script;

void script_destroy(Script *script); // accepts NULL

// Hands the listener an outcome of a step.
PRINTF_LIKE(4)
void script_report(const Script *script, const Step *step, OutcomeKind kind, const char *format,
                   ...);
// Gives an error that has no place that of the step. Returns false.
bool script_blame(const Script *script, const Step *step, Error *err);
