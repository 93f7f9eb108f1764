#include "core/grammar/lighting/formula.h"

#include <float.h>
#include <stdio.h>

typedef struct {
    int length;
    double least, most;
    const char *what;
} Form;

#define ANY_NUMBERS(count)                                                                         \
    { count, -INFINITY, INFINITY, "" }
#define COLORS(count)                                                                              \
    { 3 * (count), 0, 1, "red, green and blue" }
#define DISTANCE(what)                                                                             \
    { 1, DBL_TRUE_MIN, INFINITY, what }

static const Form FOG_DISTANCE_FORM = DISTANCE("'fog distance'");
static const Form FORMS[LIGHT_WORDS] = {
    [LIGHT_SUN] = ANY_NUMBERS(3),
    [LIGHT_LAMP] = ANY_NUMBERS(3),
    [LIGHT_PHONG] = ANY_NUMBERS(3),
    [LIGHT_DOF] = ANY_NUMBERS(2),
    [LIGHT_EXPOSURE] = {1, -MOST_STOPS, MOST_STOPS, "'exposure'"},
    [LIGHT_FOG] = {1, 0, MOST_FOG, "'fog'"},
    [LIGHT_SUN_SIZE] = {1, 0, MOST_SUN_SIZE, "'sun-size'"},
    [LIGHT_FOCUS] = DISTANCE("'focus'"),
    [LIGHT_BACKGROUND] = COLORS(1),
    [LIGHT_SUN_COLOR] = COLORS(1),
    [LIGHT_SKY] = COLORS(3),
};

int formula_length(LightWord word) {
    return FORMS[word].length;
}

static Rgb color_of(const double *numbers) {
    return (Rgb){(float)numbers[0], (float)numbers[1], (float)numbers[2]};
}

static void assign(Light *light, LightWord word, const double *numbers) {
    Vec3 vector = {numbers[0], numbers[1], numbers[2]};
    void *setting = light_setting(light, word).at;
    *(bool *)setting = true;
    if (word == LIGHT_SUN)
        light->sun.value = vector;
    else if (word == LIGHT_FOG)
        *(light->fog.distance > 0 ? &light->fog.distance : &light->fog.value) = numbers[0];
    else if (word == LIGHT_SKY)
        light->sky =
            (SkySetting){true, color_of(numbers), color_of(numbers + 3), color_of(numbers + 6)};
    else if (word == LIGHT_BACKGROUND || word == LIGHT_SUN_COLOR)
        ((ColorSetting *)setting)->value = color_of(numbers);
    else if (FORMS[word].length == 1)
        ((NumberSetting *)setting)->value = numbers[0];
    else
        ((VectorSetting *)setting)->value = vector;
}

// `when` ends the message.
static bool check_range(const Grammar *grammar, const Form *form, const Operand *operand,
                        double *value, const char *when, Error *err) {
    // 0.3 - 0.1*t is meant to reach 0, and not to pass it.
    double slack = operand->uses && isfinite(form->most) ? 1e-12 : 0;
    if (*value >= form->least - slack && *value <= form->most + slack) {
        *value = fmin(fmax(*value, form->least), form->most);
        return true;
    }
    if (isinf(form->most))
        return grammar_error(grammar, operand->place, err, "%s must be above 0, not %g%s",
                             form->what, *value, when);
    return grammar_error(grammar, operand->place, err, "%s must be from %g to %g, not %g%s",
                         form->what, form->least, form->most, *value, when);
}

bool formula_evaluate(const Grammar *grammar, LightWord word, const Operand *operands,
                      const ExprInput *input, Light *light, Error *err) {
    const Form *form =
        word == LIGHT_FOG && light->fog.distance > 0 ? &FOG_DISTANCE_FORM : &FORMS[word];
    char when[40] = "";
    if (input)
        (void)snprintf(when, sizeof when, " at t = %g", input->time);
    double numbers[FORMULA_MOST_NUMBERS] = {0};
    for (int i = 0; i < form->length; i++) {
        const Operand *operand = &operands[i];
        numbers[i] = operand->value;
        const char *fault = input && operand->uses
                                ? expr_evaluate(grammar->steps + operand->first_step,
                                                operand->step_count, input->variables, &numbers[i])
                                : NULL;
        if (fault)
            return grammar_error(grammar, operand->place, err, "%s%s", fault, when);
        if (!check_range(grammar, form, operand, &numbers[i], when, err))
            return false;
    }
    assign(light, word, numbers);
    return word != LIGHT_SUN || vec_length(light->sun.value) > 0 ||
           grammar_error(grammar, operands->place, err, "'sun' needs a direction, not zero%s",
                         when);
}

bool light_moves(const Light *light) {
    for (LightWord word = 0; word < LIGHT_WORDS; word++)
        if (light->formulas[word])
            return true;
    return false;
}

bool light_at(const Grammar *grammar, double time, Light *light, Error *err) {
    for (LightWord word = 0; word < LIGHT_WORDS; word++) {
        uint32_t formula = light->formulas[word];
        if (formula && !formula_evaluate(grammar, word, &grammar->operands[formula - 1],
                                         &(ExprInput){.time = time}, light, err))
            return false;
        light->formulas[word] = 0;
    }
    return true;
}
