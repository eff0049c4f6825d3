/* Looking up names that a client typed. */
#ifndef MAZED_BASE_TEXT_NAMES_H
#define MAZED_BASE_TEXT_NAMES_H

#include "base/text/problem.h"

#include <stdint.h>

/* At most 64 names; bit i of `allowed` says whether the i-th counts. */
typedef struct {
    const char *const *names;
    size_t count;
    uint64_t allowed;
} name_list;

#define ALL_NAMES(array) ((name_list){array, sizeof(array) / sizeof *(array), UINT64_MAX})

/* Returns -1 for a name that is not on the list. */
int names_find(name_list list, const char *name);

/* Such as: "a", "b" or "c". */
phrase names_listed(name_list list);

/* Refuses a key of the object at `parent`, suggesting a name that is near to it. */
_Noreturn void refuse_unknown_key(problem_code code, const char *parent, const char *key,
                                  name_list list);

#endif
