#include "app/render/depth_file.h"

#include <glib.h>
#include <inttypes.h>
#include <jansson.h>
#include <stb_ds.h>
#include <string.h>

#include "core/base/digest.h"
#include "core/base/files/output.h"
#include "core/base/files/pfm_file.h"

static const char HASH_KEY[] = "DepthHash";

char *depth_file_record_name(const char *path) {
    const char *name = basename(path);
    return g_strdup_printf("%.*s.%s.json", (int)(name - path), path, name);
}

static json_t *hash_of(const Picture *picture) {
    size_t size = picture_pixels(picture) * sizeof *picture->depth;
    return json_sprintf("%016" PRIx64, digest_add(DIGEST_START, picture->depth, size));
}

static bool write_record(const char *path, const Picture *picture, const Provenance *provenance,
                         Error *err) {
    g_autofree char *name = depth_file_record_name(path);
    Output out;
    if (!output_open(&out, name, err))
        return false;
    json_t *record = json_pack("{so}", HASH_KEY, hash_of(picture));
    for (size_t i = 0; i < arrlenu(provenance->texts); i++)
        json_object_set_new(record, provenance->texts[i].key,
                            json_string(provenance->texts[i].value));
    json_dumpf(record, out.stream, JSON_INDENT(2));
    json_decref(record);
    (void)fputc('\n', out.stream);
    return output_commit(&out, err);
}

// The record comes first, so that a run that is killed leaves no PFM without one.
bool depth_file_write(const char *path, const Picture *picture, const Provenance *provenance,
                      Error *err) {
    return (output_is_stream(path) || write_record(path, picture, provenance, err)) &&
           pfm_file_write(path, picture, err);
}

static bool read_record(Provenance *provenance, const char *path, const Picture *picture,
                        Error *err) {
    g_autofree char *name = depth_file_record_name(path);
    json_t *record = json_load_file(name, 0, NULL);
    if (!record)
        return error_input(err, "'%s' has no record of how it was made, which would be in '%s'",
                           path, name);
    json_t *hash = hash_of(picture);
    bool own = json_equal(hash, json_object_get(record, HASH_KEY));
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(record, key, value) {
        if (json_is_string(value))
            provenance_add(provenance, key, json_string_value(value));
    }
    json_decref(hash);
    json_decref(record);
    return own ||
           error_input(err, "'%s' holds other depths than those that '%s' records", path, name);
}

bool depth_file_read_provenance(Provenance *provenance, const char *path, Error *err) {
    Picture picture = {0};
    bool ok = pfm_file_read(path, &picture, err) && read_record(provenance, path, &picture, err);
    picture_finish(&picture);
    return ok;
}
