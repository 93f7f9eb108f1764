// Lists a node that a frame starts with. What won pixels in the frame before goes first, since it
// hides most of the rest. All of a work group must call it.
#include "tree/footprint.glsl"
#include "tree/listing.glsl"

void classify(int index, Node node, Footprint print, uint favourites, uint children) {
    // The rim is in no hurry.
    bool rims_turn = (node.id + tree.clock & 3u) == 0u && is_on_rim(node, 2. * RIM_SIZE);
    bool leaf = is_leaf(node, print);
    // A leaf is drawn whole, and cells are numbered anew as they move.
    bool whole = (leaf || print.solid) && favourites != 0u;
    uint first = !print.in_view ? 0u : whole ? NONE : favourites;
    uvec2 turns = uvec2(first, ~first) & (print.in_view || rims_turn ? children : 0u);
    list_node(uvec4(LIST_LEAVES(ROUND_WINNERS), LIST_LEAVES(ROUND_CARRIED),
                    LIST_PARENTS(ROUND_WINNERS), LIST_PARENTS(ROUND_CARRIED)),
              uvec4(uint(index) | (leaf ? ENTRY_FLAG : 0u)),
              leaf || is_twig(node, print) ? uvec4(turns, 0, 0) : uvec4(0, 0, turns));
}
