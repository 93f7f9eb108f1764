// Readies the canvas for the layer behind layer args.x. A pixel stays wanted while it lets through
// more than the share args.y / 256 of the light. Writes veils, peeled and depth.
#include "pass.glsl"

layout(std140) uniform view_block { ViewBlock view; };
uniform usamplerBuffer alphas;
layout(std430) buffer depth_block { uint depth_out[]; };
layout(std430) buffer peeled_block { uint peeled_out[]; };
layout(std430) buffer veils_block { float veils_out[]; };
layout(std430) buffer tally_block { uint tally_out[]; };

#include "lib/depth.glsl"

void main() {
    uint index = invocation();
    if (index >= view.levels[0].y * view.levels[0].z)
        return;
    uint key = depth_out[index];
    float alpha = uintBitsToFloat(texelFetch(alphas, int(index)).x);
    float through = (args.x == 0u ? 1. : veils_out[index]) * (1. - alpha);
    bool open = depth_is_surface(key) && through * 256. > float(args.y);
    veils_out[index] = through;
    peeled_out[index] = key;
    depth_out[index] = open ? NONE : 0u;
    if (open)
        tally_out[TALLY_OPEN] = 1u;
}
