#include "core/path/light/bsdf.h"

enum { FINISH_SAMPLES = 512 };

static const double LEAST_WIDTH = 5e-4, LEAST_COSINE = 1e-6;
static const double COAT = 0.04; // what a coat of index 1.5 reflects head on
static const Vec3 WHITE = {1, 1, 1}, COAT_HEAD_ON = {0.04, 0.04, 0.04};

static double grazing(double cosine) {
    double rest = 1 - cosine, square = rest * rest;
    return square * square * rest;
}

// Smith's share of the facets that a direction sees, over its cosine.
static double unmasked(double cosine, double width) {
    return 2 / (cosine + sqrt(width * width + (1 - width * width) * cosine * cosine));
}

// The density of reflections off the facets that `view` sees.
static double lobe_density(Vec3 view, Vec3 facet, double width) {
    double slope = (facet.x * facet.x + facet.y * facet.y) / width + facet.z * facet.z * width;
    return unmasked(view.z, width) / (4 * M_PI * slope * slope);
}

// By the spherical caps of Dupuy and Benyoub (2023).
static Vec3 choose_facet(Vec3 view, double width, Chance chance) {
    Vec3 stretched = vec_unit((Vec3){view.x * width, view.y * width, view.z});
    Vec3 facet =
        vec_add(stretched, at_height((1 - chance.u) * (1 + stretched.z) - stretched.z, chance.v));
    return vec_unit((Vec3){facet.x * width, facet.y * width, facet.z});
}

static Vec3 reflect(Vec3 view, Vec3 facet) {
    return vec_sub(vec_scale(facet, 2 * vec_dot(view, facet)), view);
}

static double share_reflected(double cosine, double width, double head_on) {
    Vec3 view = {sqrt(1 - cosine * cosine), 0, cosine};
    double sum = 0;
    for (uint32_t i = 0; i < FINISH_SAMPLES; i++) {
        Chance chance = {(i + 0.5) / FINISH_SAMPLES,
                         reverse_bits(i) * 0x1p-32 + 0.5 / FINISH_SAMPLES};
        Vec3 facet = choose_facet(view, width, chance);
        double height = greater(reflect(view, facet).z, 0);
        sum += height * unmasked(height, width) *
               (head_on + (1 - head_on) * grazing(vec_dot(view, facet)));
    }
    return sum / FINISH_SAMPLES;
}

static bool has_lobe(MaterialKind kind) {
    return kind == MATERIAL_GLOSS || kind == MATERIAL_METAL;
}

static bool is_plain(Material material) {
    return material.kind == MATERIAL_MATTE && material.mirror == 0;
}

Finish finish_of(Material material) {
    Finish finish = {.material = material};
    if (material.kind == MATERIAL_LIGHT)
        finish.glow = material.strength * (1 - material.mirror) * (1 - material.dimming);
    if (!has_lobe(material.kind))
        return finish;
    finish.width = greater(material.roughness * material.roughness, LEAST_WIDTH);
    for (int i = 0; i <= FINISH_ANGLES; i++)
        finish.reflects[i] =
            (float)share_reflected(greater(pow((double)i / FINISH_ANGLES, 2), LEAST_COSINE),
                                   finish.width, material.kind == MATERIAL_METAL ? 1 : COAT);
    return finish;
}

static void add_lobe(Bsdf *bsdf) {
    const Finish *finish = bsdf->finish;
    double place = lesser(sqrt(bsdf->view.z), 0.999999) * FINISH_ANGLES;
    const float *near = &finish->reflects[(int)place];
    double reflects = near[0] + (near[1] - near[0]) * (place - (int)place);
    bool metal = finish->material.kind == MATERIAL_METAL;
    bsdf->head_on = metal ? bsdf->color : COAT_HEAD_ON;
    bsdf->matte =
        vec_scale(metal ? vec_times(bsdf->color, bsdf->color) : bsdf->color, 1 - reflects);
    bsdf->lobe_chance = reflects / (reflects + vec_largest(bsdf->matte) + 1e-9);
    // A coat is faint, but what it mirrors may be bright.
    bsdf->lobe_chance = greater(bsdf->lobe_chance, 0.2);
}

void bsdf_init(Bsdf *bsdf, const Finish *finish, const Surface *surface, Vec3 incoming) {
    bsdf->finish = finish;
    bsdf->surface = surface;
    bsdf->axes = axes_around(surface->normal);
    bsdf->view = affine_pull_back(&bsdf->axes, vec_scale(incoming, -1));
    bsdf->view.z = greater(bsdf->view.z, LEAST_COSINE);
    bsdf->color = vec_scale(surface->color, 1 - finish->material.dimming);
    bsdf->matte = vec_scale(bsdf->color, finish->material.kind == MATERIAL_MATTE);
    bsdf->head_on = COAT_HEAD_ON;
    bsdf->lobe_chance = 0;
    if (has_lobe(finish->material.kind))
        add_lobe(bsdf);
}

// `toward` is in the surface's axes, and above it.
static Response respond_lobe(const Bsdf *bsdf, Vec3 toward, double width, Vec3 head_on) {
    Vec3 facet = vec_unit(vec_add(bsdf->view, toward));
    double density = lobe_density(bsdf->view, facet, width);
    return (Response){vec_scale(vec_mix(head_on, WHITE, grazing(vec_dot(toward, facet))),
                                density * toward.z * unmasked(toward.z, width)),
                      density};
}

static Response respond(const Bsdf *bsdf, Vec3 toward) {
    double spread = greater(toward.z, 0) * M_1_PI;
    Response response = {vec_scale(bsdf->matte, spread), spread};
    if (bsdf->lobe_chance > 0 && toward.z > 0) {
        Response lobe = respond_lobe(bsdf, toward, bsdf->finish->width, bsdf->head_on);
        response.value = vec_add(response.value, lobe.value);
        response.density += bsdf->lobe_chance * (lobe.density - response.density);
    }
    double unmirrored = 1 - bsdf->finish->material.mirror;
    return (Response){vec_scale(response.value, unmirrored), response.density * unmirrored};
}

Response bsdf_respond(const Bsdf *bsdf, Vec3 direction) {
    return respond(bsdf, affine_pull_back(&bsdf->axes, direction));
}

Vec3 bsdf_respond_to_key(const Bsdf *bsdf, Vec3 direction, double least_width, double highlights) {
    Vec3 toward = affine_pull_back(&bsdf->axes, direction);
    Material material = bsdf->finish->material;
    Vec3 value = vec_scale(bsdf->matte, greater(toward.z, 0) * M_1_PI);
    if (is_plain(material) || toward.z <= 0 || bsdf->surface->inside)
        return value;
    if (bsdf->lobe_chance > 0 || material.kind == MATERIAL_GLASS) {
        double width = greater(bsdf->finish->width, least_width);
        value = vec_add(
            value, vec_scale(respond_lobe(bsdf, toward, width, bsdf->head_on).value, highlights));
    }
    if (material.mirror == 0)
        return value;
    return vec_mix(value,
                   vec_scale(respond_lobe(bsdf, toward, least_width, WHITE).value, highlights),
                   material.mirror);
}

static Scatter mirrored(const Bsdf *bsdf) {
    Vec3 view = bsdf->view;
    return (Scatter){SCATTER_REFLECTED,
                     affine_vector(&bsdf->axes, (Vec3){-view.x, -view.y, view.z}), .weight = WHITE};
}

// Light takes the glass's colour as it enters. What has no inside is a pane, which does not bend
// it.
static Scatter through_glass(const Bsdf *bsdf, double chance) {
    const Surface *surface = bsdf->surface;
    double index = bsdf->finish->material.index, ratio = surface->inside ? index : 1 / index;
    double cosine = bsdf->view.z, square = 1 - ratio * ratio * (1 - cosine * cosine);
    if (square <= 0)
        return mirrored(bsdf);
    double beyond = sqrt(square);
    double s = (ratio * cosine - beyond) / (ratio * cosine + beyond);
    double p = (cosine - ratio * beyond) / (cosine + ratio * beyond);
    double reflects = (s * s + p * p) / 2;
    if (chance < (surface->thin ? 2 * reflects / (1 + reflects) : reflects))
        return mirrored(bsdf);
    Vec3 onward = surface->thin ? vec_scale(bsdf->view, -1)
                                : (Vec3){-ratio * bsdf->view.x, -ratio * bsdf->view.y, -beyond};
    return (Scatter){SCATTER_THROUGH, affine_vector(&bsdf->axes, onward),
                     .weight = surface->inside ? WHITE : bsdf->color};
}

Scatter bsdf_sample(const Bsdf *bsdf, Chance chance) {
    const Finish *finish = bsdf->finish;
    if (is_plain(finish->material)) {
        Vec3 toward = at_height(sqrt(1 - chance.u), chance.v);
        return (Scatter){SCATTER_MATTE, affine_vector(&bsdf->axes, toward), bsdf->matte,
                         toward.z * M_1_PI, 1};
    }
    if (finish->material.mirror > 0 && chance_decides(&chance.u, finish->material.mirror))
        return mirrored(bsdf);
    if (finish->material.kind == MATERIAL_GLASS)
        return through_glass(bsdf, chance.u);
    if (finish->material.kind == MATERIAL_LIGHT)
        return (Scatter){0};
    bool by_lobe = bsdf->lobe_chance > 0 && chance_decides(&chance.u, bsdf->lobe_chance);
    Vec3 toward = by_lobe ? reflect(bsdf->view, choose_facet(bsdf->view, finish->width, chance))
                          : at_height(sqrt(1 - chance.u), chance.v);
    Response response = respond(bsdf, toward);
    if (!(response.density > 0))
        return (Scatter){0};
    return (Scatter){by_lobe ? SCATTER_REFLECTED : SCATTER_MATTE,
                     affine_vector(&bsdf->axes, toward),
                     vec_scale(response.value, 1 / response.density), response.density,
                     by_lobe ? finish->width : 1};
}
