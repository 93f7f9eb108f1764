#include "app/render/last_frame.h"

#include "app/render/frame_files.h"
#include "app/report.h"

// Sets `why_not` if the frame is not to be written.
static bool develop(const Options *files, Renderer *renderer, Frame *frame, const char **why_not,
                    Error *err) {
    if (frame_files_present(files, frame->number) != FILES_NONE)
        *why_not = "does not replace what is there already";
    else if (!renderer_develop(renderer, &frame->picture, err))
        return false;
    else if (picture_has_holes(&frame->picture))
        *why_not = "is not written, since some pixels have no path yet";
    metadata_mark_stopped(frame->metadata, frame->stats.samples);
    return true;
}

static bool save(const Options *files, GMutex *writing, Renderer *renderer, Frame *frame,
                 Error *err) {
    bool done = !renderer_in_progress(renderer);
    int number = frame->number;
    double samples = frame->stats.samples;
    const char *why_not = NULL;
    if (done)
        renderer_read(renderer, &frame->picture);
    else if (!develop(files, renderer, frame, &why_not, err))
        return false;
    frame->spares_files = false;
    // A writer of its own, since the film's may be waiting for a stream's reader.
    FrameWriter writer = {.options = files, .writing = writing};
    if (!why_not && !(frame_writer_send(&writer, frame, err) && frame_writer_close(&writer, err)))
        return false;
    if (!done && !files->quiet)
        report_note("frame %d, stopped at %.1f samples a pixel, %s", number, samples,
                    why_not ? why_not : "is written as it is");
    return true;
}

void last_frame_save(const FrameWriter *writer, Renderer *renderer, Frame *frame) {
    Options files = *writer->options;
    files.output = writer->picture_stream.stream ? NULL : files.output;
    files.depth = writer->depth_stream.stream ? NULL : files.depth;
    files.stats = NULL;
    Error err = {0};
    if ((files.output || files.depth) && !save(&files, writer->writing, renderer, frame, &err))
        report_error(&err);
}
