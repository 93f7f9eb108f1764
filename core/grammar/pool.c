#include "core/grammar/pool.h"

#include <errno.h>
#include <glib.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/digest.h"

enum { MAX_POOL_PIXELS = 64 << 20 }; // of all images together
enum { IMAGE_LEAST_COST = 1 << 16 }; // so that their number is bounded too

static bool read_list(Reader *reader, Span list, Pool *pool) {
    uint32_t count = 1;
    for (size_t i = 0; i < list.length; i++)
        count += list.at[i] == ',';
    *pool = (Pool){POOL_LIST, g_malloc_n(count, 3), count, 1};
    for (uint8_t *pixel = pool->pixels; count-- > 0; pixel += 3) {
        Span word;
        Rgb rgb;
        span_split(&list, ',', &word);
        if (!reader_color(reader, word, &rgb, &(float){1})) {
            free(pool->pixels);
            return false;
        }
        pixel[0] = (uint8_t)lroundf(rgb.red * 255);
        pixel[1] = (uint8_t)lroundf(rgb.green * 255);
        pixel[2] = (uint8_t)lroundf(rgb.blue * 255);
    }
    return true;
}

static bool read_image(Reader *reader, Span name, Pool *pool) {
    g_autofree char *path = reader_find_image(reader, name);
    if (!path)
        return reader_error(reader, name.at, "cannot read '%.*s': %s", SPAN_QUOTED(name),
                            strerror(ENOENT));
    int width = 0;
    int height = 0;
    if (stbi_info(path, &width, &height, NULL))
        reader->pool_pixels += (size_t)labs(width) * (size_t)labs(height) + IMAGE_LEAST_COST;
    if (reader->pool_pixels > MAX_POOL_PIXELS)
        return reader_error(reader, name.at, "the pool's images are past the limit of %d pixels",
                            MAX_POOL_PIXELS);
    uint8_t *pixels = stbi_load(path, &width, &height, NULL, 3);
    if (pixels && width > 0 && height > 0) {
        *pool = (Pool){POOL_IMAGE, pixels, (uint32_t)width, (uint32_t)height};
        uint64_t digest = digest_add(DIGEST_START, &pool->width, sizeof pool->width);
        reader_add_file(reader, path, "a pool's image",
                        digest_add(digest, pixels, (size_t)3 * pool->width * pool->height));
        return true;
    }
    free(pixels);
    return reader_error(reader, name.at, "cannot read '%.*s' as an image", SPAN_QUOTED(name));
}

bool pool_read(Reader *reader, Span value, Pool *pool) {
    static const char *const NAMES[] = {"randomhue", "randomrgb", "greyscale", "grayscale",
                                        "list:",     "image:",    NULL};
    static const PoolKind KINDS[] = {POOL_HUE, POOL_RGB, POOL_GREY, POOL_GREY};
    if (span_starts(value, "list:"))
        return read_list(reader, span_from(value, strlen("list:")), pool);
    if (span_starts(value, "image:"))
        return read_image(reader, span_from(value, strlen("image:")), pool);
    int found = span_find(value, NAMES); // never one of the last two
    if (found < 0)
        return reader_unknown(reader, value, "colour pool", NAMES);
    *pool = (Pool){.kind = KINDS[found]};
    return true;
}
