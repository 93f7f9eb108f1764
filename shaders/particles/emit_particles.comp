// Emits particles from surfaces that move. Each square of the picture picks a pixel, and the solid
// that owns it gives the motion vector: its frame now against its frame before it followed its
// parents.
#include "particles/particles.glsl"

uniform usamplerBuffer owners;
uniform usamplerBuffer previous_nodes;
uniform usamplerBuffer earlier_calls;

const float FULL_SPEED = 90.; // pixels a second, from which every square emits

Affine earlier_matrix(uint call, uint caller_seed) {
    return vary_matrix(affine_fetch(earlier_calls, int(call) * CALL_TEXELS), call, caller_seed,
                       TERMS_EARLIER);
}

void main() {
    uint number = invocation(), hash = lineage_mix(number + tree.clock * 0x9e3779b9u);
    vec4 noise = noise_from(hash), spray = noise_from(lineage_mix(hash));
    ivec2 pixel = (place_in_rows(int(number), emitter.squares_a_row) << emitter.square_shift) +
                  ivec2(noise.xy * float(1 << emitter.square_shift));
    particles[emitter.first_new + number].place = vec4(0);
    if (any(greaterThanEqual(pixel, view.size)))
        return;
    uint owner = texelFetch(owners, pixel_index(pixel)).x;
    uint source = source_of_owner(owner);
    if (owner == NONE || source_parent(source) >= int(counts[COUNT_CARRIED]))
        return;

    Node solid = owner_of(owner), was = node_fetch(previous_nodes, source_parent(source));
    uvec2 surface = texelFetch(surfaces, pixel_index(pixel)).xy;
    Node caller = was;
    if (is_below(owner)) {
        caller = child_of(was, source_number(source), 0u);
        was.matrix = affine_compose(was.matrix, earlier_matrix(caller.call, was.seed));
    }
    if (solid.cell == 0u)
        was.matrix = affine_compose(was.matrix, earlier_matrix(solid.call, caller.seed));
    Ray ray = pixel_ray(pixel);
    float span = depth_span(depth_at(pixel), 0, 100);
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
