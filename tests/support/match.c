#include "support/match.h"

#include <math.h>

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the expectation */
bool json_matches(const cJSON *expected, const cJSON *actual) {
    if (!actual || expected->type != actual->type)
        return false;
    if (cJSON_IsNumber(expected))
        return fabs(expected->valuedouble - actual->valuedouble) <= 1e-6;
    if (!cJSON_IsArray(expected) && !cJSON_IsObject(expected))
        return cJSON_Compare(expected, actual, true);
    const cJSON *next = actual->child;
    for (const cJSON *item = expected->child; item; item = item->next) {
        if (!json_matches(
                item, item->string ? cJSON_GetObjectItemCaseSensitive(actual, item->string) : next))
            return false;
        next = next ? next->next : NULL;
    }
    return cJSON_IsObject(expected) || !next;
}
