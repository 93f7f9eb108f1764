// The kinds of value that an option can have. Each comment gives the type of the field.
#pragma once

#include "app/options.h"

OptionParser option_flag;      // bool
OptionParser option_text;      // const char *
OptionParser option_output;    // const char *, a file that is written
OptionParser option_define;    // an stb_ds array of const char *
OptionParser option_number;    // double, from the row's min to its max
OptionParser option_whole;     // int or uint32_t, from the row's min to its max
OptionParser option_choice;    // int or an enum: an index into the row's names
OptionParser option_vector;    // Vec3
OptionParser option_direction; // Vec3, not zero
OptionParser option_pair;      // Vec3, of which x and y are given
OptionParser option_color;     // Rgb
OptionParser option_sky;       // SkySetting
OptionParser option_size;      // Size
OptionParser option_frames;    // FrameRange
OptionParser option_address;   // Address

// Whether a file name, which may be NULL, has one of these endings. NULL ends them.
bool option_name_ends(const char *name, const char *const *endings);
