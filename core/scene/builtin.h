// The scenes and paths of assets/, embedded in the program.
#pragma once

#include <stddef.h>

#include "core/base/error.h"

typedef struct {
    const char *name;    // what users type, such as "sponge"
    const char *file;    // such as "sponge.es"
    const char *summary; // the file's first line, without its comment sign
    const char *text;    // with a NUL after it
    size_t length;
} Builtin;

// Each is in order of name, and ends with an entry whose name is NULL.
extern const Builtin BUILTIN_SCENES[];
extern const Builtin BUILTIN_PATHS[]; // named after the scenes that they fly through
extern const Builtin BUILTIN_PARTS[]; // what only the built-in scenes import

// By its name or its file's; NULL if there is none.
const Builtin *builtin_find(const Builtin *list, const char *name);
// What users mean by a name: NULL unless it is one of these, and no file has it.
const Builtin *builtin_unless_file(const Builtin *list, const char *name);
// The same, where the file would be at `path`.
const Builtin *builtin_unless_path(const Builtin *list, const char *name, const char *path);
// Adds the name that may have been meant to an error.
void builtin_suggest(const Builtin *list, const char *name, Error *err);
