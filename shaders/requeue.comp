// Settling: each of the first args.x nodes that has a pending child goes back on the stack.
#include "tree.glsl"

uniform usamplerBuffer marks;
layout(std430) buffer previous_nodes_block { uvec4 previous_nodes_out[]; };
layout(std430) buffer stack_pending_block { uint stack_pending_out[]; };

void main() {
    int index = int(invocation());
    if (index >= int(args.x))
        return;
    uint pending = texelFetch(marks, index).x;
    if (pending == 0u)
        return;
    uint at = atomicAdd(counts[COUNT_STACK], 1u);
    for (int i = 0; i < NODE_TEXELS; i++)
        previous_nodes_out[int(at) * NODE_TEXELS + i] = texelFetch(nodes, index * NODE_TEXELS + i);
    stack_pending_out[at] = pending;
}
