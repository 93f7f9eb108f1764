// thicket render
#include "app/commands.h"
#include "app/delivery.h"
#include "app/engine.h"
#include "app/interrupt.h"
#include "app/pattern.h"
#include "app/progress.h"
#include "app/report.h"
#include "app/sequence.h"

typedef struct {
    const Options *options;
    Scene *scene;
    Sequence sequence;
    Engine engine;
    Delivery delivery;
    Progress progress;
    Frame frame;
} Render;

// Sets the frame's number and provenance, and gives its shot.
static bool prepare_frame(Render *render, int number, Shot *shot, Error *err) {
    render->frame.number = number;
    provenance_finish(&render->frame.provenance);
    return sequence_shot(&render->sequence, number, shot, err) &&
           provenance_init(&render->frame.provenance, render->options, render->scene, shot, err);
}

static bool is_kept(const Render *render, int number) {
    return render->options->resume && delivery_exists(render->options, number);
}

// Counts the frames that are still to do, and warns of the first kept one that does not belong.
static bool survey(Render *render, int *missing, Error *err) {
    const Options *options = render->options;
    int count = render->sequence.count;
    bool comparing = options->output != NULL;
    *missing = count;
    for (int i = 0; options->resume && i < count; i++) {
        int number = sequence_frame(&render->sequence, i);
        if (!is_kept(render, number))
            continue;
        --*missing;
        Shot shot;
        PatternName name;
        if (comparing && !(prepare_frame(render, number, &shot, err) &&
                           pattern_expand(options->output, number, &name, err)))
            return false;
        comparing = comparing && !provenance_warn_of_changes(&render->frame.provenance, name.text);
    }
    if (*missing < count && !options->quiet)
        report_note("%d of %d frames are there already", count - *missing, count);
    return true;
}

static bool make_frame(Render *render, int number, Error *err) {
    Frame *frame = &render->frame;
    bool live = render->options->live;
    bool kept = is_kept(render, number);
    // A live frame grows from those before it, so they are drawn even if they are not written.
    if (kept && !live)
        return true;
    Shot shot;
    FilmQuality quality;
    if (!sequence_quality(&render->sequence, number, &quality, err) ||
        !prepare_frame(render, number, &shot, err) ||
        !engine_draw(&render->engine, &shot, &quality, &frame->picture, &frame->stats, err))
        return false;
    if (kept)
        return true;
    if (!live && !frame->stats.settled) {
        progress_clear(&render->progress);
        report_warning("frame %d is not settled: it reached the limit on updates, and may lack "
                       "detail; more --nodes may help",
                       number);
    }
    if (!delivery_send(&render->delivery, frame, err))
        return false;
    progress_step(&render->progress, number);
    return true;
}

static bool make_frames(Render *render, Error *err) {
    const Options *options = render->options;
    Sequence *sequence = &render->sequence;
    int missing = 0;
    if (!sequence_init(sequence, options, render->scene, err) ||
        !delivery_check(options, sequence->count, err) || !survey(render, &missing, err))
        return false;
    if (sequence->count == 0)
        report_warning("--loop leaves no frame to render");
    if (missing == 0)
        return true;
    if (!delivery_open(&render->delivery, sequence->frames.first, err) ||
        !engine_init(&render->engine, options, render->scene, err))
        return false;
    render->progress = progress_start(missing, options->quiet);
    bool ok = true;
    for (int i = 0; ok && i < sequence->count; i++)
        ok = make_frame(render, sequence_frame(sequence, i), err);
    progress_clear(&render->progress);
    return ok;
}

static void halt(void *context) {
    Render *render = context;
    delivery_halt(&render->delivery);
    if (render->progress.shown && !render->delivery.picture_stream.stream) {
        progress_clear(&render->progress);
        report_note("interrupted; the same command with --resume finishes the job");
    }
}

int command_render(const Options *options, Error *err) {
    Render render = {.options = options, .delivery = DELIVERY_INITIALIZER(options)};
    Interrupt interrupt;
    if (!delivery_check(options, 1, err) || !interrupt_watch(&interrupt, halt, &render, err))
        return (int)err->kind;
    render.scene = options_load_scene(options, false, err);
    if (render.scene)
        make_frames(&render, err);
    delivery_close(&render.delivery, err);
    interrupt_finish(&interrupt);
    frame_finish(&render.frame);
    engine_finish(&render.engine);
    sequence_finish(&render.sequence);
    scene_destroy(render.scene);
    return (int)err->kind;
}
