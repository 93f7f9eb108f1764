#include "core/base/image.h"

#include <endian.h>
#include <errno.h>
#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
    PNG_HEADER_BYTES = 33, // the signature and the IHDR chunk
    TEXT_GAP_BYTES = 5,    // in iTXt: the key's end, two flags, and an empty language and title
    MOST_TEXT_BYTES = 1 << 24,
};

// Each of these leaves a failure in the stream, where output_commit() finds it.

static void put_number(FILE *stream, uint32_t number) {
    uint32_t big_endian = htobe32(number);
    (void)fwrite(&big_endian, sizeof big_endian, 1, stream);
}

static uLong put_summed(FILE *stream, const char *bytes, size_t length, uLong sum) {
    (void)fwrite(bytes, 1, length, stream);
    return crc32_z(sum, (const Bytef *)bytes, length);
}

static void put_text(FILE *stream, const ImageText *text) {
    static const char GAP[TEXT_GAP_BYTES] = {0};
    put_number(stream, (uint32_t)(strlen(text->key) + sizeof GAP + strlen(text->value)));
    uLong sum = put_summed(stream, "iTXt", 4, 0);
    sum = put_summed(stream, text->key, strlen(text->key), sum);
    sum = put_summed(stream, GAP, sizeof GAP, sum);
    put_number(stream, (uint32_t)put_summed(stream, text->value, strlen(text->value), sum));
}

typedef struct {
    const char *path;
    const PngDesc *desc;
    Error *err;
    bool written;
} PngJob;

// The encoder hands over the whole file at once, and knows nothing of text.
static void save_encoded(void *context, void *data, int size) {
    PngJob *job = context;
    Output out;
    if (!output_open(&out, job->path, job->err))
        return;
    (void)fwrite(data, 1, PNG_HEADER_BYTES, out.stream);
    for (size_t i = 0; i < job->desc->text_count; i++)
        put_text(out.stream, &job->desc->texts[i]);
    job->written = output_write(&out, (const char *)data + PNG_HEADER_BYTES,
                                (size_t)size - PNG_HEADER_BYTES, job->err) &&
                   output_commit(&out, job->err);
    output_abandon(&out);
}

static uint8_t *without_alpha(const Picture *picture) {
    size_t pixels = picture_pixels(picture);
    uint8_t *rgb = malloc(3 * pixels);
    for (size_t i = 0; rgb && i < pixels; i++)
        memcpy(&rgb[3 * i], &picture->rgba[4 * i], 3);
    return rgb;
}

bool image_write_png(const char *path, const Picture *picture, const PngDesc *desc, Error *err) {
    PngJob job = {path, desc ? desc : &(PngDesc){0}, err, false};
    uint8_t *rgb = job.desc->alpha ? NULL : without_alpha(picture);
    bool encoded = (job.desc->alpha || rgb) &&
                   stbi_write_png_to_func(save_encoded, &job, picture->width, picture->height,
                                          rgb ? 3 : 4, rgb ? rgb : picture->rgba, 0);
    free(rgb);
    return encoded ? job.written : error_out_of_memory(err);
}

bool image_read_png(const char *path, Picture *picture, Error *err) {
    FILE *in = fopen(path, "rb");
    if (!in)
        return error_input(err, "cannot read '%s': %s", path, strerror(errno));
    int width = 0;
    int height = 0;
    uint8_t *rgba = stbi_load_from_file(in, &width, &height, NULL, 4);
    (void)fclose(in);
    if (!rgba)
        return error_input(err, "cannot read '%s' as a picture: %s", path, stbi_failure_reason());
    bool ok = picture_init(picture, width, height, err);
    for (size_t i = 0; ok && i < picture_pixels(picture); i++) {
        memcpy(&picture->rgba[4 * i], &rgba[4 * i], 4);
        picture->depth[i] = INFINITY;
    }
    stbi_image_free(rgba);
    return ok;
}

// Reads a chunk and its checksum. NULL at the first one that is not text, or is cut short.
static char *read_text_chunk(FILE *in, size_t *length) {
    struct {
        uint32_t length;
        char type[4];
    } head;
    if (fread(&head, sizeof head, 1, in) != 1 || memcmp(head.type, "iTXt", 4) != 0)
        return NULL;
    *length = be32toh(head.length);
    char *chunk = *length <= MOST_TEXT_BYTES ? malloc(*length + 4) : NULL;
    if (!chunk || fread(chunk, *length + 4, 1, in) != 1) {
        free(chunk);
        return NULL;
    }
    chunk[*length] = '\0';
    return chunk;
}

char *image_read_png_text(const char *path, const char *key) {
    FILE *in = fopen(path, "rb");
    if (!in)
        return NULL;
    size_t start = strlen(key) + TEXT_GAP_BYTES;
    char *value = NULL;
    for (bool more = fseek(in, PNG_HEADER_BYTES, SEEK_SET) == 0; more && !value;) {
        size_t length = 0;
        char *chunk = read_text_chunk(in, &length);
        if (chunk && length >= start && strcmp(chunk, key) == 0)
            value = strdup(chunk + start);
        more = chunk != NULL;
        free(chunk);
    }
    (void)fclose(in);
    return value;
}

bool image_write_pfm(const char *path, const Picture *picture, Error *err) {
    _Static_assert(BYTE_ORDER == LITTLE_ENDIAN, "rows are written as they lie in memory");
    Output out;
    if (!output_open(&out, path, err))
        return false;
    (void)fprintf(out.stream, "Pf\n%d %d\n-1.0\n", picture->width, picture->height);
    size_t width = (size_t)picture->width;
    bool ok = true;
    for (size_t y = (size_t)picture->height; ok && y-- > 0;)
        ok = output_write(&out, &picture->depth[y * width], width * sizeof(float), err);
    ok = ok && output_commit(&out, err);
    output_abandon(&out);
    return ok;
}

bool image_write_raw(Output *out, const Picture *picture, bool alpha, Error *err) {
    if (alpha)
        return output_write(out, picture->rgba, 4 * picture_pixels(picture), err);
    uint8_t *rgb = without_alpha(picture);
    bool ok =
        rgb ? output_write(out, rgb, 3 * picture_pixels(picture), err) : error_out_of_memory(err);
    free(rgb);
    return ok;
}
