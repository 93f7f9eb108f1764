#include "core/grammar/materials/tags.h"

#include <glib.h>

static const Material SHINY = {MATERIAL_GLOSS, .roughness = 0.1F};
static const Material GLASS = {MATERIAL_GLASS, .index = 1.5F};

// A tag's highlights count as a gloss if they pass the scene's, and reach this.
static const double STRONG_SPECULAR = 0.5;
static const float PHONG_ROUGHNESS = 0.3F;

TagSettings *tag_settings(Reader *reader, Span tag) {
    g_autofree char *key = span_lowered(tag);
    if (!reader->tags)
        sh_new_arena(reader->tags);
    if (shgeti(reader->tags, key) < 0)
        shputs(reader->tags, (TagSettings){.key = key});
    return shgetp(reader->tags, key);
}

static Material apply_phong(Material material, TagSettings own, Vec3 scene) {
    Vec3 phong = own.phong.value;
    if (scene.x + scene.y > 0)
        material.dimming = (float)fmin(fmax(1 - (phong.x + phong.y) / (scene.x + scene.y), 0), 1);
    if (phong.z > scene.z && phong.z >= STRONG_SPECULAR && material.kind == MATERIAL_MATTE &&
        !own.material.given) {
        material.kind = MATERIAL_GLOSS;
        material.roughness = PHONG_ROUGHNESS;
    }
    return material;
}

static Material settle(Material material, TagSettings own, Vec3 phong) {
    if (own.material.given)
        material = own.material.value;
    if (own.reflection.given)
        material.mirror = (float)own.reflection.value;
    return own.phong.given ? apply_phong(material, own, phong) : material;
}

static Material material_of(Reader *reader, Span tag, Vec3 phong) {
    Material unset = span_is(tag, "shiny") ? SHINY
                     : span_is(tag, "glass")
                         ? GLASS
                         : settle((Material){0}, *tag_settings(reader, DEFAULT_TAG), phong);
    return settle(unset, *tag_settings(reader, tag), phong);
}

Vec3 tags_settle(Reader *reader, uint32_t first_set, uint32_t set_count) {
    Settings settings = settings_default();
    FOR_EACH_OF (const SetStatement, set, reader->grammar->sets, first_set, set_count)
        settings_apply(&settings, set);
    Vec3 phong = settings.light.phong.value;
    arrput(reader->grammar->materials, material_of(reader, DEFAULT_TAG, phong));
    return phong;
}

bool tag_find_material(Reader *reader, Span tag, Vec3 phong, uint32_t place, uint32_t *index) {
    *index = grammar_share_material(reader->grammar, material_of(reader, tag, phong));
    return *index < MOST_MATERIALS ||
           grammar_error(reader->grammar, place, reader->err,
                         "the file is past the limit of %d different materials", MOST_MATERIALS);
}
