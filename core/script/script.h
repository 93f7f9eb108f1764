// Regression scripts: commands that draw frames, and expectations about them.
#pragma once

#include <pthread.h>

#include "core/base/files/guard.h"
#include "core/base/text/source.h"
#include "core/gl/context.h"

typedef struct Script Script;

// The first three are verdicts on an expectation.
typedef enum {
    OUTCOME_PASSED,
    OUTCOME_FAILED,
    OUTCOME_UPDATED,
    OUTCOME_MEASURED,
    OUTCOME_WARNING
} OutcomeKind;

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
    Guard *guard;     // learns every file that the script reads or may write
    Context *context; // required for a run if script_needs_gpu()
    bool update;      // write golden files, in place of comparing with them
    // A failure's pictures are FOLDER/STEM-LINE-frame.png and so on. The folder is made if needed.
    const char *failure_folder, *failure_stem;
    pthread_mutex_t *files; // held while a file is half written
    void (*report)(void *listener, const Outcome *outcome);
    void (*report_notes)(void *listener, const char *scene, const Notes *notes); // in a rehearsal
    void *listener;
} ScriptDesc;

// Reads the script and the paths that it names, and checks all that needs no scene. The guard
// learns the files of the lines after a mistake too.
Script *script_load(const char *file, const ScriptDesc *desc, Error *err);
void script_destroy(Script *script); // accepts NULL
bool script_needs_gpu(const Script *script);

// Finds the remaining mistakes without drawing: scenes, cameras, addresses and golden files.
bool script_rehearse(const Script *script, const ScriptDesc *desc, Error *err);

// A failed expectation is an outcome, and the script goes on. False if it could not go on.
bool script_run(const Script *script, const ScriptDesc *desc, Error *err);
