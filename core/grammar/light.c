#include "core/grammar/light.h"

#include <string.h>

#include "core/grammar/color.h"

enum { MOST_PARTS = 3 };

const char *const LIGHT_NAMES[] = {"sun",   "lamp",       "shadows", "phong", "exposure",
                                   "fog",   "background", "sky",     "dof",   "sun-size",
                                   "focus", "sun-color",  NULL};

// There is one key light and one background, each with two ways to set it: a word and its twin.
static const struct {
    LightWord twin;
    const char *needs;
} WORDS[LIGHT_WORDS] = {
    {LIGHT_LAMP, "needs a direction, as three finite numbers such as 2,1.5,-3 or camera:-1,2,1"},
    {LIGHT_SUN, "needs three finite numbers such as 2,1.5,-3"},
    {LIGHT_SHADOWS, "must be false or true"},
    {LIGHT_PHONG, "needs three finite numbers such as 0.6,0.6,0.3"},
    {LIGHT_EXPOSURE, NULL},
    {LIGHT_FOG, NULL},
    {LIGHT_SKY, "needs #rgb, #rrggbb or an SVG name"},
    {LIGHT_BACKGROUND, "needs two or three colours such as navy,wheat,#333"},
    {LIGHT_DOF, "needs two finite numbers such as 0.27,0.1"},
    {LIGHT_SUN_SIZE, NULL},
    {LIGHT_FOCUS, "needs a distance above 0"},
    {LIGHT_SUN_COLOR, "needs #rgb, #rrggbb or an SVG name"},
};

// Returns how many parts there are, or 0 if there are too many. With both separators, "1,5 2"
// would be three numbers.
static int split(Span text, Span parts[MOST_PARTS]) {
    bool by_commas = memchr(text.at, ',', text.length) != NULL;
    for (int count = 0; count < MOST_PARTS;) {
        text = span_trim(text);
        size_t end = 0;
        while (end < text.length &&
               !(by_commas ? text.at[end] == ',' : char_is_blank(text.at[end])))
            end++;
        parts[count++] = span_trim((Span){text.at, end});
        if (end == text.length)
            return count;
        text = span_from(text, end + 1);
    }
    return 0;
}

static bool parse_vector(Span text, int count, VectorSetting *setting) {
    Span parts[MOST_PARTS];
    double numbers[MOST_PARTS] = {0};
    bool ok = split(text, parts) == count;
    for (int i = 0; ok && i < count; i++)
        ok = span_number(parts[i], &numbers[i]);
    *setting = (VectorSetting){ok, {numbers[0], numbers[1], numbers[2]}};
    return ok;
}

static bool parse_sky(Span text, SkySetting *sky) {
    Span parts[MOST_PARTS];
    Rgb colors[MOST_PARTS];
    int count = split(text, parts);
    for (int i = 0; i < count; i++)
        if (!color_parse(parts[i], &colors[i], &(float){1}))
            return false;
    if (count > 1)
        *sky = (SkySetting){true, colors[0], colors[1], colors[count - 1]};
    return count > 1;
}

static bool take_word(Span *text, const char *word) {
    if (!span_starts(*text, word))
        return false;
    Span rest = span_from(*text, strlen(word));
    if (rest.length > 0 && char_is_word(*rest.at))
        return false;
    *text = span_trim(span_from(rest, span_starts(rest, ":")));
    return true;
}

bool light_take_camera(Span *text) {
    return take_word(text, SUN_OF_CAMERA);
}

bool light_take_distance(Span *text) {
    return take_word(text, FOG_DISTANCE);
}

static bool parse_sun(Span text, SunSetting *sun) {
    bool of_camera = light_take_camera(&text);
    VectorSetting toward;
    bool ok = parse_vector(text, 3, &toward) && vec_length(toward.value) > 0;
    *sun = (SunSetting){ok, toward.value, of_camera};
    return ok;
}

static bool parse_number(const char *name, Span text, double min, double max,
                         NumberSetting *setting, Error *err) {
    if (!span_number(text, &setting->value))
        return error_input(err, "%s: '%.*s' %s", name, SPAN_QUOTED(text), span_number_fault(text));
    setting->given = true;
    return (setting->value >= min && setting->value <= max) ||
           error_input(err, "%s must be from %g to %g, not '%.*s'", name, min, max,
                       SPAN_QUOTED(text));
}

// F, or distance:D, or both with a comma between.
static bool parse_fog(Span text, FogSetting *fog, Error *err) {
    Span share = text, distance = text;
    NumberSetting number = {0};
    bool is_distance = light_take_distance(&distance), has_both = false;
    if (!is_distance && span_split(&distance, ',', &share)) {
        distance = span_trim(distance);
        has_both = light_take_distance(&distance);
    }
    if (!is_distance && !parse_number("fog", has_both ? share : text, 0, MOST_FOG, &number, err))
        return false;
    *fog = (FogSetting){true, number.value, 0};
    return !(is_distance || has_both) ||
           (span_number(distance, &fog->distance) && fog->distance > 0) ||
           error_input(err, "fog needs a distance above 0, not '%.*s'", SPAN_QUOTED(distance));
}

static bool parse_parts(Light *light, LightWord word, Span text) {
    if (word == LIGHT_FOCUS)
        return light->focus.given =
                   span_number(text, &light->focus.value) && light->focus.value > 0;
    if (word == LIGHT_SUN)
        return parse_sun(text, &light->sun);
    if (word == LIGHT_SKY)
        return parse_sky(text, &light->sky);
    if (word == LIGHT_BACKGROUND || word == LIGHT_SUN_COLOR) {
        ColorSetting *color = light_setting(light, word).at;
        return color->given = color_parse(text, &color->value, &(float){1});
    }
    if (word == LIGHT_SHADOWS) {
        light->shadows.value = span_find(text, TRUTH_NAMES);
        return light->shadows.given = light->shadows.value >= 0;
    }
    return parse_vector(text, word == LIGHT_DOF ? 2 : 3, light_setting(light, word).at);
}

bool light_parse(Light *light, LightWord word, Span text, Error *err) {
    const char *name = LIGHT_NAMES[word];
    text = span_trim(text);
    if (word == LIGHT_EXPOSURE)
        return parse_number(name, text, -MOST_STOPS, MOST_STOPS, &light->exposure, err);
    if (word == LIGHT_SUN_SIZE)
        return parse_number(name, text, 0, MOST_SUN_SIZE, &light->sun_size, err);
    if (word == LIGHT_FOG)
        return parse_fog(text, &light->fog, err);
    return parse_parts(light, word, text) ||
           error_input(err, "%s %s, not '%.*s'", name, WORDS[word].needs, SPAN_QUOTED(text));
}

static void take_back(Light *light, LightWord word) {
    *(bool *)light_setting(light, word).at = false;
    light->formulas[word] = 0;
}

void light_forget(Light *light, LightWord word) {
    take_back(light, word);
    take_back(light, WORDS[word].twin);
}

void light_override(Light *base, const Light *light) {
    // A sun and a sky would hide their twins.
    if (light->lamp.given)
        take_back(base, LIGHT_SUN);
    if (light->background.given)
        take_back(base, LIGHT_SKY);
    if (light->environment || light->sky.given)
        base->environment = light->environment;
    for (LightWord word = 0; word < LIGHT_WORDS; word++) {
        LightSetting setting = light_setting(light, word);
        if (!*(bool *)setting.at)
            continue;
        memcpy(light_setting(base, word).at, setting.at, setting.size);
        base->formulas[word] = light->formulas[word];
    }
}
