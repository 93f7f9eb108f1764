// Makes the listed children and drops those that are out of view or behind the depth pyramid.
// Small solids are listed as pieces to draw, and the rest as unhidden. If args.x is set there is no
// pyramid yet.
#include "tree.glsl"

#include "lib/footprint.glsl"

uniform usamplerBuffer children;
layout(std430) buffer pieces_block { uvec2 pieces_out[]; };
layout(std430) buffer unhidden_block { uvec2 unhidden_out[]; };

void main() {
    int item;
    if (!take(LIST_CHILDREN, item))
        return;
    uvec2 entry = texelFetch(children, item).xy;
    Node child = child_make(entry);
    Footprint print = footprint_of(child);
    bool wanted = is_wanted(child, print) || args.x != 0u && print.in_view;
    if (!wanted || !within_size_limits(child.call, child.flags, child.matrix, child.exponent))
        return;
    bool piece = is_piece(print);
    uint at = append(piece ? LIST_PIECES : LIST_UNHIDDEN);
    if (piece)
        pieces_out[at] = entry;
    else
        unhidden_out[at] = entry;
}
