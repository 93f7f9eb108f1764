// Issues only those memory barriers that a buffer's last uses call for.
#pragma once

#include <stdint.h>

#include <glad/gl.h>

// When a shader last wrote a buffer, and last used it at all. Zero is never.
typedef struct {
    uint64_t written, used;
} BufferUse;

// The barrier that must come before an access of the kind that `bit` names: that bit, or 0.
GLbitfield barrier_before_read(BufferUse use, GLbitfield bit);
GLbitfield barrier_before_write(BufferUse use, GLbitfield bit); // by a shader

void barrier_issue(GLbitfield bits); // accepts 0
uint64_t barrier_next_moment(void);  // for a dispatch that is about to start
