// Reads a command line into Options, by the table.
#pragma once

#include "app/options/option_table.h"

// argv[0] is the command's name. Call options_finish() even after a failure.
bool options_parse(Options *options, CommandFlag command, int argc, char **argv, Error *err);
