// Spreads transparency layer args.x of a sample over its blurs, and adds it to the totals.
//
// A pixel takes the mean, within its own blur, of all that is not in front of it. Over that it lays
// what the blurs in front bring. So nothing spreads over a nearer, sharper thing, and an edge gives
// away as much light as lands beside it.
#include "defocus/taps.glsl"

uniform samplerBuffer spots, reaches, sums, linear_sums;
layout(std430) buffer totals_block { vec4 totals_out[]; };
#if FLOAT_OUTPUT
layout(std430) buffer linear_totals_block { vec4 linear_totals_out[]; };
#endif
#if PEEL
// Of the sample's layers so far: the pixel's own light; the share that gets through that, and the
// share that is covered from in front of it.
layout(std430) buffer own_block { vec4 own_out[]; };
layout(std430) buffer shares_block { vec2 shares_out[]; };
#if FLOAT_OUTPUT
layout(std430) buffer linear_own_block { vec4 linear_own_out[]; };
#endif
#endif

#define Color mat2x4 // premultiplied: mapped, then linear

Color color_at(int index) {
#if FLOAT_OUTPUT
    return Color(texelFetch(sums, index), texelFetch(linear_sums, index));
#else
    return Color(texelFetch(sums, index), vec4(0));
#endif
}

// The margin keeps a slope in one piece.
bool is_in_front(float blur, float other) {
    return blur - other > LEAST_BLUR + .25 * min(abs(blur), abs(other));
}

Color gather_own(Source source, Spot centre, bool spreads, out float opacity) {
    const float CENTRE_WEIGHT = 1e-3; // decides only where no tap counts
    float radius = abs(centre.blur), weights = centre.opacity < 0. ? 0. : CENTRE_WEIGHT;
    Color sum = weights * centre.gain * color_at(pixel_index(source.pixel));
    opacity = weights * centre.opacity;
    if (spreads && radius > LEAST_BLUR) {
        int taps = taps_for(radius), tap = 0;
        vec2 way = defocus.turn;
        do {
            float reach = tap_reach(tap, taps);
            int index = tap_index(source, way * (reach * radius));
            Spot spot = spot_of(texelFetch(spots, index));
            bool counts = spot.opacity >= 0. && !is_in_front(spot.blur, centre.blur);
            float weight = counts ? tap_weight(reach) : 0.; // 0 on an extra turn
            sum += weight * spot.gain * color_at(index);
            opacity += weight * spot.opacity;
            weights += weight;
            way = SPIN * way;
        } while (++tap < taps);
    }
    opacity /= max(weights, TINY);
    return sum / max(weights, TINY);
}

// If `dimmed`, each surface gives only what the layers before it let through.
Color gather_front(Source source, Spot centre, Patch around, bool dimmed) {
    Color sum = Color(0);
    float radius = min(max(around.nearest, -centre.blur), around.widest);
    if (radius > LEAST_BLUR && is_in_front(around.nearest, centre.blur)) {
        int taps = taps_for(radius), tap = 0;
        vec2 way = defocus.turn;
        do {
            float away = tap_reach(tap, taps) * radius;
            int index = tap_index(source, way * away);
            Spot spot = spot_of(texelFetch(spots, index));
            float size = max(abs(spot.blur), LEAST_BLUR);
            bool counts = tap < taps && spot.surface && is_in_front(spot.blur, centre.blur);
            float weight = counts ? tap_weight(away / size) / size : 0.;
            sum += weight * (dimmed ? 1. : spot.gain) * color_at(index);
            way = SPIN * way;
        } while (++tap < taps);
        sum *= 4. * radius / float(taps);
    }
    return sum;
}

Color covering_at_most(Color color, float most) {
    return color[0].a > most ? color * (most / color[0].a) : color;
}

void main() {
    ivec2 pixel;
    if (!take_pixel(pixel) || output_index(pixel) < 0)
        return;
    int index = pixel_index(pixel);
    Source source = source_of(pixel);
    Spot centre = spot_of(texelFetch(spots, pixel_index(source.pixel)));
    Patch around =
        patch_of(texelFetch(reaches,
                            patch_index(source.pixel + defocus.patch_lead >> PATCH_SHIFT)));
    Color before = Color(0);
    float through = 1., covered = 0., opacity;
#if PEEL
    if (args.x > 0u) {
        before[0] = own_out[index];
#if FLOAT_OUTPUT
        before[1] = linear_own_out[index];
#endif
        through = shares_out[index].x;
        covered = shares_out[index].y;
    }
#endif
    // What is in front of a pixel's deeper layer is still behind its first.
    bool within = args.x > 0u && centre.opacity >= 0.;
    Color own = gather_own(source, centre, around.widest >= 0. && through > 0., opacity);
    Color front = covering_at_most(gather_front(source, centre, around, !within),
                                   within ? 1. : max(1. - covered, 0.));
    if (within) {
        own = front + (1. - front[0].a) * own;
        opacity = mix(opacity, 1., front[0].a);
        front = Color(0);
    }
    own *= through;
    covered += front[0].a;
    Color added = front - front[0].a * before + (1. - covered) * own;
    totals_out[index] += added[0];
#if FLOAT_OUTPUT
    linear_totals_out[index] += added[1];
#endif
#if PEEL
    own_out[index] = before[0] + own[0];
#if FLOAT_OUTPUT
    linear_own_out[index] = before[1] + own[1];
#endif
    shares_out[index] = vec2(through * max(1. - opacity, 0.), covered);
#endif
}
