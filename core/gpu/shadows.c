#include "core/gpu/shadows.h"

#include "core/base/containers.h"
#include <glib.h>

#include "core/visibility/table/records.h"

enum { CASCADES = 3, LEAST_SIDE = 128, MOST_SIDE = 2048, CUBE_FACES = 6 };
static const double CASCADE_RATIO = 3.5;  // of the farthest depths of one map and the one before
static const double FARTHEST = 12;        // typical depths, beyond which there are no shadows
static const double SUN_RANGE = 100;      // radii of what a map covers; rays are parallel enough
static const double CASTER_RANGE = 8;     // radii toward the light, within which things cast
static const double TEXELS_A_PIXEL = 1.4; // along a side

// A point that the overview shows.
typedef struct {
    Vec3 point;
    double depth, width; // of its pixel
} Receiver;

typedef struct {
    Vec3 centre;
    double radius;
} Ball;

// Returns an stb_ds array.
static Receiver *read_receivers(VisBuffer *overview) {
    const Lens *lens = &overview->viewport.lens;
    size_t size = visbuffer_pixels(overview) * sizeof(uint32_t);
    uint32_t *keys = g_malloc(size);
    buffer_read(&overview->buffers[VISBUFFER_DEPTH], 0, size, keys);
    Receiver *receivers = NULL;
    for (int y = 0; y < lens->height; y++)
        for (int x = 0; x < lens->width; x++) {
            uint32_t key = keys[y * overview->view.stride + x];
            Ray ray;
            if (key == 0 || key == NONE || !lens_ray(lens, x + 0.5, y + 0.5, &ray))
                continue;
            double depth = depth_to_distance(key);
            double width = lens_pixel_width(lens, ray.direction, depth);
            arrput(receivers, ((Receiver){ray_point(&ray, depth), depth, width}));
        }
    g_free(keys);
    return receivers;
}

// Around those no farther than `limit`, with room for what the overview is too coarse for.
static Ball ball_around(const Receiver *receivers, double limit) {
    Box box = BOX_EMPTY;
    for (size_t i = 0; i < arrlenu(receivers); i++)
        if (receivers[i].depth <= limit)
            box = box_join(box, (Box){receivers[i].point, receivers[i].point});
    Vec3 centre = box_center(box);
    double radius = 0;
    for (size_t i = 0; i < arrlenu(receivers); i++)
        if (receivers[i].depth <= limit)
            radius = fmax(radius,
                          vec_length(vec_sub(receivers[i].point, centre)) + 4 * receivers[i].width);
    return (Ball){centre, 1.05 * radius};
}

// False if the light is too close to the ball to see it in one picture.
static bool view_ball(Ball ball, KeyLight key, LightView *view) {
    Vec3 toward = key.toward;
    double range = SUN_RANGE * ball.radius;
    if (isfinite(key.range)) {
        Vec3 gap = vec_sub(vec_scale(key.toward, key.range), ball.centre);
        if (vec_length(gap) < 1.25 * ball.radius)
            return false;
        toward = vec_unit(gap);
        range = fmin(range, vec_length(gap));
    }
    *view = (LightView){.eye = vec_add(ball.centre, vec_scale(toward, range)),
                        .forward = vec_scale(toward, -1),
                        .fov = asin(ball.radius / range) * 360 / M_PI,
                        .near = fmax(range - CASTER_RANGE * ball.radius, 0)};
    return true;
}

static void view_all_round(KeyLight key, ShadowPlan *plan) {
    plan->count = CUBE_FACES;
    for (int face = 0; face < CUBE_FACES; face++)
        plan->views[face] =
            (LightView){.eye = vec_scale(key.toward, key.range),
                        .forward = vec_scale(AFFINE_IDENTITY.axis[face / 2], face % 2 ? -1 : 1),
                        .fov = 95};
}

ShadowPlan shadows_plan(VisBuffer *overview, const Lens *picture, double typical_depth,
                        KeyLight key) {
    AUTO_ARRAY Receiver *receivers = read_receivers(overview);
    ShadowPlan plan = {0};
    double nearest = INFINITY, farthest = 0;
    for (size_t i = 0; i < arrlenu(receivers); i++) {
        nearest = fmin(nearest, receivers[i].depth);
        farthest = fmax(farthest, receivers[i].depth);
    }
    farthest = fmin(farthest, FARTHEST * typical_depth);

    // A map is worth its cost only if it is much finer than the next.
    double coarser = INFINITY;
    LightView views[CASCADES];
    for (int i = 0; i < CASCADES; i++) {
        double limit = farthest * 1.0001 / pow(CASCADE_RATIO, i);
        Ball ball = limit > 1.2 * nearest || i == 0 ? ball_around(receivers, limit) : (Ball){0};
        if (ball.radius == 0 || ball.radius > 0.6 * coarser)
            continue;
        if (!view_ball(ball, key, &views[plan.count++])) {
            view_all_round(key, &plan);
            break;
        }
        coarser = ball.radius;
    }
    for (int i = 0; plan.count <= CASCADES && i < plan.count; i++)
        plan.views[i] = views[plan.count - 1 - i];

    double most_texels = (double)buffer_limit(GL_RG32UI) / SHADOW_TEXEL_SIZE;
    double side = TEXELS_A_PIXEL * sqrt((double)picture->width * picture->height);
    side = fmin(fmin(fmax(side, LEAST_SIDE), MOST_SIDE), sqrt(most_texels / fmax(plan.count, 1)));
    plan.side = (int)side / 2 * 2;
    return plan;
}

Shot shadows_shot(const ShadowPlan *plan, int map, const Shot *from) {
    const LightView *view = &plan->views[map];
    Affine axes = camera_axes(&from->pose.camera);
    Vec3 up = fabs(view->forward.y) < 0.9 ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0};
    // The target is as far as the scene's numbers are large, or rounding would turn the view.
    double reach = vec_length(view->eye) +
                   vec_length(vec_sub(from->pose.camera.target, from->pose.camera.eye));
    Shot shot = *from;
    shot.pose.camera.eye = vec_add(from->pose.camera.eye, affine_vector(&axes, view->eye));
    shot.pose.camera.target =
        vec_add(shot.pose.camera.eye, affine_vector(&axes, vec_scale(view->forward, reach)));
    shot.pose.camera.up = affine_vector(&axes, up);
    shot.lens = (Lens){
        .kind = LENS_PERSPECTIVE, .fov = view->fov, .width = plan->side, .height = plan->side};
    return shot;
}

void shadows_describe(const ShadowPlan *plan, const Shot *from, const Camera *reader,
                      int unit_exponent, ShadingBlock *block) {
    Affine own = camera_axes(reader);
    double unit = ldexp(1, -unit_exponent);
    block->map_count = plan->count;
    block->map_side = plan->side;
    for (int i = 0; i < MOST_SHADOW_MAPS; i++)
        block->maps[i] = (ShadowMap){.focal = 1};
    for (int i = 0; i < plan->count; i++) {
        Shot shot = shadows_shot(plan, i, from);
        Affine light = camera_axes(&shot.pose.camera);
        Affine matrix = {
            {affine_pull_back(&light, own.axis[0]), affine_pull_back(&light, own.axis[1]),
             affine_pull_back(&light, own.axis[2])},
            affine_pull_back(&light, vec_scale(vec_sub(reader->eye, shot.pose.camera.eye), unit))};
        ShadowMap *map = &block->maps[i];
        record_matrix(map->matrix, &matrix);
        map->focal = (float)(1 / lens_pixel_width(&shot.lens, (Vec3){0, 0, 1}, 1));
        map->near = (float)(plan->views[i].near * unit);
    }
}
