// OpenEXR has two interfaces for C, and each lacks something. The RGBA one gives only half floats,
// which a sun may overflow. The core one cannot undo DWA compression, or luminance and chroma; but
// those hold no more than half floats do.
#include "core/base/files/exr_pixels.h"

#include <ImfCRgbaFile.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/files/exr_context.h"

// The data window, and its colours.
typedef struct {
    exr_attr_box2i_t window;
    int width, height;
    float *rgb;
} Pixels;

static int64_t width_of(exr_attr_box2i_t box) {
    return (int64_t)box.max.x - box.min.x + 1;
}

static int64_t height_of(exr_attr_box2i_t box) {
    return (int64_t)box.max.y - box.min.y + 1;
}

static float *pixel_at(const Pixels *pixels, int x, int y) {
    return pixels->rgb + 3 * ((ptrdiff_t)y * pixels->width + x);
}

static bool read_halves(const char *path, const Pixels *pixels) {
    ImfInputFile *file = ImfOpenInputFile(path);
    if (!file)
        return false;
    g_autofree ImfRgba *row = g_new0(ImfRgba, (size_t)pixels->width);
    // With no stride from row to row, each lands in the same place.
    bool ok = ImfInputSetFrameBuffer(file, row - pixels->window.min.x, 1, 0);
    for (int y = 0; ok && y < pixels->height; y++) {
        ok = ImfInputReadPixels(file, pixels->window.min.y + y, pixels->window.min.y + y);
        for (int x = 0; x < pixels->width; x++) {
            float *rgb = pixel_at(pixels, x, y);
            rgb[0] = ImfHalfToFloat(row[x].r);
            rgb[1] = ImfHalfToFloat(row[x].g);
            rgb[2] = ImfHalfToFloat(row[x].b);
        }
    }
    ImfCloseInputFile(file);
    return ok;
}

// 0, 1 and 2 for R, G and B; -1 for any other channel.
static int component_of(const char *name) {
    static const char LETTERS[] = "RGB";
    const char *found = name[0] && !name[1] ? strchr(LETTERS, name[0]) : NULL;
    return found ? (int)(found - LETTERS) : -1;
}

static bool read_chunk(exr_const_context_t file, const exr_chunk_info_t *chunk,
                       const Pixels *pixels, int x, int y) {
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    if (chunk->width > pixels->width - x || chunk->height > pixels->height - y ||
        exr_decoding_initialize(file, 0, chunk, &decoder))
        return false;
    for (int i = 0; i < decoder.channel_count; i++) {
        exr_coding_channel_info_t *channel = &decoder.channels[i];
        int component = component_of(channel->channel_name);
        channel->decode_to_ptr =
            component < 0 ? NULL : (uint8_t *)(pixel_at(pixels, x, y) + component);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = 3 * sizeof(float);
        channel->user_line_stride = pixels->width * channel->user_pixel_stride;
    }
    bool ok = !exr_decoding_choose_default_routines(file, 0, &decoder) &&
              !exr_decoding_run(file, 0, &decoder);
    exr_decoding_destroy(file, &decoder);
    return ok;
}

static bool read_floats(exr_const_context_t file, bool tiled, const Pixels *pixels) {
    int across = pixels->width, down = 0;
    bool ok = tiled ? !exr_get_tile_sizes(file, 0, 0, 0, &across, &down)
                    : !exr_get_scanlines_per_chunk(file, 0, &down);
    ok = ok && across > 0 && down > 0;
    for (int y = 0; ok && y < pixels->height; y += down) {
        for (int x = 0; ok && x < pixels->width; x += across) {
            exr_chunk_info_t chunk;
            ok = tiled ? !exr_read_tile_chunk_info(file, 0, x / across, y / down, 0, 0, &chunk)
                       : !exr_read_scanline_chunk_info(file, 0, pixels->window.min.y + y, &chunk);
            ok = ok && read_chunk(file, &chunk, pixels, x, y);
        }
    }
    return ok;
}

static bool read_pixels(exr_const_context_t file, const char *path, const Pixels *pixels,
                        Error *err) {
    const exr_attr_chlist_t *channels = NULL;
    exr_compression_t compression;
    exr_storage_t storage;
    if (exr_get_channels(file, 0, &channels) || exr_get_compression(file, 0, &compression) ||
        exr_get_storage(file, 0, &storage) || storage > EXR_STORAGE_TILED)
        return error_input(err, "it is not a flat picture");
    bool has_color = false, has_floats = false;
    for (int i = 0; i < channels->num_channels; i++) {
        const exr_attr_chlist_entry_t *channel = &channels->entries[i];
        bool is_rgb = component_of(channel->name.str) >= 0;
        has_color |= is_rgb || strcmp(channel->name.str, "Y") == 0;
        has_floats |= is_rgb && channel->pixel_type == EXR_PIXEL_FLOAT;
    }
    if (!has_color)
        return error_input(err, "it has no channel named R, G, B or Y");
    return (has_floats && compression <= EXR_COMPRESSION_PXR24
                ? read_floats(file, storage == EXR_STORAGE_TILED, pixels)
                : read_halves(path, pixels)) ||
           error_input(err, "it is cut short or damaged");
}

static bool allocate(Pixels *pixels, exr_attr_box2i_t window, Error *err) {
    *pixels = (Pixels){window, (int)width_of(window), (int)height_of(window), NULL};
    pixels->rgb = calloc((size_t)pixels->width * (size_t)pixels->height, 3 * sizeof(float));
    return pixels->rgb || error_out_of_memory(err);
}

static void copy_overlap(const Pixels *to, const Pixels *from) {
    exr_attr_box2i_t a = to->window, b = from->window;
    int left = MAX(a.min.x, b.min.x), right = MIN(a.max.x, b.max.x);
    for (int y = MAX(a.min.y, b.min.y); left <= right && y <= MIN(a.max.y, b.max.y); y++)
        memcpy(pixel_at(to, left - a.min.x, y - a.min.y),
               pixel_at(from, left - b.min.x, y - b.min.y),
               3 * sizeof(float) * (size_t)(right - left + 1));
}

bool exr_pixels_is_exr(const char *path) {
    exr_context_initializer_t setup = exr_context_quiet();
    return !exr_test_file_header(path, &setup);
}

bool exr_pixels_read(const char *path, ExrSizeCheck *check_size, Panorama *panorama, Error *err) {
    exr_context_initializer_t setup = exr_context_quiet();
    g_auto(exr_context_t) file = NULL;
    exr_attr_box2i_t display, data;
    if (exr_start_read(&file, path, &setup) || exr_get_display_window(file, 0, &display) ||
        exr_get_data_window(file, 0, &data))
        return error_input(err, "its header is cut short or damaged");
    Pixels shown;
    if (!check_size(width_of(display), height_of(display), err) ||
        !check_size(width_of(data), height_of(data), err) || !allocate(&shown, display, err))
        return false;
    *panorama = (Panorama){.width = shown.width, .height = shown.height, .rgb = shown.rgb};
    if (memcmp(&display, &data, sizeof data) == 0)
        return read_pixels(file, path, &shown, err);
    Pixels kept;
    bool ok = allocate(&kept, data, err) && read_pixels(file, path, &kept, err);
    if (ok)
        copy_overlap(&shown, &kept);
    free(kept.rgb);
    return ok;
}
