#include "app/provenance.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/report.h"
#include "app/words.h"
#include "core/view/camera_text.h"

typedef struct {
    const Options *options;
    const Scene *scene;
    const SceneDesc *desc;
    const Shot *shot;
} Facts;

static void print_software(FILE *out, const Facts *facts) {
    (void)facts;
    (void)fputs("Thicket " THICKET_VERSION, out);
}

static void print_scene(FILE *out, const Facts *facts) {
    (void)fputs(basename(scene_name(facts->scene)), out);
}

static void print_hash(FILE *out, const Facts *facts) {
    (void)fprintf(out, "%016" PRIx64, scene_hash(facts->scene));
}

static void print_seed(FILE *out, const Facts *facts) {
    words_print_seed(out, facts->desc);
}

static void print_camera(FILE *out, const Facts *facts) {
    words_print_camera(out, facts->shot);
}

static void print_settings(FILE *out, const Facts *facts) {
    words_print_look(out, facts->shot);
    words_print_defines(out, facts->desc);
    const Options *options = facts->options;
    options_print_recorded(out, options);
    // A settled picture depends on neither of these.
    if (options->live && options->nodes)
        (void)fprintf(out, " --nodes %" PRIu32, options->nodes);
    if (options->live && options->particles)
        (void)fputs(" --particles", out);
    // The shutter is open for a share of a frame's time.
    if (options->shutter > 0)
        (void)fprintf(out, " --fps %s", camera_text_exact(options->fps).text);
}

// The Photo Sphere tags, by which viewers know a 360-degree picture.
static void print_panorama(FILE *out, const Facts *facts) {
    const Lens *lens = &facts->shot->lens;
    if (lens->kind != LENS_EQUIRECT)
        return;
    (void)fprintf(out,
                  "<x:xmpmeta xmlns:x='adobe:ns:meta/'>\n"
                  "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>\n"
                  "<rdf:Description rdf:about=''"
                  " xmlns:GPano='http://ns.google.com/photos/1.0/panorama/'\n"
                  " GPano:ProjectionType='equirectangular' GPano:UsePanoramaViewer='True'\n"
                  " GPano:FullPanoWidthPixels='%d' GPano:FullPanoHeightPixels='%d'\n"
                  " GPano:CroppedAreaImageWidthPixels='%d'"
                  " GPano:CroppedAreaImageHeightPixels='%d'\n"
                  " GPano:CroppedAreaLeftPixels='0' GPano:CroppedAreaTopPixels='0'/>\n"
                  "</rdf:RDF>\n</x:xmpmeta>",
                  lens->width, lens->height, lens->width, lens->height);
}

typedef struct {
    const char *key;
    void (*print)(FILE *out, const Facts *facts);
} Field;

static const char XMP_KEY[] = "XML:com.adobe.xmp";
static const Field FIELDS[] = {
    {"Software", print_software}, {"Scene", print_scene},   {"SceneHash", print_hash},
    {"Seed", print_seed},         {"Camera", print_camera}, {"Settings", print_settings},
    {XMP_KEY, print_panorama},
};
enum { FIELD_COUNT = sizeof FIELDS / sizeof *FIELDS };
_Static_assert((int)FIELD_COUNT <= PROVENANCE_MAX_TEXTS, "Provenance.texts");

static bool add_field(Provenance *provenance, const Field *field, const Facts *facts) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return false;
    field->print(out, facts);
    bool ok = fclose(out) == 0 && text;
    if (!ok || length == 0) {
        free(text);
        return ok;
    }
    if (text[0] == ' ')
        memmove(text, text + 1, length);
    provenance->texts[provenance->count++] = (ImageText){field->key, text};
    return true;
}

bool provenance_init(Provenance *provenance, const Options *options, const Scene *scene,
                     const Shot *shot, Error *err) {
    *provenance = (Provenance){0};
    SceneDesc desc = options_scene(options);
    Facts facts = {options, scene, &desc, shot};
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!add_field(provenance, &FIELDS[i], &facts))
            return error_out_of_memory(err);
    return true;
}

void provenance_finish(Provenance *provenance) {
    for (size_t i = 0; i < provenance->count; i++)
        free((char *)provenance->texts[i].value);
    provenance->count = 0;
}

bool provenance_warn_of_changes(const Provenance *provenance, const char *path) {
    bool changed = false;
    for (size_t i = 0; i < provenance->count && provenance->texts[i].key != XMP_KEY; i++) {
        const ImageText *text = &provenance->texts[i];
        char *found = image_read_png_text(path, text->key);
        if (!found) {
            report_warning("'%s' is kept, but it does not record how it was made", path);
            return true;
        }
        if (strcmp(found, text->value) != 0) {
            report_warning("'%s' is kept, but it records another scene or other settings: its %s "
                           "is \"%s\", not \"%s\"",
                           path, text->key, found, text->value);
            changed = true;
        }
        free(found);
    }
    return changed;
}
