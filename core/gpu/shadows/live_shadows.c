#include "core/gpu/shadows/live_shadows.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"

enum {
    MOST_SIDE = 768,
    MOST_A_FRAME = 4,  // of updates
    FRAMES_A_STEP = 5, // at most
    SAVED_FRAMES = 8,  // the most whose budget is kept for later, or owed
};
static const double BUDGET = 0.3;       // of the picture's own work
static const double DEAREST_UPDATE = 3; // in frames' budgets, where the scene is at rest
static const double SLACK = 1.15;       // in the spread of a map
static const double LIGHT_STEP = 4.5 * M_PI / 180;
static const double OUTGROWN = 1e-4; // the zoom after which a cube that is not needed is dropped

bool live_shadows_init(LiveShadows *shadows, Pipeline *pipeline, Error *err) {
    *shadows = (LiveShadows){
        .pipeline = pipeline,
        .buffers = {[LIVE_SHADOWS_TEXELS] = {.name = "shadows", .format = GL_RG32UI},
                    [LIVE_SHADOWS_COPY] = {.name = "map_copy"}},
        .scope = {pipeline->scope.passes, shadows->buffers, LIVE_SHADOWS_BUFFERS,
                  &shadows->visbuffer.scope},
    };
    bool ok = lists_init(&shadows->lists, &pipeline->impostors.scope, err);
    visbuffer_init(&shadows->visbuffer, &shadows->lists);
    for (int i = 0; i < LIGHT_VIEWS; i++)
        live_map_init(&shadows->maps[i], pipeline, &shadows->visbuffer);
    return ok && buffer_reserve(&shadows->buffers[LIVE_SHADOWS_TEXELS], SHADOW_TEXEL_SIZE, err);
}

void live_shadows_finish(LiveShadows *shadows) {
    for (int i = 0; i < LIGHT_VIEWS; i++)
        live_map_finish(&shadows->maps[i]);
    buffer_finish(&shadows->depths.buffer);
    scope_finish(&shadows->scope);
    scope_finish(&shadows->visbuffer.scope);
    scope_finish(&shadows->lists.scope);
}

uint64_t live_shadows_size(const LiveShadows *shadows) {
    uint64_t size = scope_size(&shadows->scope) + scope_size(&shadows->visbuffer.scope);
    for (int i = 0; i < LIGHT_VIEWS; i++)
        size += scope_size(&shadows->maps[i].tree.store.scope);
    return size;
}

static void forget_map(LiveShadows *shadows, int number) {
    live_map_forget(&shadows->maps[number]);
    shadows->shown.views[number] = (LightView){0};
    shadows->ages[number] = 0;
}

void live_shadows_forget(LiveShadows *shadows) {
    for (int i = 0; i < LIGHT_VIEWS; i++)
        forget_map(shadows, i);
    shadows->depths.lens = (Lens){0};
    shadows->credit = 0;
}

// ---- The texels: a place for each map, and then any that were adopted

static int first_texel(const LiveShadows *shadows, int number) {
    return MIN(number, FIRST_SKY_VIEW) * shadows->most_side * shadows->most_side +
           MAX(number - FIRST_SKY_VIEW, 0) * MOST_SKY_SIDE * MOST_SKY_SIDE;
}

static bool is_adopted(const LiveShadows *shadows, int number) {
    return shadows->shown.views[number].first >= first_texel(shadows, LIGHT_VIEWS);
}

static int key_side(const Lens *lens) {
    return CLAMP((int)sqrt((double)lens->width * lens->height), LEAST_LIVE_SIDE, MOST_SIDE);
}

static bool make_room(LiveShadows *shadows, int side, size_t adopted, Error *err) {
    if (side > shadows->most_side) {
        live_shadows_forget(shadows);
        shadows->most_side = side;
    }
    size_t texels = (size_t)first_texel(shadows, LIGHT_VIEWS) + adopted;
    return buffer_grow(&shadows->buffers[LIVE_SHADOWS_TEXELS], texels * SHADOW_TEXEL_SIZE, err);
}

bool live_shadows_adopt(LiveShadows *shadows, const ShadowPlan *plan, const Buffer *texels,
                        Error *err) {
    int own = first_texel(shadows, LIGHT_VIEWS);
    size_t adopted = shadows_texels(plan);
    if (((size_t)own + adopted) * SHADOW_TEXEL_SIZE > buffer_limit(GL_RG32UI))
        return true;
    if (!make_room(shadows, 0, adopted, err))
        return false;
    buffer_copy(&shadows->buffers[LIVE_SHADOWS_TEXELS], (size_t)own * SHADOW_TEXEL_SIZE, texels, 0,
                adopted * SHADOW_TEXEL_SIZE);
    for (int i = 0; i < LIGHT_VIEWS; i++) {
        // A face that the settled frame had no need of stays.
        if (plan->views[i].side == 0 && is_cube_face(i) && !is_adopted(shadows, i))
            continue;
        shadows->shown.views[i] = plan->views[i];
        shadows->shown.views[i].first += own;
        shadows->ages[i] = 0;
    }
    return true;
}

// ---- What a frame needs

static void carry(LiveShadows *shadows, const ShadowStep *step) {
    const Affine *move = &step->around.roots->camera_move;
    for (int i = 0; i < LIGHT_VIEWS; i++) {
        LiveMap *map = &shadows->maps[i];
        shadows->credit -= live_map_settle_up(map);
        map->aim = light_view_moved(&map->aim, move);
        map->idle++;
        shadows->shown.views[i] = light_view_moved(&shadows->shown.views[i], move);
        shadows->ages[i] += step->scene_moves;
    }
}

static bool find_needs(LiveShadows *shadows, const Surroundings *around, bool wait,
                       ShadowPlan *needs, Error *err) {
    const Lens *lens = &around->shot->lens;
    AUTO_ARRAY Receiver *receivers = NULL;
    if (!coarse_depths_exchange(&shadows->depths, shadows->pipeline, &around->roots->camera_move,
                                wait, &receivers, err))
        return false;
    *needs =
        shadows_plan(&(ShadowNeeds){.shot = around->shot,
                                    .key = around->key,
                                    .key_casts = pipeline_has_key(shadows->pipeline, around->shot),
                                    .receivers = receivers,
                                    .margin = 1.5,
                                    .key_side = key_side(lens),
                                    .sky_side = shadows_sky_side(lens),
                                    .whole_cube = true});
    return true;
}

static bool is_due(LiveShadows *shadows, int number, const LightView *wanted,
                   const ShadowStep *step) {
    const LightView *shown = &shadows->shown.views[number];
    MapNeed need = {.view = wanted,
                    .widening = number < CASCADES ? SLACK : 1,
                    .tolerance = number < FIRST_SKY_VIEW ? 1 : SLACK,
                    .work = (step->scene_moves ? 1 : DEAREST_UPDATE) * BUDGET * step->frame_work,
                    .scene_moved = shadows->ages[number] > 0};
    // A settled frame's map is better than any that could be drawn now.
    bool keeps = is_adopted(shadows, number) && !need.scene_moved &&
                 light_view_serves(shown, wanted, need.tolerance * SLACK);
    // A light that turns is followed in steps.
    keeps |= number < CASCADES && step->light_changes && !need.scene_moved && shown->side &&
             shadows->maps[number].idle < FRAMES_A_STEP &&
             vec_dot(shown->forward, wanted->forward) > cos(LIGHT_STEP);
    return wanted->side && !keeps &&
           (live_map_aim(&shadows->maps[number], &need) || !shown->side ||
            is_adopted(shadows, number));
}

// Once the maps that take their place are there. A cube serves any view, so it is kept for when the
// cascades fall behind.
static void drop_unneeded(LiveShadows *shadows, const ShadowPlan *needs, bool light_changes) {
    bool replaced = true;
    for (int i = 0; i < FIRST_SKY_VIEW; i++)
        replaced &= !needs->views[i].side || shadows->shown.views[i].side;
    for (int i = 0; i < LIGHT_VIEWS && replaced; i++) {
        LightView *shown = &shadows->shown.views[i];
        bool lasts = is_cube_face(i) && !light_changes &&
                     needs->views[FIRST_SKY_VIEW].middle > OUTGROWN * shown->middle;
        if (!needs->views[i].side && !lasts)
            *shown = (LightView){0};
    }
}

// ---- Drawing

static bool show_map(LiveShadows *shadows, int number, const Surroundings *around, Error *err) {
    LightView *shown = &shadows->shown.views[number];
    *shown = shadows->maps[number].aim;
    shown->first = first_texel(shadows, number);
    shadows->ages[number] = 0;
    shadows->renewed = true;
    beyond_find(around, number, shown);
    return light_view_keep(shown, &shadows->scope, &shadows->buffers[LIVE_SHADOWS_COPY],
                           &shadows->visbuffer, 0, err);
}

static bool draw_all(LiveShadows *shadows, const bool *due, const Surroundings *around,
                     Error *err) {
    for (int i = 0; i < LIGHT_VIEWS; i++)
        if (due[i] && !(live_map_complete(&shadows->maps[i], &around->shot->pose,
                                          &shadows->pipeline->visbuffer.viewport, err) &&
                        show_map(shadows, i, around, err)))
            return false;
    return true;
}

// Of those from `first` to before `end`, the one that has waited longest, or -1. The sky's shadows
// are too soft to lag visibly. While a light has no maps, its widest matters most.
static int most_urgent(const LiveShadows *shadows, const bool *due, int first, int end) {
    const double KEY = 4, FINE_SKY = 2, WIDE_SKY = 1, MISSING = 2;
    int chosen = -1;
    double most = 0;
    for (int i = first; i < end; i++) {
        double urgency = (shadows->maps[i].idle + 1) * (i < FIRST_SKY_VIEW ? KEY
                                                        : is_wide_sky(i)   ? WIDE_SKY
                                                                           : FINE_SKY);
        urgency *= shadows->shown.views[i].side ? 1 : MISSING;
        if (due[i] && urgency >= most) {
            most = urgency;
            chosen = i;
        }
    }
    return chosen;
}

static bool renew_one(LiveShadows *shadows, bool *due, int first, int end,
                      const Surroundings *around, Error *err) {
    int number = most_urgent(shadows, due, first, end);
    if (number < 0)
        return true;
    LiveMap *map = &shadows->maps[number];
    due[number] = false;
    if (!live_map_update(map, &around->shot->pose, &shadows->pipeline->visbuffer.viewport, err))
        return false;
    shadows->credit -= map->guess;
    // A tree with gaps is better than no map at all, but not than an old one.
    bool is_ready = map->grown || !shadows->shown.views[number].side;
    return !is_ready || show_map(shadows, number, around, err);
}

// Whether some map is missing, or is far from what it should be.
static bool is_behind(const LiveShadows *shadows, const ShadowPlan *needs) {
    const double MOST_TURN = 2 * LIGHT_STEP, MOST_RATIO = 2;
    for (int i = 0; i < LIGHT_VIEWS; i++) {
        const LightView *shown = &shadows->shown.views[i], *wanted = &needs->views[i];
        double ratio = shown->spread * shown->middle / (wanted->spread * wanted->middle);
        if (wanted->side &&
            (!shown->side || vec_dot(shown->forward, wanted->forward) < cos(MOST_TURN) ||
             (!is_cube_face(i) && fabs(log(ratio)) > log(MOST_RATIO))))
            return true;
    }
    return false;
}

// A share of a picture that costs next to nothing would leave the maps behind for seconds.
static double budget_for(const LiveShadows *shadows, const ShadowPlan *needs,
                         const ShadowStep *step) {
    const Lens *lens = &step->around.shot->lens;
    bool rests =
        affine_equal(&step->around.roots->camera_move, &AFFINE_IDENTITY) && !step->scene_moves;
    double least = live_work(&(TreeStats){0}, (double)lens->width * lens->height);
    return fmax(BUDGET * step->frame_work, rests || is_behind(shadows, needs) ? least : 0);
}

static bool draw_some(LiveShadows *shadows, bool *due, double budget, const ShadowStep *step,
                      Error *err) {
    const Surroundings *around = &step->around;
    double credit = CLAMP(shadows->credit + budget, -SAVED_FRAMES * budget, SAVED_FRAMES * budget);
    shadows->credit = credit;
    // The shadow of what moves must not be left behind, however little the picture costs.
    if (step->scene_moves && !(renew_one(shadows, due, 0, FIRST_SKY_VIEW, around, err) &&
                               renew_one(shadows, due, FIRST_SKY_VIEW, LIGHT_VIEWS, around, err)))
        return false;
    for (int i = 0; i < MOST_A_FRAME && shadows->credit > fmax(credit - budget, 0); i++)
        if (!renew_one(shadows, due, 0, LIGHT_VIEWS, around, err))
            return false;
    return true;
}

static void describe(LiveShadows *shadows, const Surroundings *around) {
    ShadingBlock *block = &shadows->pipeline->block;
    shadows_describe(&shadows->shown, around->shot, &AFFINE_IDENTITY, block);
    for (int i = 0; i < FIRST_SKY_VIEW; i++) {
        block->maps[i].age = (float)shadows->ages[i];
        // With the bias of its own coarser texels, it would lose small shadows and look too light.
        double fineness =
            (double)shadows->shown.views[i].side / shadows_key_side(&around->shot->lens);
        block->maps[i].bias = (float)fmin(fineness * fineness, 1);
    }
    beyond_find_at_eye(around, block);
}

bool live_shadows_update(LiveShadows *shadows, const ShadowStep *step, Error *err) {
    const Surroundings *around = &step->around;
    if (!make_room(shadows, key_side(&around->shot->lens), 0, err))
        return false;
    bool waits = step->patient && !shadows->depths.lens.width;
    shadows->renewed = false;
    carry(shadows, step);
    ShadowPlan needs;
    if (!find_needs(shadows, around, waits, &needs, err))
        return false;
    bool due[LIGHT_VIEWS];
    for (int i = 0; i < LIGHT_VIEWS; i++)
        due[i] = is_due(shadows, i, &needs.views[i], step);
    if (!(waits ? draw_all(shadows, due, around, err)
                : draw_some(shadows, due, budget_for(shadows, &needs, step), step, err)))
        return false;
    drop_unneeded(shadows, &needs, step->light_changes);
    describe(shadows, around);
    visbuffer_select(&shadows->pipeline->visbuffer);
    return true;
}
