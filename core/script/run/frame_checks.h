// The `expect` and `measure` commands that follow one drawing command. They are set up before it
// draws, so that each frame can be measured and dropped, and the reference runs only if needed.
#pragma once

#include "core/script/run/assertion.h"

typedef struct {
    Assertion assertion; // its step is set whatever the command is
    GString *table;      // of a `measure`
    bool awaits_update;  // its golden file is written once every expectation of the frame has held
} FrameCheck;

// Start with `script` and `setup` set and the rest zeroed.
typedef struct {
    const Script *script;
    Setup *setup;
    FrameCheck *items; // stb_ds; one for each step up to the next that draws
    int failed_line;   // of the first command that failed; 0 if none has
} FrameChecks;

void frame_checks_begin(FrameChecks *checks, const Step *drawing);
// Fails a `settle` whose frame did not settle, unless the script says that it will not.
void frame_checks_require_settled(FrameChecks *checks, const Step *settle);
// Takes the setup's last frame. Tables take every frame, and expectations only those `tested`.
bool frame_checks_add_frame(FrameChecks *checks, bool tested, Error *err);
// Carries out an `expect` or a `measure`. `kept` is the frame that it names, or NULL.
bool frame_checks_report(FrameChecks *checks, const Step *step, DrawnFrame *kept, Error *err);
// Writes the golden files of an update, unless an expectation has failed, and clears the checks.
bool frame_checks_end(FrameChecks *checks, Error *err);
void frame_checks_clear(FrameChecks *checks);
