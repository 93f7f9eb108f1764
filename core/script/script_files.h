// The files that a script's steps read and write.
#pragma once

#include "core/script/script.h"

// Guards the files that a step names or may write. `frame_line` is that of the last drawing.
bool script_files_guard(const ScriptDesc *desc, const Step *step, int frame_line, Error *err);

typedef enum { FAILURE_FRAME, FAILURE_REFERENCE, FAILURE_DIFFERENCE, FAILURE_ROLES } FailureRole;

// Initialises `golden`; the caller finishes it, even after a failure.
bool script_files_read_golden(const Step *step, Picture *golden, Error *err);

// Each makes the folders that it needs.
bool script_files_write_golden(const ScriptDesc *desc, const Step *step, const Picture *frame,
                               Error *err);
bool script_files_write_failure(const ScriptDesc *desc, const Step *step, FailureRole role,
                                const Picture *picture, Error *err);
bool script_files_write_table(const ScriptDesc *desc, const Step *step, const char *text,
                              Error *err);
