#include "core/gpu/shadows/plan.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"

static const double CASCADE_RATIO = 3.5; // of the farthest depths of one map and the one before
// In typical depths: how far the three finer cascades reach, and the last, which has fewer texels.
static const double FAR = 12, FARTHEST = 60;
// In radii of what a map covers. From the first, rays are parallel enough. Up to the second,
// casters are in the map.
static const double SUN_RANGE = 100, CASTER_RANGE = 32;
static const double CUBE_SPREAD = 1.09;

// Half the width of the sky's fine map, in deviations of the receivers, and the wide one's over
// that.
static const double SKY_WIDTH = 2.5, SKY_RATIO = 7;
// In half widths of each of those: how far away it is drawn from, and how high it reaches.
static const double SKY_RANGE = 30, SKY_HEIGHT = 1.5;

// Fixed in the frame of the address, so that texels do not turn with the camera.
static Vec3 steady_up(const Camera *camera, Vec3 forward) {
    Affine axes = camera_axes(camera);
    Vec3 up = affine_pull_back(&axes, (Vec3){0, 1, 0});
    return fabs(vec_dot(up, forward)) < 0.9 ? up : affine_pull_back(&axes, (Vec3){1, 0, 0});
}

static LightView view_toward(const ShadowNeeds *needs, Vec3 forward, int side) {
    return (LightView){.forward = forward,
                       .up = steady_up(&needs->shot->pose.camera, forward),
                       .side = side,
                       .beyond = {1, 1, 1, 1}};
}

typedef struct {
    Vec3 centre;
    double radius;
} Ball;

// Around the receivers no farther than `limit`. It is centred as the key light sees them.
static Ball ball_around(const ShadowNeeds *needs, double limit) {
    LightView along = view_toward(needs, needs->key.toward, 0);
    Affine axes = light_view_axes(&along);
    Box box = BOX_EMPTY;
    FOR_EACH_OF (const Receiver, receiver, needs->receivers, 0, arrlenu(needs->receivers)) {
        Vec3 point = affine_pull_back(&axes, receiver->point);
        box = receiver->depth <= limit ? box_join(box, (Box){point, point}) : box;
    }
    Ball ball = {affine_vector(&axes, box_center(box)), 0};
    FOR_EACH_OF (const Receiver, receiver, needs->receivers, 0, arrlenu(needs->receivers))
        if (receiver->depth <= limit)
            ball.radius = greater(ball.radius, vec_length(vec_sub(receiver->point, ball.centre)) +
                                                   needs->margin * receiver->width);
    return ball;
}

// The least that takes in a receiver; +infinity if it lies behind the light.
static double spread_for(const ShadowNeeds *needs, const Affine *axes, const Receiver *receiver,
                         double side) {
    Vec3 at = affine_pull_back(axes, vec_sub(receiver->point, axes->origin));
    double reach = greater(fabs(at.x), fabs(at.y)) + side * needs->margin * receiver->width;
    return at.z > 0 ? reach / at.z : INFINITY;
}

// False if the light is too close to the ball to see it in one picture.
static bool view_ball(const ShadowNeeds *needs, Ball ball, double limit, LightView *view) {
    Vec3 toward = needs->key.toward;
    double range = SUN_RANGE * ball.radius;
    if (isfinite(needs->key.range)) {
        Vec3 gap = vec_sub(vec_scale(toward, needs->key.range), ball.centre);
        if (vec_length(gap) < 1.3 * ball.radius)
            return false;
        toward = vec_unit(gap);
        range = lesser(range, vec_length(gap));
    }
    *view = view_toward(needs, vec_scale(toward, -1), needs->key_side);
    view->eye = vec_add(ball.centre, vec_scale(toward, range));
    view->middle = range;
    view->near = greater(range - CASTER_RANGE * ball.radius, 0);
    Affine axes = light_view_axes(view);
    FOR_EACH_OF (const Receiver, receiver, needs->receivers, 0, arrlenu(needs->receivers))
        if (receiver->depth <= limit)
            view->spread = greater(view->spread, 1.05 * spread_for(needs, &axes, receiver, 1));
    return true;
}

static void view_all_round(const ShadowNeeds *needs, double typical_depth, ShadowPlan *plan) {
    Affine world = camera_axes(&needs->shot->pose.camera);
    *plan = (ShadowPlan){0};
    for (int face = 0; face < CUBE_FACES; face++) {
        Vec3 forward = affine_pull_back(&world, vec_along(face / 2, face % 2 ? -1 : 1));
        LightView view = view_toward(needs, forward, needs->key_side);
        view.eye = vec_scale(needs->key.toward, needs->key.range);
        view.spread = CUBE_SPREAD;
        view.middle = typical_depth;
        Affine axes = light_view_axes(&view);
        bool needed = needs->whole_cube;
        for (size_t i = 0; !needed && i < arrlenu(needs->receivers); i++)
            needed = spread_for(needs, &axes, &needs->receivers[i], -1) < CUBE_SPREAD;
        plan->views[CASCADES + face] = needed ? view : (LightView){0};
    }
}

static void plan_key(const ShadowNeeds *needs, double typical_depth, ShadowPlan *plan) {
    double nearest = INFINITY, farthest = 0;
    FOR_EACH_OF (const Receiver, receiver, needs->receivers, 0, arrlenu(needs->receivers)) {
        nearest = lesser(nearest, receiver->depth);
        farthest = greater(farthest, receiver->depth);
    }
    double far = lesser(farthest, FAR * typical_depth);

    // A map is worth its cost only if it is much finer than the next.
    double coarser = INFINITY;
    for (int i = farthest > far ? CASCADES - 1 : CASCADES - 2; i >= 0; i--) {
        bool is_last = i == CASCADES - 1;
        double limit = 1.0001 * (is_last ? lesser(farthest, FARTHEST * typical_depth)
                                         : far / pow(CASCADE_RATIO, CASCADES - 2 - i));
        Ball ball = limit > 1.2 * nearest || isinf(coarser) ? ball_around(needs, limit) : (Ball){0};
        if (ball.radius == 0 || ball.radius > 0.6 * coarser)
            continue;
        if (!view_ball(needs, ball, limit, &plan->views[i])) {
            view_all_round(needs, typical_depth, plan);
            return;
        }
        plan->views[i].side = is_last ? needs->key_side / 6 * 2 : needs->key_side;
        coarser = is_last ? 3 * ball.radius : ball.radius;
    }
}

// Far receivers fade out of it, so it changes smoothly with the view.
static Ball near_receivers(const ShadowNeeds *needs, double typical_depth) {
    Vec3 sum = {0};
    double squares = 0, weights = 0;
    FOR_EACH_OF (const Receiver, receiver, needs->receivers, 0, arrlenu(needs->receivers)) {
        double depth = receiver->depth / typical_depth, width = receiver->width / typical_depth;
        double weight = 1 / (1 + depth * depth * depth * depth / 16);
        sum = vec_add(sum, vec_scale(receiver->point, weight / typical_depth));
        squares += weight * depth * depth + weight * width * width;
        weights += weight;
    }
    Vec3 mean = vec_scale(sum, 1 / weights);
    return (Ball){vec_scale(mean, typical_depth),
                  sqrt(squares / weights - vec_dot(mean, mean)) * typical_depth};
}

// The quarters lie between the axes of the address, as the corners of a room mostly do.
static void find_sky_axes(const Shot *shot, Vec3 axes[2]) {
    Vec3 up = lights_daylight(shot, (KeyLight){0}).up;
    Vec3 x = vec_unit(vec_cross(up, steady_up(&shot->pose.camera, up))), z = vec_cross(x, up);
    axes[0] = vec_unit(vec_add(x, z));
    axes[1] = vec_unit(vec_sub(x, z));
}

static void plan_sky(const ShadowNeeds *needs, double typical_depth, LightView views[SKY_MAPS]) {
    Vec3 up = lights_daylight(needs->shot, needs->key).up, axes[2];
    find_sky_axes(needs->shot, axes);
    Ball ball = near_receivers(needs, typical_depth);
    for (int i = 0; i < SKY_MAPS; i++) {
        int quarter = i / 2;
        Vec3 toward = vec_unit(vec_add(up, vec_scale(axes[quarter % 2], quarter < 2 ? 1 : -1)));
        double half = SKY_WIDTH * ball.radius * (i % 2 ? SKY_RATIO : 1);
        views[i] = view_toward(needs, vec_scale(toward, -1), needs->sky_side);
        views[i].up = up;
        views[i].eye = vec_add(ball.centre, vec_scale(toward, SKY_RANGE * half));
        views[i].spread = 1 / SKY_RANGE;
        views[i].middle = SKY_RANGE * half;
        views[i].near = (SKY_RANGE - SKY_HEIGHT) * half;
    }
}

ShadowPlan shadows_plan(const ShadowNeeds *needs) {
    ShadowPlan plan = {0};
    if (arrlenu(needs->receivers) == 0)
        return plan;
    double typical_depth = receivers_typical_depth(needs->receivers);
    if (needs->key_casts)
        plan_key(needs, typical_depth, &plan);
    plan_sky(needs, typical_depth, &plan.views[FIRST_SKY_VIEW]);
    return plan;
}

int shadows_key_side(const Lens *picture) {
    const double TEXELS_A_PIXEL = 1.4, LEAST = 128, MOST = 2048;
    size_t most_texels = buffer_limit(GL_RG32UI) / SHADOW_TEXEL_SIZE / (CUBE_FACES + 1);
    double side = TEXELS_A_PIXEL * sqrt((double)picture->width * picture->height);
    return (int)fmin(fmin(fmax(side, LEAST), MOST), sqrt((double)most_texels)) / 2 * 2;
}

int shadows_sky_side(const Lens *picture) {
    const double TEXELS_A_PIXEL = 0.27, LEAST = 32;
    double side = TEXELS_A_PIXEL * sqrt((double)picture->width * picture->height);
    return (int)fmin(fmax(side, LEAST), MOST_SKY_SIDE) / 2 * 2;
}

void shadows_pack(ShadowPlan *plan) {
    for (int i = 0, first = 0; i < LIGHT_VIEWS; i++) {
        plan->views[i].first = first;
        first += plan->views[i].side * plan->views[i].side;
    }
}

size_t shadows_texels(const ShadowPlan *plan) {
    size_t texels = 0;
    for (int i = 0; i < LIGHT_VIEWS; i++)
        texels += (size_t)plan->views[i].side * (size_t)plan->views[i].side;
    return texels;
}

void shadows_describe(const ShadowPlan *plan, const Shot *shot, const Affine *move,
                      ShadingBlock *block) {
    Vec3 axes[2];
    find_sky_axes(shot, axes);
    for (int i = 0; i < 2; i++)
        block->sky_axes[i] = lighting_vector(axes[i], 0);
    float beyond = 1;
    block->map_exponent = 0;
    for (int i = 0; i < LIGHT_VIEWS; i++)
        if (plan->views[i].side)
            block->map_exponent = ilogb(plan->views[i].middle);
    for (int i = 0; i < LIGHT_VIEWS; i++) {
        LightView view = light_view_moved(&plan->views[i], move);
        ShadowMap map = light_view_record(&view, block->map_exponent);
        *(i < FIRST_SKY_VIEW ? &block->maps[i] : &block->sky_maps[i - FIRST_SKY_VIEW]) = map;
        if (i < FIRST_SKY_VIEW && view.side)
            beyond = (map.beyond.x + map.beyond.y + map.beyond.z + map.beyond.w) / 4;
    }
    block->beyond_maps = (vec4){beyond, beyond, beyond, beyond};
}
