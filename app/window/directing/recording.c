#include "app/window/directing/recording.h"

#include "app/report.h"
#include "app/window/capture.h"
#include "app/window/directing/keying.h"
#include "app/window/directing/playback.h"
#include "app/window/directing/thinning.h"
#include "app/window/hud.h"
#include "core/base/files/output.h"

static const double LEAST_SAMPLE_SECONDS = 0.01;

static void take_sample(Viewer *viewer) {
    PathKey sample = keying_view(viewer);
    sample.time = viewer->recorded_seconds;
    arrput(viewer->samples, sample);
}

void recording_sample(Viewer *viewer, double seconds) {
    if (!viewer->samples)
        return;
    double before = viewer->recorded_seconds;
    viewer->recorded_seconds += fmin(seconds, VIEWER_LONGEST_STEP_SECONDS);
    viewer->hud.stale |= floor(viewer->recorded_seconds) != floor(before);
    if (viewer->recorded_seconds - arrlast(viewer->samples).time >= LEAST_SAMPLE_SECONDS)
        take_sample(viewer);
}

// A sun or a slider that was first moved in mid-flight starts from the scene's own.
static void complete_samples(Studio *studio, PathKey *samples) {
    g_auto(PathKey) all = {0};
    for (size_t i = 0; i < arrlenu(samples); i++) {
        look_fill(&all, &samples[i]);
        all.scene_time.given |= samples[i].scene_time.given;
    }
    for (size_t i = 0; i < arrlenu(samples); i++) {
        studio_complete(studio, &samples[i], &all);
        samples[i].scene_time.given = all.scene_time.given;
    }
}

// A flight cannot be flown again, so one that the path will not take is kept apart, unchecked.
static void rescue(Viewer *viewer, Studio *studio, const PathKey *keys) {
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < arrlenu(keys); i++) {
        PathKey key = keys[i];
        key.time = round((key.time - keys->time) * SMOOTHED_A_SECOND) / SMOOTHED_A_SECOND;
        g_autofree char *line = studio_format(studio, &key);
        g_string_append(text, line);
    }
    g_autofree char *name = capture_free_name(".path");
    Error err;
    g_mutex_lock(viewer->writing);
    bool saved = output_save(name, text->str, text->len, &err);
    g_mutex_unlock(viewer->writing);
    if (!saved) {
        report_error(&err);
        (void)fputs(text->str, stdout);
        (void)fflush(stdout);
    }
    const char *place = saved ? name : "the terminal";
    report_warning("%s is unchanged, and the flight is in %s", PLAYBACK_OWN_FILE, place);
    hud_show(&viewer->hud, "%s cannot take the flight, so it is in %s", PLAYBACK_OWN_FILE, place);
}

static void save(Viewer *viewer, PathKey *samples) {
    g_auto(Studio) studio = viewer_studio(viewer);
    complete_samples(&studio, samples);
    Error err;
    g_auto(OwnPath) own = {0};
    bool opened = keying_open(&own, &err);
    const PathKey *before = own.path ? path_key(own.path, path_key_count(own.path) - 1) : NULL;
    ChainCache chains = {.scene = viewer->loaded->scene};
    PathKey *flight = smoothing_run(&chains, samples, arrlenu(samples), own.next_time);
    AUTO_ARRAY PathKey *keys = thinning_run(&chains, before, flight, arrlenu(flight));
    chain_cache_finish(&chains);
    g_autofree char *done =
        g_strdup_printf("added a flight of %g s to %s, as %zu keys",
                        arrlast(keys).time - keys->time, PLAYBACK_OWN_FILE, arrlenu(keys));
    if (!opened || !keying_append(viewer, &own, keys, arrlenu(keys), done, &err)) {
        report_error(&err);
        rescue(viewer, &studio, keys);
    } else if (!viewer->options.quiet) {
        report_note("%s", done);
    }
    smoothing_free(flight);
}

void recording_stop(Viewer *viewer) {
    if (!viewer->samples)
        return;
    take_sample(viewer);
    PathKey *samples = g_steal_pointer(&viewer->samples);
    save(viewer, samples);
    smoothing_free(samples);
    interrupt_allow(viewer->interrupt);
}

void recording_toggle(Viewer *viewer, int step) {
    (void)step;
    if (viewer->samples) {
        recording_stop(viewer);
        return;
    }
    // Better to hear of a mistake in the file before the flight than after it.
    Error err;
    g_auto(OwnPath) own = {0};
    if (!keying_open(&own, &err) || !output_probe(PLAYBACK_OWN_FILE, &err)) {
        hud_report(&viewer->hud, &err, false);
        return;
    }
    interrupt_delay(viewer->interrupt);
    viewer->recorded_seconds = 0;
    viewer->hud.stale = true;
    take_sample(viewer);
}
