// Reads a script, and checks that its commands come in an order that makes sense.
#pragma once

#include "core/script/script.h"

// Reads the camera paths too, but no scene. The guard learns the files that every line names, even
// after a mistake. The script keeps a copy of `desc`.
Script *script_load(const char *file, const ScriptDesc *desc, Error *err);
