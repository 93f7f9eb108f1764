// Runs a script's steps in order. A rehearsal does the same, but draws nothing.
#include <errno.h>
#include <stb_ds.h>
#include <string.h>
#include <unistd.h>

#include "core/base/image.h"
#include "core/script/judge.h"
#include "core/script/rig.h"

typedef struct {
    const Script *script;
    const ScriptDesc *desc;
    bool rehearsal;
    Rig rig;
    const char *label;
    const Step *scene_step, *camera_step, *fov_step; // the latest of each
    // Of the expectations that follow the last command that drew and judge each of its frames.
    Judge *judges; // stb_ds
    size_t next_judge;
    struct {
        char *key;
        Snap value;
    } * kept; // stb_ds; the names are the steps'
} Run;

static void dismiss_judges(Run *run) {
    for (size_t i = 0; i < arrlenu(run->judges); i++)
        judge_finish(&run->judges[i]);
    arrfree(run->judges);
    run->next_judge = 0;
}

// Looking ahead spares the reference where nothing asks for it, and keeping every frame.
static void appoint_judges(Run *run, const Step *drawing) {
    const Step *end = run->script->steps + arrlen(run->script->steps);
    dismiss_judges(run);
    for (const Step *step = drawing + 1; step < end && !step_draws(step); step++)
        if (step->kind == STEP_EXPECT && !step->name)
            arrput(run->judges, ((Judge){.script = run->script, .desc = run->desc, .step = step}));
}

static bool draw_frame(Run *run, const Step *step, const Shot *shot, int number, bool judged,
                       Error *err) {
    Rig *rig = &run->rig;
    if (!rig_draw(rig, shot, step->kind != STEP_SETTLE, err))
        return false;
    rig->frame.number = number;
    for (size_t i = 0; judged && i < arrlenu(run->judges); i++)
        if (!judge_frame(&run->judges[i], rig->scene, &rig->frame, &rig->before, err))
            return false;
    if (step->kind == STEP_SETTLE && !rig->frame.stats.settled) {
        Outcome outcome = judge_outcome(step, OUTCOME_WARNING, run->label, &run->script->source);
        strcpy(outcome.message, "the picture did not settle within the limit of updates");
        run->desc->report(run->desc->listener, &outcome);
    }
    return true;
}

static bool find_last_frame(const Run *run, const Step *step, int *last, Error *err) {
    int end = step->path ? path_last_frame(step->path, run->rig.fps) : step->last;
    *last = step->last == PATH_END ? end : step->last;
    if (*last > end || step->first > *last)
        return error_input(err, "the path has frames 0 to %d, so it cannot be flown from %d to %d",
                           end, step->first, *last);
    if (*last > SCRIPT_MAX_FRAMES)
        return error_input(err, "a command draws at most %d frames", SCRIPT_MAX_FRAMES);
    return step->first + step->skip <= *last ||
           error_input(err, "skipping %d of %d frames leaves none to measure", step->skip,
                       *last - step->first + 1);
}

static bool draw_frames(Run *run, const Step *step, const Shot *start, Error *err) {
    Rig *rig = &run->rig;
    int last;
    if (!find_last_frame(run, step, &last, err) ||
        (step->path && run->rehearsal && !path_check(step->path, rig->scene, err)))
        return false;
    Shot shot = *start;
    for (int n = run->rehearsal ? last : step->first; n <= last; n++) {
        double time = n / rig->fps;
        if (step->kind == STEP_PLAY)
            shot.time = start->time + time;
        if (step->path && !path_place(step->path, rig->scene, time, start->lens.fov, &shot, err))
            return false;
        int counted = n - step->first - step->skip;
        bool judged = counted >= 0 && (counted % step->every == 0 || n == last);
        if (!run->rehearsal && !draw_frame(run, step, &shot, n, judged, err))
            return false;
    }
    rig->framing.time = shot.time;
    bool with_fov = rig->camera.has_fov || shot.lens.fov != start->lens.fov;
    return !step->path || rig_stay(rig, &shot, with_fov, err);
}

// Settings are put together only when a step draws. Returns the one at fault if that failed.
static const Step *find_culprit(const Run *run, const Step *drawing) {
    if (!run->rig.scene)
        return run->scene_step;
    Rig bare = run->rig;
    bare.camera = (CameraText){0};
    Shot shot = {0};
    const Step *culprit = rig_shot(&bare, &shot, &(Error){0}) ? run->camera_step : run->fov_step;
    address_finish(&shot.camera.at);
    return culprit ? culprit : drawing;
}

static bool draw(Run *run, const Step *step, Error *err) {
    Shot shot = {0};
    appoint_judges(run, step);
    if (!rig_shot(&run->rig, &shot, err))
        return step_blame(run->script, find_culprit(run, step), err);
    bool ok = draw_frames(run, step, &shot, err);
    address_finish(&shot.camera.at);
    if (step->path)
        run->camera_step = step;
    return ok;
}

static bool keep(Run *run, const Step *step, Error *err) {
    if (shgeti(run->kept, step->name) < 0)
        shput(run->kept, step->name, (Snap){0});
    return snap_copy(&shgetp(run->kept, step->name)->value, &run->rig.frame, err);
}

static bool update_golden(Run *run, const Step *step, Error *err) {
    if (!image_write_png(step->name, &run->rig.frame.picture, NULL, err))
        return false;
    Outcome outcome = judge_outcome(step, OUTCOME_UPDATED, run->label, &run->script->source);
    (void)snprintf(outcome.message, sizeof outcome.message, "wrote %s", step->name);
    run->desc->report(run->desc->listener, &outcome);
    return true;
}

static bool expect(Run *run, const Step *step, Error *err) {
    Scene *scene = run->rig.scene;
    if (!step->name)
        return judge_conclude(&run->judges[run->next_judge++], scene, run->label, err);
    if (step->measure == MEASURE_IMAGE && run->desc->update)
        return update_golden(run, step, err);
    const Snap *kept =
        step->measure == MEASURE_IMAGE ? NULL : &shgetp(run->kept, step->name)->value;
    Judge judge = {.script = run->script, .desc = run->desc, .step = step};
    bool ok = judge_picture(&judge, &run->rig.frame, kept, err) &&
              judge_conclude(&judge, scene, run->label, err);
    judge_finish(&judge);
    return ok;
}

static bool rehearse_expect(const Run *run, const Step *step, Error *err) {
    if (step->measure != MEASURE_IMAGE || run->desc->update || access(step->name, R_OK) == 0)
        return true;
    return error_input(err, "cannot read '%s': %s; 'thicket check --update' writes it", step->name,
                       strerror(errno));
}

static bool take_step(Run *run, const Step *step, Error *err) {
    switch (step->kind) {
    case STEP_CASE:
        run->label = step->name;
        return true;
    case STEP_KEEP:
        return run->rehearsal || keep(run, step, err);
    case STEP_EXPECT:
        return run->rehearsal ? rehearse_expect(run, step, err) : expect(run, step, err);
    case STEP_SCENE:
        run->scene_step = step;
        return rig_set(&run->rig, step, err);
    case STEP_CAMERA:
        run->camera_step = step;
        return rig_set(&run->rig, step, err);
    case STEP_FOV:
        run->fov_step = step;
        return rig_set(&run->rig, step, err);
    default:
        return step_draws(step) ? draw(run, step, err) : rig_set(&run->rig, step, err);
    }
}

static bool take_steps(const Script *script, const ScriptDesc *desc, bool rehearsal, Error *err) {
    Run run = {.script = script, .desc = desc, .rehearsal = rehearsal, .label = ""};
    rig_init(&run.rig, desc->context);
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(script->steps); i++)
        ok = take_step(&run, &script->steps[i], err) || step_blame(script, &script->steps[i], err);
    dismiss_judges(&run);
    for (size_t i = 0; i < shlenu(run.kept); i++)
        snap_finish(&run.kept[i].value);
    shfree(run.kept);
    rig_finish(&run.rig);
    return ok;
}

bool script_rehearse(const Script *script, const ScriptDesc *desc, Error *err) {
    return take_steps(script, desc, true, err);
}

bool script_run(const Script *script, const ScriptDesc *desc, Error *err) {
    return take_steps(script, desc, false, err);
}
