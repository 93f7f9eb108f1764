// Fills the start of up to eight buffers, each with one word. Some drivers clear them on the CPU.
#include "lib/pass.glsl"

uniform uvec3 fills[8]; // texels, how many of them each work group takes, and the word

#define FILL(number)                                                                               \
    layout(rgba32ui) writeonly uniform uimageBuffer target##number##_quads_image;                  \
    void fill##number() {                                                                          \
        uint at = gl_WorkGroupID.x * fills[number].y + gl_LocalInvocationIndex;                    \
        uint end = min((gl_WorkGroupID.x + 1u) * fills[number].y, fills[number].x);                \
        if (at < end) do {                                                                         \
            imageStore(target##number##_quads_image, int(at), uvec4(fills[number].z));             \
        } while ((at += GROUP_SIZE) < end);                                                        \
    }

FILL(0)
FILL(1)
FILL(2)
FILL(3)
FILL(4)
FILL(5)
FILL(6)
FILL(7)

void main() {
    fill0();
    fill1();
    fill2();
    fill3();
    fill4();
    fill5();
    fill6();
    fill7();
}
