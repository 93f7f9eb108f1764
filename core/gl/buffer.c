#include "core/gl/buffer.h"

#include <assert.h>
#include <glib.h>
#include <string.h>

enum { SMALLEST_BUFFER = 64, MEBIBYTE = 1 << 20 };

static uint64_t waits;

static size_t texel_size(GLenum format) {
    return format == GL_R32UI || format == GL_R32F ? 4 : format == GL_RG32UI ? 8 : 16;
}

static size_t query(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return (size_t)value;
}

static size_t fetch_limit(GLenum format) {
    return query(GL_MAX_TEXTURE_BUFFER_SIZE) * texel_size(format);
}

size_t buffer_limit(GLenum format) {
    return MIN(fetch_limit(format), query(GL_MAX_SHADER_STORAGE_BLOCK_SIZE));
}

static GLuint texture_of(const Buffer *buffer, GLenum format) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, format, buffer->id);
    return texture;
}

// Returns OpenGL's error. A caller may try again with less, so it is none for a debug context.
static GLenum allocate(size_t size) {
    bool debugging = glIsEnabled(GL_DEBUG_OUTPUT);
    glDisable(GL_DEBUG_OUTPUT);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_COPY);
    if (debugging)
        glEnable(GL_DEBUG_OUTPUT);
    return glGetError();
}

bool buffer_reserve(Buffer *buffer, size_t size, Error *err) {
    size = (size + SMALLEST_BUFFER - !!size) / SMALLEST_BUFFER * SMALLEST_BUFFER;
    if (size <= buffer->size)
        return true;
    if (size > fetch_limit(buffer->format))
        return error_machine(err, "the driver cannot address %zu MiB of %s", size / MEBIBYTE,
                             buffer->name);
    buffer_finish(buffer);
    glGenBuffers(1, &buffer->id);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->id);
    GLenum code = allocate(size);
    if (code == GL_OUT_OF_MEMORY)
        return error_machine(err, "out of memory for %zu MiB of %s", size / MEBIBYTE, buffer->name);
    if (code != GL_NO_ERROR) // it is an earlier call's
        return error_machine(err, "OpenGL reports 0x%04x", code);
    buffer->size = size;
    if (buffer->format)
        buffer->texture = texture_of(buffer, buffer->format);
    if (buffer->format == GL_R32UI)
        buffer->quads = texture_of(buffer, GL_RGBA32UI);
    return true;
}

bool buffer_grow(Buffer *buffer, size_t size, Error *err) {
    if (size <= buffer->size)
        return true;
    Buffer larger = {.name = buffer->name, .format = buffer->format, .implied = buffer->implied};
    bool ok = buffer_reserve(&larger, size, err);
    if (ok) {
        buffer_copy(&larger, 0, buffer, 0, buffer->size);
        buffer_swap(buffer, &larger);
    }
    buffer_finish(&larger);
    return ok;
}

bool buffer_upload(Buffer *buffer, const void *data, size_t size, Error *err) {
    if (!buffer_reserve(buffer, size, err))
        return false;
    buffer_write(buffer, 0, size, data);
    return true;
}

void buffer_finish(Buffer *buffer) {
    if (buffer->texture)
        glDeleteTextures(2, (GLuint[]){buffer->texture, buffer->quads});
    if (buffer->id)
        glDeleteBuffers(2, (GLuint[]){buffer->id, buffer->staging});
    *buffer = (Buffer){.name = buffer->name, .format = buffer->format, .implied = buffer->implied};
}

// False if there is nothing to do.
static bool bind_span(GLenum target, const Buffer *buffer, size_t offset, size_t size) {
    assert(offset + size <= buffer->size);
    if (size == 0)
        return false;
    barrier_issue(barrier_before_read(buffer->use, GL_BUFFER_UPDATE_BARRIER_BIT));
    glBindBuffer(target, buffer->id);
    return true;
}

void buffer_write(const Buffer *buffer, size_t offset, size_t size, const void *data) {
    if (bind_span(GL_COPY_WRITE_BUFFER, buffer, offset, size))
        glBufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
}

void buffer_stage(Buffer *buffer, size_t offset, size_t size) {
    if (!buffer->staging)
        glGenBuffers(1, &buffer->staging);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer->staging);
    if (size > buffer->staging_size) {
        glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
        buffer->staging_size = size;
    }
    if (bind_span(GL_COPY_READ_BUFFER, buffer, offset, size))
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)offset, 0,
                            (GLsizeiptr)size);
}

bool buffer_collect(const Buffer *buffer, size_t size, void *data) {
    if (size > buffer->staging_size)
        return false;
    glBindBuffer(GL_COPY_READ_BUFFER, buffer->staging);
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)size, data);
    return true;
}

void buffer_read(Buffer *buffer, size_t offset, size_t size, void *data) {
    waits++;
    buffer_stage(buffer, offset, size);
    (void)buffer_collect(buffer, size, data);
}

void buffer_read_rows(Buffer *buffer, size_t offset, size_t row_size, size_t rows, size_t stride,
                      void *data) {
    char *packed = stride == row_size ? data : g_malloc_n(rows, row_size);
    buffer_read(buffer, offset, rows * row_size, packed);
    if (packed == data)
        return;
    for (size_t row = 0; row < rows; row++)
        memcpy((char *)data + row * stride, packed + row * row_size, row_size);
    g_free(packed);
}

void buffer_count_wait(void) {
    waits++;
}

uint64_t buffer_waits(void) {
    return waits;
}

void buffer_fill(const Buffer *buffer, size_t offset, size_t size, uint32_t word) {
    if (bind_span(GL_COPY_WRITE_BUFFER, buffer, offset, size))
        glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)offset, (GLsizeiptr)size,
                             GL_RED_INTEGER, GL_UNSIGNED_INT, &word);
}

void buffer_copy(const Buffer *to, size_t to_offset, const Buffer *from, size_t from_offset,
                 size_t size) {
    if (bind_span(GL_COPY_READ_BUFFER, from, from_offset, size) &&
        bind_span(GL_COPY_WRITE_BUFFER, to, to_offset, size))
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset,
                            (GLintptr)to_offset, (GLsizeiptr)size);
}

void buffer_swap(Buffer *a, Buffer *b) {
    assert(a->format == b->format);
    Buffer was_a = *a;
    *a = *b;
    *b = was_a;
    b->name = a->name;
    a->name = was_a.name;
}
