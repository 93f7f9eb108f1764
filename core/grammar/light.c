#include "core/grammar/light.h"

#include <string.h>

#include "core/grammar/paint.h"

enum { MOST_PARTS = 3 };

const char *const LIGHT_NAMES[] = {"sun", "lamp",       "shadows", "phong", "exposure",
                                   "fog", "background", "sky",     "dof",   NULL};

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

// Returns how many there are, or 0 if one is wrong.
static int parse_colors(Span text, Rgb colors[MOST_PARTS]) {
    Span parts[MOST_PARTS];
    int count = split(text, parts);
    for (int i = 0; i < count; i++)
        if (!paint_parse(parts[i], &colors[i], &(float){1}))
            return 0;
    return count;
}

bool light_parse_sky(Span text, SkySetting *sky) {
    Rgb colors[MOST_PARTS];
    int count = parse_colors(text, colors);
    if (count > 1)
        *sky = (SkySetting){true, colors[0], colors[1], colors[count - 1]};
    return count > 1;
}

static bool parse_background(Span text, ColorSetting *background) {
    Rgb colors[MOST_PARTS];
    if (parse_colors(text, colors) != 1)
        return false;
    *background = (ColorSetting){true, colors[0]};
    return true;
}

static bool parse_truth(Span text, ChoiceSetting *setting) {
    int found = span_find(text, TRUTH_NAMES);
    *setting = (ChoiceSetting){found >= 0, found};
    return found >= 0;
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

static bool refuse(const char *name, const char *rule, Span text, Error *err) {
    return error_input(err, "%s %s, not '%.*s'", name, rule, SPAN_QUOTED(text));
}

bool light_parse(Light *light, LightWord word, Span text, Error *err) {
    const char *name = LIGHT_NAMES[word];
    text = span_trim(text);
    switch (word) {
    case LIGHT_SUN:
        return (parse_vector(text, 3, &light->sun) && vec_length(light->sun.value) > 0) ||
               refuse(name, "needs a direction, as three finite numbers such as 2,1.5,-3", text,
                      err);
    case LIGHT_LAMP:
        return parse_vector(text, 3, &light->lamp) ||
               refuse(name, "needs three finite numbers such as 2,1.5,-3", text, err);
    case LIGHT_SHADOWS:
        return parse_truth(text, &light->shadows) ||
               refuse(name, "must be false or true", text, err);
    case LIGHT_PHONG:
        return parse_vector(text, 3, &light->phong) ||
               refuse(name, "needs three finite numbers such as 0.6,0.6,0.3", text, err);
    case LIGHT_EXPOSURE:
        return parse_number(name, text, -MOST_STOPS, MOST_STOPS, &light->exposure, err);
    case LIGHT_FOG:
        return parse_number(name, text, 0, MOST_FOG, &light->fog, err);
    case LIGHT_BACKGROUND:
        return parse_background(text, &light->background) ||
               refuse(name, "needs #rgb, #rrggbb or an SVG name", text, err);
    case LIGHT_SKY:
        return light_parse_sky(text, &light->sky) ||
               refuse(name, "needs two or three colours such as navy,wheat,#333", text, err);
    default:
        return parse_vector(text, 2, &light->dof) ||
               refuse(name, "needs two finite numbers such as 0.27,0.1", text, err);
    }
}

void light_forget(Light *light, LightWord word) {
    light->sun.given &= word != LIGHT_SUN && word != LIGHT_LAMP;
    light->lamp.given &= word != LIGHT_SUN && word != LIGHT_LAMP;
    light->background.given &= word != LIGHT_BACKGROUND && word != LIGHT_SKY;
    light->sky.given &= word != LIGHT_BACKGROUND && word != LIGHT_SKY;
    light->shadows.given &= word != LIGHT_SHADOWS;
    light->phong.given &= word != LIGHT_PHONG;
    light->exposure.given &= word != LIGHT_EXPOSURE;
    light->fog.given &= word != LIGHT_FOG;
    light->dof.given &= word != LIGHT_DOF;
}

#define TAKE(member) (base->member = light->member.given ? light->member : base->member)

void light_override(Light *base, const Light *light) {
    // There is one key light and one background, each with two ways to set it.
    base->sun.given &= !light->lamp.given;
    base->sky.given &= !light->background.given;
    TAKE(background);
    TAKE(sky);
    TAKE(sun);
    TAKE(fog);
    TAKE(exposure);
    TAKE(lamp);
    TAKE(shadows);
    TAKE(phong);
    TAKE(dof);
}
