// Takes back all that is drawn. A pixel that is not wanted stays so.
#include "lib/pass.glsl"

layout(std140) uniform view_block { ViewBlock view; };
layout(std430) buffer depth_block { uint depth_out[]; };

void main() {
    uint index = invocation();
    if (index < view.levels[0].y * view.levels[0].z && depth_out[index] != 0u)
        depth_out[index] = NONE;
}
