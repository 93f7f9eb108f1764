// Finds a node's parent after the list has been made anew.

uniform usamplerBuffer new_indices; // for each node of the frame before, or NONE

// For a source in the list of the frame before; NONE if that parent is gone.
uint source_in_this_frame(uint source) {
    uint parent = texelFetch(new_indices, source != NONE ? source_parent(source) : 0).x;
    return source != NONE && parent != NONE ? child_source(int(parent), int(source_number(source)))
                                            : NONE;
}
