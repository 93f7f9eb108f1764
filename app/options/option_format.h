// Writing the words of a command line, so that a shell and the options read back the same.
#pragma once

#include <stdio.h>

#include "core/scene/scene.h"
#include "core/view/shot.h"

// Each writes a blank before every word.
void words_print(FILE *out, const char *word); // quoted if it needs to be
void words_print_seed(FILE *out, const SceneDesc *desc);
void words_print_defines(FILE *out, const SceneDesc *desc);
void words_print_camera(FILE *out, const Shot *shot); // with the lens and the time
void words_print_look(FILE *out, const Shot *shot);   // the size and the shade mode
