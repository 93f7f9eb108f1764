// Draws small solids and the cells of large ones. Each ray is cut against the whole solid.
// Writes depth and fragments.
#include "tree.glsl"

#include "pending.glsl"
#include "lib/footprint.glsl"
#include "impostor.glsl"

const int MOST_SAMPLES = PIECE_AREA;
#include "raster.glsl"

uniform usamplerBuffer pieces;

void main() {
    int item;
    if (!take(LIST_PIECES, item))
        return;
    uvec2 entry = texelFetch(pieces, item).xy;
    Node piece = child_make(entry);
    Rect rect = rect_of_box(culling_box(piece, true));
    if (piece.cell != 0u)
        rect = cell_clip(piece.cell, rect);
    if (rect_is_empty(rect))
        return;

#if SETTLE
    atomicAdd(counts[COUNT_RAYS], uint(rect_area(rect)));
#endif
    Shape shape = shape_of(node_kind(piece), piece.matrix);
    uint offset = depth_offset(piece.exponent) + (node_whole_id(piece) & RANK_MASK);
#if POROUS
    if (shape.kind == KIND_RULE) {
        vec4 core;
        shape.pores = pores_of(piece.call, node_whole_id(piece), shape, core);
        shape = shrink_to_core(shape, core);
    }
#endif
    ivec2 pixel = rect.low;
    do {
        uint key =
            key_of_hit(shape_meet(shape, pixel, pixel_ray(pixel)), offset, depth_floor(pixel));
        raster_add(pixel, key, 0u);
    } while (rect_advance(rect, pixel, true));
    if (!raster_flush(entry.x, piece.cell != 0u ? FRAGMENT_CELL : 0u))
        defer_children(source_parent(entry.x), 1u << source_number(entry.x));
}
