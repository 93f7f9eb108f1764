// An environment on the GPU: pictures of it, ever more blurred, one after another in one buffer. It
// compiles as both C and GLSL.
//
// A texel is two words, with the top 21 bits of each of three floats after their signs.
#ifndef THICKET_ENVIRONMENT_LAYOUT_H
#define THICKET_ENVIRONMENT_LAYOUT_H

// The values of the macro ENVIRONMENT.
#define ENVIRONMENT_NONE 0
#define ENVIRONMENT_LIGHTS 1
#define ENVIRONMENT_SHOWS 2 // and lights

// First come the lobes: the mean light about each direction, weighted by the cosine to the power of
// 32, 8 and 1. Each is an octahedron unfolded onto a square, with +y in the middle. Its outer
// texels lie on its edges, so it needs no wrapping.
#define ENVIRONMENT_LOBES 3
#define ENVIRONMENT_LOBE_SIDE 33
#define ENVIRONMENT_LOBE_START(lobe) ((lobe)*ENVIRONMENT_LOBE_SIDE * ENVIRONMENT_LOBE_SIDE)

// Then equirectangular copies, each half as wide as the one before.
#define ENVIRONMENT_COPIES 4
#define ENVIRONMENT_COPY_WIDTH 512
#define ENVIRONMENT_COPY_TEXELS (ENVIRONMENT_COPY_WIDTH * ENVIRONMENT_COPY_WIDTH / 2)
#define ENVIRONMENT_COPY_START(copy)                                                               \
    (ENVIRONMENT_LOBE_START(ENVIRONMENT_LOBES) +                                                   \
     (ENVIRONMENT_COPY_TEXELS - (ENVIRONMENT_COPY_TEXELS >> 2 * (copy))) / 3 * 4)

// Last is the sharp picture. It alone keeps a sun that has become the key light.
#define ENVIRONMENT_SHARP_START ENVIRONMENT_COPY_START(ENVIRONMENT_COPIES)

#endif
