#include "core/gpu/defocus.h"

#include "core/engine/aperture.h"
#include "core/engine/pupil.h"
#include "core/visibility/table/records.h"

// A tile's apron must hold the widest blur. What is blurred more shows some of its copies.
static const double MOST_PIXELS = 128;
static const double MOST_FAR_BLURS = 4; // which a thing at a fifth of the focus has
static const double WIDE_STRETCH = 2;   // of a blur, in nearly all of a wide lens's picture
static const double HUGE_BLUR = 1e6;    // within the range of floats

// Over all its samples a wide blur gets so many taps, so that few samples are smooth too.
enum { TAPS_IN_ALL = 1024, LEAST_TAPS_A_SAMPLE = 32 };

#define VIEW "depth", "rays", "scale", "lists"

static const Pass FIND_SPOTS = {"defocus/find_spots", {VIEW, "sums", "transmittance"}, {"spots"}};
static const Pass SURVEY_PATCHES = {"defocus/survey_patches", {VIEW, "spots"}, {"patches"}};
static const Pass WIDEN_PATCHES = {"defocus/widen_patches", {VIEW, "patches"}, {"reaches"}};
static const Pass SPREAD_LAYER = {"defocus/spread_layer",
                                  {VIEW, "spots", "reaches", "sums", "linear_sums"},
                                  {"totals", "linear_totals", "own", "linear_own", "shares"}};
static const Pass SPREAD_BACKDROP = {
    "defocus/spread_backdrop", {VIEW, "backdrop_sums"}, {"backdrop_totals"}};

void defocus_init(Defocus *defocus, Pipeline *pipeline) {
    *defocus = (Defocus){
        .pipeline = pipeline,
        .buffers =
            {
                [DEFOCUS_BLOCK] = {.name = "defocus"},
                [DEFOCUS_SPOTS] = {.name = "spots", .format = GL_RGBA32F},
                [DEFOCUS_PATCHES] = {.name = "patches", .format = GL_RG32F},
                [DEFOCUS_REACHES] = {.name = "reaches", .format = GL_RG32F},
                [DEFOCUS_TOTALS] = {.name = "totals", .format = GL_RGBA32F},
                [DEFOCUS_LINEAR_TOTALS] = {.name = "linear_totals", .format = GL_RGBA32F},
                [DEFOCUS_BACKDROP_TOTALS] = {.name = "backdrop_totals", .format = GL_RGBA32F},
                [DEFOCUS_OWN] = {.name = "own", .format = GL_RGBA32F},
                [DEFOCUS_LINEAR_OWN] = {.name = "linear_own", .format = GL_RGBA32F},
                [DEFOCUS_SHARES] = {.name = "shares", .format = GL_RG32F},
            },
        .scope = {pipeline->scope.passes, defocus->buffers, DEFOCUS_BUFFERS, &pipeline->scope},
    };
}

// ---- The view of a sample

// The radius of the whole aperture's blur at infinity, in pixels on the lens's axis.
static double far_circle(const Aperture *aperture, const Lens *lens) {
    if (aperture->radius == 0)
        return 0;
    return fmin(aperture->radius / aperture->focus * lens_extent(lens).focal, HUGE_BLUR);
}

// The most pixels that a blur of 1 covers, across and up.
static vec2 blur_scale(LensKind lens, double stretch) {
    return lens == LENS_PERSPECTIVE ? (vec2){(float)stretch, 1}
                                    : (vec2){(float)WIDE_STRETCH, (float)WIDE_STRETCH};
}

static double longer(vec2 scale) {
    return fmaxf(scale.x, scale.y);
}

static double most_blur(const FrameDesc *frame) {
    const Lens *lens = &frame->shot.lens;
    Aperture aperture = aperture_of(&frame->shot);
    return fmin(MOST_FAR_BLURS * pupil_part(frame->samples) * far_circle(&aperture, lens),
                MOST_PIXELS / longer(blur_scale(lens->kind, aperture.stretch)));
}

int defocus_apron(const FrameDesc *frame) {
    const Lens *lens = &frame->shot.lens;
    Aperture aperture = aperture_of(&frame->shot);
    if (aperture.radius == 0 || frame->samples == 1)
        return 0;
    // With a wide lens the passes also do the shifting.
    double shift = lens->kind == LENS_PERSPECTIVE ? 0 : far_circle(&aperture, lens);
    double pixels = (most_blur(frame) + shift) * longer(blur_scale(lens->kind, aperture.stretch));
    return 2 * (int)ceil(fmin(pixels, 2 * MOST_PIXELS) / 2);
}

static int patches_along(int lead, int pixels) {
    return ((lead + pixels - 1) >> PATCH_SHIFT) + 1;
}

// Patches are fixed in the picture, so that a pixel has the same taps in any tile.
static void lay_out_patches(DefocusBlock *block, Tile tile) {
    const int mask = (1 << PATCH_SHIFT) - 1;
    block->patch_lead = (ivec2){tile.x & mask, tile.y & mask};
    block->patches = (ivec2){patches_along(block->patch_lead.x, tile.width),
                             patches_along(block->patch_lead.y, tile.height)};
}

void defocus_aim(Defocus *defocus, const FrameDesc *frame, int sample, Shot *shot,
                 Viewport *viewport) {
    Aperture aperture = aperture_of(shot);
    double circle = far_circle(&aperture, &shot->lens);
    defocus->blurs = circle > 0 && frame->samples > 1;
    if (!defocus->blurs)
        return;
    bool perspective = shot->lens.kind == LENS_PERSPECTIVE;
    Vec3 place = pupil_place(sample, frame->samples);
    if (perspective)
        place = (Vec3){place.x * aperture.stretch, place.y, 0};
    Vec3 eye = vec_scale(place, circle / lens_extent(&shot->lens).focal);
    double turn = sample * 2 * M_PI * sqrt(11);
    DefocusBlock *block = &defocus->block;
    *block = (DefocusBlock){
        .eye = {(float)eye.x, (float)eye.y, (float)eye.z, 0},
        .shift = {(float)viewport->shift_x, (float)viewport->shift_y},
        .turn = {(float)cos(turn), (float)sin(turn)},
        .phase = (float)fmod(0.5 + sample * sqrt(13), 1),
        .stretch = (float)aperture.stretch,
        .far_blur = (float)(pupil_part(frame->samples) * circle),
        .most_blur = (float)most_blur(frame),
        .most_taps = fmaxf((float)TAPS_IN_ALL / (float)frame->samples, LEAST_TAPS_A_SAMPLE)};
    block->focus_mantissa = (float)frexp(aperture.focus, &block->focus_exponent);
    lay_out_patches(block, viewport->tile);

    // Turning the camera toward the focus would tilt the plane, and blur the picture's edges.
    Camera *camera = &shot->pose.camera;
    Affine axes = camera_axes(camera);
    Vec3 move = affine_vector(&axes, vec_scale(eye, aperture.focus));
    camera->eye = vec_add(camera->eye, move);
    camera->target = vec_add(camera->target, move);
    if (perspective) {
        viewport->shift_x -= place.x * circle;
        viewport->shift_y -= place.y * circle;
    }
}

// ---- Spreading its pixels

// One of the pipeline's sums, and the totals that it is spread into.
typedef struct {
    Buffer *sums, *totals;
} Sums;

enum { MOST_SUMS = 3 };

static int list_sums(Defocus *defocus, DefocusLayer layer, Sums list[MOST_SUMS]) {
    Buffer *shared = defocus->pipeline->buffers, *own = defocus->buffers;
    int count = 0;
    list[count++] = (Sums){&shared[PIPELINE_SUMS], &own[DEFOCUS_TOTALS]};
    if (defocus->pipeline->planes > 1)
        list[count++] = (Sums){&shared[PIPELINE_LINEAR_SUMS], &own[DEFOCUS_LINEAR_TOTALS]};
    if (layer.has_backdrop)
        list[count++] = (Sums){&shared[PIPELINE_BACKDROP_SUMS], &own[DEFOCUS_BACKDROP_TOTALS]};
    return count;
}

static size_t plane_size(const Defocus *defocus) {
    return visbuffer_pixels(&defocus->pipeline->visbuffer) * sizeof(vec4);
}

static uint32_t patch_count(const Defocus *defocus) {
    return (uint32_t)(defocus->block.patches.x * defocus->block.patches.y);
}

static bool reserve(Defocus *defocus, Error *err) {
    Buffer *buffers = defocus->buffers;
    size_t plane = plane_size(defocus), patches = patch_count(defocus) * sizeof(vec2);
    size_t layered = defocus->pipeline->visbuffer.viewport.peel ? plane : 0;
    return buffer_upload(&buffers[DEFOCUS_BLOCK], &defocus->block, sizeof defocus->block, err) &&
           buffer_reserve(&buffers[DEFOCUS_SPOTS], plane, err) &&
           buffer_reserve(&buffers[DEFOCUS_PATCHES], patches, err) &&
           buffer_reserve(&buffers[DEFOCUS_REACHES], patches, err) &&
           buffer_reserve(&buffers[DEFOCUS_OWN], layered, err) &&
           buffer_reserve(&buffers[DEFOCUS_LINEAR_OWN], defocus->pipeline->planes > 1 ? layered : 0,
                          err) &&
           buffer_reserve(&buffers[DEFOCUS_SHARES], layered / 2, err);
}

bool defocus_clear(Defocus *defocus, DefocusLayer layer, Error *err) {
    if (!defocus->blurs)
        return true;
    if (layer.number == 0 && !reserve(defocus, err))
        return false;
    Sums list[MOST_SUMS];
    Fills fills = {0};
    for (int i = list_sums(defocus, layer, list); i-- > 0;) {
        if (!buffer_reserve(list[i].totals, plane_size(defocus), err))
            return false;
        fills_add(&fills, list[i].sums, plane_size(defocus), 0);
        if (layer.starts_tile)
            fills_add(&fills, list[i].totals, plane_size(defocus), 0);
    }
    passes_fill(defocus->scope.passes, &fills);
    return true;
}

static uint32_t patches_within(double pixels) {
    return (uint32_t)ceil(pixels / (1 << PATCH_SHIFT));
}

void defocus_spread(Defocus *defocus, DefocusLayer layer) {
    if (!defocus->blurs)
        return;
    const VisBuffer *visbuffer = &defocus->pipeline->visbuffer;
    const Scope *scope = &defocus->scope;
    uint32_t pixels = visbuffer_pixels(visbuffer);
    uvec4 number = {.x = (uint32_t)layer.number};
    vec2 scale = blur_scale(visbuffer->viewport.lens.kind, defocus->block.stretch);
    float most = defocus->block.most_blur;
    passes_run(scope, &FIND_SPOTS, pixels, number);
    passes_run(scope, &SURVEY_PATCHES, patch_count(defocus), (uvec4){0});
    passes_run(scope, &WIDEN_PATCHES, patch_count(defocus),
               (uvec4){patches_within(most * scale.x), patches_within(most * scale.y),
                       record_float(scale.x), record_float(scale.y)});
    passes_run(scope, &SPREAD_LAYER, pixels, number);
    if (layer.has_backdrop)
        passes_run(scope, &SPREAD_BACKDROP, pixels, (uvec4){0});
    Sums list[MOST_SUMS];
    for (int i = list_sums(defocus, layer, list); i-- > 0;)
        buffer_copy(list[i].sums, 0, list[i].totals, 0, plane_size(defocus));
}
