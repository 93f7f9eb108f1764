// A frame is a box of any shear: it takes the cube from -1 to 1 into view space.
#include "lib/math.glsl"

struct Frame {
    mat3 axes;
    vec3 centre;
};

Frame frame_unpack(vec4 x, vec4 y, vec4 z) {
    return Frame(mat3(x.xyz, y.xyz, z.xyz), vec3(x.w, y.w, z.w));
}

Frame frame_fetch(usamplerBuffer records, int texel) {
    return frame_unpack(uintBitsToFloat(texelFetch(records, texel)),
                        uintBitsToFloat(texelFetch(records, texel + 1)),
                        uintBitsToFloat(texelFetch(records, texel + 2)));
}

uvec4 frame_texel(Frame frame, int axis) {
    return floatBitsToUint(vec4(frame.axes[axis], frame.centre[axis]));
}

// Precise, so that every pass makes the same child of the same parent.
Frame frame_compose(Frame outer, Frame inner) {
    precise mat3 axes = outer.axes * inner.axes;
    precise vec3 centre = outer.axes * inner.centre + outer.centre;
    return Frame(axes, centre);
}

// The inverse of the axes, with no infinity for a flat box.
mat3 frame_inward(Frame frame) {
    mat3 m = frame.axes;
    mat3 normals = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float volume = dot(m[0], normals[0]);
    return transpose(normals) * (1. / (abs(volume) < 1e-36 ? 1e-36 : volume));
}

float frame_longest_side(Frame frame) {
    mat3 m = frame.axes;
    return 2. * sqrt(largest(vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2]))));
}

// How far the box reaches from its centre along a unit direction.
float frame_extent(Frame frame, vec3 direction) {
    return abs_sum(direction * frame.axes);
}

// Of the smallest ball around the box.
float frame_radius(Frame frame) {
    mat3 m = frame.axes;
    vec3 sum = m[0] + m[1], gap = m[0] - m[1];
    float far =
        max(dot(sum, sum) + 2. * abs(dot(sum, m[2])), dot(gap, gap) + 2. * abs(dot(gap, m[2])));
    return sqrt(far + dot(m[2], m[2]));
}
