// What the passes of a walk share.
#include "tree/tree.glsl"

#include "tree/root_bins.glsl"
#include "walk_layout.h"

layout(std140) uniform walk_block { WalkBlock walk; };
layout(std430) buffer walkers_block { Walker walkers[]; };
layout(rgba32ui) coherent uniform uimageBuffer walk_nodes_image;
uniform usamplerBuffer walk_busy; // the numbers of the walkers with more to do

uint bins_a_row() {
    return uint(view.size.x - 1 >> walk.bin_shift) + 1u;
}

int walker_number; // this invocation's

// False past the end of the list.
bool take_walker() {
    if (invocation() >= walk.busy_count)
        return false;
    walker_number = int(texelFetch(walk_busy, int(invocation())).x);
    return true;
}

int stack_place(uint level) {
    return walker_number * int(walk.stack_height) + int(level);
}

Node stack_node(uint level) {
    int at = stack_place(level) * NODE_TEXELS;
    Affine matrix = affine_unpack(uintBitsToFloat(imageLoad(walk_nodes_image, at)),
                                  uintBitsToFloat(imageLoad(walk_nodes_image, at + 1)),
                                  uintBitsToFloat(imageLoad(walk_nodes_image, at + 2)));
    return node_unpack(matrix, imageLoad(walk_nodes_image, at + 3),
                       imageLoad(walk_nodes_image, at + 4));
}
