#include "core/path/light/environment.h"

#include <glib.h>

enum { MOST_COLUMNS = 1024, MOST_ROWS = 512 };

// Paths find an even sky by themselves, so only what is brighter than the mean is aimed at, as in
// Karlik and others, "MIS Compensation" (2019). It must be this share of all light to be worth a
// ray.
static const double LEAST_EXCESS = 0.003;

static Vec3 texel(const Panorama *panorama, int x, int y) {
    const float *rgb = &panorama->rgb[3 * ((size_t)y * (size_t)panorama->width + (size_t)x)];
    return (Vec3){rgb[0], rgb[1], rgb[2]};
}

static double brightness(Vec3 light) {
    return (light.x + light.y + light.z) / 3;
}

static double row_height(const Panorama *panorama, int y) {
    return cos(M_PI * MIN(y, panorama->height) / panorama->height);
}

// The share of the sphere that a texel of this row covers.
static double texel_share(const Panorama *panorama, int y) {
    return (row_height(panorama, y) - row_height(panorama, y + 1)) / 2 / panorama->width;
}

static Vec3 mean_of(const Panorama *panorama) {
    Vec3 mean = {0};
    for (int y = 0; y < panorama->height; y++) {
        Vec3 sum = {0};
        for (int x = 0; x < panorama->width; x++)
            sum = vec_add(sum, texel(panorama, x, y));
        mean = vec_add(mean, vec_scale(sum, texel_share(panorama, y)));
    }
    return mean;
}

static Choices choices_create(int count, int times) {
    return (Choices){g_new0(float, (size_t)(count + 1) * (size_t)times),
                     g_new0(uint16_t, (size_t)count * (size_t)times)};
}

static Choices cells_of_row(const EnvironmentLight *light, int row) {
    size_t first = (size_t)row * (size_t)light->columns;
    return (Choices){&light->of_cell.sums[first + (size_t)row], &light->of_cell.starts[first]};
}

// Returns the weights' total.
static double choices_fill(Choices choices, const double *weights, int count) {
    double total = 0, sum = 0;
    for (int i = 0; i < count; i++)
        total += weights[i];
    for (int i = 0; total > 0 && i < count; i++)
        choices.sums[i + 1] = (float)((sum += weights[i]) / total);
    for (int step = 0, i = 0; total > 0 && step < count; step++) {
        while (choices.sums[i + 1] <= (double)step / count)
            i++;
        choices.starts[step] = (uint16_t)i;
    }
    return total;
}

// `chance` becomes the place within the choice.
static int choose(Choices choices, int count, double *chance) {
    int i = choices.starts[(int)(*chance * count)];
    while (choices.sums[i + 1] <= *chance)
        i++;
    *chance = (*chance - choices.sums[i]) / (choices.sums[i + 1] - choices.sums[i]);
    return i;
}

static double fill_row(const EnvironmentLight *light, int row) {
    const Panorama *panorama = light->panorama;
    double weights[MOST_COLUMNS] = {0}, mean = brightness(light->mean);
    for (int y = row << light->shift; y < MIN((row + 1) << light->shift, panorama->height); y++) {
        double share = texel_share(panorama, y);
        for (int x = 0; x < panorama->width; x++)
            weights[x >> light->shift] +=
                share * greater(brightness(texel(panorama, x, y)) - mean, 0);
    }
    return choices_fill(cells_of_row(light, row), weights, light->columns);
}

void environment_update(EnvironmentLight *light, const Panorama *panorama) {
    if (panorama && light->panorama && light->digest == panorama->digest) {
        light->panorama = panorama;
        return;
    }
    environment_finish(light);
    if (!panorama)
        return;
    *light = (EnvironmentLight){panorama, panorama->digest, .mean = mean_of(panorama)};
    while ((panorama->width - 1) >> light->shift >= MOST_COLUMNS ||
           (panorama->height - 1) >> light->shift >= MOST_ROWS)
        light->shift++;
    light->columns = ((panorama->width - 1) >> light->shift) + 1;
    light->rows = ((panorama->height - 1) >> light->shift) + 1;
    light->of_row = choices_create(light->rows, 1);
    light->of_cell = choices_create(light->columns, light->rows);
    light->heights = g_new(double, (size_t)light->rows + 1);
    double weights[MOST_ROWS];
    for (int row = 0; row <= light->rows; row++)
        light->heights[row] = row_height(panorama, row << light->shift);
    for (int row = 0; row < light->rows; row++)
        weights[row] = fill_row(light, row);
    double share = choices_fill(light->of_row, weights, light->rows) / brightness(light->mean);
    light->uneven = share > LEAST_EXCESS;
}

void environment_finish(EnvironmentLight *light) {
    g_free(light->heights);
    g_free(light->of_row.sums);
    g_free(light->of_row.starts);
    g_free(light->of_cell.sums);
    g_free(light->of_cell.starts);
    *light = (EnvironmentLight){0};
}

// atan2() to within 2e-6, in a fraction of its time.
static double quick_angle(double y, double x) {
    double ratio = lesser(fabs(x), fabs(y)) / (greater(fabs(x), fabs(y)) + 1e-300),
           square = ratio * ratio;
    double angle =
        ratio *
        (0.99997726 +
         square * (-0.33262347 +
                   square * (0.19354346 + square * (-0.11643287 +
                                                    square * (0.05265332 - square * 0.01172120)))));
    angle = M_PI_4 - copysign(M_PI_4 - angle, fabs(x) - fabs(y));
    return copysign(M_PI_2 - copysign(M_PI_2 - angle, x), y);
}

// The last column may be narrower than the rest.
static double column_texels(const EnvironmentLight *light, int column) {
    return MIN(1 << light->shift, light->panorama->width - (column << light->shift));
}

static double cell_density(const EnvironmentLight *light, int column, int row) {
    const float *cells = cells_of_row(light, row).sums, *rows = light->of_row.sums;
    return (double)light->uneven * (rows[row + 1] - rows[row]) *
           (cells[column + 1] - cells[column]) * light->panorama->width /
           (2 * M_PI * column_texels(light, column) *
            (light->heights[row] - light->heights[row + 1]));
}

static Vec3 between_texels(const Panorama *panorama, double x, double y) {
    int width = panorama->width, right = (int)(x + 0.5), lower = (int)(y + 0.5);
    Vec3 rows[2];
    for (int i = 0; i < 2; i++) {
        int row = CLAMP(lower - 1 + i, 0, panorama->height - 1);
        rows[i] = vec_mix(texel(panorama, (right + width - 1) % width, row),
                          texel(panorama, right % width, row), x + 0.5 - right);
    }
    return vec_mix(rows[0], rows[1], y + 0.5 - lower);
}

EnvironmentRay environment_along(const EnvironmentLight *light, Vec3 direction, bool smooth) {
    const Panorama *panorama = light->panorama;
    double across = sqrt(direction.x * direction.x + direction.z * direction.z);
    double x = (0.5 + quick_angle(direction.x, -direction.z) * (M_1_PI / 2)) * panorama->width;
    double y = quick_angle(across, direction.y) * M_1_PI * panorama->height;
    x = lesser(greater(x, 0), panorama->width - 1e-6);
    y = lesser(greater(y, 0), panorama->height - 1e-6);
    return (EnvironmentRay){smooth ? between_texels(panorama, x, y)
                                   : texel(panorama, (int)x, (int)y),
                            cell_density(light, (int)x >> light->shift, (int)y >> light->shift)};
}

EnvironmentRay environment_sample(const EnvironmentLight *light, Chance chance, Vec3 *direction) {
    chance.u = lesser(chance.u, 1 - 1e-9);
    int row = choose(light->of_row, light->rows, &chance.u);
    int column = choose(cells_of_row(light, row), light->columns, &chance.v);
    double x = (column << light->shift) + chance.v * column_texels(light, column);
    Vec3 way =
        at_height(light->heights[row] + chance.u * (light->heights[row + 1] - light->heights[row]),
                  x / light->panorama->width);
    *direction = (Vec3){-way.y, way.z, way.x};
    if (light->shift > 0)
        return environment_along(light, *direction, false);
    return (EnvironmentRay){texel(light->panorama, column, row), cell_density(light, column, row)};
}
