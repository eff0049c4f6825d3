#ifndef TESTS_SUPPORT_MATCH_H
#define TESTS_SUPPORT_MATCH_H

#include <cjson/cJSON.h>
#include <stdbool.h>

/* Objects match on the keys expected, lists item by item, numbers within 1e-6. */
bool json_matches(const cJSON *expected, const cJSON *actual);

#endif
