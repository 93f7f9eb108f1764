#include "core/gl/barrier.h"

enum { BARRIER_BITS = 32 };

// Like the rest of OpenGL's state, these belong to the process's one context.
static uint64_t now;
static uint64_t issued[BARRIER_BITS];

static GLbitfield if_older(GLbitfield bit, uint64_t moment) {
    return issued[__builtin_ctz(bit)] < moment ? bit : 0;
}

GLbitfield barrier_before_read(BufferUse use, GLbitfield bit) {
    return if_older(bit, use.written);
}

GLbitfield barrier_before_write(BufferUse use, GLbitfield bit) {
    return if_older(bit, use.used);
}

void barrier_issue(GLbitfield bits) {
    if (bits)
        glMemoryBarrier(bits);
    for (int i = 0; i < BARRIER_BITS; i++)
        if (bits >> i & 1)
            issued[i] = now;
}

uint64_t barrier_next_moment(void) {
    return ++now;
}
