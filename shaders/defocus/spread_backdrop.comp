// Spreads the environment behind a sample over the blur at infinity, and adds it to its totals.
#include "defocus/taps.glsl"

uniform samplerBuffer backdrop_sums;
layout(std430) buffer backdrop_totals_block { vec4 backdrop_totals_out[]; };

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel) || output_index(pixel) < 0)
        return;
    Source source = source_of(pixel);
    float radius = min(defocus.far_blur, defocus.most_blur);
    int taps = taps_for(radius), tap = 0;
    vec2 way = defocus.turn;
    vec4 sum = vec4(0);
    do {
        float reach = tap_reach(tap, taps);
        vec3 light = texelFetch(backdrop_sums, tap_index(source, way * (reach * radius))).rgb;
        sum += tap_weight(reach) * vec4(light, 1); // 0 on an extra turn
        way = SPIN * way;
    } while (++tap < taps);
    backdrop_totals_out[pixel_index(pixel)] += vec4(sum.rgb / sum.a, 0);
}
