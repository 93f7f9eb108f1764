// The noise of core/grammar/expression/noise.c.
#include "lib/lineage.glsl"

float noise_corner(uint cells, vec3 way) {
    uint hash = hash_mix(cells + 0x2545f491u);
    return dot(vec3(ivec3(uvec3(hash) >> uvec3(0, 10, 20) & 1023u)) / 511.5 - 1., way);
}

float noise_at(vec3 place) {
    const float PERIOD = 16777216.;
    const uvec3 STRIDES = uvec3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    // The shift goes onto the fraction, where it costs no digits.
    vec3 whole = floor(place), near = place - whole + vec3(.3125, .5625, .6875);
    ivec3 cell = ivec3(clamp(whole - PERIOD * floor(whole / PERIOD), 0., PERIOD)) + ivec3(near);
    near = fract(near);
    vec3 far = near - 1., weight = near * near * near * (near * (6. * near - 15.) + 10.);
    uvec3 low = uvec3(cell & 0xffffff) * STRIDES, high = uvec3(cell + 1 & 0xffffff) * STRIDES;
    vec4 edges;
    for (int i = 0; i < 4; i++) {
        uint cells = (i % 2 == 0 ? low.y : high.y) + (i < 2 ? low.z : high.z);
        vec2 way = vec2(i % 2 == 0 ? near.y : far.y, i < 2 ? near.z : far.z);
        edges[i] = mix(noise_corner(cells + low.x, vec3(near.x, way)),
                       noise_corner(cells + high.x, vec3(far.x, way)), weight.x);
    }
    vec2 faces = mix(edges.xz, edges.yw, weight.y);
    float plain = 2.5 * mix(faces.x, faces.y, weight.z);
    return plain * inversesqrt(1. + plain * plain);
}
