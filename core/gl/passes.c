#include "core/gl/passes.h"

#include <assert.h>
#include <string.h>

#include <glib.h>
#include <stb_ds.h>

#include "core/gl/bindings.h"

enum { MOST_MACROS = 64, FILL_GROUPS = 64 };

typedef struct {
    char *name, *code; // `code` is NULL for a number
    int value;
} Macro;

typedef struct {
    const Pass *pass;
    uint64_t named;          // a bit for each macro that its text names
    int values[MOST_MACROS]; // of those
    GLuint program;
    GLint args; // location, or -1
    Bindings bindings;
} Variant;

struct Passes {
    Variant *variants; // stb_ds array
    ProgramCache *programs, *own_programs;
    Macro macros[MOST_MACROS];
    int macro_count;
    uint64_t dispatches;
    bool timed, wide;
    Timers timers;
    Error failure;
};

void scope_finish(Scope *scope) {
    for (int i = 0; i < scope->count; i++)
        buffer_finish(&scope->buffers[i]);
}

uint64_t scope_size(const Scope *scope) {
    uint64_t size = 0;
    for (int i = 0; i < scope->count; i++)
        size += scope->buffers[i].size + scope->buffers[i].staging_size;
    return size;
}

Passes *passes_create(bool timed, bool wide, ProgramCache *programs) {
    Passes *passes = g_new0(Passes, 1);
    passes->own_programs = programs ? NULL : program_cache_create();
    passes->programs = programs ? programs : passes->own_programs;
    passes->timed = timed;
    passes->wide = wide;
    return passes;
}

void passes_destroy(Passes *passes) {
    if (!passes)
        return;
    glUseProgram(0);
    g_clear_pointer(&passes->own_programs, program_cache_destroy);
    arrfree(passes->variants);
    for (int i = 0; i < passes->macro_count; i++) {
        g_free(passes->macros[i].name);
        g_free(passes->macros[i].code);
    }
    timers_finish(&passes->timers);
    g_free(passes);
}

static Macro *macro_called(Passes *passes, const char *name) {
    for (int i = 0; i < passes->macro_count; i++)
        if (strcmp(passes->macros[i].name, name) == 0)
            return &passes->macros[i];
    assert(passes->macro_count < MOST_MACROS);
    Macro *macro = &passes->macros[passes->macro_count++];
    macro->name = g_strdup(name);
    return macro;
}

void passes_define(Passes *passes, const char *macro, int value) {
    macro_called(passes, macro)->value = value;
}

void passes_define_code(Passes *passes, const char *macro, const char *code) {
    Macro *entry = macro_called(passes, macro);
    g_free(entry->code);
    entry->code = g_strdup(code);
}

// It gets no other macros, so that it keeps its place in the driver's cache when those change.
static void link_variant(Passes *passes, Variant *variant) {
    g_autofree char *file = g_strconcat(variant->pass->shader, ".comp", NULL);
    g_autoptr(GString) defines = g_string_new("");
    for (int i = 0; i < passes->macro_count; i++) {
        const Macro *macro = &passes->macros[i];
        if (!strstr(program_text(file), macro->name))
            continue;
        variant->named |= UINT64_C(1) << i;
        variant->values[i] = macro->value;
        if (macro->code)
            g_string_append_printf(defines, "#define %s %s\n", macro->name, macro->code);
        else
            g_string_append_printf(defines, "#define %s %d\n", macro->name, macro->value);
    }
    variant->program = program_cache_link(passes->programs, file, defines->str, &passes->failure);
}

static bool is_current(const Passes *passes, const Variant *variant) {
    for (int i = 0; i < passes->macro_count; i++)
        if (variant->named >> i & 1 && variant->values[i] != passes->macros[i].value)
            return false;
    return true;
}

static const Variant *find_variant(Passes *passes, const Pass *pass) {
    for (size_t i = 0; i < arrlenu(passes->variants); i++)
        if (passes->variants[i].pass == pass && is_current(passes, &passes->variants[i]))
            return &passes->variants[i];
    Variant variant = {.pass = pass};
    link_variant(passes, &variant);
    if (!variant.program)
        return NULL;
    bindings_find(&variant.bindings, variant.program);
    variant.args = glGetUniformLocation(variant.program, "args");
    arrput(passes->variants, variant);
    return &arrlast(passes->variants);
}

// Returns the program, or 0 if it cannot run.
static GLuint begin_pass(const Scope *scope, const Pass *pass, uvec4 args, GLbitfield barriers) {
    Passes *passes = scope->passes;
    const Variant *variant = passes->failure.kind ? NULL : find_variant(passes, pass);
    if (!variant)
        return 0;
    glUseProgram(variant->program);
    glUniform4ui(variant->args, args.x, args.y, args.z, args.w);
    bindings_bind(&variant->bindings, scope, pass, barriers);
    if (passes->timed)
        timers_start(&passes->timers, strrchr(pass->shader, '/') + 1);
    return variant->program;
}

static void end_pass(Passes *passes) {
    passes->dispatches++;
    if (passes->timed)
        timers_stop(&passes->timers);
}

void passes_run(const Scope *scope, const Pass *pass, uint32_t items, uvec4 args) {
    if (!begin_pass(scope, pass, args, 0))
        return;
    uint32_t groups = (items + GROUP_SIZE - 1) / GROUP_SIZE;
    glDispatchCompute(MIN(groups, GROUPS_A_ROW), (groups + GROUPS_A_ROW - 1) / GROUPS_A_ROW, 1);
    end_pass(scope->passes);
}

void passes_run_indirect(const Scope *scope, const Pass *pass, Buffer *groups, size_t offset,
                         uvec4 args) {
    if (!begin_pass(scope, pass, args, barrier_before_read(groups->use, GL_COMMAND_BARRIER_BIT)))
        return;
    glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, groups->id);
    glDispatchComputeIndirect((GLintptr)offset);
    end_pass(scope->passes);
}

void fills_add(Fills *fills, Buffer *buffer, size_t size, uint32_t word) {
    assert(fills->count < PASS_MOST_FILLS && size <= buffer->size);
    fills->list[fills->count].buffer = buffer;
    fills->list[fills->count].size = size;
    fills->list[fills->count++].word = word;
}

static void fill_by_pass(Passes *passes, const Fills *fills) {
    static const Pass FILL = {"lib/fill", .writes = {"target0", "target1", "target2", "target3",
                                                     "target4", "target5", "target6", "target7"}};
    Buffer targets[PASS_MOST_FILLS];
    GLuint spans[PASS_MOST_FILLS][3] = {0};
    for (int i = 0; i < PASS_MOST_FILLS; i++) {
        targets[i] = *fills->list[i < fills->count ? i : 0].buffer;
        targets[i].name = FILL.writes[i];
        spans[i][0] = (GLuint)((fills->list[i].size + sizeof(uvec4) - 1) / sizeof(uvec4));
        spans[i][1] = (spans[i][0] + FILL_GROUPS - 1) / FILL_GROUPS;
        spans[i][2] = fills->list[i].word;
    }
    GLuint program =
        begin_pass(&(Scope){passes, targets, PASS_MOST_FILLS, NULL}, &FILL, (uvec4){0}, 0);
    if (!program)
        return;
    glUniform3uiv(glGetUniformLocation(program, "fills"), PASS_MOST_FILLS, spans[0]);
    glDispatchCompute(FILL_GROUPS, 1, 1);
    end_pass(passes);
    for (int i = 0; i < fills->count; i++)
        fills->list[i].buffer->use = targets[i].use;
}

// A software driver clears a buffer ten times as fast as it runs a pass over it.
void passes_fill(Passes *passes, const Fills *fills) {
    if (passes->wide) {
        fill_by_pass(passes, fills);
        return;
    }
    for (int i = 0; i < fills->count; i++)
        buffer_fill(fills->list[i].buffer, 0, fills->list[i].size, fills->list[i].word);
}

bool passes_check(const Passes *passes, Error *err) {
    if (passes->failure.kind)
        *err = passes->failure;
    return !passes->failure.kind;
}

uint64_t passes_dispatches(const Passes *passes) {
    return passes->dispatches;
}

Timers *passes_timers(Passes *passes) {
    return &passes->timers;
}
