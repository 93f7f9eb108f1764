// Finds the blur and the opacity of each pixel of transparency layer args.x.
#include "defocus/defocus.glsl"

uniform samplerBuffer sums, transmittance;
layout(std430) buffer spots_block { vec4 spots_out[]; };

// The focus over the distance: to a plane in perspective, and otherwise to the pinhole's sphere.
float nearness(uint key, vec3 ray) {
    float span = depth_span(key, defocus.focus_exponent, 40) / defocus.focus_mantissa;
#if LENS == LENS_PERSPECTIVE
    return 1. / (span * ray.z);
#else
    return 1. / max(length(defocus.eye.xyz + span * ray), TINY);
#endif
}

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel))
        return;
    int index = pixel_index(pixel);
    uint key = depth_at(pixel);
    bool surface = depth_is_surface(key);
    float near = surface ? nearness(key, pixel_ray(pixel).direction) : 0.;
    float blur = clamp(defocus.far_blur * (near - 1.), -defocus.most_blur, defocus.most_blur);
    float gain = surface && args.x > 0u ? 1. / texelFetch(transmittance, index).x : 1.;
    float opacity = surface ? min(gain * texelFetch(sums, index).a, 1.) : 1.;
    if (key == 0u)
        spots_out[index] = vec4(args.x > 0u ? spots_out[index].x : 0., -1, 0, 0);
    else
        spots_out[index] = vec4(blur, opacity, gain, surface);
}
