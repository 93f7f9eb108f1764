// Builds the depth pyramid.
#include "raster/pyramid.glsl"

void main() {
    build_pyramid();
}
