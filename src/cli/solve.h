#ifndef MAZED_CLI_SOLVE_H
#define MAZED_CLI_SOLVE_H

#include "server/settings.h"

enum { EXIT_REFUSED = 1, EXIT_USAGE = 2 };

/* `mazed solve`: prints the reply or the problem, and returns the exit status. */
int solve(const settings *config, const char *route_name, const char *path);

#endif
