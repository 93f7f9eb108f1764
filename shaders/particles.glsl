// What the particle passes share. Particles live in view space, in the camera's units.
#include "tree.glsl"

#include "lib/surface.glsl"

layout(std140) uniform shedding_block { SheddingBlock shedding; };
layout(std430) buffer particles_block { ParticleRecord particles[]; };
