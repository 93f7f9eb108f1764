// Programs from the embedded files of shaders/.
#pragma once

#include <glad/gl.h>

#include "core/base/error.h"

const char *program_text(const char *file); // joined with its includes

// `files` ends with NULL, as in {"a.vert", "a.frag", NULL}. `defines` is GLSL text that goes after
// the #version line. Returns 0 on failure; the caller deletes the program.
GLuint program_link(const char *const *files, const char *defines, Error *err);

// Keeps compute programs for one renderer after another, where each draws few frames.
typedef struct ProgramCache ProgramCache;
ProgramCache *program_cache_create(void);
void program_cache_destroy(ProgramCache *cache);
// As program_link(), but the cache owns the program.
GLuint program_cache_link(ProgramCache *cache, const char *file, const char *defines, Error *err);
