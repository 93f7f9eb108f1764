// A row of the table of options, and the parsers for the kinds of value that it can have.
#pragma once

#include "app/options/options.h"

typedef struct OptionRow OptionRow;

// Reads `text` into `field`, which is the row's member of Options.
typedef bool OptionParser(const OptionRow *row, const char *text, void *field, Error *err);

// One row feeds getopt_long, the range check, --help, the manual page and the shell's completion.
struct OptionRow {
    const char *name;
    const char *value; // what --help calls it; NULL for a flag. FILE and DIR are completed
    const char *help;
    unsigned commands; // CommandFlags
    OptionParser *parse;
    size_t field;
    size_t given; // a bool in Options that the option sets; 0 for none
    double min, max;
    const char *const *names; // for option_choice
    char letter;
    // It changes the picture, and is not part of the camera, the scene or the time. Its text goes
    // into each PNG and into the command that the window prints.
    bool recorded;
    bool needs_paths; // it does nothing, and is not recorded, unless the engine traces paths
};

// Each comment gives the type of the field.
OptionParser option_flag;    // bool
OptionParser option_text;    // const char *
OptionParser option_define;  // an stb_ds array of const char *
OptionParser option_number;  // double, from the row's min to its max
OptionParser option_whole;   // int or uint32_t, from the row's min to its max
OptionParser option_choice;  // int or an enum: an index into the row's names
OptionParser option_vector;  // Vec3
OptionParser option_light;   // Light; the row's name is one of LIGHT_NAMES
OptionParser option_fault;   // unsigned, which gathers TreeFault flags
OptionParser option_size;    // FramingDesc
OptionParser option_frames;  // FrameRange
OptionParser option_address; // the whole Options
