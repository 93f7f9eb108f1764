// Copies the nodes on the stack, which is the list args.x, to the start of the spare buffers, and
// points the stack at the copies.
#include "tree/tree.glsl"

layout(rgba32ui) writeonly uniform uimageBuffer previous_nodes_image;
layout(rgba32ui) writeonly uniform uimageBuffer spare_marks_image;
layout(std430) writeonly buffer entries_block { uvec2 entries_out[]; };

void main() {
    int place, copy = int(invocation());
    if (!take(args.x, place))
        return;
    uvec2 entry = texelFetch(entries, place).xy;
    uint flag = entry.x & ENTRY_FLAG;
    entry.x &= ~ENTRY_FLAG;
    for (int i = 0; i < NODE_TEXELS; i++)
        imageStore(previous_nodes_image, copy * NODE_TEXELS + i,
                   texelFetch(nodes, int(entry.x) * NODE_TEXELS + i));
    imageStore(spare_marks_image, copy, texelFetch(marks, int(entry.x)));
    entries_out[place] = uvec2(uint(copy) | flag, entry.y);
}
