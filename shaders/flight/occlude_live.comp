// Ambient occlusion for a live frame, at half the resolution.
#define OCCLUSION_SHIFT 1
#define TILED 0
#define GRAINY (shading.temporal != 0u) // one frame alone would keep the grain
#include "shade/ambient_occlusion.glsl"
