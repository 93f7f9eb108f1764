#include "core/gl/program.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

#include "core/base/containers.h"
#include "core/gl/shader_text.h"

const char *program_text(const char *file) {
    const ShaderText *shader = SHADER_TEXTS;
    while (shader->name && strcmp(shader->name, file) != 0)
        shader++;
    assert(shader->text);
    return shader->text;
}

static GLenum stage_of(const char *file) {
    if (strstr(file, ".vert"))
        return GL_VERTEX_SHADER;
    return strstr(file, ".frag") ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER;
}

static bool attach(GLuint program, const char *file, const char *defines, Error *err) {
    const char *parts[] = {"#version 430 core\n", defines, program_text(file)};
    GLuint shader = glCreateShader(stage_of(file));
    glShaderSource(shader, 3, parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program, shader);
    } else {
        char log[ERROR_MESSAGE_SIZE];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_machine(err, "the driver cannot compile %s: %s", file, log);
    }
    glDeleteShader(shader);
    return compiled;
}

GLuint program_link(const char *const *files, const char *defines, Error *err) {
    GLuint program = glCreateProgram();
    bool compiled = true;
    for (const char *const *file = files; compiled && *file; file++)
        compiled = attach(program, *file, defines, err);
    if (compiled) {
        glLinkProgram(program);
        GLint linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        char log[ERROR_MESSAGE_SIZE];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        error_machine(err, "the driver cannot link %s: %s", files[0], log);
    }
    glDeleteProgram(program);
    return 0;
}

struct ProgramCache {
    struct {
        char *key; // its file and its macros
        GLuint value;
    } * programs;
};

ProgramCache *program_cache_create(void) {
    ProgramCache *cache = g_new0(ProgramCache, 1);
    sh_new_strdup(cache->programs);
    return cache;
}

void program_cache_destroy(ProgramCache *cache) {
    for (size_t i = 0; i < shlenu(cache->programs); i++)
        glDeleteProgram(cache->programs[i].value);
    shfree(cache->programs);
    g_free(cache);
}

GLuint program_cache_link(ProgramCache *cache, const char *file, const char *defines, Error *err) {
    g_autofree char *key = g_strconcat(file, defines, NULL);
    GLuint program = shget(cache->programs, key);
    if (!program && (program = program_link((const char *[]){file, NULL}, defines, err)))
        shput(cache->programs, key, program);
    return program;
}
