/* What this process may use: the machine's, or its container's if that is less. */
#ifndef MAZED_SERVER_MACHINE_H
#define MAZED_SERVER_MACHINE_H

#include <stddef.h>

/* `root` is where /proc and /sys are found: "" but in tests. */
size_t usable_cores(const char *root);
size_t usable_memory(const char *root);

#endif
