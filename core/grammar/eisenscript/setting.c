#include "core/grammar/eisenscript/setting.h"

#include "core/grammar/materials/kinds.h"
#include "core/grammar/materials/tags.h"
#include "core/grammar/set.h"

// A number before a '*' is the count of the next statement.
static bool read_material_number(Lexer *lexer, const char *kind, Material *material) {
    Reader *reader = lexer->reader;
    if (!(lexer_at_number(lexer) || operand_is_bare(reader, lexer->word)) ||
        lexer_next_is(lexer, "*"))
        return material_set_number(reader, kind, NAN, material);
    double number = 0;
    return operand_read_constant(reader, lexer->word, &number) &&
           material_set_number(reader, lexer->word.at, number, material) && lexer_next(lexer);
}

static bool read_material(Lexer *lexer) {
    Reader *reader = lexer->reader;
    Span tag = lexer->word;
    Material material;
    if (!lexer_next(lexer) || !material_read_kind(reader, lexer->word, &material))
        return false;
    const char *kind = lexer->word.at;
    if (!lexer_next(lexer) ||
        (material_takes_number(material) && !read_material_number(lexer, kind, &material)))
        return false;
    tag_settings(reader, tag)->material = (MaterialSetting){true, material};
    return true;
}

static bool read_choices(Lexer *lexer) {
    static const char *const WAYS[] = {"order", "address", NULL};
    int way = span_find(lexer->word, WAYS);
    lexer->reader->grammar->by_address = way == 1;
    return way >= 0             ? lexer_next(lexer)
           : lexer->word.length ? reader_unknown(lexer->reader, lexer->word, "way to choose", WAYS)
                                : lexer_expected(lexer, "'address' or 'order'");
}

bool setting_read(Lexer *lexer, uint32_t before_statement, SetStatement **sets) {
    if (!lexer_next(lexer))
        return false;
    Span key = lexer->word;
    if (!lexer_next(lexer))
        return false;
    if (span_is(key, "material"))
        return read_material(lexer);
    if (span_is(key, "choices"))
        return read_choices(lexer);
    if (lexer->word.length == 0)
        return lexer_expected(lexer, "a key and a value after 'set'");
    Span value = lexer->word;
    for (Lexer ahead = *lexer; lexer_next(&ahead) && ahead.word.length > 0 &&
                               set_value_goes_on(lexer->reader, key, value, ahead.word);) {
        *lexer = ahead;
        value.length = (size_t)(lexer->word.at - value.at) + lexer->word.length;
    }
    SetStatement set;
    if (!set_read(lexer->reader, key, value, &set))
        return false;
    set.before_statement = before_statement;
    arrput(*sets, set);
    return lexer_next(lexer);
}
