#include "core/path/ray/surface.h"

#include "core/scene/table/shape.h"

// Floats err by less than this share of a band's diameter, and of the size of a node, which is at
// most ROOT_RATIO times its distance from the eye.
static const double FLOAT_ERROR = 2e-6, DOUBLE_ERROR = 1e-12, ROOT_RATIO = 8;
static const double GLASS_PASSES = 0.92; // of the key light, after two surfaces

static const OrientedNode *node_of(const Walk *walk, const RayHit *hit, uint32_t *lane) {
    uint32_t index = hit->child >> CHILD_KIND_BITS;
    *lane = index % NODE_FAN;
    return pool_oriented(&walk->tracer->stage->hierarchy.nodes, index / NODE_FAN);
}

// What is hit: a node of a band, a call in a frame, or else the node of that frame.
typedef struct {
    const Heritage *heritage;
    const TableCall *call;
    const TableRow *row;
    uint32_t id;
} Target;

static inline Target target_of(const Walk *walk, const RayHit *hit) {
    const Stage *stage = walk->tracer->stage;
    const Table *table = stage->table;
    const RayFrame *frame = hit->kind == HIT_GIANT ? NULL : &walk->frames[hit->frame];
    uint32_t lane = 0, call = !frame                   ? stage->bands.giants[hit->frame].heritage
                              : hit->kind == HIT_SHAPE ? node_of(walk, hit, &lane)->calls[lane]
                                                       : NO_CALL;
    if (!frame || frame->parent == NO_FRAME) {
        const Heritage *heritage = &stage->bands.heritages[call];
        return (Target){heritage, NULL, &table->rows[heritage->row], heritage->id};
    }
    if (call == NO_CALL)
        return (Target){NULL, NULL, &table->rows[stage->hierarchy.links[frame->link].row],
                        frame->id};
    return (Target){NULL, &table->calls[call], &table->rows[table->calls[call].row],
                    lineage_id(frame->id, call)};
}

static Hsva tinted(const Table *table, const TableCall *call, Hsva color, uint32_t seed) {
    return call->tint == TINT_NONE ? color
           : call->tint == TINT_ABSOLUTE
               ? call->color
               : tint_apply(&table->tints[call->tint], color, table->pool, seed);
}

// Goes up only as far as the last call that sets a colour.
static Hsva frame_color(Walk *walk, uint32_t index) {
    const Stage *stage = walk->tracer->stage;
    const Table *table = stage->table;
    const Link *link = &stage->hierarchy.links[walk->frames[index].link];
    while (!link->inherits && !link->sets_color) {
        if (link->tints)
            arrput(walk->tracer->trail, index);
        index = walk->frames[index].parent;
        link = &stage->hierarchy.links[walk->frames[index].link];
    }
    Hsva color =
        link->inherits ? stage->bands.heritages[link->call].color : table->calls[link->call].color;
    while (arrlen(walk->tracer->trail) > 0) {
        const RayFrame *frame = &walk->frames[arrpop(walk->tracer->trail)];
        link = &stage->hierarchy.links[frame->link];
        color = link->varies ? tint_apply(&tracer_vary(walk->tracer, frame->link,
                                                       walk->frames[frame->parent].seed)
                                               ->tint,
                                          color, table->pool, frame->seed)
                             : tinted(table, &table->calls[link->call], color, frame->seed);
    }
    return color;
}

typedef struct {
    Hsva color;
    uint32_t material;
    const Lobe *lobe; // of a porous point
} Paint;

static Paint point_paint(Walk *walk, const RayHit *hit) {
    const PathRay *ray = walk->ray;
    const RayFrame *frame = &walk->frames[hit->frame];
    const Impostor *impostor = &walk->tracer->stage->impostors->list[hit->impostor];
    uint32_t hash = ray_hash(ray, frame->id);
    Hsva color = frame_color(walk, hit->frame);
    double luck = ray_luck(hash, LUCK_LOBE);
    if (!stage_is_porous_for(walk->tracer->stage, ray->kind == RAY_CENTRE)) {
        const Swatch *swatch = impostor->swatches;
        for (; swatch + 1 < impostor->swatches + impostor->swatch_count && luck >= swatch->share;
             swatch++)
            luck -= swatch->share;
        int face = impostor_face(float4_vec(frame->step), (int)hit->cell);
        return (Paint){impostor_mean_color(&impostor->means[face], color), swatch->material, NULL};
    }
    const Lobe *lobe = cell_choose_lobe(&impostor->cells[hit->cell], luck);
    color = tint_apply(&walk->tracer->stage->hazes[hit->impostor].tints[lobe->swatch], color,
                       walk->tracer->stage->table->pool, hash);
    if (color.alpha < 1)
        color.alpha = (float)impostor_faded(impostor, color.alpha);
    return (Paint){color, impostor->swatches[lobe->swatch].material, lobe};
}

static inline Paint paint_of(Walk *walk, const RayHit *hit, Target target) {
    if (hit->kind == HIT_POINT)
        return point_paint(walk, hit);
    Paint paint = {.material = target.row->material};
    if (target.heritage)
        paint.color = target.heritage->color;
    else if (!target.call || target.call->tint != TINT_ABSOLUTE)
        paint.color = frame_color(walk, hit->frame);
    if (target.call)
        paint.color = tinted(walk->tracer->stage->table, target.call, paint.color,
                             lineage_seed(walk->frames[hit->frame].seed, target.call->ordinal));
    return paint;
}

static Vec3 linear_color(const Stage *stage, Hsva color) {
    Rgb rgb = hsva_to_rgb(color);
    return (Vec3){stage_decode(stage, rgb.red), stage_decode(stage, rgb.green),
                  stage_decode(stage, rgb.blue)};
}

static bool is_glass(const Walk *walk, Paint paint) {
    return table_material(walk->tracer->stage->table, paint.material).kind == MATERIAL_GLASS;
}

bool surface_stops(Walk *walk, const RayHit *hit) {
    PathRay *ray = walk->ray;
    const Stage *stage = walk->tracer->stage;
    if (hit->kind == HIT_POINT && !stage->impostors)
        return true;
    Target target = target_of(walk, hit);
    if (hit->inside || target.id == ray->spared)
        return target.id != ray->spared;
    Paint paint = paint_of(walk, hit, target);
    if (ray->kind == RAY_CENTRE)
        return paint.color.alpha > 0;
    if (paint.color.alpha <= ray_luck(ray_hash(ray, target.id), LUCK_ALPHA))
        return false;
    if (is_glass(walk, paint) && ray->kind == RAY_TO_KEY)
        ray->light =
            vec_scale(vec_times(ray->light, linear_color(stage, paint.color)), GLASS_PASSES);
    return !is_glass(walk, paint) || !(ray->kind == RAY_TO_KEY || ray->in_glass);
}

bool surface_shuts_in(Walk *walk, const RayHit *hit) {
    const PathRay *ray = walk->ray;
    Target target = target_of(walk, hit);
    Paint paint = paint_of(walk, hit, target);
    if (!is_glass(walk, paint))
        return paint.color.alpha >= 1;
    return ray->kind == RAY_PROBE ||
           (ray->in_glass && ray->kind != RAY_TO_KEY && target.id != ray->left);
}

// With the band's exponent.
static double clearance_at(const Walk *walk, const RayHit *hit, Vec3 place) {
    double distance = vec_length(place);
    double size =
        hit->kind == HIT_GIANT
            ? affine_largest_axis_entry(&walk->tracer->stage->bands.giants[hit->frame].outward)
            : 0;
    return FLOAT_ERROR * lesser(ROOT_RATIO * distance + hit->distance, 2 * hit->band->radius) +
           DOUBLE_ERROR * (distance + hit->distance + size);
}

static Vec3 place_of(const PathRay *ray, const RayHit *hit) {
    return vec_add(vec_scale(ray->origin, rescaled(1, ray->exponent, hit->band->exponent)),
                   vec_scale(ray->direction, hit->distance));
}

// Of a shape in its cube. The face is the one that is nearest along the ray: in a thin shape's
// cube, the place itself is too uncertain to tell.
static Vec3 normal_in_cube(RowKind kind, double taper, Vec3 at, Vec3 step, bool inside) {
    if (kind == ROW_SPHERE)
        return at;
    if (kind == ROW_TRIANGLE)
        return (Vec3){0, 0, 1};
    double side = inside ? 1 : -1;
    Vec3 ways = {fabs((side * copysign(1, step.x) - at.x) / step.x),
                 fabs((side * copysign(1, step.y) - at.y) / step.y),
                 fabs((side * copysign(1, step.z) - at.z) / step.z)};
    if (kind == ROW_BOX) {
        double least = lesser(lesser(ways.x, ways.y), ways.z);
        return (Vec3){ways.x == least, ways.y == least, ways.z == least};
    }
    double across = sqrt(at.x * at.x + at.z * at.z);
    Vec3 wall = {at.x, across * taper / 2, at.z};
    double gap = fabs(across - shape_tube_width(taper, (at.y + 1) / 2));
    return gap * across < ways.y * fabs(vec_dot(wall, step)) || isinf(ways.y) ? wall
                                                                              : (Vec3){0, 1, 0};
}

// A normal goes by the matrix's cofactors, which need no inverse.
static Vec3 normal_in_view(const Rows *outward, Vec3 normal) {
    Vec3 x = rows_column(outward, 0), y = rows_column(outward, 1), z = rows_column(outward, 2);
    Affine cofactors = {.axis = {vec_cross(y, z), vec_cross(z, x), vec_cross(x, y)}};
    return affine_vector(&cofactors, normal);
}

static Vec3 shape_normal(const Walk *walk, const RayHit *hit, RowKind kind) {
    const RayFrame *frame = &walk->frames[hit->frame];
    uint32_t lane = 0;
    const OrientedNode *node = node_of(walk, hit, &lane);
    Affine inward;
    for (int i = 0; i < 4; i++)
        *(i < 3 ? &inward.axis[i] : &inward.origin) =
            (Vec3){node->inward[0][i][lane], node->inward[1][i][lane], node->inward[2][i][lane]};
    Vec3 at = vec_add(float4_vec(frame->origin), vec_scale(float4_vec(frame->step), hit->along));
    Vec3 normal = normal_in_cube(kind, node->taper[lane], affine_point(&inward, at),
                                 affine_vector(&inward, float4_vec(frame->step)), hit->inside);
    return normal_in_view(&frame->outward, affine_pull_back(&inward, normal));
}

static Vec3 point_normal(const Walk *walk, const RayHit *hit, const Lobe *lobe) {
    const PathRay *ray = walk->ray;
    const RayFrame *frame = &walk->frames[hit->frame];
    if (!lobe)
        return normal_in_view(&frame->outward, vec_along((int)hit->cell, 1));
    uint32_t hash = ray_hash(ray, frame->id);
    Vec3 normal = lobe_choose_normal(lobe, ray_luck(hash, LUCK_TILT), ray_luck(hash, LUCK_TURN));
    Affine cube = rows_affine(&frame->outward);
    Vec3 half = walk->tracer->stage->impostors->list[hit->impostor].half;
    normal = vec_unit(vec_scale(normal_in_view(&frame->outward, vec_times(normal, half)),
                                copysign(1, affine_determinant(&cube))));
    double away = vec_dot(normal, ray->direction);
    return away <= 0 ? normal : vec_sub(normal, vec_scale(ray->direction, 2 * away));
}

static Vec3 giant_normal(const Walk *walk, const RayHit *hit, const TableRow *row, Vec3 place) {
    const PathRay *ray = walk->ray;
    const Giant *giant = &walk->tracer->stage->bands.giants[hit->frame];
    if (row->kind >= ROW_LINE)
        return ray->direction;
    return affine_pull_back(
        &giant->inward, normal_in_cube(row->kind, row->taper, affine_point(&giant->inward, place),
                                       affine_vector(&giant->inward, ray->direction), hit->inside));
}

static uint32_t level_of(const Walk *walk, const RayHit *hit) {
    const Stage *stage = walk->tracer->stage;
    const Hierarchy *hierarchy = &stage->hierarchy;
    Target target = target_of(walk, hit);
    if (target.heritage)
        return target.heritage->level;
    uint32_t level =
        target.call ? hierarchy->call_levels[target.call - stage->table->calls] + 1U : 0;
    const RayFrame *frame = &walk->frames[hit->frame];
    for (; !hierarchy->links[frame->link].inherits; frame = &walk->frames[frame->parent])
        level += hierarchy->call_levels[hierarchy->links[frame->link].call] + 1U;
    const Heritage *top = &stage->bands.heritages[hierarchy->links[frame->link].call];
    return level + top->level - hierarchy->plans[top->row].level;
}

void surface_describe(Walk *walk, Finding finding) {
    const RayHit *hit = &walk->hit;
    const PathRay *ray = walk->ray;
    Surface *surface = ray->surface;
    surface->distance = hit->distance;
    surface->exponent = hit->band->exponent;
    if (finding == FIND_DISTANCE)
        return;
    Target target = target_of(walk, hit);
    Paint paint = paint_of(walk, hit, target);
    Vec3 place = place_of(ray, hit);
    Vec3 normal = hit->kind == HIT_SHAPE   ? shape_normal(walk, hit, target.row->kind)
                  : hit->kind == HIT_GIANT ? giant_normal(walk, hit, target.row, place)
                  : hit->kind == HIT_POINT ? point_normal(walk, hit, paint.lobe)
                                           : ray->direction;
    double scale = -copysign(1 / vec_length(normal), vec_dot(normal, ray->direction));
    surface->place = place;
    surface->clearance = clearance_at(walk, hit, place);
    surface->normal = isfinite(scale) ? vec_scale(normal, scale) : vec_scale(ray->direction, -1);
    surface->color = linear_color(walk->tracer->stage, paint.color);
    surface->material = paint.material;
    surface->id = target.id;
    surface->level = finding == FIND_LEVEL ? level_of(walk, hit) : 0;
    surface->inside = hit->inside;
    surface->thin = !row_is_solid(target.row);
}
