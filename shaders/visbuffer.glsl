// What passes read of the visibility buffer.
#include "pass.glsl"

layout(std140) uniform view_block { ViewBlock view; };

uniform usamplerBuffer depth;    // the pixels, then the levels of the pyramid
uniform usamplerBuffer surfaces; // colour; normal and rank. Undefined where nothing is drawn
uniform usamplerBuffer peeled;   // the depth of the layer before
uniform usamplerBuffer alphas;   // of the surfaces, as the bits of floats; only where peeling
uniform samplerBuffer rays;      // direction and density; not for the perspective lens

#include "lib/depth.glsl"
#include "lib/lens.glsl"

int pixel_index(ivec2 pixel) {
#if LENS == LENS_EQUIRECT
    pixel.x += pixel.x < 0 ? view.size.x : 0; // a rectangle across the seam starts below 0
#endif
    return pixel.y * view.stride + pixel.x;
}

// The column and row of an index into rows of `stride`. A float quotient is much cheaper than an
// integer one on software drivers, and is at most one off.
ivec2 place_in_rows(int index, int stride) {
    int row = int(float(index) / float(stride));
    int column = index - row * stride;
    int carry = column < 0 ? -1 : column >= stride ? 1 : 0;
    return ivec2(column - carry * stride, row + carry);
}

Ray pixel_ray(ivec2 pixel) {
    vec2 position = vec2(pixel) + view.corner;
#if LENS == LENS_PERSPECTIVE
    return lens_ray(position);
#else
    vec4 cached = texelFetch(rays, pixel_index(pixel));
    return Ray(lens_origin(position), cached.xyz, cached.w);
#endif
}

uint depth_at(ivec2 pixel) {
    return texelFetch(depth, pixel_index(pixel)).x;
}

float alpha_at(int index) {
#if PEEL
    return uintBitsToFloat(texelFetch(alphas, index).x);
#else
    return 1.;
#endif
}
