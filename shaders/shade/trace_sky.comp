// Sends one ray toward the sky from each square of 2 x 2 pixels. Writes the share of its light in a
// byte under the top of the depth.
#include "shade/cells.glsl"
#include "shade/sky_shadow.glsl"

layout(r32ui) writeonly uniform uimageBuffer sky_rays_image;

void main() {
    Cell cell = take_cell(1);
    Ray ray = pixel_ray(cell.pixel);
    vec3 normal = surface_normal(texelFetch(surfaces, pixel_index(cell.pixel)).y);
    vec3 chances = fract(cell.chances + float(cell.quarter) * vec3(.5, .25, .75));
    int quarter = cell.quarter ^ shading.cell_pixel.x + 2 * shading.cell_pixel.y;
    float sky = sky_along_ray(ray_point(ray, span_of(cell.key), scale.unit_exponent), normal,
                              quarter, chances);
    if (cell.exists)
        imageStore(sky_rays_image, cell.index, uvec4(cell_word(cell.key, sky)));
}
