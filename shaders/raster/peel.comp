// Depth peeling: readies the visibility buffer for the transparency layer behind layer args.x. A
// pixel stays wanted while it lets through more than args.y / 256 of the light.
#include "lib/pass.glsl"

layout(std140) uniform view_block { ViewBlock view; };
uniform usamplerBuffer alphas;
layout(std430) buffer depth_block { uint depth_out[]; };
layout(std430) buffer peeled_block { uint peeled_out[]; };
layout(std430) buffer transmittance_block { float transmittance_out[]; };

#include "lib/depth.glsl"
#include "lib/lists.glsl"

void main() {
    uint index = invocation();
    if (index >= view.levels[0].y * view.levels[0].z)
        return;
    uint key = depth_out[index];
    float alpha = uintBitsToFloat(texelFetch(alphas, int(index)).x);
    float through = (args.x == 0u ? 1. : transmittance_out[index]) * (1. - alpha);
    bool open = depth_is_surface(key) && through * 256. > float(args.y);
    transmittance_out[index] = through;
    peeled_out[index] = key;
    depth_out[index] = open ? NONE : 0u;
    if (open)
        counts[COUNT_OPEN] = 1u;
}
