// Draws the points and boxes among the children of each leaf, and lists it as a parent of the rest.
// A grouping node's eight children share one rectangle, and each of its rays is cut against all
// eight, so a pixel takes one atomic. Writes depth and fragments. args.x is as in visit.comp.
#include "tree.glsl"

#include "debts.glsl"
#include "lib/footprint.glsl"
#include "lib/shape.glsl"
#include "parents.glsl"
#include "plot.glsl"

uniform usamplerBuffer leaves;

const int FAN = 8;

struct Point {
    mat3 inward;
    vec3 eye;    // at the centre, where no ray enters, if it is not to be drawn
    uint offset; // of its depth
};

#if LENS == LENS_PERSPECTIVE
// Widens the span of slopes, low in xy and high in zw, to hold a box.
void widen(inout vec4 slopes, Frame box) {
    float nearest = box.centre.z - frame_extent(box, vec3(0, 0, 1));
    vec2 middle = box.centre.xy / box.centre.z;
    vec2 reach = vec2(frame_extent(box, vec3(1, 0, -middle.x)), frame_extent(box, vec3(0, 1, -middle.y))) / nearest;
    vec4 own = nearest > 0. ? vec4(middle - reach, middle + reach) : vec4(-1e9, -1e9, 1e9, 1e9);
    slopes = vec4(min(slopes.xy, own.xy), max(slopes.zw, own.zw));
}
#endif

// Returns the mask of the group's children that it is done with.
uint draw_group(int index, Node node, Rect rect, int first, uint wanted, inout bool listed) {
    Point points[FAN];
    vec4 slopes = vec4(1e9, 1e9, -1e9, -1e9);
    uint done = 0u;
    for (int i = 0; i < FAN; i++) {
        uint call = body_first(node.body) + uint(first + i);
        uint flags = texelFetch(calls, int(call) * CALL_TEXELS + 3).x;
        int kind = int(flags & FLAG_KIND_MASK);
        Frame box = frame_compose(node.frame, frame_fetch(calls, int(call) * CALL_TEXELS));
        bool mine = (wanted >> i & 1u) != 0u && kind <= KIND_BOX && is_solid(kind, box);
        bool drawn = mine && within_size_limits(call, flags, box, node.exponent);
        Shape shape = shape_of(KIND_BOX, box);
        uint rank = lineage_id(node.id, call) & RANK_MASK;
        points[i] = Point(shape.inward, drawn ? shape.eye : vec3(0), depth_offset(node.exponent) + rank);
        done |= mine ? 1u << i : 0u;
#if LENS == LENS_PERSPECTIVE
        if (drawn)
            widen(slopes, box);
#endif
    }
#if LENS == LENS_PERSPECTIVE
    Rect around = rect_between(slopes.xy * view.focal, slopes.zw * view.focal);
    rect = Rect(max(rect.low, around.low), min(rect.high, around.high));
#endif
    if (done == 0u || rect_is_empty(rect))
        return done;

    ivec2 pixel = rect.low;
    do {
        vec3 ray = pixel_ray(pixel).xyz;
        uint floor_key = depth_floor(pixel), nearest = NONE;
        int owner = 0;
        for (int i = 0; i < FAN; i++) {
            uint key = key_of_hit(meet_cube(points[i].eye, points[i].inward * ray), points[i].offset, floor_key);
            owner = key < nearest ? i : owner;
            nearest = min(nearest, key);
        }
        listed = plot(pixel, nearest, child_source(index, first + owner), false) && listed;
    } while (rect_advance(rect, pixel));
    return done;
}

void main() {
    int item;
    if (!take(LIST_LEAVES, item))
        return;
    int index = int(texelFetch(leaves, item).x);
    Node node = node_fetch(nodes, index);
    Rect rect = rect_of_box(culling_box(node, false));
    uint wanted = children_to_make(index, mask_of_calls(node)), done = 0u;
    bool listed = true;
    int first = 0;
    do {
        done |= draw_group(index, node, rect, first, wanted >> first, listed) << first;
        first += FAN;
    } while (first < int(body_count(node.body)));

    atomicAdd(counts[COUNT_MADE], uint(bitCount(done)));
    if (!listed)
        put_off(index, done);
    if (wanted != done)
        list_parent(index, node, wanted & ~done, 0u, args.x != 0u && (node.flags & FLAG_CALLS_SOLIDS) != 0u);
}
