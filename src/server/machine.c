#include "server/machine.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A file's number at `position`; INFINITY for "max", -1 or no such file. */
static double read_limit(const char *directory, const char *name, int position) {
    char text[2 * PATH_MAX];
    snprintf(text, sizeof text, "%s/%s", directory, name);
    FILE *file = fopen(text, "re");
    if (!file)
        return INFINITY;
    char *at = fgets(text, sizeof text, file);
    fclose(file);
    double limit = 0;
    for (int i = 0; at && i <= position; i++)
        limit = strtod(at, &at);
    return limit > 0 ? limit : INFINITY;
}

static double memory_limit(const char *group) {
    return fmin(read_limit(group, "memory.max", 0), read_limit(group, "memory.limit_in_bytes", 0));
}

/* fmin passes over the NaN that two missing numbers give. */
static double core_limit(const char *group) {
    return fmin(read_limit(group, "cpu.max", 0) / read_limit(group, "cpu.max", 1),
                read_limit(group, "cpu.cfs_quota_us", 0) /
                    read_limit(group, "cpu.cfs_period_us", 0));
}

/* The least limit of the process's control groups, of either version, and of all above them. */
static double least_limit(const char *root, double (*limit_of)(const char *group)) {
    char line[PATH_MAX / 2];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(line, "re");
    double least = INFINITY;
    while (groups && fgets(line, sizeof line, groups)) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        if (!rest)
            continue;
        char group[PATH_MAX];
        const int top = snprintf(group, sizeof group, "%s/sys/fs/cgroup/%s", root, controllers);
        snprintf(group + top, sizeof group - (size_t)top, "%s/", strsep(&rest, "\n"));
        for (char *slash; (slash = strrchr(group + top, '/'));) {
            *slash = '\0';
            least = fmin(least, limit_of(group));
        }
    }
    if (groups)
        fclose(groups);
    return least;
}

size_t usable_cores(const char *root) {
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)ceil(fmin((double)cores, least_limit(root, core_limit)));
}

size_t usable_memory(const char *root) {
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (size_t)fmin(installed, least_limit(root, memory_limit));
}
