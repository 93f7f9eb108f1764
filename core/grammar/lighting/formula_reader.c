#include "core/grammar/lighting/formula_reader.h"

#include <string.h>

#include "core/grammar/light.h"
#include "core/grammar/lighting/formula.h"

static bool is_among(char c, const char *signs) {
    return c && strchr(signs, c);
}

// A sign that touches a number is that number's own: 1 -2 is two of them, and 1 - 2 is one.
bool formula_goes_on(Span value, Span next) {
    return value.length > 0 && next.length > 0 &&
           (is_among(value.at[value.length - 1], "+-*/^") || is_among(*next.at, "*/^") ||
            (next.length == 1 && is_among(*next.at, "+-")));
}

// Takes the text up to a separator that is outside all parentheses.
static Span take_part(Span *rest, bool at_blanks, bool at_commas) {
    size_t end = 0;
    for (int depth = 0; end < rest->length; end++) {
        char c = rest->at[end];
        if (depth <= 0 && (c == ',' ? at_commas : at_blanks && char_is_blank(c)))
            break;
        depth += (c == '(') - (c == ')');
    }
    Span part = {rest->at, end};
    *rest = span_from(*rest, end + (end < rest->length));
    return part;
}

// Returns how many there are, and keeps those that it has room for.
static int split_numbers(Span list, bool at_commas, Span *numbers, int room) {
    int count = 0;
    while (list.length > 0) {
        Span part = take_part(&list, false, at_commas), last = {0};
        while ((part = span_trim(part)).length > 0) {
            Span word = take_part(&part, true, false);
            bool joins = formula_goes_on(last, word);
            last = joins ? (Span){last.at, (size_t)(word.at - last.at) + word.length} : word;
            count += !joins;
            if (count <= room)
                numbers[count - 1] = last;
        }
    }
    return count;
}

// Where blanks alone give the right count, a comma inside a number is reported as a decimal comma.
bool formula_split(Reader *reader, Span value, Span *numbers, int count) {
    Span list = value;
    if (list.length >= 2 && list.at[0] == '[' && list.at[list.length - 1] == ']')
        list = (Span){list.at + 1, list.length - 2};
    if (split_numbers(list, true, numbers, count) == count ||
        split_numbers(list, false, numbers, count) == count)
        return true;
    reader_error(reader, value.at, "expected %d numbers in square brackets", count);
    return false;
}

// What has no name and no operator is meant for a plain number, and gets the messages of one.
static bool read_operand(Reader *reader, Span text, Operand *operand) {
    if (text.length == 0)
        return reader_error(reader, text.at, "expected a number");
    bool plain = true;
    for (size_t i = 0; i < text.length; i++)
        plain &= is_among(text.at[i], i == 0 ? "0123456789.,+-" : "0123456789.,");
    if (plain || span_number(text, &(double){0}))
        return operand_read(reader, text, operand);
    if (!operand_take(reader, &text, operand))
        return false;
    text = span_trim(text);
    return text.length == 0 ||
           reader_error(reader, text.at, "expected an operator before '%.*s'", SPAN_QUOTED(text));
}

static bool read_operands(Reader *reader, const Span *texts, int count, Operand *operands) {
    for (int i = 0; i < count; i++)
        if (!read_operand(reader, texts[i], &operands[i]))
            return false;
    return true;
}

static bool read_color(Reader *reader, Span text, Operand operands[3]) {
    static const char START[] = "rgb(";
    if (!span_starts(text, START)) {
        Rgb rgb = {0};
        bool ok = reader_color(reader, text, &rgb, &(float){1});
        operands[0] = (Operand){.value = rgb.red};
        operands[1] = (Operand){.value = rgb.green};
        operands[2] = (Operand){.value = rgb.blue};
        return ok;
    }
    Span parts[3], list = span_from(text, strlen(START));
    bool closed = list.length > 0 && list.at[--list.length] == ')';
    if (!closed || split_numbers(list, true, parts, 3) != 3)
        return reader_error(reader, text.at, "expected rgb(R,G,B), with three numbers from 0 to 1");
    return read_operands(reader, parts, 3, operands);
}

// With two colours, the ground has the horizon's.
static bool read_sky(Reader *reader, Span value, Operand *operands) {
    bool by_commas = memchr(value.at, ',', value.length) != NULL;
    Span colors[3], rest = value;
    size_t count = 0;
    for (; count < 3 && (rest = span_trim(rest)).length > 0; count++)
        colors[count] = span_trim(take_part(&rest, !by_commas, true));
    if (count < 2 || rest.length > 0 || value.at[value.length - 1] == ',')
        return reader_error(reader, value.at,
                            "a sky is two or three colours with commas between them, such as "
                            "navy,wheat,#333");
    for (size_t i = 0; i < 3; i++)
        if (!read_color(reader, colors[i < count ? i : 1], &operands[3 * i]))
            return false;
    return true;
}

static bool read_numbers(Reader *reader, LightWord word, Span value, Operand *operands) {
    Span texts[FORMULA_MOST_NUMBERS] = {0};
    int count = formula_length(word);
    if (word == LIGHT_SKY)
        return read_sky(reader, value, operands);
    if (word == LIGHT_BACKGROUND || word == LIGHT_SUN_COLOR)
        return read_color(reader, value, operands);
    if (count == 1)
        return read_operand(reader, value, operands);
    return formula_split(reader, value, texts, count) &&
           read_operands(reader, texts, count, operands);
}

bool formula_read(Reader *reader, LightWord word, Span value, SetStatement *set) {
    Grammar *grammar = reader->grammar;
    Light light = {0};
    light.sun.of_camera = word == LIGHT_SUN && light_take_camera(&value);
    light.fog.distance = word == LIGHT_FOG && light_take_distance(&value);
    Operand operands[FORMULA_MOST_NUMBERS];
    if (!read_numbers(reader, word, value, operands))
        return false;
    if (!formula_evaluate(grammar, word, operands, NULL, &light, reader->err))
        return word == LIGHT_SUN && reader_blame(reader, value.at); // no one number is at fault
    memcpy(&set->value, light_setting(&light, word).at, light_setting(&light, word).size);
    size_t count = (size_t)formula_length(word);
    for (size_t i = 0; i < count; i++)
        if (operands[i].uses)
            set->formula = arrcount(grammar->operands) + 1;
    if (set->formula)
        memcpy(arraddnptr(grammar->operands, count), operands, count * sizeof *operands);
    return true;
}

bool formula_check_uses(Reader *reader, LightWord word, const SetStatement *set) {
    for (int i = 0; set->formula && i < formula_length(word); i++) {
        const Operand *operand = &reader->grammar->operands[set->formula - 1] + i;
        if (operand->uses & ~(uint32_t)USES_TIME)
            return grammar_error(reader->grammar, operand->place, reader->err,
                                 "the light is the same for every call, so it may use t, but not "
                                 "rand, a parameter, a position or a level");
    }
    return true;
}
