#include "core/visibility/visbuffer.h"

#include <glib.h>
#include <string.h>

// Points that arrive in no order lead a pixel about ln(layers) + 0.6 times.
enum { FRAGMENTS_A_PIXEL = 6, FEWEST_FRAGMENTS = 1 << 16, BLOCK = 4 };

void visbuffer_init(VisBuffer *visbuffer, const Scope *outer) {
    *visbuffer = (VisBuffer){
        .buffers =
            {
                [VISBUFFER_VIEW] = {.name = "view"},
                [VISBUFFER_DEPTH] = {.name = "depth", .format = GL_R32UI},
                [VISBUFFER_BLANK] = {.name = "blank", .format = GL_R32UI},
                [VISBUFFER_RAYS] = {.name = "rays", .format = GL_RGBA32F},
                [VISBUFFER_SURFACES] = {.name = "surfaces", .format = GL_RG32UI},
                [VISBUFFER_TIES] = {.name = "ties", .format = GL_R32UI},
                [VISBUFFER_PEELED] = {.name = "peeled", .format = GL_R32UI},
                [VISBUFFER_ALPHAS] = {.name = "alphas", .format = GL_R32UI},
                [VISBUFFER_FRAGMENTS] = {.name = "fragments", .format = GL_RGBA32UI},
            },
        .scope = {outer->passes, visbuffer->buffers, VISBUFFER_BUFFERS, outer},
    };
}

Viewport viewport_of_lens(const Lens *lens) {
    return (Viewport){
        .lens = *lens, .tile = {0, 0, lens->width, lens->height}, .points = POINT_SAMPLE_SOLID};
}

bool viewport_equal(const Viewport *a, const Viewport *b) {
    return a->lens.kind == b->lens.kind && a->lens.fov == b->lens.fov &&
           a->lens.tilt == b->lens.tilt && a->lens.width == b->lens.width &&
           a->lens.height == b->lens.height && memcmp(&a->tile, &b->tile, sizeof a->tile) == 0 &&
           a->shift_x == b->shift_x && a->shift_y == b->shift_y && a->peel == b->peel &&
           a->near_clip == b->near_clip && a->points.porous == b->points.porous &&
           a->points.number == b->points.number && a->points.pixels == b->points.pixels;
}

double depth_to_distance(uint32_t key) {
    if (key == NONE)
        return INFINITY;
    double mantissa = ldexp(key & ((1U << DEPTH_MANTISSA_BITS) - 1), -DEPTH_MANTISSA_BITS);
    return ldexp(1 + mantissa, (int)(key >> DEPTH_MANTISSA_BITS) - DEPTH_EXPONENT_BIAS);
}

static uint32_t distance_to_depth(double distance) {
    int exponent = 0;
    double mantissa = 2 * frexp(distance, &exponent) - 1;
    return distance > 0 ? (uint32_t)(exponent - 1 + DEPTH_EXPONENT_BIAS) << DEPTH_MANTISSA_BITS |
                              (uint32_t)ldexp(mantissa, DEPTH_MANTISSA_BITS)
                        : 0;
}

static uint32_t padded(uint32_t length) {
    return (length + BLOCK - 1) / BLOCK * BLOCK;
}

// Returns the texels of all levels.
static size_t lay_out_pyramid(ViewBlock *view) {
    uint32_t stride = padded((uint32_t)view->size.x);
    uint32_t rows = padded((uint32_t)view->size.y);
    uint32_t texels = stride * rows;
    view->stride = (int)stride;
    view->levels[0] = (uvec4){0, stride, rows, 0};
    int top = 0;
    do {
        view->levels[++top] = (uvec4){texels, stride / 2, rows / 2, 0};
        texels += stride * rows / 4;
        stride = padded(stride / BLOCK);
        rows = padded(rows / BLOCK);
        view->levels[++top] = (uvec4){texels, stride, rows, 0};
        texels += stride * rows;
    } while (stride > BLOCK || rows > BLOCK);
    view->top_level = top;
    return texels;
}

uint32_t visbuffer_pixels(const VisBuffer *visbuffer) {
    return visbuffer->view.levels[0].y * visbuffer->view.levels[0].z;
}

static size_t most_pixels(LensKind kind) {
    size_t words_a_pixel = kind == LENS_PERSPECTIVE ? 2 : 4; // of the surfaces, or of the rays
    return MIN(buffer_limit(GL_R32UI) / (words_a_pixel * sizeof(uint32_t)), 1U << PIXEL_BITS);
}

double visbuffer_fit(const Lens *lens) {
    double most = (double)most_pixels(lens->kind);
    if ((double)padded((uint32_t)lens->width) * padded((uint32_t)lens->height) <= most)
        return 1;
    // Each side may gain up to a block, by rounding and padding.
    return sqrt(most / lens->width / lens->height) - BLOCK / fmin(lens->width, lens->height);
}

static bool reserve(VisBuffer *visbuffer, size_t texels, Error *err) {
    Buffer *buffers = visbuffer->buffers;
    size_t words = visbuffer_pixels(visbuffer) * sizeof(uint32_t);
    bool has_rays = visbuffer->viewport.lens.kind != LENS_PERSPECTIVE;
    if (visbuffer_pixels(visbuffer) > most_pixels(visbuffer->viewport.lens.kind))
        return error_machine(err, "the driver's buffers are too small for %dx%d pixels at once",
                             visbuffer->view.size.x, visbuffer->view.size.y);
    size_t fragment_size = sizeof(uvec4);
    size_t fragments = (size_t)visbuffer_pixels(visbuffer) * FRAGMENTS_A_PIXEL + FEWEST_FRAGMENTS;
    fragments = MIN(fragments, buffer_limit(GL_R32UI) / fragment_size);
    visbuffer->view.fragment_capacity = (uint32_t)fragments - 1;
    return buffer_reserve(&buffers[VISBUFFER_DEPTH], texels * sizeof(uint32_t), err) &&
           buffer_reserve(&buffers[VISBUFFER_BLANK], words, err) &&
           buffer_reserve(&buffers[VISBUFFER_RAYS], has_rays ? 4 * words : 0, err) &&
           buffer_reserve(&buffers[VISBUFFER_SURFACES], 2 * words, err) &&
           buffer_reserve(&buffers[VISBUFFER_TIES], fragments * sizeof(uint32_t), err) &&
           buffer_reserve(&buffers[VISBUFFER_PEELED], visbuffer->viewport.peel ? words : 0, err) &&
           buffer_reserve(&buffers[VISBUFFER_ALPHAS], visbuffer->viewport.peel ? words : 0, err) &&
           buffer_reserve(&buffers[VISBUFFER_FRAGMENTS], fragments * fragment_size, err);
}

static bool set_viewport(VisBuffer *visbuffer, const Viewport *viewport, Error *err) {
    const Tile *tile = &viewport->tile;
    ViewBlock *view = &visbuffer->view;
    // The cleared depths of a perspective picture do not depend on where its samples lie.
    bool same_blank = viewport->lens.kind == LENS_PERSPECTIVE &&
                      visbuffer->viewport.lens.kind == LENS_PERSPECTIVE &&
                      view->size.x == tile->width && view->size.y == tile->height;
    visbuffer->viewport = *viewport;
    const Lens *lens = &viewport->lens;
    LensExtent extent = lens_extent(lens);
    *view = (ViewBlock){
        .picture = {(float)lens->width, (float)lens->height},
        .tilt = {(float)cos(lens->tilt * M_PI / 180), (float)sin(lens->tilt * M_PI / 180)},
        .focal = (float)extent.focal,
        .half_fov = (float)extent.half_fov,
        .widest_pixel = (float)extent.widest_pixel,
        .size = {tile->width, tile->height},
        .corner = {(float)(tile->x + 0.5 + viewport->shift_x - lens->width / 2.0),
                   (float)(tile->y + 0.5 + viewport->shift_y - lens->height / 2.0)},
        .near_clip = distance_to_depth(viewport->near_clip),
        .point_pixels = viewport->points.pixels,
        .tip_pixels = (float)lens_tip_pixels(lens),
        .sample_number = viewport->points.number,
    };
    size_t texels = lay_out_pyramid(view);
    if (!reserve(visbuffer, texels, err) ||
        !buffer_upload(&visbuffer->buffers[VISBUFFER_VIEW], view, sizeof *view, err)) {
        visbuffer->viewport = (Viewport){.lens.kind = LENS_KINDS};
        return false;
    }
    passes_define(visbuffer->scope.passes, "LENS", (int)viewport->lens.kind);
    passes_define(visbuffer->scope.passes, "PEEL", viewport->peel);
    passes_define(visbuffer->scope.passes, "POROUS", viewport->points.porous);
    if (same_blank)
        return true;
    buffer_fill(&visbuffer->buffers[VISBUFFER_DEPTH], 0, texels * sizeof(uint32_t), 0);
    passes_run(&visbuffer->scope, "rays", visbuffer_pixels(visbuffer), (uvec4){0});
    return true;
}

bool visbuffer_begin(VisBuffer *visbuffer, const Viewport *viewport, Error *err) {
    visbuffer->clearings++;
    if (!viewport_equal(&visbuffer->viewport, viewport) && !set_viewport(visbuffer, viewport, err))
        return false;
    Buffer *buffers = visbuffer->buffers;
    size_t words = visbuffer_pixels(visbuffer) * sizeof(uint32_t);
    buffer_copy(&buffers[VISBUFFER_DEPTH], 0, &buffers[VISBUFFER_BLANK], 0, words);
    if (viewport->peel)
        buffer_fill(&buffers[VISBUFFER_PEELED], 0, words, 0);
    return true;
}

void visbuffer_reduce(VisBuffer *visbuffer) {
    for (int level = 0; level < visbuffer->view.top_level; level += 2) {
        uvec4 from = visbuffer->view.levels[level];
        passes_run(&visbuffer->scope, "reduce", from.y * from.z / (BLOCK * BLOCK),
                   (uvec4){.x = (uint32_t)level});
    }
}
