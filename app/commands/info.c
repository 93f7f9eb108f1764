// thicket info: checks a scene, and says what is in it.
#include <inttypes.h>
#include <jansson.h>

#include "app/commands/commands.h"
#include "app/options/option_format.h"
#include "app/report.h"
#include "core/grammar/lighting/formula.h"
#include "core/scene/animated_table.h"
#include "core/view/subject/subject.h"

static bool moves(const Scene *scene) {
    return scene->moves || light_moves(&scene->settings->light);
}

static json_t *json_finite(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *json_vector(Vec3 vector) {
    return json_pack("[ooo]", json_finite(vector.x), json_finite(vector.y), json_finite(vector.z));
}

static json_t *json_bounds(const SceneSummary *summary) {
    if (!summary->bounded)
        return json_null();
    return json_pack("[oo]", json_vector(summary->bounds.low), json_vector(summary->bounds.high));
}

static void print_json(const Scene *scene) {
    const SceneSummary *summary = &scene->summary;
    json_t *objects = summary->counted ? json_integer((json_int_t)summary->objects) : json_null();
    // Null says "endless", so an empty scene has 0, as if it had one object.
    json_t *magnitude = json_finite(fmax(summary->log10_objects, 0));
    json_t *generations = summary->generations == UNLIMITED
                              ? json_null()
                              : json_integer((json_int_t)summary->generations);
    SunSetting sun = scene->settings->light.sun;
    json_auto_t *info = json_pack(
        "{so so so sI ss ss so sb sb sb sb so}", "objects", objects, "log10_objects", magnitude,
        "bounds", json_bounds(summary), "rules", (json_int_t)summary->rules, "route",
        ROUTE_NAMES[summary->route], "ended_by", summary->ended_by, "generations", generations,
        "endless", summary->endless, "limits_lifted", summary->limits_lifted, "moves", moves(scene),
        "bounds_tight", subject_fills_bounds(scene), "sun",
        sun.given ? json_string(format_sun(sun).text) : json_null());
    json_dumpf(info, stdout, JSON_REAL_PRECISION(15));
    (void)putchar('\n');
}

static void print_objects(const SceneSummary *summary) {
    if (summary->endless)
        (void)puts("objects:   endless");
    else if (summary->counted)
        (void)printf("objects:   %.0f\n", summary->objects);
    else if (isfinite(summary->objects))
        (void)printf("objects:   about %.3g\n", summary->objects);
    else
        (void)printf("objects:   about 10^%.0f\n", summary->log10_objects);
}

static void print_bounds(const Scene *scene) {
    const SceneSummary *summary = &scene->summary;
    Vec3 low = summary->bounds.low;
    Vec3 high = summary->bounds.high;
    if (summary->bounded)
        (void)printf(
            "bounds:    %g,%g,%g to %g,%g,%g%s\n", low.x, low.y, low.z, high.x, high.y, high.z,
            subject_fills_bounds(scene) ? ""
                                        : " (only an outer limit; the objects may take up less)");
    else
        (void)printf("bounds:    %s\n", summary->objects == 0 ? "none" : "unbounded");
}

static void print_text(const Scene *scene) {
    static const char *const ROUTES[] = {
        [ROUTE_EXACT] = "expanded in full on the CPU",
        [ROUTE_TABLE] = "rules that the GPU expands as the eye comes near",
        [ROUTE_MIXED] = "roots placed on the CPU, with rules below them that the GPU expands",
    };
    const SceneSummary *summary = &scene->summary;
    (void)printf("scene:     %s%s%s\n", scene->name, scene->built_in ? " (built in)" : "",
                 moves(scene) ? ", which moves" : "");
    print_objects(summary);
    print_bounds(scene);
    (void)printf("rules:     %u\n", summary->rules);
    (void)printf("route:     %s (%s)\n", ROUTE_NAMES[summary->route], ROUTES[summary->route]);
    (void)printf("ended by:  %s", summary->ended_by);
    if (summary->generations != UNLIMITED)
        (void)printf(", after %" PRIu64 " generations", summary->generations);
    (void)puts(summary->limits_lifted ? " (the default limits are lifted)" : "");
    if (scene->settings->light.sun.given)
        (void)printf("sun:       %s\n", format_sun(scene->settings->light.sun).text);

    const Grammar *grammar = scene->grammar;
    for (uint32_t i = 0; i < arrcount(grammar->sliders); i++) {
        const Slider *slider = &grammar->sliders[i];
        (void)printf("slider:    %s = %g (%g to %g)\n", grammar->texts + slider->name,
                     slider->value, slider->low, slider->high);
    }
}

// What only a picture would otherwise find: an expression that fails at once, or a wrong `set at`.
static bool check_first_view(const Scene *scene, Error *err) {
    if (!scene_check_time(scene, 0, err))
        return false;
    if (!scene->settings->at.given)
        return true;
    // A whole camera, since this scene has no objects to frame.
    FramingDesc desc = {.width = 1, .height = 1, .eye = {0, 0, 1}, .up = {0, 1, 0}};
    desc.has_eye = desc.has_target = desc.has_up = true;
    Shot shot;
    if (!framing_shot(scene, &desc, &shot, err))
        return false;
    address_finish(&shot.pose.camera.at);
    return true;
}

static void warn_unless_drawable(const Scene *scene) {
    Error refusal;
    if (scene_check_drawable(scene, &refusal))
        return;
    Note note = {NOTE_WARNING, .line = refusal.line, .column = refusal.column};
    (void)g_strlcpy(note.file, refusal.file, sizeof note.file);
    (void)g_strlcpy(note.message, refusal.message, sizeof note.message);
    report_scene_note(scene->name, &note, false);
}

bool command_info(Job *job, Error *err) {
    job->scene =
        options_load_scene(&job->options, job->options.operands[0], true, &job->guard, err);
    if (!job->scene || !check_first_view(job->scene, err))
        return false;
    warn_unless_drawable(job->scene);
    (job->options.json ? print_json : print_text)(job->scene);
    return true;
}
