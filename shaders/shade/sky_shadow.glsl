// How much of the sky a point sees, past things too large or too far for ambient occlusion.
//
// Each quarter of the sky has a fine map and a wide one, drawn from its middle. A ray toward that
// quarter climbs through each in growing steps, and is stopped where it comes out through a
// surface. It passes freely far behind one, so light gets in under the edge of a roof.
#include "shade/shadow_map.glsl"

const int SKY_STEPS = 3;
const float FIRST_RISE = .7, SKY_ROUGHNESS = 1.1, RUN_UP = 2.; // in texels
// Of the way from a step up to the surface over it: where the ray probably meets that. If a surface
// is still there, at the second share of that height, the ray has come out through it.
const float LIKELY_CROSSING = .6, SHALLOWEST = .2;
const float TURNED_AWAY = .35, GRAZING = .2; // as sines

// The quarter's own, or the opposite one if the surface faces that.
int facing_quarter(int quarter, vec3 normal) {
    vec2 leans = vec2(dot(shading.sky_axes[0].xyz, normal), dot(shading.sky_axes[1].xyz, normal));
    float lean = ((quarter & 1) == 0 ? leans.x : leans.y) * (quarter < 2 ? 1. : -1.);
    return lean < -TURNED_AWAY ? quarter ^ 2 : quarter;
}

// `which` is 0 for the fine one and 1 for the wide one.
ShadowMap sky_map(int quarter, int which) {
    ShadowMap map = shading.sky_maps[which];
    for (int i = 1; i < SKY_QUARTERS; i++)
        if (i == quarter)
            map = shading.sky_maps[2 * i + which];
    return map;
}

// In the space of a quarter's maps, for each unit that it rises toward their eyes.
// core/gpu/shadows/beyond.c spreads its rays in the same way.
vec3 sky_ray(vec3 normal, vec2 chances) {
    float level = sqrt(chances.y * SKY_SHARE), height = sqrt(1. - level * level);
    vec2 around = fine_circle((chances.x - .5) * .5 * PI) * level;
    vec3 way = vec3(around.y, (height - around.x) * sqrt(.5), -(height + around.x) * sqrt(.5));
    way.x = dot(way, normal) < 0. && way.x * normal.x < 0. ? -way.x : way.x;
    return way / -way.z;
}

// Of the nearest surface to the light, where the ray has risen so far: its height over the ray's
// start, and its alpha.
vec2 surface_over(MapGrid grid, vec3 start, vec3 way, float rise) {
    Casters casters = casters_at(grid, ivec2(map_position(grid, start + way * rise)));
    return vec2(start.z - casters.first - SKY_ROUGHNESS / grid.focal,
                casters.opaque < start.z - rise ? 1. : casters.alpha);
}

// The share of a ray's light that a map stops. It fades toward the map's edge, so that no line
// shows where that is.
float stopped_by(ShadowMap map, vec3 start, vec3 way, vec3 run_up, float chance) {
    MapGrid grid = grid_of(map);
    start -= run_up / map.focal;
    float rise = FIRST_RISE / map.focal;
    float octaves = log2(max((start.z - map.near) / rise, 2.)) / float(SKY_STEPS);
    float growth = exp2(octaves), stopped = 0., crossing = 0.;
    rise *= exp2(octaves * .5 * chance);
    for (int i = 0; i < SKY_STEPS; i++) {
        vec2 surface = surface_over(grid, start, way, rise);
        crossing = surface.x > rise ? mix(rise, surface.x, LIKELY_CROSSING) : crossing;
        stopped = surface.x > rise && surface.x < 2. * rise ? max(stopped, surface.y) : stopped;
        rise *= growth;
    }
    vec2 surface = surface_over(grid, start, way, crossing);
    stopped =
        crossing > 0. && surface.x > SHALLOWEST * crossing ? max(stopped, surface.y) : stopped;
    float outward = max(abs(start.x), abs(start.y)) * map.focal / (.5 * float(map.side) + TINY);
    return map.side > 0 ? stopped * (1. - smoothstep(.7, 1., outward)) : 0.;
}

// The share of the light along one ray, which `chances` choose within a quarter.
float sky_along_ray(vec3 point, vec3 normal, int quarter, vec3 chances) {
    quarter = facing_quarter(quarter, normal);
    ShadowMap fine = sky_map(quarter, 0), wide = sky_map(quarter, 1);
    vec3 in_fine = point_in_map(fine, point), in_wide = point_in_map(wide, point);
    normal = normalize(map_axes(wide) * normal + TINY);
    vec3 way = sky_ray(normal, chances.xy);
    // It starts a little way back, but not below its surface, or a thin wall beside it would be too
    // near to count.
    vec3 run_up = RUN_UP * (way - normal * max(dot(way, normal), 0.));
    float stopped = max(stopped_by(fine, in_fine, way, run_up, chances.z),
                        stopped_by(wide, in_wide, way, vec3(0), chances.z));
#if ENVIRONMENT
    // It has light from below too, which is what a surface gets that faces away from the ray.
    stopped = dot(way, normal) > GRAZING * length(way) ? stopped : 0.;
#endif
    vec2 far = chances.y < .5 ? wide.beyond.xy : wide.beyond.zw;
    float light = (1. - stopped) * (chances.x < .5 ? far.x : far.y);

    bool held = map_holds(wide, in_wide, 0.);
    float texel = map_holds(fine, in_fine, 0.) ? fine.texel : held ? wide.texel : missing_texel();
    return mix(light, (held ? light : 1.) * shading.sky_at_eye, coarseness(texel, point));
}
