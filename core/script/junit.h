// The results of scripts as JUnit XML: a suite for each script and a case for each expectation.
#pragma once

#include "core/script/script.h"

typedef struct {
    const char *file;
    Outcome *outcomes;  // stb_ds
    int passed, failed; // of its expectations; an updated one has passed
    Error error;        // what stopped the script, if its kind is not ERROR_NONE
    double seconds;
} ScriptResult;

bool junit_write(const char *path, const ScriptResult *results, size_t count, Error *err);
