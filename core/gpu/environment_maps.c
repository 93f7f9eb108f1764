#include "core/gpu/environment_maps.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "shaders/environment_layout.h"

enum { MOST_SHARP_TEXELS = 8192 * 4096, SUN_SEARCH_WIDTH = 64 };

static const double SUN_RADIUS = 12 * M_PI / 180;
static const double SUN_CONTRAST = 4;       // to the mean of the panorama
static const double LEAST_SUN_SHARE = 0.04; // of all its light

static float *texel_at(const Panorama *picture, int x, int y) {
    return picture->rgb + 3 * ((ptrdiff_t)y * picture->width + x);
}

static Vec3 color_at(const Panorama *picture, int x, int y) {
    const float *rgb = texel_at(picture, x, y);
    return (Vec3){rgb[0], rgb[1], rgb[2]};
}

static Vec3 direction_at(const Panorama *picture, int x, int y) {
    return panorama_direction((x + 0.5) / picture->width, (y + 0.5) / picture->height);
}

static double solid_angle(const Panorama *picture, int y) {
    return 2 * M_PI / picture->width *
           (cos(M_PI * y / picture->height) - cos(M_PI * (y + 1) / picture->height));
}

static double brightness(Vec3 color) {
    return (color.x + color.y + color.z) / 3;
}

// The mean over a texel of a picture of another size, so that no small light is lost.
static Vec3 resample(const Panorama *from, int width, int height, int x, int y) {
    double left = (double)x * from->width / width, right = (x + 1.0) * from->width / width;
    double top = (double)y * from->height / height, bottom = (y + 1.0) * from->height / height;
    Vec3 sum = {0};
    for (int row = (int)top; row < bottom; row++) {
        double tall = MIN(row + 1, bottom) - MAX(row, top);
        for (int column = (int)left; column < right; column++) {
            double wide = MIN(column + 1, right) - MAX(column, left);
            sum = vec_add(sum, vec_scale(color_at(from, column, row), tall * wide));
        }
    }
    return vec_scale(sum, 1 / ((right - left) * (bottom - top)));
}

// The caller frees `rgb` with g_free().
static Panorama copy_of(const Panorama *from, int width) {
    Panorama copy = {.width = width, .height = width / 2};
    copy.rgb = g_new(float, 3 * (size_t)copy.width * (size_t)copy.height);
    for (int y = 0; y < copy.height; y++) {
        for (int x = 0; x < width; x++) {
            Vec3 color = resample(from, width, copy.height, x, y);
            for (int c = 0; c < 3; c++)
                texel_at(&copy, x, y)[c] = (float)vec_get(color, c);
        }
    }
    return copy;
}

static uint64_t top_bits(double light) {
    enum { DROPPED = 10 };
    float value = (float)light;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (bits + (1U << (DROPPED - 1))) >> DROPPED;
}

static uint64_t pack(Vec3 color) {
    uint64_t blue = top_bits(color.z);
    return top_bits(color.x) << 11 | blue >> 10 | (top_bits(color.y) << 11 | (blue & 1023)) << 32;
}

static void pack_picture(const Panorama *from, int width, int height, uint64_t *texels) {
    bool same = width == from->width && height == from->height;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            texels[(ptrdiff_t)y * width + x] =
                pack(same ? color_at(from, x, y) : resample(from, width, height, x, y));
}

// ---- The sun

// Returns the direction from which most light comes, and gives the sum of it all.
static Vec3 survey(const Panorama *picture, double *power) {
    Panorama coarse = copy_of(picture, SUN_SEARCH_WIDTH);
    Vec3 toward = {0};
    double brightest = -1;
    *power = 0;
    for (int y = 0; y < coarse.height; y++) {
        for (int x = 0; x < coarse.width; x++) {
            double light = brightness(color_at(&coarse, x, y));
            *power += light * solid_angle(&coarse, y);
            if (light > brightest)
                toward = direction_at(&coarse, x, y);
            brightest = fmax(light, brightest);
        }
    }
    g_free(coarse.rgb);
    return toward;
}

// Sets the sun's light, moves it to the middle of that, and with `erase` takes it from the picture.
static void gather_sun(const Panorama *picture, bool erase, EnvironmentSun *sun) {
    Vec3 power = {0}, moment = {0};
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            float *rgb = texel_at(picture, x, y);
            if (MAX(rgb[0], MAX(rgb[1], rgb[2])) <= sun->floor ||
                vec_dot(direction_at(picture, x, y), sun->toward) <= sun->cosine)
                continue;
            Vec3 kept = {MIN(rgb[0], sun->floor), MIN(rgb[1], sun->floor), MIN(rgb[2], sun->floor)};
            Vec3 over = vec_scale(vec_sub(color_at(picture, x, y), kept), solid_angle(picture, y));
            power = vec_add(power, over);
            moment = vec_add(moment, vec_scale(direction_at(picture, x, y), brightness(over)));
            for (int c = 0; erase && c < 3; c++)
                rgb[c] = (float)vec_get(kept, c);
        }
    }
    sun->light = vec_scale(power, 1 / M_PI);
    if (brightness(power) > 0)
        sun->toward = vec_unit(moment);
}

static EnvironmentSun take_sun_from(const Panorama *picture) {
    double power = 0;
    EnvironmentSun sun = {.toward = survey(picture, &power), .cosine = cos(SUN_RADIUS)};
    sun.floor = (float)(SUN_CONTRAST * power / (4 * M_PI));
    gather_sun(picture, false, &sun);
    sun.found = M_PI * brightness(sun.light) > LEAST_SUN_SHARE * power;
    if (sun.found)
        gather_sun(picture, true, &sun);
    return sun;
}

// ---- The lobes

static Vec3 lobe_direction(int texel) {
    enum { SIDE = ENVIRONMENT_LOBE_SIDE };
    int column = texel % SIDE, row = texel / SIDE;
    double x = 2.0 * column / (SIDE - 1) - 1, z = 2.0 * row / (SIDE - 1) - 1;
    double y = 1 - fabs(x) - fabs(z);
    return vec_unit(y >= 0 ? (Vec3){x, y, z}
                           : (Vec3){copysign(1 - fabs(z), x), y, copysign(1 - fabs(x), z)});
}

typedef struct {
    Vec3 direction, color;
    double solid_angle;
} Patch;

static void pack_lobes_at(const Patch *patches, int count, int texel, uint64_t *texels) {
    Vec3 axis = lobe_direction(texel), sums[ENVIRONMENT_LOBES] = {0};
    double weights[ENVIRONMENT_LOBES] = {0};
    for (const Patch *patch = patches; patch < patches + count; patch++) {
        double cosine = vec_dot(axis, patch->direction);
        if (cosine <= 0)
            continue;
        double fourth = cosine * cosine * cosine * cosine, eighth = fourth * fourth;
        const double powers[ENVIRONMENT_LOBES] = {eighth * eighth * eighth * eighth, eighth,
                                                  cosine};
        for (int i = 0; i < ENVIRONMENT_LOBES; i++) {
            sums[i] = vec_add(sums[i], vec_scale(patch->color, powers[i] * patch->solid_angle));
            weights[i] += powers[i] * patch->solid_angle;
        }
    }
    for (int i = 0; i < ENVIRONMENT_LOBES; i++)
        texels[ENVIRONMENT_LOBE_START(i) + texel] = pack(vec_scale(sums[i], 1 / weights[i]));
}

// Summed outright, since spherical harmonics would ring around a strong light.
static void pack_lobes(const Panorama *picture, uint64_t *texels) {
    int count = picture->width * picture->height;
    g_autofree Patch *patches = g_new(Patch, (size_t)count);
    for (int i = 0; i < count; i++) {
        int x = i % picture->width, y = i / picture->width;
        patches[i] =
            (Patch){direction_at(picture, x, y), color_at(picture, x, y), solid_angle(picture, y)};
    }
    for (int texel = 0; texel < ENVIRONMENT_LOBE_SIDE * ENVIRONMENT_LOBE_SIDE; texel++)
        pack_lobes_at(patches, count, texel, texels);
}

static size_t sharp_texels(const EnvironmentMaps *maps) {
    return (size_t)maps->width * (size_t)maps->height;
}

bool environment_maps_make(const Panorama *panorama, bool take_sun, size_t most_texels,
                           EnvironmentMaps *maps, Error *err) {
    *maps = (EnvironmentMaps){.width = panorama->width, .height = panorama->height};
    size_t most = MIN(most_texels, ENVIRONMENT_SHARP_START + MOST_SHARP_TEXELS);
    while (ENVIRONMENT_SHARP_START + sharp_texels(maps) > most && sharp_texels(maps) > 1) {
        maps->width = (maps->width + 1) / 2;
        maps->height = (maps->height + 1) / 2;
    }
    maps->count = ENVIRONMENT_SHARP_START + sharp_texels(maps);
    if (!(maps->texels = malloc(maps->count * sizeof *maps->texels)))
        return error_out_of_memory(err);
    pack_picture(panorama, maps->width, maps->height, maps->texels + ENVIRONMENT_SHARP_START);

    Panorama copy = copy_of(panorama, ENVIRONMENT_COPY_WIDTH);
    if (take_sun)
        maps->sun = take_sun_from(&copy);
    for (int i = 0; i < ENVIRONMENT_COPIES; i++)
        pack_picture(&copy, copy.width >> i, copy.height >> i,
                     maps->texels + ENVIRONMENT_COPY_START(i));
    Panorama coarse = copy_of(&copy, copy.width >> (ENVIRONMENT_COPIES - 1));
    pack_lobes(&coarse, maps->texels);
    g_free(coarse.rgb);
    g_free(copy.rgb);
    return true;
}
