#include "app/options/option_values.h"

#include <glib.h>
#include <stb_ds.h>
#include <string.h>

#include "core/grammar/light.h"

// Returns how many numbers the separators part, or 0 if one is wrong or there are too many.
static int split_numbers(const char *text, const char *separators, double *numbers, int most) {
    for (int count = 0; count < most; text++) {
        size_t length = strcspn(text, separators);
        if (!span_number(span_trim((Span){text, length}), &numbers[count++]))
            return 0;
        text += length;
        if (!*text)
            return count;
    }
    return 0;
}

static bool is_whole_within(double number, double min, double max) {
    return number == floor(number) && number >= min && number <= max;
}

bool option_flag(const OptionRow *row, const char *text, void *field, Error *err) {
    (void)row, (void)text, (void)err;
    *(bool *)field = true;
    return true;
}

bool option_text(const OptionRow *row, const char *text, void *field, Error *err) {
    *(const char **)field = text;
    return *text ||
           error_input(err, "--%s needs %s, but its value is empty", row->name, row->value);
}

bool option_define(const OptionRow *row, const char *text, void *field, Error *err) {
    if (*text == '=' || !strchr(text, '='))
        return error_input(err, "-%c needs NAME=VALUE, not '%s'", row->letter, text);
    arrput(*(const char ***)field, text);
    return true;
}

bool option_number(const OptionRow *row, const char *text, void *field, Error *err) {
    double *number = field;
    Span word = span_trim(span_of(text));
    if (!span_number(word, number))
        return error_input(err, "--%s: '%s' %s", row->name, text, span_number_fault(word));
    if (*number < row->min || *number > row->max)
        return error_input(err, "--%s must be from %.10g to %.10g, not '%s'", row->name, row->min,
                           row->max, text);
    return true;
}

bool option_whole(const OptionRow *row, const char *text, void *field, Error *err) {
    double number = 0;
    if (split_numbers(text, "", &number, 1) != 1 || !is_whole_within(number, row->min, row->max))
        return error_input(err, "--%s must be a whole number from %.10g to %.10g, not '%s'",
                           row->name, row->min, row->max, text);
    *(uint32_t *)field = (uint32_t)(int64_t)number;
    return true;
}

bool option_choice(const OptionRow *row, const char *text, void *field, Error *err) {
    int index = span_find(span_of(text), row->names);
    if (index >= 0) {
        *(int *)field = index;
        return true;
    }
    g_autoptr(GString) list = g_string_new(row->names[0]);
    for (const char *const *name = row->names + 1; *name; name++)
        g_string_append_printf(list, "%s%s", name[1] ? ", " : " or ", *name);
    return error_input(err, "--%s must be %s, not '%s'", row->name, list->str, text);
}

bool option_vector(const OptionRow *row, const char *text, void *field, Error *err) {
    double numbers[3];
    if (split_numbers(text, ",", numbers, 3) != 3)
        return error_input(err, "--%s needs three finite numbers such as 2,1.5,-3, not '%s'",
                           row->name, text);
    *(Vec3 *)field = (Vec3){numbers[0], numbers[1], numbers[2]};
    return true;
}

bool option_light(const OptionRow *row, const char *text, void *field, Error *err) {
    LightWord word = (LightWord)span_find(span_of(row->name), LIGHT_NAMES);
    return light_parse(field, word, span_of(text), err) || error_input(err, "--%s", err->message);
}

bool option_fault(const OptionRow *row, const char *text, void *field, Error *err) {
    int name = 0;
    if (!option_choice(row, text, &name, err))
        return false;
    *(unsigned *)field = fault_add(*(unsigned *)field, name);
    return true;
}

bool option_size(const OptionRow *row, const char *text, void *field, Error *err) {
    double sides[2];
    if (split_numbers(text, "xX", sides, 2) != 2 || !is_whole_within(sides[0], 1, INFINITY) ||
        !is_whole_within(sides[1], 1, INFINITY))
        return error_input(err, "--%s needs a width and a height such as 1280x720, not '%s'",
                           row->name, text);
    if (!picture_size_is_valid(sides[0], sides[1]))
        return error_input(err, "--%s %s is past the limit of %d pixels a side and %d in all",
                           row->name, text, PICTURE_MAX_SIDE, PICTURE_MAX_PIXELS);
    ((FramingDesc *)field)->width = (int)sides[0];
    ((FramingDesc *)field)->height = (int)sides[1];
    return true;
}

bool option_frames(const OptionRow *row, const char *text, void *field, Error *err) {
    double parts[3] = {0, 0, 1};
    int count = split_numbers(text, ":", parts, 3);
    if (count == 1)
        parts[1] = parts[0];
    if (count == 0 || !is_whole_within(parts[0], 0, OPTIONS_MAX_FRAME) ||
        !is_whole_within(parts[1], parts[0], OPTIONS_MAX_FRAME) ||
        !is_whole_within(parts[2], 1, OPTIONS_MAX_FRAME))
        return error_input(err,
                           "--%s needs A:B or A:B:STEP, whole numbers with 0 <= A <= B <= %d and "
                           "STEP at least 1, not '%s'",
                           row->name, OPTIONS_MAX_FRAME, text);
    *(FrameRange *)field = (FrameRange){(int)parts[0], (int)parts[1], (int)parts[2]};
    return true;
}

bool option_address(const OptionRow *row, const char *text, void *field, Error *err) {
    Options *options = field;
    options->framing.at = &options->at;
    address_finish(&options->at);
    return address_parse(&options->at, text, (SourcePos){0}, err) ||
           error_input(err, "--%s: %s", row->name, err->message);
}
