/* The command line, and the environment variables that stand for its flags. */
#ifndef MAZED_CLI_FLAGS_H
#define MAZED_CLI_FLAGS_H

#include "server/settings.h"

#include <stdio.h>

enum { EXIT_REFUSED = 1, EXIT_USAGE = 2 };

typedef struct {
    settings config;
    bool wants_help, wants_version;
    const char *output; /* NULL without -o */
    char **words;       /* the arguments that are not flags, up to a NULL */
} command_line;

/* Returns false after naming what is wrong on standard error. */
bool read_command_line(command_line *line, int argc, char **argv);

void print_help(FILE *out);

#endif
