#include "core/view/camera_text.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

enum { PART_EYE, PART_TARGET, PART_UP, PART_FOV, PART_AT };
static const char *const PARTS[] = {CAMERA_PART_NAMES, NULL};

bool camera_text_number(const Source *source, Span *rest, const char *what, double *value,
                        Error *err) {
    const char *end = rest->at;
    Span word;
    if (!span_next_word(rest, &word))
        return source_error(source, end, err, "expected %s", what);
    return source_number(source, word, value, err);
}

bool camera_text_vector(const Source *source, Span *rest, Vec3 *v, Error *err) {
    const char *what = "three numbers, X Y Z";
    return camera_text_number(source, rest, what, &v->x, err) &&
           camera_text_number(source, rest, what, &v->y, err) &&
           camera_text_number(source, rest, what, &v->z, err);
}

static bool parse_fov(const Source *source, Span *rest, double *fov, Error *err) {
    const char *at = span_trim(*rest).at;
    if (!camera_text_number(source, rest, "an angle in degrees", fov, err))
        return false;
    return (*fov > 0 && *fov <= 360) ||
           source_error(source, at, err, "fov must be above 0 and at most 360, not %g", *fov);
}

static bool parse_address(const Source *source, Span *rest, Address *address, Error *err) {
    const char *end = rest->at;
    Span word;
    if (!span_next_word(rest, &word))
        return source_error(source, end, err, "expected an address, such as 0.19^12");
    g_autofree char *text = g_strndup(word.at, word.length);
    return address_parse(address, text, (SourcePos){0}, err) ||
           source_error(source, word.at, err, "%s", err->message);
}

bool camera_text_part(CameraText *text, const Source *source, Span word, Span *rest, Error *err) {
    bool *given[] = {&text->has_eye, &text->has_target, &text->has_up, &text->has_fov,
                     &text->has_at};
    Vec3 *vectors[] = {&text->camera.eye, &text->camera.target, &text->camera.up};
    int part = span_find(word, PARTS);
    if (part < 0)
        return source_unknown(source, word, "part of a camera", PARTS, err);
    if (*given[part])
        return source_error(source, word.at, err, "'%s' is given twice", PARTS[part]);
    *given[part] = true;
    if (part == PART_FOV)
        return parse_fov(source, rest, &text->fov, err);
    if (part == PART_AT)
        return parse_address(source, rest, &text->camera.at, err);
    return camera_text_vector(source, rest, vectors[part], err);
}

static bool check_direction(const Camera *camera, const Source *source, const char *at,
                            Error *err) {
    Vec3 forward = vec_sub(camera->target, camera->eye);
    double distance = vec_length(forward);
    if (distance == 0)
        return source_error(source, at, err, "the eye and the target are the same point");
    if (!isfinite(distance))
        return source_error(source, at, err, "the eye and the target are too far apart");
    if (camera_looks_along(camera, camera->up))
        return source_error(source, at, err, "up (%g %g %g) lies along the view; give another up",
                            camera->up.x, camera->up.y, camera->up.z);
    return true;
}

bool camera_text_complete(CameraText *text, const Source *source, const char *start, Error *err) {
    if (!text->has_eye || !text->has_target)
        return true;
    if (!text->has_up)
        camera_mend_up(&text->camera);
    return check_direction(&text->camera, source, start, err);
}

bool camera_text_parse(CameraText *text, const Source *source, Span rest, Error *err) {
    *text = CAMERA_TEXT_EMPTY;
    const char *start = span_trim(rest).at;
    bool ok = true;
    for (Span word; ok && span_next_word(&rest, &word);)
        ok = camera_text_part(text, source, word, &rest, err);
    ok = ok && camera_text_complete(text, source, start, err);
    if (!ok)
        address_finish(&text->camera.at);
    return ok;
}

ExactNumber camera_text_exact(double value) {
    ExactNumber number;
    for (int digits = 15; digits <= 17; digits++) {
        (void)snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (strtod(number.text, NULL) == value)
            break;
    }
    return number;
}
