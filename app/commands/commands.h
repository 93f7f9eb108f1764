// The commands. Each has a file of its own and a row in commands.c.
#pragma once

#include "app/options/options.h"

enum { STATUS_DONE = 0, STATUS_EXPECTATION_FAILED = 1 };

// Returns the exit status. If it fills `err`, main() prints that and exits with its kind.
typedef int CommandRun(const Options *options, Error *err);

typedef struct {
    const char *name;
    const char *usage; // what follows the name
    const char *help;
    CommandFlag flag;
    int least_operands, most_operands;
    CommandRun *run;
} Command;

extern const Command COMMANDS[]; // ends with a row that has no name

CommandRun command_view, command_render, command_check, command_info, command_export, command_bench;
