#include "core/gl/bindings.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

static GLuint most_of(GLenum target) {
    GLint most = 0;
    glGetIntegerv(target == GL_SHADER_STORAGE_BUFFER ? GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS
                  : target == GL_UNIFORM_BUFFER      ? GL_MAX_COMPUTE_UNIFORM_BLOCKS
                  : target == GL_IMAGE_BUFFER        ? GL_MAX_COMPUTE_IMAGE_UNIFORMS
                                                     : GL_MAX_COMPUTE_TEXTURE_IMAGE_UNITS,
                  &most);
    return (GLuint)most;
}

static GLuint count_resources(GLuint program, GLenum interface) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, interface, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static GLint property(GLuint program, GLenum interface, GLuint index, GLenum asked) {
    GLint told = 0;
    glGetProgramResourceiv(program, interface, index, 1, &asked, 1, NULL, &told);
    return told;
}

static bool cut_ending(char *name, const char *ending) {
    bool has = g_str_has_suffix(name, ending);
    name[strlen(name) - (has ? strlen(ending) : 0)] = '\0';
    return has;
}

// Returns its unit, which is the next of its kind.
static GLuint add(Bindings *bindings, GLuint program, GLenum interface, GLuint index,
                  GLenum target) {
    Binding *binding = &bindings->list[bindings->count++];
    *binding = (Binding){.target = target};
    for (const Binding *other = bindings->list; other < binding; other++)
        binding->unit += other->target == target;
    assert(binding->unit < most_of(target) && bindings->count < MOST_BINDINGS);
    glGetProgramResourceName(program, interface, index, BINDING_NAME_SIZE, NULL, binding->name);
    (void)cut_ending(binding->name, target == GL_IMAGE_BUFFER ? "_image" : "_block");
    binding->quads = cut_ending(binding->name, "_quads");
    return binding->unit;
}

void bindings_find(Bindings *bindings, GLuint program) {
    bindings->count = 0;
    for (GLuint i = 0; i < count_resources(program, GL_SHADER_STORAGE_BLOCK); i++)
        glShaderStorageBlockBinding(
            program, i,
            add(bindings, program, GL_SHADER_STORAGE_BLOCK, i, GL_SHADER_STORAGE_BUFFER));
    for (GLuint i = 0; i < count_resources(program, GL_UNIFORM_BLOCK); i++)
        glUniformBlockBinding(program, i,
                              add(bindings, program, GL_UNIFORM_BLOCK, i, GL_UNIFORM_BUFFER));
    for (GLuint i = 0; i < count_resources(program, GL_UNIFORM); i++) {
        GLint type = property(program, GL_UNIFORM, i, GL_TYPE);
        bool image = type == GL_UNSIGNED_INT_IMAGE_BUFFER;
        if (image || type == GL_SAMPLER_BUFFER || type == GL_UNSIGNED_INT_SAMPLER_BUFFER)
            glProgramUniform1i(program, property(program, GL_UNIFORM, i, GL_LOCATION),
                               (GLint)add(bindings, program, GL_UNIFORM, i,
                                          image ? GL_IMAGE_BUFFER : GL_TEXTURE_BUFFER));
    }
}

static Buffer *find_buffer(const Scope *scope, const char *name) {
    for (; scope; scope = scope->outer)
        for (int i = 0; i < scope->count; i++)
            if (strcmp(scope->buffers[i].name, name) == 0)
                return &scope->buffers[i];
    return NULL;
}

static bool is_among(const char *const names[PASS_MOST_NAMES], const char *name) {
    for (int i = 0; i < PASS_MOST_NAMES && names[i]; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

// Returns the kind of barrier that guards such a binding.
static GLbitfield bind(const Binding *binding, const Buffer *buffer) {
    GLuint texture = binding->quads && buffer->quads ? buffer->quads : buffer->texture;
    if (binding->target == GL_TEXTURE_BUFFER) {
        glActiveTexture(GL_TEXTURE0 + binding->unit);
        glBindTexture(GL_TEXTURE_BUFFER, texture);
        return GL_TEXTURE_FETCH_BARRIER_BIT;
    }
    if (binding->target == GL_IMAGE_BUFFER) {
        glBindImageTexture(binding->unit, texture, 0, GL_FALSE, 0, GL_READ_WRITE,
                           binding->quads ? GL_RGBA32UI : buffer->format);
        return GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
    }
    glBindBufferBase(binding->target, binding->unit, buffer->id);
    return binding->target == GL_UNIFORM_BUFFER ? GL_UNIFORM_BARRIER_BIT
                                                : GL_SHADER_STORAGE_BARRIER_BIT;
}

static bool can_write(const Binding *binding) {
    return binding->target == GL_IMAGE_BUFFER || binding->target == GL_SHADER_STORAGE_BUFFER;
}

void bindings_bind(const Bindings *bindings, const Scope *scope, const Pass *pass,
                   GLbitfield also) {
    Buffer *buffers[MOST_BINDINGS];
    bool writes[MOST_BINDINGS];
    GLbitfield barriers = also;
    for (int i = 0; i < bindings->count; i++) {
        const Binding *binding = &bindings->list[i];
        Buffer *buffer = buffers[i] = find_buffer(scope, binding->name);
        assert(buffer && buffer->id);
        bool written = is_among(pass->writes, binding->name);
        assert(written || is_among(pass->reads, binding->name) ||
               (!can_write(binding) && (!buffer->use.written || buffer->implied)));
        writes[i] = written && can_write(binding);
        GLbitfield bit = bind(binding, buffer);
        barriers |= (writes[i] ? barrier_before_write : barrier_before_read)(buffer->use, bit);
    }
    barrier_issue(barriers);
    uint64_t moment = barrier_next_moment();
    for (int i = 0; i < bindings->count; i++) {
        buffers[i]->use.used = moment;
        if (writes[i])
            buffers[i]->use.written = moment;
    }
}
