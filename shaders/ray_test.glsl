// Occlusion culling of a node's bounds, ray by ray. The depth pyramid alone keeps many layers
// behind a surface that is seen at a slant.
#include "lib/footprint.glsl"
#include "lib/shape.glsl"

const int RAY_TEST_AREA = 144; // pixels, up to which the test is worth its cost

// A small node that probably has points among its children. A wrong guess costs time only, since
// make_children.comp finds points too.
bool is_leaf(Node node, Footprint print) {
    uint field = node.flags >> FLAG_FINEST_SHIFT & FLAG_FINEST_MASK;
    return !print.solid && print.in_view && rect_area(print.rect) <= RAY_TEST_AREA &&
           print.pixels * exp2(-float(field) / FINEST_STEPS) <= view.point_pixels;
}

// Its children are made before there is a pyramid, since they probably hide much.
bool is_occluder(Node node, bool solid) {
    return solid || (node.flags & (FLAG_CALLS_PRIMITIVES | FLAG_WON)) != 0u;
}

Shape bounds_of(Node node, Footprint print) {
    return shape_of(node_kind(node), culling_box(node, print.solid));
}

// Whether a pixel's ray meets the bounds no farther than the depth that the pixel has.
bool ray_reaches(Shape bounds, uint offset, ivec2 pixel, uint drawn) {
    vec3 enters, leaves;
    cross_slabs(bounds.eye, bounds.inward * pixel_ray(pixel).direction, enters, leaves);
    uint nearest = largest(enters) > 0. ? depth_key(largest(enters), offset) : 1u;
    return max(largest(enters), 0.) <= smallest(leaves) && nearest <= drawn;
}

bool small_rect_reaches(Shape bounds, uint offset, Rect rect) {
    ivec2 pixel = rect.low;
    do {
        if (ray_reaches(bounds, offset, pixel, depth_at(pixel)))
            return true;
    } while (rect_advance(rect, pixel, true));
    return false;
}

bool leaf_is_visible(Node node, Footprint print) {
    return small_rect_reaches(bounds_of(node, print), depth_offset(node.exponent), print.rect);
}

const int MOST_RAY_TEST_STEPS = 6000;

// Walks down the pyramid wherever the bounds may show, until it finds a pixel. Along a silhouette
// the pyramid hides nothing, and a deep zoom has nodes there from every level above it.
bool large_rect_reaches(Shape bounds, uint offset, Rect rect) {
    ivec2 differing = rect.low ^ rect.high;
    int top = findMSB(differing.x | differing.y) + 1, level = top, steps = 0;
    ivec2 texel = rect.low >> top;
    do {
        Rect part = Rect(max(texel << level, rect.low), min((texel + 1 << level) - 1, rect.high));
        bool down = !rect_is_empty(part);
        ivec2 layout_ = ivec2(view.levels[min(level, view.top_level)].xy);
        uint farthest = down && level <= view.top_level
                            ? texelFetch(depth, layout_.x + texel.y * layout_.y + texel.x).x
                            : NONE;
        float entry = ray_packet_entry(ray_packet_of(part), bounds) * (1. - 8. * ROUNDING);
        down = down && entry >= 0. && (entry > 0. ? depth_key(entry, offset) : 1u) <= farthest;
        if (down && level == 0 || ++steps == MOST_RAY_TEST_STEPS)
            return true;

        // To the first child, or to the next sibling of the nearest ancestor that has one.
        int up = findLSB(~(texel.x & texel.y));
        ivec2 above = texel >> up;
        texel = down ? 2 * texel : above + ((above.x & 1) == 0 ? ivec2(1, 0) : ivec2(-1, 1));
        level += down ? -1 : up;
    } while (level < top);
    return false;
}

// False if no ray can see a node that the pyramid lets through.
bool is_visible(Node node, Footprint print) {
    if (!print.in_view || (tree.switches & SWITCH_NO_PYRAMID) != 0u)
        return true;
    Shape bounds = bounds_of(node, print);
    uint offset = depth_offset(node.exponent);
    if (rect_area(print.rect) <= RAY_TEST_AREA)
        return small_rect_reaches(bounds, offset, print.rect);
    return large_rect_reaches(bounds, offset, rect_unwrapped(print.rect));
}
