// The list of commands, which feeds main(), --help and the manual page.
#pragma once

#include "app/commands/commands.h"
#include "app/options/option_table.h"

typedef struct {
    const char *name;
    const char *usage; // what follows the name
    const char *help;
    CommandFlag flag;
    int least_operands, most_operands;
    CommandRun *run;
} Command;

extern const Command COMMANDS[]; // ends with a row that has no name
