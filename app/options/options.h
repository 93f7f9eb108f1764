// The command line as plain data.
#pragma once

#include <stdio.h>

#include "core/render/renderer.h"
#include "core/view/framing.h"

enum { OPTIONS_MAX_ROWS = 96, OPTIONS_MAX_FRAME = 99999999 };

// Which commands take an option.
typedef enum {
    FOR_VIEW = 1 << 0,
    FOR_RENDER = 1 << 1,
    FOR_CHECK = 1 << 2,
    FOR_INFO = 1 << 3,
    FOR_EXPORT = 1 << 4,
    FOR_BENCH = 1 << 5,
} CommandFlag;

typedef struct {
    int width, height;
} Size;

typedef struct {
    int first, last, step; // inclusive
} FrameRange;

// Strings point into argv, and are NULL where the option was not given.
typedef struct {
    char **operands;
    int operand_count;
    const char *texts[OPTIONS_MAX_ROWS]; // the last value of each row of the table; "" for a flag

    const char **defines; // an stb_ds array
    uint32_t seed, toolbar_seed;
    bool has_seed, has_toolbar_seed;

    FramingDesc framing; // but for the size and the address
    Size size;
    Address at;
    bool has_size, has_at, has_time;

    int samples;
    double shutter;
    bool transparent, particles;
    int tile;
    uint32_t nodes;
    unsigned faults; // TreeFault flags
    int engine;      // an EngineKind
    int device;
    bool live;

    const char *path;
    double fps, turntable;
    FrameRange frames;
    bool has_frames, loop, resume, force;

    const char *output, *depth, *stats;
    bool json, quiet, help;

    const char *failures, *junit;
    bool update;
    int timed_frames;

    double target_fps;
    const char *trace;
} Options;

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
};

extern const OptionRow OPTION_ROWS[]; // ends with a row that has no name

// argv[0] is the command's name. Call options_finish() even after a failure.
bool options_parse(Options *options, CommandFlag command, int argc, char **argv, Error *err);
void options_finish(Options *options);

// Borrows from `options`.
SceneDesc options_scene(const Options *options);
RendererDesc options_renderer(const Options *options, Context *context, const Scene *scene);
// Prints the scene's notes, even if it fails, and enters its files in `guard`, which may be NULL.
// For `undrawn`, see SceneDesc.
Scene *options_load_scene(const Options *options, const char *name, bool undrawn, Guard *guard,
                          Error *err);
// The caller ends `shot->pose.camera.at` with address_finish().
bool options_shot(const Options *options, const Scene *scene, Shot *shot, Error *err);
// Writes " --name value" for each recorded option that was given, quoted for the shell.
void options_print_recorded(FILE *out, const Options *options);
