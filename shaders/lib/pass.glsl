// What every compute pass starts with. core/gl/passes.h says how names find their buffers.
#include "layout.h"

layout(local_size_x = GROUP_SIZE) in;

uniform uvec4 args;

uint invocation() {
    return gl_GlobalInvocationID.y * (GROUPS_A_ROW * GROUP_SIZE) + gl_GlobalInvocationID.x;
}
