// What lies behind a temporal frame. It is no part of the history, and is taken at pixel centres.
#include "flight/sample.glsl"
#include "shade/environment.glsl"
#include "shade/output.glsl"

struct Backdrop {
    vec3 light;
    float within_lens; // 0 or 1
    int at;            // in the output
};

Backdrop backdrop_at(ivec2 pixel, Ray ray) {
    vec2 centre = vec2(pixel) + view.corner - history.shift;
#if ENVIRONMENT == ENVIRONMENT_SHOWS
    vec3 light = shading.exposure * environment_seen(lens_direction(centre));
#else
    vec3 light = backdrop(ray.direction);
#endif
    return Backdrop(light, float(lens_covers(centre)), output_index(pixel));
}

void output_over(Paint paint, Backdrop behind) {
    float shown = behind.within_lens;
    uint word = output_color(behind.at, shown * paint.light, shown / COLOR_STEPS * paint.color,
                             shown * behind.light);
    imageStore(pixels_image, behind.at, uvec4(word));
}
