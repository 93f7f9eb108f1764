#include "app/render/metadata.h"

#include <glib.h>
#include <inttypes.h>
#include <stb_ds.h>
#include <stdlib.h>
#include <string.h>

#include "app/options/option_format.h"
#include "core/base/digest.h"
#include "core/view/camera_text.h"

typedef struct {
    const Options *options;
    const Scene *scene;
    const SceneDesc *desc;
    const Shot *shot;
    uint64_t other_views;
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

static void print_files(FILE *out, const Facts *facts) {
    const Grammar *grammar = scene_grammar(facts->scene);
    for (uint32_t i = 0; i < grammar->file_count; i++) {
        words_print(out, basename(grammar->texts + grammar->files[i].path));
        (void)fprintf(out, " %016" PRIx64, grammar->files[i].digest);
    }
}

static void print_other_views(FILE *out, const Facts *facts) {
    if (facts->other_views)
        (void)fprintf(out, "%016" PRIx64, facts->other_views);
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
    for (int name = 1; options->live && FAULT_NAMES[name]; name++)
        if (fault_add(options->faults, name) == options->faults)
            (void)fprintf(out, " --fault %s", FAULT_NAMES[name]);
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
    const char *change; // what another value means; NULL if it follows from the other fields
} Field;

static const Field FIELDS[] = {
    {"Software", print_software, "by another version"},
    {"Scene", print_scene, "from another scene"},
    {"SceneHash", print_hash, "from another text of the scene"},
    {"Files", print_files, "from another image for the colour pool"},
    {"Seed", print_seed, "with another seed"},
    {"Settings", print_settings, "with other settings"}, // first: a size changes the framing too
    {"Camera", print_camera, "with another camera or time"},
    {"OtherViews", print_other_views,
     "with other live frames before it, or another path in its blur"},
    {"XML:com.adobe.xmp", print_panorama, NULL},
};
enum { FIELD_COUNT = sizeof FIELDS / sizeof *FIELDS };

void provenance_add(Provenance *provenance, const char *key, const char *value) {
    arrput(provenance->texts, ((PngText){g_strdup(key), g_utf8_make_valid(value, -1)}));
}

static bool add_field(Provenance *provenance, const Field *field, const Facts *facts) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (!out)
        return false;
    field->print(out, facts);
    bool ok = fclose(out) == 0 && text;
    if (ok && length > 0)
        provenance_add(provenance, field->key, text + (text[0] == ' '));
    free(text);
    return ok;
}

bool provenance_init(Provenance *provenance, const Options *options, const Scene *scene,
                     const Shot *shot, uint64_t other_views, Error *err) {
    *provenance = (Provenance){0};
    SceneDesc desc = options_scene(options);
    Facts facts = {options, scene, &desc, shot, other_views};
    for (int i = 0; i < FIELD_COUNT; i++)
        if (!add_field(provenance, &FIELDS[i], &facts))
            return error_out_of_memory(err);
    return true;
}

void provenance_finish(Provenance *provenance) {
    for (size_t i = 0; i < arrlenu(provenance->texts); i++) {
        g_free(provenance->texts[i].key);
        g_free(provenance->texts[i].value);
    }
    arrfree(provenance->texts);
}

uint64_t provenance_digest_view(uint64_t digest, const Shot *shot) {
    const Camera *camera = &shot->pose.camera;
    const Vec3 numbers[] = {camera->eye,
                            camera->target,
                            camera->up,
                            {shot->lens.fov, shot->pose.time, camera->at.length}};
    digest = digest_add(digest ? digest : DIGEST_START, numbers, sizeof numbers);
    return digest_add(digest, camera->at.indices, camera->at.length * sizeof *camera->at.indices);
}

bool provenance_write_png(const Provenance *provenance, const char *path, const Picture *picture,
                          bool alpha, Error *err) {
    PngDesc desc = {alpha, provenance->texts, arrlenu(provenance->texts)};
    return png_file_write(path, picture, &desc, err);
}

static void take_text(void *provenance, const char *key, const char *value) {
    provenance_add(provenance, key, value);
}

bool provenance_read_png(Provenance *provenance, const char *path, Error *err) {
    return png_file_read_texts(path, take_text, provenance, err);
}

static const char *value_of(const Provenance *provenance, const char *key) {
    for (size_t i = 0; i < arrlenu(provenance->texts); i++)
        if (strcmp(provenance->texts[i].key, key) == 0)
            return provenance->texts[i].value;
    return "";
}

bool provenance_check_same(const Provenance *wanted, const Provenance *recorded, const char *path,
                           Error *err) {
    if (!*value_of(recorded, "SceneHash"))
        return error_input(err, "'%s' has no record of how it was made", path);
    for (const Field *field = FIELDS; field < FIELDS + FIELD_COUNT; field++) {
        const char *was = value_of(recorded, field->key), *now = value_of(wanted, field->key);
        bool waived = wanted->any_other_views && field->print == print_other_views;
        if (field->change && !waived && strcmp(was, now) != 0)
            return error_input(err, "'%s' was made %s: its %s is \"%.350s\", not \"%.350s\"", path,
                               field->change, field->key, was, now);
    }
    return true;
}
