// An Affine is a box of any shear: it takes the cube from -1 to 1 into view space.
#include "lib/math.glsl"

struct Affine {
    mat3 axes;
    vec3 centre;
};

Affine affine_unpack(vec4 x, vec4 y, vec4 z) {
    return Affine(mat3(x.xyz, y.xyz, z.xyz), vec3(x.w, y.w, z.w));
}

Affine affine_fetch(usamplerBuffer records, int texel) {
    return affine_unpack(uintBitsToFloat(texelFetch(records, texel)),
                        uintBitsToFloat(texelFetch(records, texel + 1)),
                        uintBitsToFloat(texelFetch(records, texel + 2)));
}

uvec4 affine_texel(Affine matrix, int axis) {
    return floatBitsToUint(vec4(matrix.axes[axis], matrix.centre[axis]));
}

// Precise, so that every pass makes the same child of the same parent.
Affine affine_compose(Affine outer, Affine inner) {
    precise mat3 axes = outer.axes * inner.axes;
    precise vec3 centre = outer.axes * inner.centre + outer.centre;
    return Affine(axes, centre);
}

// The inverse of the axes, with no infinity for a flat box.
mat3 affine_inward(Affine matrix) {
    mat3 m = matrix.axes;
    mat3 normals = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float volume = dot(m[0], normals[0]);
    return transpose(normals) * (1. / (abs(volume) < 1e-36 ? 1e-36 : volume));
}

float affine_longest_side(Affine matrix) {
    mat3 m = matrix.axes;
    return 2. * sqrt(largest(vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2]))));
}

// How far the box reaches from its centre along a unit direction.
float affine_extent(Affine matrix, vec3 direction) {
    return abs_sum(direction * matrix.axes);
}

// Of the smallest ball around the box.
float affine_radius(Affine matrix) {
    mat3 m = matrix.axes;
    vec3 sum = m[0] + m[1], gap = m[0] - m[1];
    float far =
        max(dot(sum, sum) + 2. * abs(dot(sum, m[2])), dot(gap, gap) + 2. * abs(dot(gap, m[2])));
    return sqrt(far + dot(m[2], m[2]));
}
