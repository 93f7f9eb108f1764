// Regression scripts: commands that draw frames, and expectations about them.
#pragma once

#include "core/base/source.h"
#include "core/gl/context.h"

typedef struct Script Script;

// Reads the script and the paths that it names, and checks all that needs no scene.
Script *script_load(const char *file, Error *err);
void script_destroy(Script *script); // accepts NULL
bool script_needs_gpu(const Script *script);

typedef enum { OUTCOME_PASSED, OUTCOME_FAILED, OUTCOME_UPDATED, OUTCOME_WARNING } OutcomeKind;

// What came of one expectation, or a warning about a command. Plain data.
typedef struct {
    OutcomeKind kind;
    int line, column;
    char label[128];   // of the last `case`; may be empty
    char command[256]; // as it was written
    char message[ERROR_MESSAGE_SIZE];
} Outcome;

typedef struct {
    Context *context; // required if script_needs_gpu()
    bool update;      // write golden pictures, in place of comparing with them
    // A failure's pictures are FOLDER/STEM-LINE-frame.png and so on. The folder is made if needed.
    const char *failure_folder, *failure_stem;
    void (*report)(void *listener, const Outcome *outcome);
    void *listener;
} ScriptDesc;

// Finds the remaining mistakes without drawing: scenes, cameras, addresses and golden pictures.
// Uses only `update` of the description.
bool script_rehearse(const Script *script, const ScriptDesc *desc, Error *err);

// A failed expectation is an outcome, and the script goes on. False if it could not go on.
bool script_run(const Script *script, const ScriptDesc *desc, Error *err);
