#include "core/script/run/interpreter.h"

#include <stb_ds.h>

#include "core/scene/animated_table.h"
#include "core/script/run/frame_checks.h"
#include "core/script/script_files.h"

typedef struct {
    const Script *script;
    bool dry; // nothing is drawn or written
    Setup setup;
    FrameChecks checks;
    const Step *scene_step, *camera_step, *fov_step; // the latest of each
    bool scene_is_unread;                            // nothing has loaded what `scene_step` names
    GHashTable *kept; // DrawnFrames, by names that are borrowed from the steps
} Interpreter;

static bool load_scene(Interpreter *run, Error *err) {
    const ScriptDesc *desc = &run->script->desc;
    if (run->setup.scene)
        return true;
    Notes notes = {0};
    bool ok = setup_load(&run->setup, &notes, err);
    run->scene_is_unread = false;
    if (run->dry) {
        desc->report_notes(desc->listener, run->setup.scene_name, &notes);
        ok = ok && scene_guard_inputs(run->setup.scene, desc->guard, err);
    }
    return ok || script_blame(run->script, run->scene_step, err);
}

// A scene that nothing uses is still a file that the script names.
static bool check_unused_scene(Interpreter *run, Error *err) {
    return !run->dry || !run->scene_is_unread || load_scene(run, err);
}

static bool draw_frame(Interpreter *run, const Step *step, const Shot *shot, int number,
                       bool tested, Error *err) {
    // With no store, a frame owes nothing to those before it.
    bool live =
        step->kind != STEP_SETTLE && engine_traits(run->setup.renderer_desc.engine)->has_store;
    if (!live && !tested)
        return true;
    if (!setup_draw(&run->setup, shot, live ? FRAME_LIVE : FRAME_SETTLED, err))
        return false;
    run->setup.frame->number = number;
    if (step->kind == STEP_SETTLE)
        frame_checks_require_settled(&run->checks, step);
    return frame_checks_add_frame(&run->checks, tested, err);
}

static bool find_last_frame(double fps, const Step *step, int *last, Error *err) {
    int end = step->path ? path_last_frame(step->path, fps) : step->last;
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

static bool draw_frames(Interpreter *run, const Step *step, const Shot *start, Error *err) {
    Setup *setup = &run->setup;
    int last;
    if (!find_last_frame(setup->fps, step, &last, err) ||
        (step->path && run->dry &&
         !path_check(step->path, setup->scene, &setup->scene_desc, &start->lens, err)))
        return false;
    Shot shot = *start;
    for (int n = run->dry ? last : step->first; n <= last; n++) {
        double time = n / setup->fps;
        if (step->kind == STEP_PLAY)
            shot.pose.time = start->pose.time + time;
        if (step->kind == STEP_TURN) {
            shot.pose.camera = start->pose.camera;
            camera_circle(&shot.pose.camera, n * step->number / 360, setup_has_own_up(setup));
        }
        if (step->path && !setup_follow_path(setup, step->path, time, &shot, err))
            return false;
        int counted = n - step->first - step->skip;
        bool tested = counted >= 0 && (counted % step->every == 0 || n == last);
        if (!run->dry && !draw_frame(run, step, &shot, n, tested, err))
            return false;
    }
    setup->framing.time = shot.pose.time;
    if (step->path) { // the camera stays where the flight ends, with the path's address
        bool has_fov = setup->camera.has_fov || setup->path_sets_fov;
        setup->camera =
            (CameraText){shot.pose.camera, shot.lens.fov, true, true, true, has_fov, true};
        setup->up_is_given = true;
        run->camera_step = step;
    }
    if (step->kind == STEP_TURN)
        setup_move_camera(setup, &shot.pose.camera);
    return true;
}

static bool draw(Interpreter *run, const Step *step, Error *err) {
    Shot shot = {0};
    frame_checks_begin(&run->checks, step);
    bool ok = load_scene(run, err);
    if (ok && !setup_shot(&run->setup, &run->setup.camera, &shot, err)) {
        // Settings are put together only now. If they work without the camera, it is at fault.
        bool is_camera = setup_shot(&run->setup, &(CameraText){0}, &shot, &(Error){0});
        const Step *culprit = is_camera ? run->camera_step : run->fov_step;
        ok = script_blame(run->script, culprit ? culprit : step, err);
    }
    ok = ok && draw_frames(run, step, &shot, err);
    address_finish(&shot.pose.camera.at);
    return ok;
}

static bool check_golden_file(const Step *step, Error *err) {
    g_auto(Picture) golden = {0};
    return script_files_read_golden(step, &golden, err);
}

static bool check(Interpreter *run, const Step *step, Error *err) {
    if (step_expects(step, OF_SCENE) &&
        !(load_scene(run, err) && scene_check_time(run->setup.scene, run->setup.framing.time, err)))
        return false;
    const FramingDesc *framing = &run->setup.framing;
    if (step_measures(step, AGAINST_LARGER) &&
        !drift_pair_check_size(framing->width, framing->height, err))
        return false;
    if (run->dry)
        return !step_expects(step, AGAINST_GOLDEN) || run->script->desc.update ||
               check_golden_file(step, err);
    DrawnFrame *kept =
        step_names_kept_frame(step) ? g_hash_table_lookup(run->kept, step->name) : NULL;
    return frame_checks_report(&run->checks, step, kept, err);
}

static bool set_up(Interpreter *run, const Step *step, Error *err) {
    if (step->kind == STEP_SCENE) {
        if (!check_unused_scene(run, err))
            return false;
        run->scene_step = step;
        run->scene_is_unread = true;
    }
    if (step->kind == STEP_CAMERA)
        run->camera_step = step;
    if (step->kind == STEP_FOV)
        run->fov_step = step;
    return setup_apply(&run->setup, step, err);
}

static bool take_step(Interpreter *run, const Step *step, Error *err) {
    if (step_sets_up(step))
        return frame_checks_end(&run->checks, err) && set_up(run, step, err);
    if (step_draws(step))
        return frame_checks_end(&run->checks, err) && draw(run, step, err);
    if (step->kind == STEP_KEEP)
        g_hash_table_insert(run->kept, step->name, drawn_frame_share(run->setup.frame));
    return step->kind == STEP_KEEP || step->kind == STEP_CASE || check(run, step, err);
}

static bool take_steps(const Script *script, Context *context, bool dry, Error *err) {
    g_autoptr(GHashTable) kept =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, drawn_frame_release);
    Interpreter run = {.script = script, .dry = dry, .setup = setup_create(context), .kept = kept};
    run.checks = (FrameChecks){.script = script, .setup = &run.setup};
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(script->steps); i++)
        ok =
            take_step(&run, &script->steps[i], err) || script_blame(script, &script->steps[i], err);
    ok = ok && frame_checks_end(&run.checks, err) && check_unused_scene(&run, err);
    frame_checks_clear(&run.checks);
    setup_finish(&run.setup);
    return ok;
}

bool script_dry_run(const Script *script, Error *err) {
    return take_steps(script, NULL, true, err);
}

bool script_run(const Script *script, Context *context, Error *err) {
    return take_steps(script, context, false, err);
}
