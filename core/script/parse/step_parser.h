// Parses one command of a script.
#pragma once

#include "core/script/script.h"

// `line` is not empty. Call step_finish() even after a failure.
bool step_parse(Step *step, const Source *source, Span line, Error *err);
