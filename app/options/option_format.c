#include "app/options/option_format.h"

#include <stdlib.h>
#include <string.h>

#include "core/view/camera_text.h"

void words_print(FILE *out, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_-+.,/:@%=";
    if (*word && !word[strspn(word, PLAIN)]) {
        (void)fprintf(out, " %s", word);
        return;
    }
    (void)fputs(" '", out);
    for (; *word; word++)
        (void)(*word == '\'' ? fputs("'\\''", out) : fputc(*word, out));
    (void)fputc('\'', out);
}

static void print_number(FILE *out, const char *before, double number) {
    (void)fprintf(out, "%s%s", before, camera_text_exact(number).text);
}

static void print_vector(FILE *out, const char *before, Vec3 vector) {
    print_number(out, before, vector.x);
    print_number(out, ",", vector.y);
    print_number(out, ",", vector.z);
}

void words_print_seed(FILE *out, const SceneDesc *desc) {
    (void)fprintf(out, " --%s %u", desc->seed_kind == SEED_TOOLBAR ? "toolbar-seed" : "seed",
                  desc->seed);
}

void words_print_defines(FILE *out, const SceneDesc *desc) {
    for (size_t i = 0; i < desc->define_count; i++) {
        (void)fputs(" -D", out);
        words_print(out, desc->defines[i]);
    }
}

void words_print_camera(FILE *out, const Shot *shot) {
    // Even the world's empty address is written, since the file may have a `set at`.
    char *address = address_format(&shot->pose.camera.at);
    (void)fputs(" --at", out);
    words_print(out, address ? address : "?");
    free(address);
    print_vector(out, " --eye ", shot->pose.camera.eye);
    print_vector(out, " --target ", shot->pose.camera.target);
    print_vector(out, " --up ", shot->pose.camera.up);
    (void)fprintf(out, " --lens %s", LENS_NAMES[shot->lens.kind]);
    if (shot->lens.kind == LENS_PERSPECTIVE || shot->lens.kind == LENS_DOME)
        print_number(out, " --fov ", shot->lens.fov);
    if (shot->lens.kind == LENS_DOME)
        print_number(out, " --tilt ", shot->lens.tilt);
    print_number(out, " --time ", shot->pose.time);
}

void words_print_look(FILE *out, const Shot *shot) {
    (void)fprintf(out, " --size %dx%d --shade %s", shot->lens.width, shot->lens.height,
                  SHADE_NAMES[shot->shade]);
}
