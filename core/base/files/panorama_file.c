#include "core/base/files/panorama_file.h"

#include <glib.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/digest.h"
#include "core/base/files/exr_pixels.h"
#include "core/base/files/file.h"

// Infinity is mostly a sun that a half float could not hold.
static const float LARGEST_HALF = 65504;
static const float BRIGHTEST = 1e12F; // leaves a float room for any exposure, and for sums

static bool check_size(int64_t width, int64_t height, Error *err) {
    return (width >= 1 && height >= 1 && width <= PANORAMA_MAX_WIDTH &&
            height <= PANORAMA_MAX_HEIGHT) ||
           error_input(err, "it has %jdx%jd pixels, and the limit is %dx%d", (intmax_t)width,
                       (intmax_t)height, PANORAMA_MAX_WIDTH, PANORAMA_MAX_HEIGHT);
}

typedef struct {
    FILE *in;
    bool cut_short;
} Radiance;

// stb does not notice the end of a file, and would take zeros for empty runs for ever. Newlines
// end both its header and its rows. It asks for a block in advance, but for one pixel in earnest.
static int take_bytes(void *context, char *bytes, int wanted) {
    enum { PIXEL_SIZE = 4 };
    Radiance *file = context;
    int got = (int)fread(bytes, 1, (size_t)wanted, file->in);
    if (got == wanted || (got > 0 && wanted > PIXEL_SIZE))
        return got;
    file->cut_short = true;
    memset(bytes, '\n', (size_t)wanted);
    return wanted;
}

static void skip_bytes(void *context, int count) {
    (void)fseek(((Radiance *)context)->in, count, SEEK_CUR);
}

static int is_at_end(void *context) {
    return ((Radiance *)context)->cut_short;
}

static bool read_radiance(FILE *in, Panorama *panorama, Error *err) {
    int width = 0, height = 0;
    if (!stbi_info_from_file(in, &width, &height, NULL))
        return error_input(err,
                           "its header is damaged, or is not that of RGBE in rows from the top");
    if (!check_size(width, height, err))
        return false;
    Radiance file = {.in = in};
    panorama->rgb =
        stbi_loadf_from_callbacks(&(stbi_io_callbacks){take_bytes, skip_bytes, is_at_end}, &file,
                                  &panorama->width, &panorama->height, NULL, 3);
    if (file.cut_short)
        return error_input(err, "it is cut short");
    return panorama->rgb || error_input(err, "%s", stbi_failure_reason());
}

static void make_safe(Panorama *panorama) {
    uint64_t digest = digest_add(DIGEST_START, &panorama->width, sizeof panorama->width);
    size_t count = 3 * (size_t)panorama->width * (size_t)panorama->height;
    for (float *value = panorama->rgb; value < panorama->rgb + count; value++) {
        *value = !(*value > 0) ? 0 : isinf(*value) ? LARGEST_HALF : MIN(*value, BRIGHTEST);
        digest = digest_add(digest, value, sizeof *value);
    }
    panorama->digest = digest;
}

Panorama *panorama_file_read(const char *path, Error *err) {
    // It is read more than once, and a pipe might never open.
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_input(err, "cannot read '%s' as an environment: it is not a plain file", path);
        return NULL;
    }
    FILE *in = file_open(path, err);
    if (!in)
        return NULL;
    Panorama *panorama = g_new0(Panorama, 1);
    bool ok = stbi_is_hdr_from_file(in) ? read_radiance(in, panorama, err)
              : exr_pixels_is_exr(path) ? exr_pixels_read(path, check_size, panorama, err)
                                        : error_input(err, "it is not an .exr or .hdr picture");
    (void)fclose(in);
    if (ok) {
        make_safe(panorama);
        return panorama;
    }
    error_set(err, err->kind, (SourcePos){0}, "cannot read '%s' as an environment: %s", path,
              err->message);
    panorama_destroy(panorama);
    return NULL;
}

void panorama_destroy(Panorama *panorama) {
    if (panorama)
        free(panorama->rgb);
    g_free(panorama);
}
