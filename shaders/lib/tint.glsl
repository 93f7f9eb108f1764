// Hue, saturation, value and alpha as they pass down the tree, as in core/scene/table/tint.h.
#include "lib/lineage.glsl"

vec4 color_unpack(uvec2 words) {
    return vec4(unpackUnorm2x16(words.x), unpackUnorm2x16(words.y));
}

uvec2 color_pack(vec4 color) {
    return uvec2(packUnorm2x16(color.xy), packUnorm2x16(color.zw));
}

// The four are those of a TintRecord.
vec4 tint_color(vec4 scale, vec4 offset, vec4 low, vec4 high, vec4 color, uint seed) {
    color = high.w > 0. ? texelFetch(pool, int(high.w) - 1 + lineage_pool_index(seed)) : color;
    float hue = fract(offset.w * fract(color.x + scale.w) + low.w);
    return vec4(hue, clamp(color.yzw * scale.xyz + offset.xyz, low.xyz, high.xyz));
}

uvec2 tint_apply(uint tint, uvec2 words, uint seed) {
#if TINTS
    int at = 4 * int(tint);
    return color_pack(tint_color(texelFetch(tints, at), texelFetch(tints, at + 1),
                                 texelFetch(tints, at + 2), texelFetch(tints, at + 3),
                                 color_unpack(words), seed));
#else
    return words;
#endif
}

vec4 color_to_rgba(vec4 color) {
    vec3 pure = clamp(abs(fract(color.x + vec3(0, 2, 1) / 3.) * 6. - 3.) - 1., 0., 1.);
    return vec4(color.z * mix(vec3(1), pure, color.y), color.w);
}
