// A camera as paths and scripts write it: eye X Y Z, target X Y Z, up X Y Z, fov DEG, at ADDRESS.
#pragma once

#include "core/base/text/source.h"
#include "core/view/shot.h"

typedef struct {
    Camera camera; // owns `at`; an up that is not given is the default, or its stand-in
    double fov;
    bool has_eye, has_target, has_up, has_fov, has_at;
} CameraText;

// Reads the rest of a line, which holds any of the parts in any order. If it has both eye and
// target, they and up must give a direction. On failure nothing is left to free.
bool camera_text_parse(CameraText *text, const Source *source, Span rest, Error *err);

// The steps of that, for a line that has other parts too. The caller frees the address.
#define CAMERA_TEXT_EMPTY ((CameraText){.camera.up = CAMERA_DEFAULT_UP})
#define CAMERA_PART_NAMES "eye", "target", "up", "fov", "at"
enum { CAMERA_PARTS = 5 };
bool camera_text_part(CameraText *text, const Source *source, Span word, Span *rest, Error *err);
bool camera_text_complete(CameraText *text, const Source *source, const char *start, Error *err);

bool camera_text_vector(const Source *source, Span *rest, Vec3 *v, Error *err);
// Takes the next word of a line as a number. `what` names it if the line has ended.
bool camera_text_number(const Source *source, Span *rest, const char *what, double *value,
                        Error *err);

typedef struct {
    char text[32];
} ExactNumber;

// With as few digits as read back to the same double.
ExactNumber camera_text_exact(double value);
