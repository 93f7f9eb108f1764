// The files that a script's steps read and write.
#pragma once

#include <limits.h>

#include "core/base/picture.h"
#include "core/script/step.h"

// Enters the files that a step names or may leave. `frame_line` is that of the last drawing.
bool files_guard(const ScriptDesc *desc, const Step *step, int frame_line, Error *err);

typedef enum { FAILURE_FRAME, FAILURE_REFERENCE, FAILURE_DIFFERENCE, FAILURE_ROLES } FailureRole;

// Initialises `golden`; the caller finishes it, even after a failure.
bool files_read_golden(const Step *step, Picture *golden, Error *err);

// Each makes the folders that it needs.
bool files_write_golden(const ScriptDesc *desc, const Step *step, const Picture *frame, Error *err);
bool files_write_failure(const ScriptDesc *desc, const Step *step, FailureRole role,
                         const Picture *picture, Error *err);
bool files_write_table(const ScriptDesc *desc, const Step *step, const char *text, Error *err);
