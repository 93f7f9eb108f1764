#include "core/gl/passes.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

#include <glib.h>
#include <stb_ds.h>

#include "core/gl/program.h"

enum { NAME_SIZE = 64, MOST_BINDINGS = 32, DEFINES_SIZE = 512 };

// A buffer that a program names, and where the program expects it.
typedef struct {
    char name[NAME_SIZE];
    GLenum target;
    GLuint unit;
    bool quads;
} Binding;

typedef struct {
    const char *name;
    char defines[DEFINES_SIZE];
    GLuint program;
    GLint args; // location, or -1
    Binding bindings[MOST_BINDINGS];
    int binding_count;
} Variant;

typedef struct {
    char *macro, *code;
} CodeMacro;

struct Passes {
    Variant *variants; // stb_ds array
    struct {
        char *key;
        int value;
    } * macros; // stb_ds map
    char defines[DEFINES_SIZE];
    CodeMacro *code_macros; // stb_ds array
    bool timed;
    Timers timers;
    Error failure;
};

void scope_finish(Scope *scope) {
    for (int i = 0; i < scope->count; i++)
        buffer_finish(&scope->buffers[i]);
}

Passes *passes_create(bool timed) {
    Passes *passes = g_new0(Passes, 1);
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
    shfree(passes->macros);
    for (size_t i = 0; i < arrlenu(passes->code_macros); i++) {
        g_free(passes->code_macros[i].macro);
        g_free(passes->code_macros[i].code);
    }
    arrfree(passes->code_macros);
    timers_finish(&passes->timers);
    g_free(passes);
}

void passes_define(Passes *passes, const char *macro, int value) {
    shput(passes->macros, macro, value);
    size_t used = 0;
    for (size_t i = 0; i < shlenu(passes->macros); i++) {
        used += (size_t)snprintf(passes->defines + used, DEFINES_SIZE - used, "#define %s %d\n",
                                 passes->macros[i].key, passes->macros[i].value);
        assert(used < DEFINES_SIZE);
    }
}

void passes_define_code(Passes *passes, const char *macro, const char *code) {
    arrput(passes->code_macros, ((CodeMacro){g_strdup(macro), g_strdup(code)}));
}

static GLuint link_pass(Passes *passes, const char *name) {
    char file[NAME_SIZE];
    (void)snprintf(file, sizeof file, "%s.comp", name);
    g_autoptr(GString) defines = g_string_new(passes->defines);
    for (size_t i = 0; i < arrlenu(passes->code_macros); i++) {
        CodeMacro entry = passes->code_macros[i];
        if (strstr(program_text(file), entry.macro))
            g_string_append_printf(defines, "#define %s %s\n", entry.macro, entry.code);
    }
    return program_link((const char *[]){file, NULL}, defines->str, &passes->failure);
}

static GLuint count_resources(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static Binding *add_binding(Variant *variant, GLenum interface, GLuint index, GLenum target,
                            GLuint unit) {
    assert(variant->binding_count < MOST_BINDINGS);
    Binding *binding = &variant->bindings[variant->binding_count++];
    *binding = (Binding){.target = target, .unit = unit};
    glGetProgramResourceName(variant->program, interface, index, NAME_SIZE, NULL, binding->name);
    char *ending = strstr(binding->name, target == GL_IMAGE_BUFFER     ? "_image"
                                         : target == GL_TEXTURE_BUFFER ? "_quads"
                                                                       : "_block");
    if (ending)
        *ending = '\0';
    binding->quads = ending && target == GL_TEXTURE_BUFFER;
    return binding;
}

static void find_bindings(Variant *variant) {
    GLuint program = variant->program;
    for (GLuint i = 0; i < count_resources(program, GL_SHADER_STORAGE_BLOCK); i++) {
        add_binding(variant, GL_SHADER_STORAGE_BLOCK, i, GL_SHADER_STORAGE_BUFFER, i);
        glShaderStorageBlockBinding(program, i, i);
    }
    for (GLuint i = 0; i < count_resources(program, GL_UNIFORM_BLOCK); i++) {
        add_binding(variant, GL_UNIFORM_BLOCK, i, GL_UNIFORM_BUFFER, i);
        glUniformBlockBinding(program, i, i);
    }
    GLuint textures = 0, images = 0;
    for (GLuint i = 0; i < count_resources(program, GL_UNIFORM); i++) {
        static const GLenum ASKED[] = {GL_TYPE, GL_LOCATION};
        GLint told[2] = {0};
        glGetProgramResourceiv(program, GL_UNIFORM, i, 2, ASKED, 2, NULL, told);
        const Binding *binding = NULL;
        if (told[0] == GL_SAMPLER_BUFFER || told[0] == GL_UNSIGNED_INT_SAMPLER_BUFFER)
            binding = add_binding(variant, GL_UNIFORM, i, GL_TEXTURE_BUFFER, textures++);
        if (told[0] == GL_UNSIGNED_INT_IMAGE_BUFFER)
            binding = add_binding(variant, GL_UNIFORM, i, GL_IMAGE_BUFFER, images++);
        if (binding)
            glProgramUniform1i(program, told[1], (GLint)binding->unit);
    }
    variant->args = glGetUniformLocation(program, "args");
}

static const Variant *find_variant(Passes *passes, const char *name) {
    for (size_t i = 0; i < arrlenu(passes->variants); i++) {
        const Variant *variant = &passes->variants[i];
        if (strcmp(variant->name, name) == 0 && strcmp(variant->defines, passes->defines) == 0)
            return variant;
    }
    Variant variant = {.name = name, .program = link_pass(passes, name)};
    if (!variant.program)
        return NULL;
    memcpy(variant.defines, passes->defines, DEFINES_SIZE);
    find_bindings(&variant);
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

static void bind(const Binding *binding, const Scope *scope) {
    const Buffer *buffer = find_buffer(scope, binding->name);
    assert(buffer && buffer->id);
    if (binding->target == GL_TEXTURE_BUFFER) {
        glActiveTexture(GL_TEXTURE0 + binding->unit);
        glBindTexture(GL_TEXTURE_BUFFER, binding->quads ? buffer->quads : buffer->texture);
    } else if (binding->target == GL_IMAGE_BUFFER) {
        glBindImageTexture(binding->unit, buffer->texture, 0, GL_FALSE, 0, GL_READ_WRITE,
                           buffer->format);
    } else {
        glBindBufferBase(binding->target, binding->unit, buffer->id);
    }
}

static bool begin_pass(const Scope *scope, const char *name, uvec4 args) {
    Passes *passes = scope->passes;
    const Variant *variant = passes->failure.kind ? NULL : find_variant(passes, name);
    if (!variant)
        return false;
    glUseProgram(variant->program);
    glUniform4ui(variant->args, args.x, args.y, args.z, args.w);
    for (int i = 0; i < variant->binding_count; i++)
        bind(&variant->bindings[i], scope);
    if (passes->timed)
        timers_start(&passes->timers, name);
    return true;
}

static void end_pass(Passes *passes) {
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    if (passes->timed)
        timers_stop(&passes->timers);
}

void passes_run(const Scope *scope, const char *name, uint32_t items, uvec4 args) {
    if (!begin_pass(scope, name, args))
        return;
    uint32_t groups = (items + GROUP_SIZE - 1) / GROUP_SIZE;
    glDispatchCompute(MIN(groups, GROUPS_A_ROW), (groups + GROUPS_A_ROW - 1) / GROUPS_A_ROW, 1);
    end_pass(scope->passes);
}

void passes_run_indirect(const Scope *scope, const char *name, const Buffer *groups, size_t offset,
                         uvec4 args) {
    if (!begin_pass(scope, name, args))
        return;
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, groups->id);
    glDispatchComputeIndirect((GLintptr)offset);
    end_pass(scope->passes);
}

bool passes_check(const Passes *passes, Error *err) {
    if (passes->failure.kind)
        *err = passes->failure;
    return !passes->failure.kind;
}

Timers *passes_timers(Passes *passes) {
    return &passes->timers;
}
