#include "core/base/files/pfm_file.h"

#include <byteswap.h>
#include <endian.h>
#include <math.h>
#include <string.h>

#include "core/base/files/file.h"
#include "core/base/files/output.h"
#include "core/base/span.h"

_Static_assert(BYTE_ORDER == LITTLE_ENDIAN, "rows are written as they lie in memory");

bool pfm_file_write(const char *path, const Picture *picture, Error *err) {
    g_auto(Output) out = {0};
    if (!output_open(&out, path, err))
        return false;
    (void)fprintf(out.stream, "Pf\n%d %d\n-1.0\n", picture->width, picture->height);
    size_t width = (size_t)picture->width;
    bool ok = true;
    for (size_t y = (size_t)picture->height; ok && y-- > 0;)
        ok = output_write(&out, &picture->depth[y * width], width * sizeof(float), err);
    return ok && output_commit(&out, err);
}

static bool read_number(FILE *in, double *number) {
    char word[64];
    return fscanf(in, "%63s", word) == 1 && span_number(span_of(word), number);
}

static bool read_depths(FILE *in, const char *path, Picture *picture, Error *err) {
    char magic[4];
    double width = 0, height = 0, scale = 0;
    if (fscanf(in, "%3s", magic) != 1 || strcmp(magic, "Pf") != 0 || !read_number(in, &width) ||
        !read_number(in, &height) || !read_number(in, &scale) || fgetc(in) != '\n' ||
        !picture_size_is_valid(width, height))
        return error_input(err, "'%s' is not a PFM of depths, with one channel", path);
    if (!picture_init(picture, (int)width, (int)height, err))
        return false;
    size_t row = (size_t)width;
    for (size_t y = (size_t)height; y-- > 0;)
        if (fread(&picture->depth[y * row], sizeof(float), row, in) != row)
            return error_input(err, "the PFM '%s' is cut short", path);
    // A positive scale stands for big-endian numbers.
    for (size_t i = 0; scale > 0 && i < picture_pixels(picture); i++) {
        uint32_t bits;
        memcpy(&bits, &picture->depth[i], sizeof bits);
        bits = bswap_32(bits);
        memcpy(&picture->depth[i], &bits, sizeof bits);
    }
    return true;
}

bool pfm_file_read(const char *path, Picture *picture, Error *err) {
    FILE *in = file_open(path, err);
    if (!in)
        return false;
    bool ok = read_depths(in, path, picture, err);
    (void)fclose(in);
    return ok;
}
