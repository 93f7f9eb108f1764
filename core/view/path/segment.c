#include "core/view/path/segment.h"

// A zoom by more than this many factors of e is a dive. Its pace is bent over no more than these.
static const double DIVE_ZOOM = 3;

typedef struct {
    Vec3 eye;
    Turn turn;
    double distance, fov;
} Waypoint;

static double clamp_share(double share) {
    return fmin(fmax(share, 0), 1);
}

static Vec3 sight(const Camera *camera) {
    return vec_sub(camera->target, camera->eye);
}

static double stillest_share(const Camera *from, const Camera *to) {
    Vec3 change = vec_sub(sight(to), sight(from));
    double square = vec_dot(change, change);
    return square > 0 ? clamp_share(-vec_dot(vec_sub(to->eye, from->eye), change) / square) : 1;
}

void glide_init(Glide *glide, const GlideKey *from, const GlideKey *to) {
    *glide = (Glide){.keys = {*from, *to}, .distance = vec_length(sight(&from->camera))};
    glide->zoom = log(vec_length(sight(&to->camera))) - log(glide->distance);
    glide->centring = clamp_share(fabs(glide->zoom) / DIVE_ZOOM - 1);
    glide->bend_share = DIVE_ZOOM / fmax(fabs(glide->zoom), DIVE_ZOOM);
    double share = stillest_share(&from->camera, &to->camera);
    glide->pivot_share = share + (1 - share) * glide->centring;
    for (int end = 0; end < 2; end++) {
        const Camera *camera = &glide->keys[end].camera;
        glide->turns[end] = turn_looking(sight(camera), camera->up);
        glide->pivots[end] =
            vec_sub(camera->target, vec_scale(sight(camera), 1 - glide->pivot_share));
    }
}

static double duration(const Glide *glide) {
    return glide->keys[1].time - glide->keys[0].time;
}

// The sum of both bends. Each is a cubic that leaves its key at its rates and comes back to 0.
static GlideRates bend_at(const Glide *glide, double share) {
    GlideRates sum = {0};
    for (int end = 0; end < 2; end++) {
        const GlideRates *bend = &glide->bends[end];
        double x = clamp_share((end ? 1 - share : share) / glide->bend_share);
        double k = (end ? -x : x) * (1 - x) * (1 - x) * glide->bend_share * duration(glide);
        sum.move = vec_add(sum.move, vec_scale(turn_apply(glide->turns[end], bend->move), k));
        sum.spin = vec_add(sum.spin, vec_scale(bend->spin, k));
        sum.zoom += bend->zoom * k;
        sum.fov += bend->fov * k;
    }
    return sum;
}

// The pivot covers its way in step with the distance, which makes the glide a zoom about one point.
// It is measured from the closer key, where a small error would be a large one on the screen.
static Vec3 pivot_at(const Glide *glide, double progress) {
    int closer = glide->zoom < 0;
    double away = closer ? 1 - progress : progress;
    double rate = fabs(glide->zoom) * (1 + glide->centring / 2);
    double share = rate > 1e-9 ? exp(rate * (away - 1)) * expm1(-rate * away) / expm1(-rate) : away;
    Vec3 way = vec_sub(glide->pivots[!closer], glide->pivots[closer]);
    return vec_add(glide->pivots[closer], vec_scale(way, share));
}

static Waypoint pose_at(const Glide *glide, double share) {
    GlideRates bend = bend_at(glide, share);
    double progress = fabs(glide->zoom) > 1e-9 ? share + bend.zoom / glide->zoom : share;
    Turn swing = turn_from_vector(vec_scale(turn_between(glide->turns[0], glide->turns[1]), share));
    Waypoint pose = {
        .turn = turn_compose(turn_compose(glide->turns[0], swing), turn_from_vector(bend.spin)),
        .distance = glide->distance * exp(glide->zoom * progress),
        .fov = glide->keys[0].fov + (glide->keys[1].fov - glide->keys[0].fov) * share + bend.fov};
    Vec3 back = turn_apply(pose.turn, (Vec3){0, 0, glide->pivot_share});
    pose.eye =
        vec_add(pivot_at(glide, progress), vec_scale(vec_add(back, bend.move), pose.distance));
    return pose;
}

static GlideRates rates_at(const Glide *glide, int end) {
    double step = (end ? -1e-6 : 1e-6) * glide->bend_share, k = 1 / (step * duration(glide));
    Waypoint key = pose_at(glide, end), near = pose_at(glide, end + step);
    Vec3 move = turn_apply(turn_inverse(key.turn), vec_sub(near.eye, key.eye));
    return (GlideRates){.move = vec_scale(move, k / key.distance),
                        .spin = vec_scale(turn_between(key.turn, near.turn), k),
                        .zoom = glide->zoom / duration(glide),
                        .fov = (glide->keys[1].fov - glide->keys[0].fov) / duration(glide)};
}

// The harmonic mean, and 0 for opposite rates or beside a pause: the camera never overshoots a key.
static Vec3 shared_vector(Vec3 a, Vec3 b) {
    double first = vec_length(a), second = vec_length(b), sum = first + second;
    return sum > 0 ? vec_add(vec_scale(a, second / sum), vec_scale(b, first / sum)) : a;
}

static double shared_number(double a, double b) {
    return a * b > 0 ? 2 * a * b / (a + b) : 0;
}

static void bend_to(Glide *glide, int end, const GlideRates *own, const GlideRates *shared) {
    GlideRates *bend = &glide->bends[end];
    bend->spin = vec_sub(shared->spin, own->spin);
    bend->zoom = shared->zoom - own->zoom;
    bend->fov = shared->fov - own->fov;
    // Those three move the eye too.
    bend->move = vec_sub(shared->move, rates_at(glide, end).move);
}

void glide_join(Glide *before, Glide *after) {
    GlideRates in = rates_at(before, 1), out = rates_at(after, 0);
    GlideRates shared = {shared_vector(in.move, out.move), shared_vector(in.spin, out.spin),
                         shared_number(in.zoom, out.zoom), shared_number(in.fov, out.fov)};
    bend_to(before, 1, &in, &shared);
    bend_to(after, 0, &out, &shared);
}

// Keys that agree on which way is up keep the horizon level between them.
static Vec3 up_at(const Glide *glide, const Waypoint *pose, Vec3 forward) {
    Vec3 up = vec_unit(glide->keys[0].camera.up);
    bool level = vec_length(vec_sub(up, vec_unit(glide->keys[1].camera.up))) < 1e-9 &&
                 vec_length(vec_cross(up, forward)) > 1e-6;
    return level ? up : turn_apply(pose->turn, (Vec3){0, 1, 0});
}

static bool stands_still(const Glide *glide) {
    const Camera *a = &glide->keys[0].camera, *b = &glide->keys[1].camera;
    return vec_length(vec_sub(a->eye, b->eye)) == 0 && vec_length(vec_sub(a->up, b->up)) == 0 &&
           vec_length(vec_sub(a->target, b->target)) == 0;
}

GlideKey glide_at(const Glide *glide, double time) {
    Waypoint pose = pose_at(glide, (time - glide->keys[0].time) / duration(glide));
    GlideKey key = {time, glide->keys[0].camera, pose.fov};
    // To the bit, so that the picture can settle in a pause.
    if (stands_still(glide))
        return key;
    Vec3 forward = turn_apply(pose.turn, (Vec3){0, 0, -1});
    key.camera.eye = pose.eye;
    key.camera.target = vec_add(pose.eye, vec_scale(forward, pose.distance));
    key.camera.up = up_at(glide, &pose, forward);
    return key;
}
