// How much of the sky a point sees, past things too large or too far for ambient occlusion.
//
// Each quarter of the sky has a fine map and a wide one, drawn from its middle. A ray toward that
// quarter climbs through them in growing steps, and is stopped where it comes out through a surface.
// It passes freely far behind one, so light gets in under the edge of a roof.
#include "shade/shadow_map.glsl"

const int SKY_STEPS = 5;
const float FIRST_RISE = 2., SKY_ROUGHNESS = 1.2; // in texels
const float SHALLOWEST = .3; // of the way to a surface: if it is still there so far up, it goes on

struct SkyRay {
    ShadowMap fine, wide;
    vec3 in_fine, in_wide;
    vec3 way;      // for each unit that it rises toward the maps' eyes, in the wide one's unit
    float to_fine; // from that unit
};

// The quarter's own, or the opposite one if the surface faces that.
int facing_quarter(int quarter, vec3 normal) {
    vec2 leans = vec2(dot(shading.sky_axes[0].xyz, normal), dot(shading.sky_axes[1].xyz, normal));
    float lean = ((quarter & 1) == 0 ? leans.x : leans.y) * (quarter < 2 ? 1. : -1.);
    return lean < -.35 ? quarter ^ 2 : quarter;
}

SkyRay sky_ray(vec3 point, vec3 normal, int quarter, vec2 chances) {
    SkyRay ray;
    ray.fine = shading.sky_maps[0];
    ray.wide = shading.sky_maps[1];
    for (int i = 1; i < SKY_QUARTERS; i++) {
        if (i == quarter) {
            ray.fine = shading.sky_maps[2 * i];
            ray.wide = shading.sky_maps[2 * i + 1];
        }
    }
    ray.in_fine = point_in_map(ray.fine, point);
    ray.in_wide = point_in_map(ray.wide, point);
    ray.to_fine = length(ray.fine.matrix[0].xyz) / (length(ray.wide.matrix[0].xyz) + TINY) + TINY;

    // As core/gpu/shadows/beyond.c has them.
    float level = sqrt(chances.y * SKY_SHARE), height = sqrt(1. - level * level);
    vec2 round = fine_circle((chances.x - .5) * .5 * PI) * level;
    vec3 way = vec3(round.y, (height - round.x) * sqrt(.5), -(height + round.x) * sqrt(.5));
    normal = map_axes(ray.wide) * normal;
    way.x = dot(way, normal) < 0. && way.x * normal.x < 0. ? -way.x : way.x;
    ray.way = way / -way.z;
    return ray;
}

// Of the nearest surface to the light, where the ray has risen so far: its height over the ray's
// start, and its alpha.
vec2 surface_over(SkyRay ray, float rise) {
    vec3 way = ray.way * rise, in_fine = ray.in_fine + way * ray.to_fine;
    bool is_fine = map_holds(ray.fine, in_fine, 0.) &&
                   in_fine.z - rise * ray.to_fine > ray.fine.near;
    MapGrid grid = is_fine ? grid_of(ray.fine) : grid_of(ray.wide);
    Casters casters =
        casters_at(grid, ivec2(map_position(grid, is_fine ? in_fine : ray.in_wide + way)));
    float height = (is_fine ? ray.in_fine.z : ray.in_wide.z) - casters.first - SKY_ROUGHNESS / grid.focal;
    float alpha = casters.opaque < (is_fine ? in_fine.z : ray.in_wide.z - rise) ? 1. : casters.alpha;
    return vec2(is_fine ? height / ray.to_fine : height, alpha);
}

// The share of the light along one ray, which `chances` choose within a quarter.
float sky_seen(vec3 point, vec3 normal, int quarter, vec3 chances) {
    SkyRay ray = sky_ray(point, normal, facing_quarter(quarter, normal), chances.xy);
    // Toward the fine map's edge the first step grows, so that no line shows where it ends.
    float outward = max(abs(ray.in_fine.x), abs(ray.in_fine.y)) * ray.fine.focal /
                    (.5 * float(ray.fine.side) + TINY);
    float rise = FIRST_RISE * mix(min(1. / (ray.fine.focal * ray.to_fine), 1.), 1. / ray.wide.focal,
                                  ray.fine.side > 0 ? smoothstep(.6, 1., outward) : 1.);
    float octaves = log2(max((ray.in_wide.z - ray.wide.near) / rise, 2.)) / float(SKY_STEPS);
    float growth = exp2(octaves), stopped = 0., crossing = 0.;
    rise *= exp2(octaves * (chances.z - .5));
    for (int i = 0; i < SKY_STEPS; i++) {
        vec2 surface = surface_over(ray, rise);
        crossing = surface.x > rise ? surface.x : crossing;
        stopped = surface.x > rise && surface.x < 1.5 * rise ? max(stopped, surface.y) : stopped;
        rise *= growth;
    }
    vec2 surface = surface_over(ray, crossing);
    stopped = crossing > 0. && surface.x > SHALLOWEST * crossing ? max(stopped, surface.y) : stopped;

    vec2 far = chances.y < .5 ? ray.wide.beyond.xy : ray.wide.beyond.zw;
    bool held = map_holds(ray.wide, ray.in_wide, 0.);
    float light = (held ? 1. - stopped : 1.) * (chances.x < .5 ? far.x : far.y);
    float texel = map_holds(ray.fine, ray.in_fine, 0.) ? ray.fine.texel
                  : held                               ? ray.wide.texel
                                                       : missing_texel();
    return mix(light, (held ? light : 1.) * shading.sky_at_eye, coarseness(texel, point));
}
