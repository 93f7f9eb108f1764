#include <stb_ds.h>
#include <string.h>

#include "app/options/option_format.h"
#include "app/window/viewer.h"

static const char SHOWCASE[] = "showcase";
static const double FOV_STEP = 1.1;
static const double SLIDER_STEPS = 40;

// Frees the defines that are not in `kept`, which has the others in their order.
static void keep_defines(Options *options, const char **kept) {
    for (size_t i = 0, next = 0; i < arrlenu(options->defines); i++) {
        if (next < arrlenu(kept) && kept[next] == options->defines[i])
            next++;
        else
            free((char *)options->defines[i]);
    }
    arrfree(options->defines);
    options->defines = kept;
}

static bool is_empty(const Viewer *viewer) {
    return scene_summary(viewer->document.scene)->objects == 0;
}

// Takes the lens and the look from the options and the file, and the camera too if `with_camera`.
static bool take_shot(Viewer *viewer, const Options *options, bool with_camera, Error *err) {
    Options wanted = *options;
    if (viewer->shot.lens.width > 0) {
        wanted.size = (Size){viewer->shot.lens.width, viewer->shot.lens.height};
        wanted.has_size = true;
        wanted.framing.time = viewer->shot.pose.time;
    }
    Shot shot;
    if (!options_shot(&wanted, viewer->document.scene, &shot, err))
        return false;
    if (with_camera) {
        places_leave(&viewer->places, viewer->flight.camera);
        viewer->flight = flight_create(shot.pose.camera);
        viewer->flown = false;
        viewer->blind = is_empty(viewer) && !options->framing.has_eye;
    } else {
        address_finish(&shot.pose.camera.at);
    }
    shot.pose.camera = (Camera){0};
    viewer->shot = shot;
    viewer->path_fov = shot.lens.fov;
    viewer->changed = true;
    return true;
}

static void restyle(Viewer *viewer) {
    const Camera *camera = &viewer->flight.camera;
    // With the whole camera given, no time goes into framing the scene.
    Options options = viewer->options;
    FramingDesc *framing = &options.framing;
    options.at = camera->at;
    framing->eye = camera->eye;
    framing->target = camera->target;
    framing->up = camera->up;
    options.has_at = framing->has_eye = framing->has_target = framing->has_up = true;
    Error err;
    if (!take_shot(viewer, &options, false, &err))
        hud_report(&viewer->hud, &err, false);
}

bool edit_start(Viewer *viewer, const Options *options, Error *err) {
    viewer->options = *options;
    viewer->options.defines = NULL;
    for (size_t i = 0; i < arrlenu(options->defines); i++) {
        char *define = strdup(options->defines[i]);
        if (!define)
            return error_out_of_memory(err);
        arrput(viewer->options.defines, define);
    }
    const char *name = options->operand_count > 0 ? options->operands[0] : SHOWCASE;
    (void)snprintf(viewer->name, sizeof viewer->name, "%s", name);
    viewer->watch = watch_start(name);
    bool ok = document_open(&viewer->document, name, options, &viewer->guard, err) &&
              take_shot(viewer, options, true, err) && pilot_load_path(viewer, err);
    places_finish(&viewer->places); // there was no view before this one
    return ok;
}

void edit_finish(Viewer *viewer) {
    document_close(&viewer->document);
    path_destroy(viewer->path);
    address_finish(&viewer->flight.camera.at);
    places_finish(&viewer->places);
    keep_defines(&viewer->options, NULL);
}

void edit_frame(Viewer *viewer, int step) {
    (void)step;
    Options options = viewer->options;
    FramingDesc *framing = &options.framing;
    options.has_at = framing->has_eye = framing->has_target = framing->has_up = false;
    viewer->on_path = false;
    Error err;
    if (!take_shot(viewer, &options, true, &err))
        hud_report(&viewer->hud, &err, false);
}

// A camera may have taken an hour to find, so one that loses its call is also printed.
static bool carry_camera(Viewer *viewer, const Document *next, Error *err) {
    Reload reload = {&viewer->document, next, viewer->shot.pose.time, viewer->flown};
    bool lost = false;
    if (!places_carry(&viewer->places, &reload, &viewer->flight.camera, &lost, err))
        return false;
    if (lost) {
        Shot shot = viewer->shot;
        shot.pose.camera = viewer->places.home;
        (void)fputs("thicket: warning: the scene has lost the camera's call; the view was", stderr);
        words_print_camera(stderr, &shot);
        (void)fputc('\n', stderr);
    }
    return true;
}

static bool replace_document(Viewer *viewer, const char *name, const Options *options,
                             bool keep_camera) {
    Document next;
    Error err;
    if (!document_open(&next, name, options, &viewer->guard, &err) ||
        !document_attach(&next, viewer->window.context, options, &err) ||
        (keep_camera && !carry_camera(viewer, &next, &err))) {
        document_close(&next);
        hud_report(&viewer->hud, &err, true);
        return false;
    }
    document_close(&viewer->document);
    viewer->document = next;
    viewer->flight = flight_create(viewer->flight.camera);
    viewer->drawn = (Size){0};
    viewer->hud.problem[0] = '\0';
    if (keep_camera)
        restyle(viewer);
    viewer->changed = true;
    return true;
}

void edit_reload(Viewer *viewer, int step) {
    viewer->watch = watch_start(viewer->name);
    Options options = viewer->options;
    options.defines = document_current_defines(&viewer->document, viewer->name, &options);
    if (!replace_document(viewer, viewer->name, &options, true)) {
        arrfree(options.defines);
        return;
    }
    keep_defines(&viewer->options, options.defines);
    if (viewer->blind)
        edit_frame(viewer, step);
    const Notes *notes = scene_notes(viewer->document.scene);
    // The last note of an empty scene is on show already.
    bool noted = notes->count > (is_empty(viewer) ? 1 : 0);
    hud_say(&viewer->hud, "loaded %s%s%s%s", basename(viewer->name),
            places_is_away(&viewer->places)
                ? "\nthe camera's call is gone; the view returns with it"
                : "",
            noted ? "\n" : "", noted ? notes->items[0].message : "");
}

void edit_open(Viewer *viewer, const char *name) {
    // The defines belonged to the other scene.
    Options options = viewer->options;
    options.defines = NULL;
    Watch watch = watch_start(name);
    if (!replace_document(viewer, name, &options, false))
        return;
    keep_defines(&viewer->options, NULL);
    (void)snprintf(viewer->name, sizeof viewer->name, "%s", name);
    viewer->watch = watch;
    address_finish(&viewer->flight.camera.at);
    edit_frame(viewer, 1);
    places_finish(&viewer->places);
    hud_say(&viewer->hud, "opened %s", basename(name));
}

void edit_seed(Viewer *viewer, int step) {
    Options options = viewer->options;
    options.has_seed = !options.has_toolbar_seed;
    uint32_t *seed = options.has_seed ? &options.seed : &options.toolbar_seed;
    if (*seed > 0 || step > 0)
        *seed += (uint32_t)step;
    if (!replace_document(viewer, viewer->name, &options, true))
        return;
    viewer->options = options;
    hud_say(&viewer->hud, "seed %u", *seed);
}

static int step_around(int value, int step, int count) {
    return (value + step + count) % count;
}

void edit_lens(Viewer *viewer, int step) {
    FramingDesc *framing = &viewer->options.framing;
    framing->lens = (LensKind)step_around((int)viewer->shot.lens.kind, step, LENS_KINDS);
    framing->has_lens = true;
    framing->has_fov = false; // an angle means something else to each lens
    hud_say(&viewer->hud, "lens %s", LENS_NAMES[framing->lens]);
    restyle(viewer);
}

void edit_shade(Viewer *viewer, int step) {
    FramingDesc *framing = &viewer->options.framing;
    framing->shade = (ShadeMode)step_around((int)viewer->shot.shade, step, SHADE_MODES);
    framing->has_shade = true;
    hud_say(&viewer->hud, "shade %s", SHADE_NAMES[framing->shade]);
    restyle(viewer);
}

void edit_fov(Viewer *viewer, int step) {
    const Lens *lens = &viewer->shot.lens;
    if (lens->kind != LENS_PERSPECTIVE && lens->kind != LENS_DOME) {
        hud_say(&viewer->hud, "this lens sees all around");
        return;
    }
    FramingDesc *framing = &viewer->options.framing;
    double widest = lens->kind == LENS_DOME ? 360 : 160;
    framing->fov = fmin(fmax(round(10 * lens->fov * pow(FOV_STEP, step)) / 10, 1), widest);
    framing->has_fov = true;
    hud_say(&viewer->hud, "field of view %g degrees", framing->fov);
    restyle(viewer);
}

// NULL if the scene has none.
static const Slider *show_slider(Viewer *viewer) {
    const Grammar *grammar = scene_grammar(viewer->document.scene);
    if (grammar->slider_count == 0) {
        hud_say(&viewer->hud, "no sliders; add one such as: #define angle 20 (float:0-90)");
        return NULL;
    }
    viewer->slider %= grammar->slider_count;
    const Slider *slider = &grammar->sliders[viewer->slider];
    hud_say(&viewer->hud, "%s = %g (%g to %g)", grammar->texts + slider->name, slider->value,
            slider->low, slider->high);
    return slider;
}

void edit_pick_slider(Viewer *viewer, int step) {
    int count = (int)scene_grammar(viewer->document.scene)->slider_count;
    if (count > 0)
        viewer->slider = (uint32_t)step_around((int)viewer->slider % count, step, count);
    show_slider(viewer);
}

// Takes over `define`, in place of any other of that name.
static void set_define(Options *options, const char *define) {
    size_t name_length = strcspn(define, "=") + 1;
    for (size_t i = arrlenu(options->defines); i-- > 0;) {
        if (strncmp(options->defines[i], define, name_length) == 0) {
            free((char *)options->defines[i]);
            arrdel(options->defines, i);
        }
    }
    arrput(options->defines, define);
}

void edit_slider(Viewer *viewer, int step) {
    const Slider *slider = show_slider(viewer);
    if (!slider)
        return;
    double stride = (slider->high - slider->low) / SLIDER_STEPS;
    double value = slider->value + step * (slider->whole ? fmax(round(stride), 1) : stride);
    char *define = NULL;
    if (asprintf(&define, "%s=%.10g", scene_grammar(viewer->document.scene)->texts + slider->name,
                 fmin(fmax(value, slider->low), slider->high)) < 0)
        return;
    // The options say what is on show, so they take the value only once it has loaded.
    arrput(viewer->options.defines, define);
    bool loaded = replace_document(viewer, viewer->name, &viewer->options, true);
    (void)arrpop(viewer->options.defines);
    if (loaded)
        set_define(&viewer->options, define);
    else
        free(define);
    show_slider(viewer);
}
