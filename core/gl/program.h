// Programs from the embedded files of shaders/.
#pragma once

#include <glad/gl.h>

#include "core/base/error.h"

const char *program_text(const char *file); // joined with its includes

// `files` ends with NULL, as in {"a.vert", "a.frag", NULL}. `defines` is GLSL text that goes after
// the #version line. Returns 0 on failure; the caller deletes the program.
GLuint program_link(const char *const *files, const char *defines, Error *err);
