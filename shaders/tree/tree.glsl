// What the tree's passes share: the table, the nodes and the work lists.
#include "raster/visbuffer.glsl"

#include "lib/lists.glsl"

layout(std140) uniform tree_block { TreeBlock tree; };

uniform usamplerBuffer calls;
uniform usamplerBuffer bodies;      // threshold and body, for rows with alternatives
uniform usamplerBuffer body_traits;
uniform usamplerBuffer call_colors; // one for each call
uniform samplerBuffer tints;
uniform samplerBuffer pool;
uniform samplerBuffer diagonals; // for each call, table_call_diagonal() in the callee's cube

uniform usamplerBuffer nodes, marks, kin;
uniform usamplerBuffer entries; // of the rounds' lists

#include "lib/cell.glsl"
#include "lib/node.glsl"

// False, and the first node, past the end of the list.
bool take_node(out int index) {
    bool within = invocation() < min(lists[LIST_NODES].size, tree.node_capacity);
    index = within ? int(invocation()) : 0;
    return within;
}

// A node's index and a mask; past the end of the list, the first node and an empty one.
uvec2 take_entry(uint list) {
    int place;
    bool exists = take(list, place) && place < int(tree.entry_capacity);
    return exists ? texelFetch(entries, place).xy : uvec2(0);
}

Marks marks_of(int index) {
    uvec4 words = texelFetch(marks, index);
    return Marks(words.x, words.y, words.z, words.w);
}

// Those of an entry's children that its node has, and that are not stored. An entry of cells names
// no others.
uint open_children(uvec2 entry, Node node) {
    Marks own = marks_of(int(entry.x));
    return entry.y & (own.first_cell != 0u ? NONE : own.open & mask_of_calls(node));
}

Node child_at(int parent, uint number) {
    uint first_cell = marks_of(parent).first_cell;
    uint cell = first_cell != 0u ? cell_of_child(first_cell, int(number)) : 0u;
    return child_of(node_fetch(nodes, parent), number, cell);
}

BodyTraits traits_of(Node node) {
    uvec4 words = texelFetch(body_traits, int(body_first(node.body)));
    return BodyTraits(words.x, words.y, uintBitsToFloat(words.z), uintBitsToFloat(words.w));
}

// The owner of a pixel is a child of a stored node, or a child of one such child. It is the source
// of the first, then a bit for whether there is a second, and the number of the last.
const int OWNER_BITS = CHILD_BITS + 1;

uint owner_source(int parent, uint number) {
    return child_source(parent, 0) << OWNER_BITS | number;
}

// For the first child of a child.
uint owner_below(uint source) {
    return source << OWNER_BITS | 1u << CHILD_BITS;
}

bool is_below(uint owner) {
    return (owner & 1u << CHILD_BITS) != 0u;
}

// The child of a stored node that it is or lies in.
uint source_of_owner(uint owner) {
    return owner >> OWNER_BITS | (is_below(owner) ? 0u : source_number(owner));
}

Node owner_of(uint owner) {
    uint source = source_of_owner(owner);
    Node child = child_at(source_parent(source), source_number(source));
    if (is_below(owner)) {
        choose_own_body(child);
        child = child_of(child, source_number(owner), 0u);
    }
    return child;
}
