// Emits particles from surfaces that move. Each square of the picture picks a pixel, and the solid
// that owns it gives the motion vector: its frame now against its frame before it followed its
// parents. Writes this frame's batch of particles.
#include "particles.glsl"

#include "fragments.glsl"

uniform usamplerBuffer previous_nodes;
uniform usamplerBuffer earlier_calls;

const float FULL_SPEED = 90.; // pixels a second, from which every square emits

void main() {
    Fragment fragment;
    if (!take_nearest(fragment) || source_parent(fragment.child.x) >= int(emitter.followed_nodes))
        return;
    ivec2 pixel = place_in_rows(fragment.pixel, view.stride);
    ivec2 square = pixel >> emitter.square_shift;
    uint number = uint(square.y * emitter.squares_a_row + square.x);
    uint hash = lineage_mix(number + tree.clock * 0x9e3779b9u);
    vec4 noise = noise_from(hash), spray = noise_from(lineage_mix(hash));
    if (pixel - (square << emitter.square_shift) !=
        ivec2(noise.xy * float(1 << emitter.square_shift)))
        return;

    Node solid = child_make(fragment.child);
    Node was = node_fetch(previous_nodes, source_parent(fragment.child.x));
    uvec2 surface = texelFetch(surfaces, fragment.pixel).xy;
    if (((surface.y ^ node_whole_id(solid)) & RANK_MASK) != 0u) // it lost a tie
        return;
    if (fragment.child.y == 0u)
        was.matrix = affine_compose(
            was.matrix, vary_matrix(affine_fetch(earlier_calls, int(solid.call) * CALL_TEXELS),
                                    solid.call, was.seed, TERMS_EARLIER));
    Ray ray = pixel_ray(pixel);
    float span = depth_span(fragment.key, 0, 100);
    vec3 place = ray_point(ray, span, 0);
    vec3 within = clamp(affine_inward(solid.matrix) *
                            (place * power_of_two(-solid.exponent) - solid.matrix.centre),
                        -1., 1.);
    vec3 now = (solid.matrix.axes * within + solid.matrix.centre) * power_of_two(solid.exponent);
    vec3 before = (was.matrix.axes * within + was.matrix.centre) * power_of_two(was.exponent);
    vec3 velocity = (now - before) / emitter.seconds;
    float speed = length(velocity / span) * span;
    // Rounding makes surfaces at rest seem to creep.
    if (speed / lens_pixel_width(ray, span) < max(FULL_SPEED * noise.z, 2.))
        return;

    vec3 normal = surface_normal(surface.y);
    velocity =
        velocity * mix(.35, .85, spray.w) + speed * (.2 * normal + .3 * (spray.xyz - .5));
    particles[emitter.first_new + number] =
        ParticleRecord(vec4(place, emitter.lifetime * mix(.4, 1., noise.w)), vec4(velocity, speed),
                       uvec4(surface.x, 0, 0, 0));
}
