// Draws the points and boxes among the children of each leaf in the list args.y, and lists it as a
// parent of the rest. Only rays that reach the leaf's bounds before what is drawn are cut against
// its children, all at once, so a pixel takes one atomic. Writes depth and fragments.
// args.x is as in classify.comp.
#include "tree.glsl"

#include "pending.glsl"
#include "impostor.glsl"
#include "parents.glsl"
#include "ray_test.glsl"

const int MOST_SAMPLES = 32; // the bits of a mask
#include "raster.glsl"

uniform usamplerBuffer leaves;

// FAN children are held at a time, each in the cube of the leaf.
#if ALIGNED
// Every call of the table keeps its caller's axes, so the children share a ray's slopes.
struct Point {
    vec3 centre, half_sides; // from the eye
    Pores pores;
    uint push;
};

Point point_of(Affine call, Shape box, Shape leaf, bool drawn, uint push) {
    mat3 sides = mat3(abs(call.axes[0]), abs(call.axes[1]), abs(call.axes[2]));
    vec3 half_sides = sides[0] + sides[1] + sides[2];
    // The call may have swapped the axes.
    sides = mat3(step(.5 * half_sides, sides[0]), step(.5 * half_sides, sides[1]),
                 step(.5 * half_sides, sides[2]));
    Pores pores =
        Pores(sides * box.pores.chord, sides * box.pores.depth, length(leaf.matrix.centre));
    return Point(call.centre - leaf.eye, drawn ? half_sides : vec3(-1), pores, push);
}

float point_meet(Point point, Shape leaf, vec3 ray) {
    vec3 pace = pace_of(leaf.inward * ray);
    return meet_slabs(point.centre * pace, point.half_sides * abs(pace), point.pores);
}
#else
struct Point {
    mat3 inward;
    vec3 eye; // at the centre, where no ray enters, if it is not to be drawn
    Pores pores;
    uint push;
};

Point point_of(Affine call, Shape box, Shape leaf, bool drawn, uint push) {
    Pores pores =
        Pores(box.pores.chord, drawn ? box.pores.depth : vec3(0), length(leaf.matrix.centre));
    return Point(box.inward, drawn ? box.eye : vec3(0), pores, push);
}

float point_meet(Point point, Shape leaf, vec3 ray) {
    return meet_cube(point.eye, point.inward * ray, point.pores);
}
#endif

Point points[FAN];

// Returns the mask of the children, from `first` on, that are its to draw.
uint gather_points(Node node, Shape leaf, int first, uint wanted) {
    uint done = 0u;
#if VARIED_TERMS
    Affine locals[FAN];
    call_matrices(body_first(node.body) + uint(first), wanted, node.seed, locals);
#endif
    for (int i = 0; i < FAN; i++) {
        uint call = body_first(node.body) + uint(first + i);
        uint flags = texelFetch(calls, int(call) * CALL_TEXELS + 3).x;
        int kind = int(flags & FLAG_KIND_MASK);
#if VARIED_TERMS
        Affine local = locals[i];
#else
        Affine local = call_matrix(call, node.seed);
#endif
        Affine box = affine_compose(node.matrix, local);
        bool mine = (wanted >> i & 1u) != 0u && kind <= KIND_BOX && is_terminal(flags, box);
        bool drawn = mine && within_size_limits(call, flags, box, node.exponent);
        uint id = lineage_id(node.id, call);
        Shape shape = shape_of(KIND_BOX, box);
#if POROUS
        if (kind == KIND_RULE) {
            vec4 core;
            shape.pores = pores_of(call, id, shape, core);
            shape = shrink_to_core(shape, core);
            local = Affine(local.axes * core.w, local.centre + local.axes * core.xyz);
        }
#endif
        points[i] = point_of(local, shape, leaf, drawn, (id & RANK_MASK) << DEPTH_FLOAT_SHIFT);
        done |= mine ? 1u << i : 0u;
    }
    return done;
}

// A mask of up to 32 pixels from number `first` on, for those where the bounds are not hidden.
uint open_pixels(Shape bounds, uint offset, Rect rect, int first) {
    ivec2 pixel = rect_pixel(rect, first);
    uint open = 0u, bit = 1u;
    bool more;
    do {
        uint drawn = imageLoad(depth_image, pixel_index(pixel)).x;
        open |= ray_reaches(bounds, offset, pixel, drawn) ? bit : 0u;
        more = rect_advance(rect, pixel, bit << 1 != 0u);
        bit <<= more ? 1 : 0;
    } while (more);
    return open;
}

// The bits of a negative distance, which is a miss, sort after those of every hit.
void raster_pixel(ivec2 pixel, Shape leaf, uint offset) {
    vec3 ray = pixel_ray(pixel).direction;
    uint floor_key = depth_floor(pixel), nearest = NONE, owner = 0u;
    for (int i = 0; i < FAN; i++) {
        uint bits = floatBitsToUint(point_meet(points[i], leaf, ray)) + points[i].push;
#if PEEL
        bits = key_of_hit(uintBitsToFloat(bits), offset, floor_key) != NONE ? bits : NONE;
#endif
        nearest = min(nearest, bits);
        owner = nearest == bits ? uint(i) : owner;
    }
    raster_add(pixel, key_of_hit(uintBitsToFloat(nearest), offset, floor_key), owner);
}

// False if the bounds are hidden at every pixel.
bool draw_rect(Rect rect, Shape bounds, Shape leaf, uint offset, uint first_source,
               inout bool complete) {
    int first = 0;
    bool visible = false;
    do {
        uint open = open_pixels(bounds, offset, rect, first);
        visible = visible || open != 0u;
        if (open != 0u) do {
            uint lowest = open & -open;
            int number = (floatBitsToInt(abs(float(int(lowest)))) >> 23) - 127; // findLSB() is slow
            raster_pixel(rect_pixel(rect, first + number), leaf, offset);
            open ^= lowest;
        } while (open != 0u);
        complete = raster_flush(first_source, 0u) && complete;
        first += MOST_SAMPLES;
    } while (first < rect_area(rect));
    return visible;
}

void main() {
    int item;
    if (!take(int(args.y), item))
        return;
    uvec4 entry = texelFetch(leaves, item);
    int index = int(entry.x);
    Rect rect = rect_unpack(entry.yz);
    Node node = node_fetch(nodes, index);
    Shape leaf = shape_of(KIND_BOX, node.matrix);
    Shape bounds = shape_of(KIND_BOX, culling_box(node, false));
    uint wanted = children_to_make(index, mask_of_calls(node)), done = 0u;
    int first = 0;
    bool more, hidden = false, complete = true;
    do {
        uint mine = gather_points(node, leaf, first, wanted >> first);
        if (mine != 0u)
            hidden = !draw_rect(rect, bounds, leaf, depth_offset(node.exponent),
                                child_source(index, first), complete);
        done |= mine << first;
        more = first + FAN < int(body_count(node.body));
        first += more ? FAN : 0;
    } while (more);

    atomicAdd(counts[COUNT_MADE], uint(bitCount(done)));
    if (!complete)
        defer_children(index, done);
    bool occluder = args.x != 0u && is_occluder(node, false);
    // What is hidden by now depends on the order of the threads, and a live frame must not.
    if (wanted != done && !(SETTLE != 0 && hidden))
        list_parent(index, node, wanted & ~done, 0u, occluder);
}
