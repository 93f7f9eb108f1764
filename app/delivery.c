#include "app/delivery.h"

#include <jansson.h>
#include <stb_ds.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/option_values.h"
#include "app/pattern.h"
#include "app/report.h"
#include "core/base/file.h"

enum { MOST_STATS_BYTES = 1 << 28 };

static const char *const OTHER_FORMATS[] = {".jpg", ".jpeg", ".gif",  ".bmp", ".tif", ".tiff",
                                            ".exr", ".webp", ".webm", ".mp4", ".mkv", ".mov",
                                            ".avi", ".obj",  ".ply",  ".csv", ".pfm", NULL};
static const char *const PNG[] = {".png", NULL};

static bool check_pattern(const Options *options, const char *pattern, int count, Error *err) {
    PatternName name;
    if (!pattern)
        return true;
    if (!pattern_expand(pattern, 0, &name, err))
        return false;
    if (strcmp(name.text, "-") == 0 && isatty(STDOUT_FILENO))
        return error_input(err, "'-' writes raw pixels, and standard output is a terminal; pipe "
                                "them into a program such as ffmpeg");
    if (output_is_stream(name.text))
        return !options->resume ||
               error_input(err, "--resume needs files, and '%s' is not one", pattern);
    if (count > 1 && !name.numbered)
        return error_input(err,
                           "%d frames would all be written to '%s'; put %%d or %%04d in the name "
                           "for the frame number",
                           count, pattern);
    return true;
}

static bool check_distinct(const char *a, const char *b, Error *err) {
    return !a || !b || strcmp(a, b) != 0 || strcmp(a, "/dev/null") == 0 ||
           error_input(err, "two outputs would both be written to '%s'", a);
}

bool delivery_check(const Options *options, int count, Error *err) {
    if (!options->output && !options->depth && !options->stats)
        return error_input(err, "render needs an output, such as -o picture.png");
    if (option_name_ends(options->output, OTHER_FORMATS))
        return error_input(err,
                           "render writes PNG, which '%s' is not; for other formats, pipe '-o -' "
                           "into ffmpeg, or see 'thicket export'",
                           options->output);
    if (option_name_ends(options->depth, PNG) || option_name_ends(options->stats, PNG))
        return error_input(err, "only -o writes a PNG: --depth writes PFM and --stats JSON Lines; "
                                "for a picture of the depths, use --shade depth");
    return check_pattern(options, options->output, count, err) &&
           check_pattern(options, options->depth, count, err) &&
           check_distinct(options->output, options->depth, err) &&
           check_distinct(options->output, options->stats, err) &&
           check_distinct(options->depth, options->stats, err);
}

static bool open_pattern(const char *pattern, int frame, Output *stream, Error *err) {
    PatternName name;
    if (!pattern)
        return true;
    if (!pattern_expand(pattern, frame, &name, err))
        return false;
    return !name.numbered && output_is_stream(name.text) ? output_open(stream, name.text, err)
                                                         : output_probe(name.text, err);
}

static bool has_bytes(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0;
}

static void keep_stats(Delivery *delivery, const char *text, size_t length) {
    memcpy(arraddnptr(delivery->stats_lines, length), text, length);
}

static bool open_stats(Delivery *delivery, Error *err) {
    const char *path = delivery->options->stats;
    if (!path)
        return true;
    if (output_is_stream(path))
        return output_open(&delivery->stats_stream, path, err);
    if (delivery->options->resume && has_bytes(path)) {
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

static bool pattern_exists(const char *pattern, int frame) {
    PatternName name;
    Error err;
    return !pattern || (pattern_expand(pattern, frame, &name, &err) && has_bytes(name.text));
}

bool delivery_exists(const Options *options, int frame) {
    return (options->output || options->depth) && pattern_exists(options->output, frame) &&
           pattern_exists(options->depth, frame);
}

static bool write_depth(Delivery *delivery, Error *err) {
    const Frame *frame = &delivery->frame;
    PatternName name;
    return pattern_expand(delivery->options->depth, frame->number, &name, err) &&
           image_write_pfm(name.text, &frame->picture, err);
}

static bool write_picture(Delivery *delivery, Error *err) {
    const Frame *frame = &delivery->frame;
    PngDesc desc = {.alpha = delivery->options->transparent,
                    .texts = frame->provenance.texts,
                    .text_count = frame->provenance.count};
    if (strcmp(delivery->options->output, "-") == 0)
        return image_write_raw(&delivery->picture_stream, &frame->picture, desc.alpha, err) &&
               output_flush(&delivery->picture_stream, err);
    PatternName name;
    return pattern_expand(delivery->options->output, frame->number, &name, err) &&
           image_write_png(name.text, &frame->picture, &desc, err);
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
