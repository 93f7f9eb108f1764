// Reads the value of `set colorpool`.
#include <errno.h>
#include <limits.h>
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/digest.h"
#include "core/grammar/reader.h"

enum { MAX_POOL_PIXELS = 64 << 20 }; // of all images together
enum { IMAGE_LEAST_COST = 1 << 16 }; // so that their number is bounded too

static bool read_list(Reader *reader, Span list, Pool *pool) {
    uint32_t count = 1;
    for (size_t i = 0; i < list.length; i++)
        count += list.at[i] == ',';
    uint8_t *pixels = malloc((size_t)count * 3);
    if (!pixels)
        return error_out_of_memory(reader->err);
    for (size_t i = 0; i < count; i++) {
        Span word;
        Rgb rgb;
        float alpha = 1;
        span_split(&list, ',', &word);
        if (!reader_color(reader, word, &rgb, &alpha)) {
            free(pixels);
            return false;
        }
        pixels[3 * i] = (uint8_t)lroundf(rgb.red * 255);
        pixels[3 * i + 1] = (uint8_t)lroundf(rgb.green * 255);
        pixels[3 * i + 2] = (uint8_t)lroundf(rgb.blue * 255);
    }
    *pool = (Pool){POOL_LIST, pixels, count, 1};
    return true;
}

// First beside the scene, as the name is written. Structure Synth looks only in the working folder,
// for the name in lower case, so its files count on those two.
static bool find_image(const Reader *reader, Span name, char path[PATH_MAX]) {
    const char *scene = reader->grammar->source.name;
    const char *slash = name.length > 0 && name.at[0] == '/' ? NULL : strrchr(scene, '/');
    for (int attempt = 0; attempt < 4; attempt++) {
        size_t folder = attempt < 2 && slash ? (size_t)(slash + 1 - scene) : 0;
        if (folder + name.length >= PATH_MAX)
            continue;
        memcpy(path, scene, folder);
        for (size_t i = 0; i < name.length; i++)
            path[folder + i] = (char)(attempt % 2 ? char_lower(name.at[i]) : name.at[i]);
        path[folder + name.length] = '\0';
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            return true;
    }
    return false;
}

static bool read_image(Reader *reader, Span name, Pool *pool) {
    char path[PATH_MAX];
    if (!find_image(reader, name, path))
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
        NamedFile file = {reader_add_text(reader, span_of(path)),
                          digest_add(digest, pixels, (size_t)3 * pool->width * pool->height)};
        arrput(reader->grammar->files, file);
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
