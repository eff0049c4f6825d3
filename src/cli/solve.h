#ifndef MAZED_CLI_SOLVE_H
#define MAZED_CLI_SOLVE_H

#include "cli/flags.h"

/* `mazed solve`: writes the reply or the problem, and returns the exit status. */
int solve(const command_line *line);

#endif
