// Tapered tubes in both engines, against depths that are found by search and not by formula.
#include "core/scene/compile/compile.h"
#include "tests/gpu/take.h"

enum { SIDE = 16, TUBES = 2 * TAPER_STEPS + 1 };

// EisenScript can name only two of the tapers. Here `tube::N` has N steps of it.
static void taper_by_tags(Take *take, size_t budget, EngineKind engine) {
    Grammar *grammar = (Grammar *)take->scene->grammar;
    for (uint32_t i = 0; i < arrcount(grammar->rules); i++)
        if (grammar->rules[i].primitive == PRIMITIVE_TUBE)
            grammar->rules[i].taper =
                strtod(grammar_rule_name(grammar, i) + strlen("tube::"), NULL) / TAPER_STEPS;
    g_clear_pointer(&take->renderer, renderer_destroy);
    compiled_finish(take->scene->compiled);
    CU_ASSERT_FATAL(
        compile(grammar, &(CompileDesc){.budget = budget}, take->scene->compiled, &(Error){0}));
    CU_ASSERT_EQUAL(take->scene->compiled->plan.exact, budget == 0);
    take_restart(take, (RendererDesc){.engine = engine});
}

// Negative inside the tube that has this place in the grid. It is convex.
static double outside(int tube, Vec3 point) {
    double taper = (double)(tube - TAPER_STEPS) / TAPER_STEPS;
    double bottom = fmin(1, 1 + taper) / 2, top = fmin(1, 1 - taper) / 2;
    int column = tube % SIDE, row = tube / SIDE;
    double across = hypot(point.x - 2 * column - 0.5, point.z - 2 * row - 0.5);
    return fmax(fabs(point.y - 0.5) - 0.5, across - (bottom + (top - bottom) * point.y));
}

static double search_depth(int tube, Vec3 eye, Vec3 way) {
    int column = tube % SIDE, row = tube / SIDE;
    Vec3 middle = vec_sub((Vec3){2 * column + 0.5, 0.5, 2 * row + 0.5}, eye);
    if (vec_length(vec_cross(middle, way)) > 0.71 || vec_dot(middle, way) < 0)
        return INFINITY;
    double near = vec_dot(middle, way) - 1, low = near, high = near + 2;
    for (int i = 0; i < 40; i++) {
        double a = (2 * low + high) / 3, b = (low + 2 * high) / 3;
        if (outside(tube, vec_add(eye, vec_scale(way, a))) <
            outside(tube, vec_add(eye, vec_scale(way, b))))
            high = b;
        else
            low = a;
    }
    if (outside(tube, vec_add(eye, vec_scale(way, high))) > 0)
        return INFINITY;
    for (int i = 0; i < 30; i++) {
        double half = (near + high) / 2;
        *(outside(tube, vec_add(eye, vec_scale(way, half))) > 0 ? &near : &high) = half;
    }
    return high;
}

static void check_depths(const Take *take) {
    const Camera *camera = &take->shot.pose.camera;
    const Picture *picture = &take->picture;
    Affine axes = camera_axes(camera);
    int hits = 0, wrong = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        int x = i % picture->width, y = picture->height - 1 - i / picture->width;
        Ray ray;
        CU_ASSERT_FATAL(lens_ray(&take->shot.lens, x + 0.5, y + 0.5, &ray));
        Vec3 way = affine_vector(&axes, ray.direction);
        double depth = INFINITY;
        for (int tube = 0; tube < TUBES; tube++)
            depth = fmin(depth, search_depth(tube, camera->eye, way));
        hits += isfinite(depth) != 0;
        wrong += depth != picture->depth[i] && !(fabs(picture->depth[i] / depth - 1) < 1e-4);
    }
    CU_ASSERT(hits > 500);
    CU_ASSERT(wrong <= 2); // rays that graze
}

TEST(every_taper_has_its_own_depths_on_both_routes) {
    g_autoptr(GString) text = g_string_new("set shade depth set fov 50 grove rule grove {\n");
    for (int i = 0; i < TUBES; i++)
        g_string_append_printf(text, "{ x %d z %d } tube::%d\n", i % SIDE * 2, i / SIDE * 2,
                               i - TAPER_STEPS);
    g_string_append(text, "}");
    // The last two look along a tube's axis: at a tip, and at the plain cylinder.
    static const Camera CAMERAS[] = {{{15, 22, 48}, {15, 0, 18}, .up = {0, 1, 0}},
                                     {{-2, -1.5, -2}, {4, 0.5, 4}, .up = {0, 1, 0}},
                                     {{28.5, 6, 30.5}, {28.5, 0, 30.5}, .up = {1, 0, 0}},
                                     {{30.5, -5, 14.5}, {30.5, 0, 14.5}, .up = {1, 0, 0}}};
    Take take = take_start(text->str, 97, 73, (RendererDesc){0});
    for (int run = 0; run < 4; run++) {
        EngineKind engine = run < 2 ? ENGINE_REFERENCE : ENGINE_GPU;
        taper_by_tags(&take, (size_t)run % 2, engine);
        for (size_t i = 0; i < G_N_ELEMENTS(CAMERAS); i++) {
            take.shot.pose.camera = CAMERAS[i];
            take_settle(&take, 1);
            check_depths(&take);
        }
    }
    take.shot.pose.camera = CAMERAS[1];
    take_live(&take, 6);
    check_depths(&take);
    take_end(&take);
}

// The walls lean by 1 in 2, up and down, and each box's front is turned as far.
TEST(a_wall_is_lit_as_a_plane_that_leans_as_far) {
    Take take = take_start("set eye [0.5 0.5 90] set target [0.5 0.5 0] set fov 2.5 set fog 0\n"
                           "set sun [0 1 1] set raytracer::shadows false\n"
                           "{ x -3 } cone { x -1 rx -26.565 } box\n"
                           "{ x 1 } tube::-127 { x 3 rx 26.565 } box",
                           200, 100, (RendererDesc){0});
    for (int run = 0; run < 2; run++) {
        taper_by_tags(&take, 0, run ? ENGINE_GPU : ENGINE_REFERENCE);
        take_settle(&take, 1);
        int red[4];
        for (int i = 0; i < 4; i++)
            red[i] = *take_pixel_of(&take, (Vec3){2 * i - 2.5, 0.5, 0.75});
        CU_ASSERT(abs(red[0] - red[1]) <= 4 && abs(red[2] - red[3]) <= 4);
        CU_ASSERT(red[0] > red[2] + 20);
    }
    take_end(&take);
}
