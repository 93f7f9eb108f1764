#include "core/gl/passes.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <stb_ds.h>

#include "core/gl/program.h"
#include "shaders/layout.h"

enum { NAME_SIZE = 64, MOST_NEEDS = 32, MOST_MACROS = 16, DEFINES_SIZE = 512 };

// A buffer that a program names, and where the program expects it.
typedef struct {
    char name[NAME_SIZE];
    GLenum target;
    GLuint unit;
    bool quads;
} Need;

typedef struct {
    const char *name;
    char defines[DEFINES_SIZE];
    GLuint program;
    GLint args; // location, or -1
    Need needs[MOST_NEEDS];
    int need_count;
} Variant;

typedef struct {
    const char *name;
    int value;
} Macro;

struct Passes {
    Variant *variants; // stb_ds array
    Macro macros[MOST_MACROS];
    int macro_count;
    char defines[DEFINES_SIZE];
    bool timed;
    Timers timers;
    Error failure;
};

Passes *passes_create(bool timed, Error *err) {
    Passes *passes = calloc(1, sizeof *passes);
    if (!passes) {
        error_out_of_memory(err);
        return NULL;
    }
    passes->timed = timed;
    return passes;
}

void passes_destroy(Passes *passes) {
    if (!passes)
        return;
    glUseProgram(0);
    for (size_t i = 0; i < arrlenu(passes->variants); i++)
        glDeleteProgram(passes->variants[i].program);
    arrfree(passes->variants);
    timers_finish(&passes->timers);
    free(passes);
}

void passes_define(Passes *passes, const char *macro, int value) {
    int at = 0;
    while (at < passes->macro_count && strcmp(passes->macros[at].name, macro) != 0)
        at++;
    assert(at < MOST_MACROS);
    passes->macros[at] = (Macro){macro, value};
    passes->macro_count += at == passes->macro_count;

    size_t used = 0;
    for (int i = 0; i < passes->macro_count; i++)
        used += (size_t)snprintf(passes->defines + used, DEFINES_SIZE - used, "#define %s %d\n",
                                 passes->macros[i].name, passes->macros[i].value);
}

static GLuint count_resources(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static Need *add_need(Variant *variant, GLenum interface, GLuint index, GLenum target,
                      GLuint unit) {
    assert(variant->need_count < MOST_NEEDS);
    Need *need = &variant->needs[variant->need_count++];
    *need = (Need){.target = target, .unit = unit};
    glGetProgramResourceName(variant->program, interface, index, NAME_SIZE, NULL, need->name);
    char *ending = strstr(need->name, target == GL_IMAGE_BUFFER     ? "_image"
                                      : target == GL_TEXTURE_BUFFER ? "_quads"
                                                                    : "_block");
    if (ending)
        *ending = '\0';
    need->quads = ending && target == GL_TEXTURE_BUFFER;
    return need;
}

static void find_needs(Variant *variant) {
    GLuint program = variant->program;
    for (GLuint i = 0; i < count_resources(program, GL_SHADER_STORAGE_BLOCK); i++) {
        add_need(variant, GL_SHADER_STORAGE_BLOCK, i, GL_SHADER_STORAGE_BUFFER, i);
        glShaderStorageBlockBinding(program, i, i);
    }
    for (GLuint i = 0; i < count_resources(program, GL_UNIFORM_BLOCK); i++) {
        add_need(variant, GL_UNIFORM_BLOCK, i, GL_UNIFORM_BUFFER, i);
        glUniformBlockBinding(program, i, i);
    }
    GLuint textures = 0;
    GLuint images = 0;
    for (GLuint i = 0; i < count_resources(program, GL_UNIFORM); i++) {
        static const GLenum ASKED[] = {GL_TYPE, GL_LOCATION};
        GLint told[2] = {0};
        glGetProgramResourceiv(program, GL_UNIFORM, i, 2, ASKED, 2, NULL, told);
        const Need *need = NULL;
        if (told[0] == GL_SAMPLER_BUFFER || told[0] == GL_UNSIGNED_INT_SAMPLER_BUFFER)
            need = add_need(variant, GL_UNIFORM, i, GL_TEXTURE_BUFFER, textures++);
        if (told[0] == GL_UNSIGNED_INT_IMAGE_BUFFER)
            need = add_need(variant, GL_UNIFORM, i, GL_IMAGE_BUFFER, images++);
        if (need)
            glProgramUniform1i(program, told[1], (GLint)need->unit);
    }
    variant->args = glGetUniformLocation(program, "args");
}

static const Variant *find_variant(Passes *passes, const char *name) {
    for (size_t i = 0; i < arrlenu(passes->variants); i++) {
        const Variant *variant = &passes->variants[i];
        if (strcmp(variant->name, name) == 0 && strcmp(variant->defines, passes->defines) == 0)
            return variant;
    }
    char file[NAME_SIZE];
    (void)snprintf(file, sizeof file, "%s.comp", name);
    Variant variant = {.name = name};
    variant.program = program_link((const char *[]){file, NULL}, passes->defines, &passes->failure);
    if (!variant.program)
        return NULL;
    memcpy(variant.defines, passes->defines, DEFINES_SIZE);
    find_needs(&variant);
    arrput(passes->variants, variant);
    return &arrlast(passes->variants);
}

static const Buffer *find_buffer(const Scope *scope, const char *name) {
    for (; scope; scope = scope->outer)
        for (int i = 0; i < scope->count; i++)
            if (strcmp(scope->buffers[i].name, name) == 0)
                return &scope->buffers[i];
    return NULL;
}

static void bind(const Need *need, const Scope *scope) {
    const Buffer *buffer = find_buffer(scope, need->name);
    assert(buffer && buffer->id);
    if (need->target == GL_TEXTURE_BUFFER) {
        glActiveTexture(GL_TEXTURE0 + need->unit);
        glBindTexture(GL_TEXTURE_BUFFER, need->quads ? buffer->quads : buffer->texture);
    } else if (need->target == GL_IMAGE_BUFFER) {
        glBindImageTexture(need->unit, buffer->texture, 0, GL_FALSE, 0, GL_READ_WRITE,
                           buffer->format);
    } else {
        glBindBufferBase(need->target, need->unit, buffer->id);
    }
}

static void dispatch(const PassDesc *desc) {
    if (desc->indirect) {
        glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, desc->indirect->id);
        glDispatchComputeIndirect((GLintptr)desc->indirect_offset);
    } else {
        uint32_t groups = (desc->items + GROUP_SIZE - 1) / GROUP_SIZE;
        uint32_t rows = (groups + GROUPS_A_ROW - 1) / GROUPS_A_ROW;
        glDispatchCompute(groups < GROUPS_A_ROW ? groups : GROUPS_A_ROW, rows, 1);
    }
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
}

void passes_run(Passes *passes, const PassDesc *desc) {
    const Variant *variant = passes->failure.kind ? NULL : find_variant(passes, desc->name);
    if (!variant)
        return;
    glUseProgram(variant->program);
    glUniform4uiv(variant->args, 1, desc->args);
    for (int i = 0; i < variant->need_count; i++)
        bind(&variant->needs[i], desc->scope);
    if (passes->timed)
        timers_start(&passes->timers, desc->name);
    dispatch(desc);
    if (passes->timed)
        timers_stop(&passes->timers);
}

bool passes_check(const Passes *passes, Error *err) {
    if (passes->failure.kind)
        *err = passes->failure;
    return !passes->failure.kind;
}

Timers *passes_timers(Passes *passes) {
    return &passes->timers;
}
