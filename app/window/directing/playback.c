#include "app/window/directing/playback.h"

#include "app/window/directing/revision.h"
#include "app/window/edit.h"
#include "app/window/hud.h"
#include "app/window/sun.h"
#include "core/base/files/output.h"
#include "core/view/path/mark.h"

const char PLAYBACK_OWN_FILE[] = "thicket.path";

void playback_finish(Viewer *viewer) {
    Playhead *head = &viewer->playhead;
    g_clear_pointer(&head->path, path_destroy);
    if (head->text)
        g_string_free(g_steal_pointer(&head->text), true);
}

void playback_adopt(Viewer *viewer, const char *file, Path *path, GString *text) {
    playback_finish(viewer);
    Playhead *head = &viewer->playhead;
    *head =
        (Playhead){.file = g_intern_string(file), .path = path, .text = text, .time = head->time};
    for (size_t i = 0; path && i < path_key_count(path); i++)
        head->sets_time |= path_key(path, i)->scene_time.given;
    viewer->on_path &= path != NULL;
    viewer->hud.stale = true;
}

static bool has_keys(const Path *path, const char *file, Error *err) {
    return path || error_input(err, "%s has no keys; K adds one to %s", file, PLAYBACK_OWN_FILE);
}

// A check may load the scene many times, so a text that is the same is not checked again. A pipe
// has nothing more to give.
static bool read_path(Viewer *viewer, const char *file, bool to_mend, Error *err) {
    const Playhead *head = &viewer->playhead;
    bool known = head->path && g_strcmp0(head->file, file) == 0;
    if (known && output_is_stream(file))
        return true;
    g_autoptr(GString) text = path_file_read(file, err);
    if (!text || (known && head->checked && g_string_equal(text, head->text)))
        return text != NULL;
    Path *path = NULL;
    if (!revision_parse(file, text, &path, err) || !has_keys(path, file, err))
        return false;
    g_auto(Studio) studio = viewer_studio(viewer);
    bool sound = studio_check(&studio, path, err);
    if (!sound)
        path_forget_marks(path);
    if (!sound && !(to_mend && studio_check(&studio, path, &(Error){0}))) {
        path_destroy(path);
        return false;
    }
    playback_adopt(viewer, file, path, g_steal_pointer(&text));
    viewer->playhead.checked = sound;
    if (!sound)
        hud_report(&viewer->hud, err, false);
    return true;
}

bool playback_read(Viewer *viewer, const char *file, Error *err) {
    return read_path(viewer, file, true, err);
}

// With `alone`, sliders and light that were changed in the window, and that the path does not give,
// go back to what the command line made them, as they would be in the film.
static bool show(Viewer *viewer, double time, bool alone, Error *err) {
    Playhead *head = &viewer->playhead;
    g_auto(GStrv) defines = path_defines(head->path, time);
    if (!edit_define(viewer, defines, alone, err))
        return path_blame(head->path, time, err);
    Shot shot = viewer->shot;
    if (!path_place(head->path, viewer->loaded->scene, time, viewer->plain_fov, &shot, err))
        return false;
    if (alone)
        sun_forget_changes(viewer);
    Light light = path_light(head->path, &shot.light);
    sun_override(viewer, &light);

    shot.pose.camera.at = address_copy(&shot.pose.camera.at);
    if (viewer->on_path)
        address_finish(&viewer->flight.camera.at);
    else
        camera_history_push(&viewer->history, viewer->flight.camera);
    address_finish(&viewer->history.home.at);
    viewer->flight = flight_create(shot.pose.camera);
    viewer->shot.pose.time = shot.pose.time;
    viewer->shot.lens = shot.lens;
    viewer->keyed_fov = shot.lens.fov != viewer->plain_fov ? shot.lens.fov : 0;
    head->time = time;
    head->at_key = false;
    viewer->on_path = viewer->changed = true;
    viewer->framed_empty = viewer->flown = false;
    return true;
}

static bool play_from(Viewer *viewer, const char *file, double time, Error *err) {
    // path_load() has the words for a file that is not there.
    if (!g_file_test(file, G_FILE_TEST_EXISTS)) {
        Path *built_in = path_load(file, err);
        if (!built_in)
            return false;
        path_destroy(built_in);
    }
    return read_path(viewer, file, false, err) && show(viewer, time, false, err);
}

bool playback_start(Viewer *viewer, Error *err) {
    const char *file = viewer->options.path;
    bool ok = !file || play_from(viewer, file, viewer->shot.pose.time, err);
    camera_history_finish(&viewer->history); // there was no view before this one
    return ok;
}

void playback_seek(Viewer *viewer, double time) {
    Error err;
    if (show(viewer, time, false, &err))
        return;
    viewer->on_path = false;
    hud_report(&viewer->hud, &err, true);
}

void playback_show_key(Viewer *viewer, size_t index) {
    Playhead *head = &viewer->playhead;
    Error err;
    if (show(viewer, path_key(head->path, index)->time, true, &err))
        head->at_key = viewer->paused = true;
    else
        hud_report(&viewer->hud, &err, false);
}

// Back from a view that has left its key is that key itself.
static size_t neighbour(const Viewer *viewer, int step) {
    const Playhead *head = &viewer->playhead;
    size_t index = path_key_before(head->path, head->time);
    const PathKey *key = path_key(head->path, index);
    if (step > 0)
        return index + (key->time <= head->time && index + 1 < path_key_count(head->path));
    Pose shown = {0};
    camera_assign(&shown.camera, viewer->flight.camera);
    (void)address_use_labels(viewer->loaded->scene, &shown.camera.at, &(Error){0});
    bool there = key->time == head->time && pose_equal(&(Pose){key->camera, 0}, &shown);
    address_finish(&shown.camera.at);
    return index - (there && index > 0);
}

void playback_step(Viewer *viewer, int step) {
    Playhead *head = &viewer->playhead;
    bool placed = head->path != NULL;
    Error err;
    if (!playback_read(viewer, head->file ? head->file : PLAYBACK_OWN_FILE, &err)) {
        hud_report(&viewer->hud, &err, false);
        return;
    }
    size_t end = step > 0 ? 0 : path_key_count(head->path) - 1;
    playback_show_key(viewer, placed ? neighbour(viewer, step) : end);
}

// It reads the path again, which may have gained keys.
void playback_rewind(Viewer *viewer, int step) {
    (void)step;
    const char *file = viewer->options.path;
    if (!file && viewer->on_path)
        file = viewer->playhead.file;
    viewer->shot.pose.time = 0;
    viewer->changed = true;
    Error err;
    if (file && !play_from(viewer, file, 0, &err))
        hud_report(&viewer->hud, &err, false);
}
