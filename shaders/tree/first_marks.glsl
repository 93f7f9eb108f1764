// The marks of a node of which no child is made yet.
#include "tree/footprint.glsl"

// The cells of a solid must cover it in every sample of the frame.
Marks first_marks(Node node, Footprint print) {
    Rect whole = rect_unwrapped(print.whole);
    Rect rect = Rect(whole.low - tree.cell_margin, whole.high + tree.cell_margin);
    if (LENS == LENS_EQUIRECT && (rect.low.x < 0 || rect.high.x >= view.size.x)) // across the seam
        rect = Rect(ivec2(0, rect.low.y), ivec2(view.size.x, rect.high.y));
    rect = Rect(max(rect.low, 0), min(rect.high, view.size - 1));
    uint cells, first_cell = cell_cover(node.cell != 0u ? cell_clip(node.cell, rect) : rect, cells);
    return print.solid ? Marks(print.in_view ? cells : 0u, 0u, 0u, first_cell)
                       : Marks(mask_of_calls(node), 0u, 0u, 0u);
}
