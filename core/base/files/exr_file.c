#include "core/base/files/exr_file.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/files/exr_context.h"
#include "core/base/files/output.h"

enum { ZIP_LEVEL = 4 }; // higher ones take twice as long, and save little of floats

// The library goes back to write its table of offsets, which a pipe would not allow.
typedef struct {
    char *bytes;
    size_t length, room;
} Encoded;

static int64_t put_bytes(exr_const_context_t file, void *context, const void *bytes, uint64_t size,
                         uint64_t offset, exr_stream_error_func_ptr_t report) {
    (void)file, (void)report;
    Encoded *encoded = context;
    size_t end = offset + size;
    if (end > encoded->room) {
        char *larger = realloc(encoded->bytes, end + end / 2);
        if (!larger)
            return -1;
        *encoded = (Encoded){larger, encoded->length, end + end / 2};
    }
    if (size > 0)
        memcpy(encoded->bytes + offset, bytes, size);
    encoded->length = MAX(encoded->length, end);
    return (int64_t)size;
}

static char *piece_key(const char *key, int number) {
    return number == 1 ? g_strdup(key) : g_strdup_printf("%s.%d", key, number);
}

// ffmpeg 5.1 loses its place after a longer attribute, and misreads the picture. So a text goes on
// in KEY.2, KEY.3 and so on.
static bool put_text(exr_context_t file, ExrText text) {
    enum { LONGEST_PIECE = 255 };
    bool ok = true;
    const char *rest = text.value;
    for (int number = 1; ok && *rest; number++) {
        const char *end = rest + strnlen(rest, LONGEST_PIECE);
        if (*end)
            end = g_utf8_prev_char(end + 1);
        g_autofree char *piece = g_strndup(rest, (size_t)(end - rest));
        g_autofree char *key = piece_key(text.key, number);
        ok = !exr_attr_set_string(file, 0, key, piece);
        rest = end;
    }
    return ok;
}

static bool put_header(exr_context_t file, const ExrDesc *desc) {
    bool ok = !exr_add_part(file, NULL, EXR_STORAGE_SCANLINE, &(int){0}) &&
              !exr_initialize_required_attr_simple(file, 0, desc->width, desc->height,
                                                   EXR_COMPRESSION_ZIP) &&
              !exr_set_zip_compression_level(file, 0, ZIP_LEVEL);
    for (size_t i = 0; ok && i < desc->channel_count; i++)
        ok = !exr_add_channel(file, 0, desc->channels[i].name, EXR_PIXEL_FLOAT,
                              EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    for (size_t i = 0; ok && i < desc->text_count; i++)
        ok = put_text(file, desc->texts[i]);
    return ok && !exr_write_header(file);
}

// The library has sorted the channels by name.
static void point_at_row(exr_coding_channel_info_t *channel, const ExrDesc *desc, int row) {
    const ExrChannel *source = desc->channels;
    while (strcmp(source->name, channel->channel_name) != 0)
        source++;
    channel->encode_from_ptr = (const uint8_t *)(source->values + (ptrdiff_t)row * desc->width);
    channel->user_data_type = EXR_PIXEL_FLOAT;
    channel->user_bytes_per_element = sizeof(float);
    channel->user_pixel_stride = sizeof(float);
    channel->user_line_stride = desc->width * (int)sizeof(float);
}

static bool put_chunk(exr_context_t file, const ExrDesc *desc, int row) {
    exr_chunk_info_t chunk;
    exr_encode_pipeline_t encoder = EXR_ENCODE_PIPELINE_INITIALIZER;
    if (exr_write_scanline_chunk_info(file, 0, row, &chunk) ||
        exr_encoding_initialize(file, 0, &chunk, &encoder))
        return false;
    for (int i = 0; i < encoder.channel_count; i++)
        point_at_row(&encoder.channels[i], desc, row);
    bool ok = !exr_encoding_choose_default_routines(file, 0, &encoder) &&
              !exr_encoding_run(file, 0, &encoder);
    exr_encoding_destroy(file, &encoder);
    return ok;
}

// Only a lack of memory makes it fail.
static bool encode(const char *path, const ExrDesc *desc, Encoded *encoded) {
    exr_context_initializer_t setup = exr_context_quiet();
    setup.user_data = encoded;
    setup.write_fn = put_bytes;
    g_auto(exr_context_t) file = NULL;
    int rows = 0;
    bool ok = !exr_start_write(&file, path, EXR_WRITE_FILE_DIRECTLY, &setup) &&
              put_header(file, desc) && !exr_get_scanlines_per_chunk(file, 0, &rows);
    for (int row = 0; ok && row < desc->height; row += rows)
        ok = put_chunk(file, desc, row);
    return ok;
}

bool exr_file_write(const char *path, const ExrDesc *desc, Error *err) {
    Encoded encoded = {0};
    bool ok = encode(path, desc, &encoded) ? output_save(path, encoded.bytes, encoded.length, err)
                                           : error_out_of_memory(err);
    free(encoded.bytes);
    return ok;
}

// The library checks that each chunk lies within the file.
static bool has_all_rows(exr_const_context_t file) {
    exr_attr_box2i_t window;
    int rows = 0;
    bool ok = !exr_get_data_window(file, 0, &window) &&
              !exr_get_scanlines_per_chunk(file, 0, &rows) && rows > 0;
    for (int64_t row = ok ? window.min.y : 0; ok && row <= window.max.y; row += rows)
        ok = !exr_read_scanline_chunk_info(file, 0, (int)row, &(exr_chunk_info_t){0});
    return ok;
}

static void read_text(exr_const_context_t file, const char *key, ExrTextReader *reader,
                      void *context) {
    g_autoptr(GString) text = g_string_new("");
    for (int number = 1;; number++) {
        g_autofree char *name = piece_key(key, number);
        const char *piece = NULL;
        int length = 0;
        if (exr_attr_get_string(file, 0, name, &length, &piece))
            break;
        g_string_append_len(text, piece, length);
    }
    reader(context, key, text->str);
}

bool exr_file_read_texts(const char *path, ExrTextReader *reader, void *context, Error *err) {
    exr_context_initializer_t setup = exr_context_quiet();
    g_auto(exr_context_t) file = NULL;
    int count = 0;
    if (exr_start_read(&file, path, &setup) || !has_all_rows(file) ||
        exr_get_attribute_count(file, 0, &count))
        return error_input(err, "cannot read '%s' as a whole EXR", path);
    for (int i = 0; i < count; i++) {
        const exr_attribute_t *attribute = NULL;
        if (!exr_get_attribute_by_index(file, 0, EXR_ATTR_LIST_FILE_ORDER, i, &attribute) &&
            attribute->type == EXR_ATTR_STRING)
            read_text(file, attribute->name, reader, context);
    }
    return true;
}
