#include "core/grammar/materials/kinds.h"

static const char *const NAMES[MATERIAL_KINDS + 1] = {"matte", "gloss", "metal", "glass", "light"};

static const struct {
    const char *name;
    double least, most;
} NUMBERS[MATERIAL_KINDS] = {
    [MATERIAL_GLOSS] = {"a roughness", 0, 1},
    [MATERIAL_METAL] = {"a roughness", 0, 1},
    [MATERIAL_GLASS] = {"an index of refraction", 1, 10},
    [MATERIAL_LIGHT] = {"a strength", 0, 1e6},
};

bool material_read_kind(Reader *reader, Span word, Material *material) {
    if (word.length == 0)
        return reader_error(reader, word.at,
                            "expected a name and a kind, as in 'material default gloss 0.1'");
    int kind = span_find(word, NAMES);
    if (kind < 0)
        return reader_unknown(reader, word, "kind of material", NAMES);
    *material = (Material){.kind = (MaterialKind)kind};
    return true;
}

bool material_set_number(Reader *reader, const char *at, double number, Material *material) {
    MaterialKind kind = material->kind;
    if (!(number >= NUMBERS[kind].least && number <= NUMBERS[kind].most))
        return reader_error(reader, at, "'%s' needs %s from %.0f to %.0f", NAMES[kind],
                            NUMBERS[kind].name, NUMBERS[kind].least, NUMBERS[kind].most);
    material->roughness = (float)number; // or whichever shares its place
    return true;
}
