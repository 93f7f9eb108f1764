#include "core/reference/measure.h"

#include <stdlib.h>
#include <string.h>

#include "shaders/tone_map.h"

static double pixel_width(const Lens *lens, size_t pixel, double depth) {
    size_t column = pixel % (size_t)lens->width, row = pixel / (size_t)lens->width;
    Ray ray;
    if (!lens_ray(lens, (double)column + 0.5, lens->height - (double)row - 0.5, &ray))
        return 0;
    return lens_pixel_width(lens, ray.direction, depth);
}

PixelClass measure_pixel(const Lens *lens, const Picture *frame, const Picture *exact,
                         size_t pixel) {
    double drawn = frame->depth[pixel], truth = exact->depth[pixel];
    if (truth == INFINITY)
        return drawn == INFINITY ? PIXEL_EMPTY : PIXEL_STRAY;
    if (drawn == INFINITY)
        return PIXEL_HOLE;
    if (drawn == truth ||
        fabs(drawn - truth) <= MEASURE_PIXEL_WIDTHS * pixel_width(lens, pixel, truth))
        return PIXEL_AGREES;
    return drawn > truth ? PIXEL_LEAK : PIXEL_STRAY;
}

DepthMeasures measure_depths(const Lens *lens, const Picture *frame, const Picture *exact) {
    double counts[PIXEL_CLASSES] = {0}, covered = 0, pixels = (double)picture_pixels(frame);
    for (size_t i = 0; i < picture_pixels(frame); i++) {
        counts[measure_pixel(lens, frame, exact, i)]++;
        covered += exact->depth[i] < INFINITY;
    }
    double shown = pixels - counts[PIXEL_EMPTY];
    if (shown == 0)
        return (DepthMeasures){.agreement = 1};
    return (DepthMeasures){counts[PIXEL_AGREES] / shown, counts[PIXEL_HOLE] / shown,
                           counts[PIXEL_LEAK] / shown, counts[PIXEL_STRAY] / shown,
                           covered / pixels};
}

// The largest difference in any channel.
static int color_gap(const Picture *a, const Picture *b, size_t pixel) {
    int gap = 0;
    for (size_t i = 4 * pixel; i < 4 * pixel + 4; i++)
        if (abs(a->rgba[i] - b->rgba[i]) > gap)
            gap = abs(a->rgba[i] - b->rgba[i]);
    return gap;
}

double measure_change(const Picture *a, const Picture *b) {
    double changed = 0;
    for (size_t i = 0; i < picture_pixels(a); i++)
        changed += color_gap(a, b, i) > 0 || a->depth[i] != b->depth[i];
    return changed / (double)picture_pixels(a);
}

static bool is_wrong(const Lens *lens, const Picture *frame, const Picture *exact, size_t pixel) {
    PixelClass kind = measure_pixel(lens, frame, exact, pixel);
    return kind != PIXEL_EMPTY && kind != PIXEL_AGREES;
}

double measure_flicker(const Lens *lens, const Picture *frame_before, const Picture *frame,
                       const Picture *exact_before, const Picture *exact) {
    double flickering = 0;
    for (size_t i = 0; i < picture_pixels(frame); i++)
        flickering +=
            is_wrong(lens, frame_before, exact_before, i) != is_wrong(lens, frame, exact, i);
    return flickering / (double)picture_pixels(frame);
}

double measure_difference(const Picture *a, const Picture *b) {
    double different = 0;
    for (size_t i = 0; i < picture_pixels(a); i++)
        different += color_gap(a, b, i) > MEASURE_COLOR_TOLERANCE;
    return different / (double)picture_pixels(a);
}

double measure_psnr(const Picture *a, const Picture *b) {
    double sum = 0;
    for (size_t i = 0; i < 4 * picture_pixels(a); i++)
        if (i % 4 != 3)
            sum += (a->rgba[i] - b->rgba[i]) * (a->rgba[i] - b->rgba[i]);
    return sum > 0 ? 10 * log10(255.0 * 255 * 3 * (double)picture_pixels(a) / sum) : INFINITY;
}

static double sum_of_levels(const Picture *picture) {
    double sum = 0;
    for (size_t i = 0; i < 4 * picture_pixels(picture); i++)
        if (i % 4 != 3)
            sum += picture->rgba[i];
    return sum;
}

double measure_brightness(const Picture *a, const Picture *b) {
    double top = sum_of_levels(a), bottom = sum_of_levels(b);
    return top == bottom ? 1 : bottom > 0 ? top / bottom : INFINITY;
}

enum { BLOCK_COLUMNS = 16, BLOCK_ROWS = 9, BLOCKS = BLOCK_COLUMNS * BLOCK_ROWS };

typedef struct {
    double levels[BLOCKS][3]; // sRGB, out of 255
} BlockMeans;

// Along one side of the picture: the share of a block that a pixel fills.
static double share_of_block(int block, int blocks, int pixel, int pixels) {
    int first = MAX(block * pixels, pixel * blocks);
    int end = MIN((block + 1) * pixels, (pixel + 1) * blocks);
    return (double)(end - first) / pixels;
}

static void average_block(const Picture *picture, const float light_of[256], int column, int row,
                          double levels[3]) {
    int width = picture->width, height = picture->height;
    double light[3] = {0};
    for (int y = row * height / BLOCK_ROWS; y * BLOCK_ROWS < (row + 1) * height; y++) {
        double of_row = share_of_block(row, BLOCK_ROWS, y, height);
        for (int x = column * width / BLOCK_COLUMNS; x * BLOCK_COLUMNS < (column + 1) * width;
             x++) {
            double share = of_row * share_of_block(column, BLOCK_COLUMNS, x, width);
            const uint8_t *pixel = &picture->rgba[4 * ((size_t)y * (size_t)width + (size_t)x)];
            for (int c = 0; c < 3; c++)
                light[c] += share * light_of[pixel[c]];
        }
    }
    for (int c = 0; c < 3; c++)
        levels[c] = 255.0 * srgb_encode((float)light[c]);
}

static BlockMeans average_blocks(const Picture *picture) {
    float light_of[256];
    for (int level = 0; level < 256; level++)
        light_of[level] = srgb_decode((float)level / 255);
    BlockMeans means;
    for (int i = 0; i < BLOCKS; i++)
        average_block(picture, light_of, i % BLOCK_COLUMNS, i / BLOCK_COLUMNS, means.levels[i]);
    return means;
}

double measure_drift(const Picture *a, const Picture *b) {
    BlockMeans of_a = average_blocks(a), of_b = average_blocks(b);
    double sum = 0;
    for (int i = 0; i < BLOCKS; i++)
        for (int c = 0; c < 3; c++)
            sum += fabs(of_a.levels[i][c] - of_b.levels[i][c]);
    return sum / (3 * BLOCKS);
}

static const uint8_t PAINTS[PIXEL_CLASSES][4] = {
    [PIXEL_EMPTY] = {0, 0, 0, 255},     [PIXEL_AGREES] = {72, 72, 72, 255},
    [PIXEL_HOLE] = {255, 32, 32, 255},  [PIXEL_LEAK] = {48, 128, 255, 255},
    [PIXEL_STRAY] = {255, 224, 0, 255},
};

void measure_paint_depths(const Lens *lens, const Picture *frame, const Picture *exact,
                          Picture *difference) {
    for (size_t i = 0; i < picture_pixels(frame); i++)
        memcpy(&difference->rgba[4 * i], PAINTS[measure_pixel(lens, frame, exact, i)], 4);
}

void measure_paint_colors(const Picture *a, const Picture *b, Picture *difference) {
    for (size_t i = 0; i < picture_pixels(a); i++) {
        int gap = color_gap(a, b, i);
        bool slightly = gap > 0 || a->depth[i] != b->depth[i];
        PixelClass paint = gap > MEASURE_COLOR_TOLERANCE ? PIXEL_HOLE
                           : slightly                    ? PIXEL_STRAY
                                                         : PIXEL_AGREES;
        memcpy(&difference->rgba[4 * i], PAINTS[paint], 4);
    }
}

void measure_paint_drift(const Picture *a, const Picture *b, Picture *difference) {
    BlockMeans of_a = average_blocks(a), of_b = average_blocks(b);
    size_t width = (size_t)difference->width, height = (size_t)difference->height;
    for (size_t i = 0; i < picture_pixels(difference); i++) {
        size_t block =
            i / width * BLOCK_ROWS / height * BLOCK_COLUMNS + i % width * BLOCK_COLUMNS / width;
        for (size_t c = 0; c < 3; c++) {
            long level = lround(128 + 4 * (of_a.levels[block][c] - of_b.levels[block][c]));
            difference->rgba[4 * i + c] = (uint8_t)CLAMP(level, 0, 255);
        }
        difference->rgba[4 * i + 3] = 255;
    }
}

void measure_paint_distances(Picture *picture) {
    double nearest = INFINITY;
    for (size_t i = 0; i < picture_pixels(picture); i++)
        nearest = fmin(nearest, picture->depth[i]);
    for (size_t i = 0; i < picture_pixels(picture); i++) {
        uint8_t grey = (uint8_t)fmin(fmax(255 * nearest / picture->depth[i], 0), 255);
        memcpy(&picture->rgba[4 * i], (uint8_t[]){grey, grey, grey, 255}, 4);
    }
}
