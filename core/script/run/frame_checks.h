// All that looks at the frames of one drawing command: its expectations, tables and golden files.
#pragma once

#include <glib.h>

#include "core/script/run/assertion.h"

typedef struct {
    const Step *step;
    GString *text;
} MeasureTable;

typedef struct {
    const Step *step;
    const char *label;
} GoldenUpdate;

// Start with the first two fields set and the rest zeroed. The arrays are stb_ds arrays.
typedef struct {
    const Script *script;
    const ScriptDesc *desc;
    bool expects_nothing;
    Judge *judges; // of the expectations that are about each frame
    MeasureTable *tables;
    size_t next_judge, next_table;
    GoldenUpdate *updates; // they wait until every expectation of the frame has held
    int failed_line;       // of an expectation that has not; 0 if there is none
} Panel;

// Looks ahead from a drawing command. That spares the reference where nothing asks for it, and
// keeping every frame.
void panel_convene(Panel *panel, const Step *drawing);
// Tables take every frame, and expectations only those that are `judged`.
bool panel_watch(Panel *panel, Renderer *reference, Snap *frame, Snap *before, bool judged,
                 Error *err);

// Takes an `expect` or a `measure` of the last frame. `kept` is the frame that it names, or NULL.
bool panel_look(Panel *panel, const Step *step, const char *label, Renderer *reference,
                const Snap *frame, const Snap *kept, Error *err);

// When nothing more can be expected of the frame: writes its golden files, if it has held.
bool panel_adjourn(Panel *panel, const Snap *frame, Error *err);
void panel_finish(Panel *panel); // leaves it ready for the next drawing command
