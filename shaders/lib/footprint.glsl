// A node's footprint (its rectangle of pixels and range of depth), and the test of it against the
// depth pyramid.
#include "lib/ray_packet.glsl"
#include "lib/cell.glsl"

const int PIECE_AREA = 64; // a solid with no more samples than this is drawn without splitting
const float ROUNDING = 2e-6; // of a position, as a share of its distance

struct Footprint {
    Rect rect;
    float near, far; // in the node's units
    float pixels;    // along its longest side
    bool in_view;
    bool solid;
    bool stale; // a cell that is coarser than its solid now needs
};

// How much larger than a node's bounds is the box that holds all that is drawn below it. Turned
// points stick out of their ancestors' bounds, but never past the row's reach, nor by more than
// their own few pixels.
vec3 culling_scale(Node node, bool solid, float rounding) {
    mat3 slabs = transpose(affine_inward(node.matrix));
    vec3 thinness = min(vec3(length(slabs[0]), length(slabs[1]), length(slabs[2])), 1e15);
    float farthest = length(node.matrix.centre) + affine_radius(node.matrix);
    float pixel = farthest * view.widest_pixel;

    vec3 scale = vec3(1);
#if REACH
    uint field = solid ? 0u : node.flags >> FLAG_CULL_SCALE_SHIFT & FLAG_CULL_SCALE_MASK;
    float reach = field == FLAG_CULL_SCALE_MASK ? 1e30 : exp2(float(field) / CULL_SCALE_STEPS);
    scale = min(vec3(reach), 1. + 3. * view.point_pixels * pixel * thinness);
#endif
    float margin = rounding * farthest;
#if SHAPES >> KIND_LINE != 0
    margin += !solid || node_kind(node) >= KIND_LINE ? .75 * pixel : 0.;
#endif
    return scale + margin * thinness;
}

Affine box_scaled(Affine box, vec3 scale) {
    mat3 m = box.axes;
    return Affine(mat3(m[0] * scale.x, m[1] * scale.y, m[2] * scale.z), box.centre);
}

Affine culling_box(Node node, bool solid) {
    return box_scaled(node.matrix, culling_scale(node, solid, ROUNDING));
}

bool holds_eye(Node node) {
    vec3 eye = affine_inward(node.matrix) * node.matrix.centre;
    int kind = node_kind(node);
    return kind == KIND_BOX ? largest(abs(eye)) < .999 : kind == KIND_SPHERE && length(eye) < .999;
}

Footprint footprint_of(Node node) {
    Footprint print;
    print.solid = is_terminal(node.flags, node.matrix);
    print.pixels = affine_pixels(node.matrix);
    Affine box = culling_box(node, print.solid);
    print.rect = rect_of_box(box);

    float span = length(box.centre), thickness = affine_extent(box, box.centre / (span + TINY));
    print.near = span - thickness;
    print.far = span + thickness;

    print.stale =
        node.cell != 0u && (!print.solid || rect_area(print.rect) <= PIECE_AREA ||
                            cell_level(node.cell) > cell_level_for(rect_unwrapped(print.rect)));
    if (node.cell != 0u) {
        print.rect = cell_clip(node.cell, print.rect);
        print.pixels = float(1 << cell_shift(cell_level(node.cell)));
    }
    print.in_view = !rect_is_empty(print.rect);
#if SHAPES >> KIND_BOX != 0 || LENS != LENS_PERSPECTIVE
    float entry = ray_packet_entry(ray_packet_of(print.rect), shape_of(node_kind(node), box));
    print.in_view = print.in_view && entry >= 0. && !holds_eye(node);
    print.near = max(print.near, entry * (1. - 8. * ROUNDING));
    if (node.cell != 0u)
        print.far = min(print.far, print.near * (1. + print.pixels * view.widest_pixel));
#endif
#if PEEL
    uint farthest = depth_key(span + affine_radius(box), depth_offset(node.exponent));
    print.in_view = print.in_view && farthest >= view.near_clip;
#endif
    return print;
}

bool is_piece(Footprint print) {
    return print.solid && rect_area(print.rect) <= PIECE_AREA;
}

const int PYRAMID_TAPS = 4; // along each side

uint farthest_drawn(ivec2 low, ivec2 high) {
    ivec2 steps = high - low;
    int texel = (max(steps.x, steps.y) + PYRAMID_TAPS - 2) * 21846 >> 16; // over PYRAMID_TAPS - 1
    int level = min(findMSB(max(texel - 1, 0)) + 1, view.top_level);
    ivec2 layout_ = ivec2(view.levels[level].xy);
    low >>= level;
    high >>= level;
    uint farthest = 0u;
    for (int i = 0; i < PYRAMID_TAPS * PYRAMID_TAPS; i++) {
        ivec2 tap = min(low + ivec2(i % PYRAMID_TAPS, i / PYRAMID_TAPS), high);
        farthest = max(farthest, texelFetch(depth, layout_.x + tap.y * layout_.y + tap.x).x);
    }
    return farthest;
}

// For a footprint that is in view.
bool is_hidden(Footprint print, int exponent) {
    Rect rect = print.rect;
    uint farthest = farthest_drawn(max(rect.low, 0), rect.high);
#if LENS == LENS_EQUIRECT
    if (rect.low.x < 0)
        farthest = max(farthest, farthest_drawn(rect.low + ivec2(view.size.x, 0),
                                                ivec2(view.size.x - 1, rect.high.y)));
#endif
    uint nearest = print.near > 0. ? depth_key(print.near, depth_offset(exponent)) : 1u;
    return nearest > farthest && (tree.switches & SWITCH_NO_PYRAMID) == 0u;
}

// Out of view, a coarse tree is kept for when the eye turns: nodes this large for their distance.
const float RIM_SIZE = .25;

bool is_on_rim(Node node, float size) {
#if SETTLE
    return false;
#else
    return node_kind(node) <= KIND_RULE && node.exponent <= tree.rim_exponent &&
           affine_longest_side(node.matrix) > size * length(node.matrix.centre);
#endif
}

bool is_wanted(Node node, Footprint print) {
    return print.in_view ? !is_hidden(print, node.exponent) : is_on_rim(node, RIM_SIZE);
}
