// The kinds of value that an option can have. Each comment gives the type of the field.
#pragma once

#include "app/options/options.h"

OptionParser option_flag;    // bool
OptionParser option_text;    // const char *
OptionParser option_define;  // an stb_ds array of const char *
OptionParser option_number;  // double, from the row's min to its max
OptionParser option_whole;   // int or uint32_t, from the row's min to its max
OptionParser option_choice;  // int or an enum: an index into the row's names
OptionParser option_vector;  // Vec3
OptionParser option_light;   // Light; the row's name is one of LIGHT_NAMES
OptionParser option_fault;   // unsigned, which gathers TreeFault flags
OptionParser option_size;    // Size
OptionParser option_frames;  // FrameRange
OptionParser option_address; // Address
