// The settings of light that the command line and scripts give, to override those of a scene.
#pragma once

#include "core/grammar/settings.h"

extern const char *const LIGHT_NAMES[LIGHT_WORDS + 1];

// The parts of `text` have either commas or blanks between them. A message starts with the word.
bool light_parse(Light *light, LightWord word, Span text, Error *err);

// The word before the numbers of a sun that turns with the camera.
#define SUN_OF_CAMERA "camera"
// Takes that word off the start of a sun's text, with any colon, and says whether it was there.
bool light_take_camera(Span *text);

// The word before the number of a fog in units of the world.
#define FOG_DISTANCE "distance"
bool light_take_distance(Span *text); // likewise

// Takes back a word, and the one that sets the same thing another way, such as a sun's lamp.
void light_forget(Light *light, LightWord word);

// Takes the settings that `light` gives. Its sky takes the place of the base's environment.
void light_override(Light *base, const Light *light);
