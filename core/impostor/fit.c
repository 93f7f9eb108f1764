#include "core/impostor/fit.h"

#include "core/impostor/core_box.h"
#include "core/impostor/lobes.h"
#include "core/impostor/palette.h"
#include "core/impostor/survey.h"

enum { SHADES_A_COLORING = IMPOSTOR_LEVELS * IMPOSTOR_SWATCHES, NEWTON_STEPS = 16 };

static const double OPAQUE_COVER = 0.995, MOST_LAYERS = 1e4;
static const double ALIGNED_NORMAL = 0.97; // along an axis
static const double MOST_ALIGNED = 0.98;   // so that no direction has no exposure

typedef struct {
    double area, stopped, depth, square_depth; // the last two are sums over what is stopped
    double wanted;                             // of the area, for the core to stop
    Bins bins;
} Tally;

typedef struct {
    const Stock *stock;
    const Opening *opening;
    Survey surveys[IMPOSTOR_DIRECTIONS];
    uint32_t *swatches; // for each shade of each coloring
    Tally tallies[IMPOSTOR_CELLS];
} Fitter;

static size_t shade_index(const Sighting *sighting, uint32_t swatch) {
    return (size_t)sighting->part->coloring * SHADES_A_COLORING +
           (size_t)sighting->level * IMPOSTOR_SWATCHES + swatch;
}

static Shade shade_at(const Fitter *fitter, size_t index, double weight) {
    const Coloring *coloring = &fitter->opening->colorings[index / SHADES_A_COLORING].key;
    if (coloring->first_impostor == UINT32_MAX)
        return (Shade){coloring->tint, coloring->material, weight, 0};
    const Impostor *below =
        &fitter->stock
             ->impostors[coloring->first_impostor + index % SHADES_A_COLORING / IMPOSTOR_SWATCHES];
    const Swatch *swatch = &below->swatches[index % IMPOSTOR_SWATCHES];
    return (Shade){tint_compose(&coloring->tint, &swatch->tint, &(bool){0}), swatch->material,
                   weight, 0};
}

static void weigh_shades(const Survey *survey, double *weights) {
    FOR_EACH_OF (const Sighting, sighting, survey->sightings, 0, arrlenu(survey->sightings)) {
        if (!sighting->shown)
            weights[shade_index(sighting, 0)] += sighting->weight;
        else
            FOR_EACH_OF (const Lobe, lobe, sighting->shown->lobes, 0, sighting->shown->lobe_count)
                weights[shade_index(sighting, lobe->swatch)] +=
                    (double)sighting->weight * lobe->share;
    }
}

// Only what the rays saw counts, so a hidden object lends no colour.
static void choose_swatches(Fitter *fitter, Hsva color, Impostor *impostor) {
    size_t count = hmlenu(fitter->opening->colorings) * SHADES_A_COLORING;
    g_autofree double *weights = g_new0(double, count + 1);
    for (int i = 0; i < IMPOSTOR_DIRECTIONS; i++)
        weigh_shades(&fitter->surveys[i], weights);
    AUTO_ARRAY Shade *shades = NULL;
    for (size_t i = 0; i < count; i++)
        if (weights[i] > 0)
            arrput(shades, shade_at(fitter, i, weights[i]));
    palette_choose(shades, arrcount(shades), color, fitter->stock->table, impostor);
    fitter->swatches = g_new0(uint32_t, count + 1);
    for (size_t i = 0, next = 0; shades && i < count; i++)
        if (weights[i] > 0)
            fitter->swatches[i] = shades[next++].swatch;
}

// Each ray stands for one that crosses the core as it crosses the box.
static void tally_sighting(Fitter *fitter, Core core, const SurveyRay *ray,
                           const Sighting *sighting) {
    Tally *tally = &fitter->tallies[ray->cell];
    double weight = sighting->weight;
    double distance = (sighting->distance - vec_dot(core.centre, ray->direction)) / core.scale;
    double depth = lesser(greater((distance - ray->enter) / ray->chord, 0), 1);
    tally->stopped += weight;
    tally->depth += weight * depth;
    tally->square_depth += weight * depth * depth;
    if (!sighting->shown) {
        bins_add(&tally->bins, fitter->swatches[shade_index(sighting, 0)], sighting->normal,
                 weight);
        return;
    }
    FOR_EACH_OF (const Lobe, lobe, sighting->shown->lobes, 0, sighting->shown->lobe_count) {
        Vec3 own = {lobe->normal[0], lobe->normal[1], lobe->normal[2]};
        Vec3 turned = affine_pull_back(&sighting->part->inward, own);
        double length = sqrt(vec_dot(own, own) / (vec_dot(turned, turned) + 1e-300));
        bins_add(&tally->bins, fitter->swatches[shade_index(sighting, lobe->swatch)],
                 vec_scale(turned, length), weight * lobe->share);
    }
}

// The extinction that stops as much of the cell's rays as the parts did.
static float fit_extinction(const Survey *survey, int cell, const Tally *tally, Core core,
                            const Impostor *impostor) {
    double wanted = tally->wanted;
    if (wanted >= OPAQUE_COVER * tally->area)
        return EXTINCTION_OPAQUE;
    double extinction = 0;
    for (int i = 0; i < NEWTON_STEPS; i++) {
        double missing = wanted, slope = 0;
        FOR_EACH_OF (const SurveyRay, ray, survey->rays, 0, arrlenu(survey->rays)) {
            if (ray->cell != cell)
                continue;
            double exposure = ray->chord * impostor_exposure(impostor, ray->direction);
            double stopped = -expm1f((float)(-extinction * exposure));
            missing -= ray->weight * stopped;
            slope += ray->weight * (1 - stopped) * exposure;
        }
        extinction += missing / (slope + 1e-300);
        if (missing < 0.02 * lesser(wanted, tally->area - wanted))
            break;
    }
    return (float)lesser(greater(extinction / core.scale, 0), EXTINCTION_OPAQUE);
}

static Cell fit_cell(const Survey *survey, int index, Tally *tally, Core core,
                     const Impostor *impostor) {
    double depth = tally->depth / tally->stopped;
    double reach = sqrt(3 * greater(tally->square_depth / tally->stopped - depth * depth, 0));
    reach = lesser(reach, lesser(depth, 1 - depth));
    Cell cell = {.extinction = fit_extinction(survey, index, tally, core, impostor),
                 .near = (float)(depth - reach),
                 .far = (float)(depth + reach)};
    cell.lobe_count = bins_to_lobes(&tally->bins, cell.lobes);
    return cell;
}

// The core is smaller than the box, so it must stop more of its rays. What a cell has no room for
// goes to the others.
static void share_cover(Tally *tallies, const bool *surveyed, Core core) {
    double factor = 1 / (core.scale * core.scale);
    for (int pass = 0; pass < 4; pass++) {
        double missing = 0, roomy = 0;
        for (int i = 0; i < IMPOSTOR_CELLS; i++) {
            if (!surveyed[i])
                continue;
            Tally *tally = &tallies[i];
            tally->wanted = lesser(factor * tally->stopped, tally->area);
            missing += tally->stopped / (core.scale * core.scale) - tally->wanted;
            roomy += tally->wanted < tally->area ? tally->stopped : 0;
        }
        if (roomy > 0)
            factor += missing / roomy;
    }
}

// No two surveys share a cell.
static void tally_survey(Fitter *fitter, const Survey *survey, Core core) {
    FOR_EACH_OF (const SurveyRay, ray, survey->rays, 0, arrlenu(survey->rays))
        fitter->tallies[ray->cell].area += ray->weight;
    FOR_EACH_OF (const Sighting, sighting, survey->sightings, 0, arrlenu(survey->sightings))
        tally_sighting(fitter, core, &survey->rays[sighting->ray], sighting);
}

static Vec3 find_facing(const Tally *tallies) {
    Vec3 aligned = {0, 0, 0};
    double total = 1e-300;
    for (int cell = 0; cell < IMPOSTOR_CELLS; cell++) {
        const Tally *tally = &tallies[cell];
        total += tally->stopped;
        for (int i = 0; i < 3 * IMPOSTOR_SWATCHES; i++) {
            const Bin *bin = &tally->bins.of[i / 3][i % 3];
            if (fabs(vec_get(bin->normal, i % 3)) > ALIGNED_NORMAL * bin->weight)
                aligned = vec_add(aligned, vec_along(i % 3, bin->weight));
        }
    }
    return vec_scale(aligned, MOST_ALIGNED / total);
}

static void fit_cells(Fitter *fitter, const Survey *survey, Core core, Impostor *impostor) {
    bool surveyed[IMPOSTOR_CELLS] = {0};
    FOR_EACH_OF (const SurveyRay, ray, survey->rays, 0, arrlenu(survey->rays))
        surveyed[ray->cell] = true;
    share_cover(fitter->tallies, surveyed, core);
    for (int i = 0; i < IMPOSTOR_CELLS; i++)
        if (surveyed[i] && fitter->tallies[i].stopped > 0)
            impostor->cells[i] = fit_cell(survey, i, &fitter->tallies[i], core, impostor);
}

static void find_means(const Fitter *fitter, Hsva color, Impostor *impostor) {
    double area = 0, stopped = 0;
    for (int face = 0; face < IMPOSTOR_FACES; face++) {
        double weights[IMPOSTOR_SWATCHES] = {0};
        for (int i = face * IMPOSTOR_FACE_CELLS; i < (face + 1) * IMPOSTOR_FACE_CELLS; i++) {
            const Cell *cell = &impostor->cells[i];
            area += fitter->tallies[i].area;
            stopped += fitter->tallies[i].stopped;
            FOR_EACH_OF (const Lobe, lobe, cell->lobes, 0, cell->lobe_count)
                weights[lobe->swatch] += fitter->tallies[i].stopped * lobe->share;
        }
        impostor->means[face] = palette_mean(impostor, weights, color, fitter->stock->table->pool);
    }
    impostor->cover = (float)(stopped / area);
}

static float find_layers(const Survey *surveys) {
    double layers = 0, stopped = 1e-300;
    FOR_EACH_OF (const Survey, survey, surveys, 0, IMPOSTOR_DIRECTIONS) {
        FOR_EACH_OF (const SurveyRay, ray, survey->rays, 0, arrlenu(survey->rays)) {
            layers += (double)ray->weight * ray->layers;
            stopped += (double)ray->weight * ray->stopped;
        }
    }
    return (float)lesser(greater(layers / stopped, 1), MOST_LAYERS);
}

void impostor_fit(Impostor *impostor, const Stock *stock, const Opening *opening, Hsva color,
                  int rays_a_direction, const Impostor *lowest) {
    *impostor = (Impostor){.half = opening->half};
    g_autofree Fitter *fitter = g_new0(Fitter, 1);
    fitter->stock = stock;
    fitter->opening = opening;
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < IMPOSTOR_DIRECTIONS; i++)
        survey_run(&fitter->surveys[i], stock, opening, i, rays_a_direction);
    cores_fit(fitter->surveys, impostor);
    choose_swatches(fitter, color, impostor);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < IMPOSTOR_DIRECTIONS; i++)
        tally_survey(fitter, &fitter->surveys[i], impostor->cores[i]);
    impostor->facing = lowest ? lowest->facing : find_facing(fitter->tallies);
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < IMPOSTOR_DIRECTIONS; i++)
        fit_cells(fitter, &fitter->surveys[i], impostor->cores[i], impostor);
    find_means(fitter, color, impostor);
    impostor->layers = find_layers(fitter->surveys);
    for (int i = 0; i < IMPOSTOR_DIRECTIONS; i++)
        survey_finish(&fitter->surveys[i]);
    g_free(fitter->swatches);
}

void impostor_make_solid(Impostor *impostor, Vec3 half, const Impostor *colors, Hsva color) {
    *impostor = colors ? *colors
                       : (Impostor){.swatches = {{TINT_UNCHANGED, fmaxf(color.alpha, 1e-5F), 1, 0}},
                                    .swatch_count = 1};
    impostor->half = half;
    for (int i = 0; i < IMPOSTOR_DIRECTIONS; i++)
        impostor->cores[i] = CORE_WHOLE;
    impostor->facing = (Vec3){0, 0, 0};
    impostor->cover = impostor->layers = 1;
    for (int face = 0; !colors && face < IMPOSTOR_FACES; face++)
        impostor->means[face] = (MeanColor){.inherited = 1, .tint = TINT_UNCHANGED};
    double alpha = 0;
    FOR_EACH_OF (const Swatch, swatch, impostor->swatches, 0, impostor->swatch_count)
        alpha += swatch->share * swatch->opacity;
    for (int i = 0; i < IMPOSTOR_CELLS; i++) {
        int face = i / IMPOSTOR_FACE_CELLS;
        double chord = 4 * vec_get(half, face / 2) / 3; // about the mean
        Cell *cell = &impostor->cells[i];
        *cell = (Cell){.extinction = alpha < OPAQUE_COVER ? (float)(-log1p(-alpha) / chord)
                                                          : EXTINCTION_OPAQUE,
                       .lobe_count = impostor->swatch_count};
        for (uint32_t swatch = 0; swatch < impostor->swatch_count; swatch++) {
            cell->lobes[swatch] = (Lobe){impostor->swatches[swatch].share, {0}, swatch};
            cell->lobes[swatch].normal[face / 2] = face % 2 ? 1 : -1;
        }
    }
}
