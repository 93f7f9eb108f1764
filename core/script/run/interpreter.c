// Runs a script's steps in order. A rehearsal does the same, but draws nothing.
#include <stb_ds.h>

#include "core/scene/animated_table.h"
#include "core/script/run/frame_checks.h"
#include "core/script/run/setup.h"
#include "core/script/script_files.h"

typedef struct {
    const Script *script;
    const ScriptDesc *desc;
    bool rehearsal;
    Rig rig;
    const char *label;
    const Step *scene_step, *camera_step, *fov_step; // the latest of each
    bool scene_is_unread;                            // nothing has loaded what `scene_step` names
    Panel panel;
    struct {
        char *key;
        Snap value;
    } * kept; // stb_ds; the names are the steps'
} Run;

static bool load_scene(Run *run, Error *err) {
    Rig *rig = &run->rig;
    if (!rig->scene_is_stale)
        return true;
    Notes notes = {0};
    bool ok = rig_load(rig, &notes, err);
    run->scene_is_unread = false;
    if (run->rehearsal) {
        run->desc->report_notes(run->desc->listener, rig->scene_name, &notes);
        ok = ok && scene_guard_inputs(rig->scene, run->desc->guard, err);
    }
    return ok || step_blame(run->script, run->scene_step, err);
}

// A scene that nothing uses is still a file that the script names.
static bool check_unused_scene(Run *run, Error *err) {
    return !run->rehearsal || !run->scene_is_unread || load_scene(run, err);
}

static bool draw_frame(Run *run, const Step *step, const Shot *shot, int number, bool judged,
                       Error *err) {
    Rig *rig = &run->rig;
    if (!rig_draw(rig, shot, step->kind != STEP_SETTLE, err))
        return false;
    rig->frame.number = number;
    if (step->kind == STEP_SETTLE && !rig->frame.stats.settled)
        judge_report(run->script, run->desc, step, OUTCOME_WARNING, run->label,
                     "the picture did not settle within the limit of updates");
    return panel_watch(&run->panel, rig->renderers[ENGINE_REFERENCE], &rig->frame, &rig->before,
                       judged, err);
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
        (step->path && run->rehearsal && !path_check(step->path, rig->scene, &start->lens, err)))
        return false;
    Shot shot = *start;
    for (int n = run->rehearsal ? last : step->first; n <= last; n++) {
        double time = n / rig->fps;
        if (step->kind == STEP_PLAY)
            shot.pose.time = start->pose.time + time;
        if (step->path && !path_place(step->path, rig->scene, time, start->lens.fov, &shot, err))
            return false;
        int counted = n - step->first - step->skip;
        bool judged = counted >= 0 && (counted % step->every == 0 || n == last);
        if (!run->rehearsal && !draw_frame(run, step, &shot, n, judged, err))
            return false;
    }
    rig->framing.time = shot.pose.time;
    bool with_fov = rig->camera.has_fov || shot.lens.fov != start->lens.fov;
    return !step->path || rig_stay(rig, &shot, with_fov, err);
}

// Settings are put together only when a step draws. Returns the one at fault if that failed.
static const Step *find_culprit(const Run *run, const Step *drawing) {
    Rig bare = run->rig;
    bare.camera = (CameraText){0};
    Shot shot = {0};
    const Step *culprit = rig_shot(&bare, &shot, &(Error){0}) ? run->camera_step : run->fov_step;
    address_finish(&shot.pose.camera.at);
    return culprit ? culprit : drawing;
}

static bool draw(Run *run, const Step *step, Error *err) {
    Shot shot = {0};
    panel_convene(&run->panel, step);
    if (!load_scene(run, err))
        return false;
    if (!rig_shot(&run->rig, &shot, err))
        return step_blame(run->script, find_culprit(run, step), err);
    bool ok = draw_frames(run, step, &shot, err);
    address_finish(&shot.pose.camera.at);
    if (step->path)
        run->camera_step = step;
    return ok;
}

static bool keep(Run *run, const Step *step, Error *err) {
    if (shgeti(run->kept, step->name) < 0)
        shput(run->kept, step->name, (Snap){0});
    return snap_copy(&shgetp(run->kept, step->name)->value, &run->rig.frame, err);
}

static bool rehearse_golden(const Step *step, Error *err) {
    Picture golden;
    bool ok = files_read_golden(step, &golden, err);
    picture_finish(&golden);
    return ok;
}

static bool look(Run *run, const Step *step, Error *err) {
    Rig *rig = &run->rig;
    if (step_expects(step, OF_SCENE) &&
        !(load_scene(run, err) && scene_check_time(rig->scene, rig->framing.time, err)))
        return false;
    bool golden = step_expects(step, AGAINST_GOLDEN);
    if (run->rehearsal)
        return !golden || run->desc->update || rehearse_golden(step, err);
    bool with_kept = step->kind == STEP_EXPECT && step->name && !golden;
    return panel_look(&run->panel, step, run->label, rig->renderers[ENGINE_REFERENCE], &rig->frame,
                      with_kept ? &shgetp(run->kept, step->name)->value : NULL, err);
}

static bool take_step(Run *run, const Step *step, Error *err) {
    if ((step_sets_up(step) || step_draws(step)) &&
        !panel_adjourn(&run->panel, &run->rig.frame, err))
        return false;
    switch (step->kind) {
    case STEP_CASE:
        run->label = step->name;
        return true;
    case STEP_KEEP:
        return run->rehearsal || keep(run, step, err);
    case STEP_EXPECT:
    case STEP_MEASURE:
        return look(run, step, err);
    case STEP_SCENE:
        if (!check_unused_scene(run, err))
            return false;
        run->scene_step = step;
        run->scene_is_unread = true;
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
    Run run = {.script = script,
               .desc = desc,
               .rehearsal = rehearsal,
               .label = "",
               .panel = {.script = script, .desc = desc}};
    rig_init(&run.rig, desc->context);
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(script->steps); i++)
        ok = take_step(&run, &script->steps[i], err) || step_blame(script, &script->steps[i], err);
    ok = ok && panel_adjourn(&run.panel, &run.rig.frame, err) && check_unused_scene(&run, err);
    panel_finish(&run.panel);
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
