#include "core/path/ray/paint.h"

static const double GLASS_PASSES = 0.92; // of the key light, after two surfaces

Target target_of(const Walk *walk, const RayHit *hit) {
    const Stage *stage = walk->tracer->stage;
    const Table *table = stage->table;
    const RayFrame *frame = hit->kind == HIT_GIANT ? NULL : &walk->frames[hit->frame];
    uint32_t lane = 0, call = !frame                   ? stage->bands.giants[hit->frame].heritage
                              : hit->kind == HIT_SHAPE ? hit_node(walk, hit, &lane)->calls[lane]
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
static Hsva frame_color(Walk *walk, const RayHit *hit) {
    uint32_t index = hit->frame;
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
        color =
            link->varies
                ? tint_apply(
                      &walk_vary(walk, hit->band, frame->link, &walk->frames[frame->parent])->tint,
                      color, table->pool, frame->seed)
                : tinted(table, &table->calls[link->call], color, frame->seed);
    }
    return color;
}

static Paint point_paint(Walk *walk, const RayHit *hit) {
    const PathRay *ray = walk->ray;
    const RayFrame *frame = &walk->frames[hit->frame];
    const Impostor *impostor = &walk->tracer->stage->impostors->list[hit->impostor];
    uint32_t hash = ray_hash(ray, frame->id);
    Hsva color = frame_color(walk, hit);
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

Paint paint_of(Walk *walk, const RayHit *hit, Target target) {
    if (hit->kind == HIT_POINT)
        return point_paint(walk, hit);
    Paint paint = {.material = target.row->material};
    if (target.heritage)
        paint.color = target.heritage->color;
    else if (!target.call || target.call->tint != TINT_ABSOLUTE)
        paint.color = frame_color(walk, hit);
    if (target.call)
        paint.color = tinted(walk->tracer->stage->table, target.call, paint.color,
                             lineage_follow(walk->frames[hit->frame].seed, target.call->seeding));
    return paint;
}

Vec3 paint_light(const Stage *stage, Paint paint) {
    Rgb rgb = hsva_to_rgb(paint.color);
    return (Vec3){stage_decode(stage, rgb.red), stage_decode(stage, rgb.green),
                  stage_decode(stage, rgb.blue)};
}

static bool is_glass(const Walk *walk, Paint paint) {
    return table_material(walk->tracer->stage->table, paint.material).kind == MATERIAL_GLASS;
}

static bool is_spared(const PathRay *ray, uint32_t id) {
    for (const uint32_t *spared = ray->spared; spared && *spared; spared++)
        if (*spared == id)
            return true;
    return false;
}

bool paint_stops(Walk *walk, const RayHit *hit) {
    PathRay *ray = walk->ray;
    const Stage *stage = walk->tracer->stage;
    if (hit->kind == HIT_POINT && !stage->impostors)
        return true;
    Target target = target_of(walk, hit);
    bool spared = is_spared(ray, target.id);
    if (hit->inside || spared)
        return !spared;
    Paint paint = paint_of(walk, hit, target);
    if (ray->kind == RAY_CENTRE)
        return paint.color.alpha > 0;
    if (paint.color.alpha <= ray_luck(ray_hash(ray, target.id), LUCK_ALPHA))
        return false;
    if (is_glass(walk, paint) && ray->kind == RAY_TO_KEY)
        ray->light = vec_scale(vec_times(ray->light, paint_light(stage, paint)), GLASS_PASSES);
    return !is_glass(walk, paint) || !(ray->kind == RAY_TO_KEY || ray->in_glass);
}

bool paint_shuts_in(Walk *walk, const RayHit *hit) {
    const PathRay *ray = walk->ray;
    Target target = target_of(walk, hit);
    if (ray->kind == RAY_PROBE && ray->spared)
        return !is_spared(ray, target.id);
    Paint paint = paint_of(walk, hit, target);
    if (!is_glass(walk, paint))
        return paint.color.alpha >= 1;
    return ray->kind == RAY_PROBE ||
           (ray->in_glass && ray->kind != RAY_TO_KEY && target.id != ray->left);
}
