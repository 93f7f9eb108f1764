// What the particle passes share. Particles live in view space, in the camera's units.
#include "tree/tree.glsl"

#include "lib/surface.glsl"

layout(std140) uniform emitter_block { EmitterBlock emitter; };
layout(std430) buffer particles_block { ParticleRecord particles[]; };
