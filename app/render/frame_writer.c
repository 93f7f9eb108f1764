#include "app/render/frame_writer.h"

#include <jansson.h>
#include <stb_ds.h>
#include <string.h>
#include <unistd.h>

#include "app/render/depth_file.h"
#include "app/render/pattern.h"
#include "app/report.h"
#include "core/base/files/file.h"

enum { MOST_STATS_BYTES = 1 << 28 };

static bool open_pattern(const char *pattern, int frame, Output *stream, Error *err) {
    PatternName name;
    if (!pattern)
        return true;
    if (!pattern_expand(pattern, frame, &name, err))
        return false;
    return !name.numbered && output_is_stream(name.text) ? output_open(stream, name.text, err)
                                                         : output_probe(name.text, err);
}

static void keep_stats(Delivery *delivery, const char *text, size_t length) {
    if (length > 0)
        memcpy(arraddnptr(delivery->stats_lines, length), text, length);
}

static bool open_stats(Delivery *delivery, Error *err) {
    const char *path = delivery->options->stats;
    if (!path)
        return true;
    if (output_is_stream(path))
        return output_open(&delivery->stats_stream, path, err);
    if (delivery->options->resume && access(path, F_OK) == 0) {
        size_t length = 0;
        char *earlier = file_read(path, MOST_STATS_BYTES, &length, err);
        if (!earlier)
            return false;
        keep_stats(delivery, earlier, length);
        free(earlier);
    }
    return output_probe(path, err);
}

bool delivery_open(Delivery *delivery, int first_frame, Error *err) {
    const Options *options = delivery->options;
    return open_pattern(options->output, first_frame, &delivery->picture_stream, err) &&
           open_pattern(options->depth, first_frame, &delivery->depth_stream, err) &&
           open_stats(delivery, err);
}

static bool write_depth(Delivery *delivery, Error *err) {
    const Frame *frame = &delivery->frame;
    PatternName name;
    return pattern_expand(delivery->options->depth, frame->number, &name, err) &&
           depth_file_write(name.text, &frame->picture, &frame->provenance, err);
}

// Three bytes a pixel, or four with `alpha`; top row first.
static bool write_raw(Output *out, const Picture *picture, bool alpha, Error *err) {
    if (alpha)
        return output_write(out, picture->rgba, 4 * picture_pixels(picture), err);
    uint8_t *rgb = picture_without_alpha(picture);
    bool ok =
        rgb ? output_write(out, rgb, 3 * picture_pixels(picture), err) : error_out_of_memory(err);
    free(rgb);
    return ok;
}

static bool write_picture(Delivery *delivery, Error *err) {
    const Frame *frame = &delivery->frame;
    bool alpha = delivery->options->transparent;
    if (strcmp(delivery->options->output, "-") == 0)
        return write_raw(&delivery->picture_stream, &frame->picture, alpha, err) &&
               output_flush(&delivery->picture_stream, err);
    PatternName name;
    return pattern_expand(delivery->options->output, frame->number, &name, err) &&
           provenance_write_png(&frame->provenance, name.text, &frame->picture, alpha, err);
}

static char *format_stats(const Frame *frame) {
    const TreeStats *tree = &frame->stats.tree;
    json_t *passes = json_object();
    for (int i = 0; i < tree->pass_count; i++)
        json_object_set_new(passes, tree->passes[i].name, json_real(tree->passes[i].ms));
    json_t *line =
        json_pack("{si sf sI sI sI sI sI sI sb so}", "frame", frame->number, "ms", frame->stats.ms,
                  "nodes", (json_int_t)tree->nodes, "children", (json_int_t)tree->children, "slots",
                  (json_int_t)tree->slots, "dropped", (json_int_t)tree->dropped, "pending",
                  (json_int_t)tree->pending, "rounds", (json_int_t)tree->rounds, "settled",
                  frame->stats.settled, "passes", passes);
    char *text = json_dumps(line, JSON_REAL_PRECISION(7));
    json_decref(line);
    return text;
}

static bool write_stats(Delivery *delivery, Error *err) {
    char *text = format_stats(&delivery->frame);
    if (!text)
        return error_out_of_memory(err);
    Output *stream = &delivery->stats_stream;
    if (stream->stream) {
        (void)fprintf(stream->stream, "%s\n", text);
    } else {
        keep_stats(delivery, text, strlen(text));
        keep_stats(delivery, "\n", 1);
        delivery->has_new_stats = true;
    }
    free(text);
    return !stream->stream || output_flush(stream, err);
}

static void *write_frame(void *argument) {
    Delivery *delivery = argument;
    const struct {
        const char *name;
        const Output *stream;
        bool (*write)(Delivery *delivery, Error *err);
    } parts[] = {
        {delivery->options->depth, &delivery->depth_stream, write_depth},
        {delivery->options->output, &delivery->picture_stream, write_picture},
        {delivery->options->stats, &delivery->stats_stream, write_stats},
    };
    bool ok = true;
    (void)pthread_mutex_lock(&delivery->files);
    for (size_t i = 0; ok && i < sizeof parts / sizeof *parts; i++) {
        // A reader may keep a pipe waiting for ever, and Ctrl-C must not wait with it.
        if (parts[i].stream->stream)
            (void)pthread_mutex_unlock(&delivery->files);
        ok = !parts[i].name || parts[i].write(delivery, &delivery->failure);
        if (parts[i].stream->stream)
            (void)pthread_mutex_lock(&delivery->files);
    }
    (void)pthread_mutex_unlock(&delivery->files);
    return NULL;
}

static bool wait_for_writer(Delivery *delivery, Error *err) {
    if (delivery->busy)
        (void)pthread_join(delivery->writer, NULL);
    delivery->busy = false;
    if (err->kind == ERROR_NONE)
        *err = delivery->failure;
    return err->kind == ERROR_NONE;
}

bool delivery_send(Delivery *delivery, Frame *frame, Error *err) {
    if (!wait_for_writer(delivery, err))
        return false;
    Frame written = delivery->frame;
    delivery->frame = *frame;
    *frame = written;
    int failure = pthread_create(&delivery->writer, NULL, write_frame, delivery);
    delivery->busy = !failure;
    return !failure || error_machine(err, "cannot start a thread: %s", strerror(failure));
}

static bool save_stats(Delivery *delivery, Error *err) {
    bool wanted = delivery->has_new_stats;
    delivery->has_new_stats = false;
    return !wanted || output_save(delivery->options->stats, delivery->stats_lines,
                                  arrlenu(delivery->stats_lines), err);
}

bool delivery_close(Delivery *delivery, Error *err) {
    bool ok = wait_for_writer(delivery, err);
    (void)pthread_mutex_lock(&delivery->files);
    ok = save_stats(delivery, ok ? err : &(Error){0}) && ok;
    (void)pthread_mutex_unlock(&delivery->files);
    output_abandon(&delivery->picture_stream);
    output_abandon(&delivery->depth_stream);
    output_abandon(&delivery->stats_stream);
    arrfree(delivery->stats_lines);
    frame_finish(&delivery->frame);
    return ok;
}

void delivery_halt(void *delivery) {
    Error err;
    (void)pthread_mutex_lock(&((Delivery *)delivery)->files);
    if (!save_stats(delivery, &err))
        report_error(&err);
}

void frame_finish(Frame *frame) {
    picture_finish(&frame->picture);
    provenance_finish(&frame->provenance);
}
