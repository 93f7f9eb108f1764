#include "core/grammar/lsys/materials.h"

#include <glib.h>

#include "core/grammar/materials/kinds.h"
#include "core/grammar/materials/tags.h"

static Span take_word(Span *rest) {
    *rest = span_trim(*rest);
    return span_take_to_blank(rest);
}

// A colour's tag is its number. The caller g_free()s it.
static char *tag_of_color(size_t color) {
    return g_strdup_printf("%zu", color);
}

// NULL after an error.
static char *read_tag(Syntax *syntax, Span word, size_t colors) {
    if (span_is(word, "default"))
        return span_lowered(word);
    double color = -1;
    if (word.length > 0 && syntax_read_constant(syntax, word, &color) && color >= 0 &&
        color < (double)colors && color == floor(color))
        return tag_of_color((size_t)color);
    reader_error(syntax->reader, word.at,
                 "expected 'default' or the number of a colour, from 0 to %zu, as in 'material 0 "
                 "gloss 0.1'",
                 colors - 1);
    return NULL;
}

static bool read_number(Syntax *syntax, Span kind, Span text, Material *material) {
    double number = NAN;
    if (!material_takes_number(*material))
        return text.length == 0 ||
               reader_error(syntax->reader, text.at, "'%.*s' takes no number", SPAN_QUOTED(kind));
    return (text.length == 0 || syntax_read_constant(syntax, text, &number)) &&
           material_set_number(syntax->reader, text.length ? text.at : kind.at, number, material);
}

static bool read_line(Syntax *syntax, Span rest, size_t colors) {
    g_autofree char *tag = read_tag(syntax, take_word(&rest), colors);
    Span kind = take_word(&rest);
    Material material;
    if (!tag || !material_read_kind(syntax->reader, kind, &material) ||
        !read_number(syntax, kind, span_trim(rest), &material))
        return false;
    tag_settings(syntax->reader, span_of(tag))->material = (MaterialSetting){true, material};
    return true;
}

bool materials_read(Syntax *syntax, const Entry *entries, size_t colors, Style *style) {
    Reader *reader = syntax->reader;
    uint32_t last_place = 0;
    FOR_EACH_OF (const Entry, entry, entries, 0, arrlenu(entries)) {
        if (entry->key != KEY_MATERIAL)
            continue;
        if (!read_line(syntax, entry->value, colors))
            return false;
        last_place = reader_place(reader, entry->head.at);
    }
    Vec3 phong = tags_settle(reader, 0, arrcount(reader->grammar->sets));
    for (size_t color = 0; color < colors; color++) {
        g_autofree char *tag = tag_of_color(color);
        if (!tag_find_material(reader, span_of(tag), phong, last_place,
                               arraddnptr(style->materials, 1)))
            return false;
    }
    return true;
}
