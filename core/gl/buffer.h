// GPU buffers. Shaders find a buffer by its name: see passes.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <glad/gl.h>

#include "core/base/error.h"

// Set `name` and `format`, and zero the rest.
typedef struct {
    const char *name;
    GLenum format; // of the texels that shaders fetch; 0 for a uniform block
    GLuint id, texture;
    GLuint quads; // where texels are single words: a texture that has four in each
    size_t size;  // bytes
} Buffer;

// The most bytes that a shader can both fetch in this format and write.
size_t buffer_limit(GLenum format);

// Both make room for at least `size` bytes. Only buffer_grow() keeps what was there.
bool buffer_reserve(Buffer *buffer, size_t size, Error *err);
bool buffer_grow(Buffer *buffer, size_t size, Error *err);
bool buffer_upload(Buffer *buffer, const void *data, size_t size, Error *err); // reserves, writes
void buffer_finish(Buffer *buffer);

// Offsets and sizes are in bytes.
void buffer_write(const Buffer *buffer, size_t offset, size_t size, const void *data);
void buffer_read(const Buffer *buffer, size_t offset, size_t size, void *data); // waits
void buffer_fill(const Buffer *buffer, size_t offset, size_t size, uint32_t word);
void buffer_copy(const Buffer *to, size_t to_offset, const Buffer *from, size_t from_offset,
                 size_t size);

// Exchanges the contents of two buffers of one format, and leaves their names.
void buffer_swap(Buffer *a, Buffer *b);
