// Ambient occlusion for a sample of a settled frame.
#define OCCLUSION_SHIFT 0
#define TILED 1
#define GRAINY true
#include "shade/ambient_occlusion.glsl"
