// The environment's light, before exposure, by directions in view space.
#include "shade/shading.glsl"

uniform usamplerBuffer environment;

// A blur counts the pictures of environment_layout.h from the sharpest.
const int BLUR_NONE = -1, BLUR_MATTE = ENVIRONMENT_COPIES + ENVIRONMENT_LOBES - 1;

vec3 environment_texel(int at) {
    uvec2 words = texelFetch(environment, at).xy;
    uvec3 bits = uvec3(words >> 11, (words.x & 2047u) << 10 | words.y & 1023u);
    return uintBitsToFloat(bits << 10);
}

// By a unit direction in the world.
vec3 environment_at(vec3 direction, int blur) {
    bool is_lobe = blur >= ENVIRONMENT_COPIES;
    int copy = clamp(blur, 0, ENVIRONMENT_COPIES - 1);
    int start = is_lobe             ? ENVIRONMENT_LOBE_START(blur - ENVIRONMENT_COPIES)
                : blur == BLUR_NONE ? ENVIRONMENT_SHARP_START
                                    : ENVIRONMENT_COPY_START(copy);
    ivec2 size = is_lobe             ? ivec2(ENVIRONMENT_LOBE_SIDE)
                 : blur == BLUR_NONE ? shading.environment_size
                                     : ivec2(ENVIRONMENT_COPY_WIDTH) >> ivec2(copy, copy + 1);

    vec2 square = direction.xz / (abs_sum(direction) + TINY);
    square = direction.y < 0. ? fold_lower_half(square) : square;
    vec2 chart = vec2(.5 + fine_atan(direction.x, -direction.z) / (2. * PI),
                      fine_atan(length(direction.xz), direction.y) / PI);
    vec2 position = is_lobe ? (.5 + .5 * square) * vec2(size - 1) : chart * vec2(size) - .5;
    position = clamp(position, vec2(-.5), vec2(size) - .5);

    ivec2 first = ivec2(floor(position));
    vec2 share = position - vec2(first);
    int left = first.x < 0 ? size.x - 1 : first.x, right = left + 1 < size.x ? left + 1 : 0;
    ivec2 rows = start + clamp(first.y + ivec2(0, 1), 0, size.y - 1) * size.x;
    return mix(mix(environment_texel(rows.x + left), environment_texel(rows.x + right), share.x),
               mix(environment_texel(rows.y + left), environment_texel(rows.y + right), share.x),
               share.y);
}

vec3 turn_by(vec4 axes[3], vec3 v) {
    return normalize(mat3(axes[0].xyz, axes[1].xyz, axes[2].xyz) * v + 1e-18);
}

vec3 environment_seen(vec3 ray) {
    return environment_at(turn_by(shading.to_world, ray), BLUR_NONE);
}

// What fog fades into. The sharp picture would show through the objects.
vec3 environment_haze(vec3 ray) {
    return environment_at(turn_by(shading.to_world, ray), BLUR_MATTE - 1);
}

// What a white matte surface in the open gives back.
vec3 environment_on(vec3 normal) {
    return shading.ambient * environment_at(turn_by(shading.normals_to_world, normal), BLUR_MATTE);
}

// What a white metal in the open reflects along a ray, less a sun that has become the key light.
vec3 environment_reflected(vec3 ray, float roughness) {
    const float COPY_TEXEL = 2. * PI / float(ENVIRONMENT_COPY_WIDTH); // radians
    vec3 direction = turn_by(shading.to_world, ray);
    float spread = 2. * roughness * roughness;
    float blur = clamp(log2(spread / COPY_TEXEL + TINY), float(BLUR_NONE), float(BLUR_MATTE));
    int sharper = min(int(floor(blur)), BLUR_MATTE - 1);
    vec3 light = environment_at(direction, sharper);
    bool in_sun = sharper == BLUR_NONE && dot(direction, shading.sun.xyz) > shading.sun.w;
    light = in_sun ? min(light, shading.sun_floor) : light;
    return shading.ambient *
           mix(light, environment_at(direction, sharper + 1), blur - float(sharper));
}
