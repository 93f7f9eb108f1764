// GPU buffers. Shaders find a buffer by its name: see passes.h.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <glad/gl.h>

#include "core/base/error.h"
#include "core/gl/barrier.h"

// Set the first three members, and zero the rest.
typedef struct {
    const char *name;
    GLenum format; // of the texels that shaders fetch; 0 for a uniform block
    bool implied;  // passes need not list it among what they read
    GLuint id, texture;
    GLuint quads; // where texels are single words: a texture that has four in each
    size_t size;  // bytes
    BufferUse use;
    // The CPU reads a copy. A driver would otherwise move the buffer itself out of the GPU's
    // memory.
    GLuint staging;
    size_t staging_size;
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
// Some drivers do this on the CPU, so what is cleared often goes through passes_fill().
void buffer_fill(const Buffer *buffer, size_t offset, size_t size, uint32_t word);
void buffer_copy(const Buffer *to, size_t to_offset, const Buffer *from, size_t from_offset,
                 size_t size);

// Waits for all that has been sent to the GPU. The second puts the rows `stride` bytes apart.
void buffer_read(Buffer *buffer, size_t offset, size_t size, void *data);
void buffer_read_rows(Buffer *buffer, size_t offset, size_t row_size, size_t rows, size_t stride,
                      void *data);
uint64_t buffer_waits(void); // how often those two have, in this process

void buffer_count_wait(void); // for a collection that follows at once on its staging

// The two halves of a read. The second waits only for what came before the first, and is false if
// there was no first.
void buffer_stage(Buffer *buffer, size_t offset, size_t size);
bool buffer_collect(const Buffer *buffer, size_t size, void *data);

// Exchanges the contents of two buffers of one format, and leaves their names.
void buffer_swap(Buffer *a, Buffer *b);
