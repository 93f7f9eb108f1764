// Ambient occlusion for a live frame, at half the resolution.
#define OCCLUSION_SHIFT 1
#define TILED 0
#include "shade/ambient_occlusion.glsl"
