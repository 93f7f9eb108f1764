#include "app/render/picture_file.h"

#include <float.h>
#include <math.h>

#include "app/render/metadata.h"
#include "core/base/containers.h"
#include "core/base/files/exr_file.h"
#include "core/base/span.h"

enum { RGBA = 4 };

bool picture_file_is_exr(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && span_is(span_of(dot), ".exr");
}

unsigned picture_file_channels(const char *path) {
    unsigned channels = 0;
    for (int i = 0; i < RGBA; i++)
        channels |= CHANNEL_BIT(CHANNEL_R + i) | CHANNEL_BIT(CHANNEL_BACKDROP_R + i);
    return path && picture_file_is_exr(path) ? channels : 0;
}

// One of R, G, B and A of the objects over the backdrop.
static void composite(const Picture *picture, int component, float *plane) {
    float *const *channels = picture->channels;
    for (size_t i = 0; i < picture_pixels(picture); i++) {
        float cover = MIN(channels[CHANNEL_A][i], 1);
        float value = channels[CHANNEL_R + component][i] +
                      (1 - cover) * channels[CHANNEL_BACKDROP_R + component][i];
        if (CHANNEL_R + component == CHANNEL_A)
            value = channels[CHANNEL_BACKDROP_A][i] > 0 ? 1 : cover;
        plane[i] = value > 0 ? MIN(value, FLT_MAX) : 0;
    }
}

static bool write_exr(const char *path, const Picture *picture, json_t *metadata, Error *err) {
    g_autofree float *planes = g_try_new(float, picture_pixels(picture) * RGBA);
    if (!planes)
        return error_out_of_memory(err);
    ExrChannel channels[RGBA];
    for (int i = 0; i < RGBA; i++) {
        float *plane = planes + (size_t)i * picture_pixels(picture);
        composite(picture, i, plane);
        channels[i] = (ExrChannel){CHANNEL_NAMES[CHANNEL_R + i], plane};
    }
    AUTO_ARRAY ExrText *texts = NULL;
    const char *key;
    json_t *value;
    json_object_foreach(metadata, key, value) {
        arrput(texts, ((ExrText){key, json_string_value(value)}));
    }
    ExrDesc desc = {picture->width, picture->height, channels, RGBA, texts, arrlenu(texts)};
    return exr_file_write(path, &desc, err);
}

bool picture_file_write(const char *path, const Picture *picture, bool alpha, json_t *metadata,
                        Error *err) {
    return picture_file_is_exr(path) ? write_exr(path, picture, metadata, err)
                                     : metadata_write_png(metadata, path, picture, alpha, err);
}

bool picture_file_read_metadata(json_t *metadata, const char *path, Error *err) {
    return (picture_file_is_exr(path) ? metadata_read_exr : metadata_read_png)(metadata, path, err);
}
