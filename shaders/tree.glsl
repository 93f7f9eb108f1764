// What the tree's passes share: the table, the nodes and the work lists.
#include "visbuffer.glsl"

layout(std140) uniform tree_block { TreeBlock tree; };
layout(std140) uniform ranges_block { Range ranges[LISTS]; };
layout(std430) buffer counts_block { uint counts[]; };

uniform usamplerBuffer calls;
uniform usamplerBuffer bodies; // threshold and body, for rows with alternatives
uniform usamplerBuffer call_colors; // one for each call
uniform samplerBuffer tints;
uniform samplerBuffer pool;
uniform samplerBuffer diagonals; // for each call, table_call_diagonal() in the callee's cube
uniform usamplerBuffer nodes;

// This invocation's index in a list; false past its end.
bool take(int list, out int index) {
    uint at = ranges[list].first + invocation();
    index = int(at);
    return at < ranges[list].end;
}

uint append(int list) {
    return atomicAdd(counts[list], 1u);
}

#include "lib/node.glsl"
