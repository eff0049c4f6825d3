#include "http/support/owned.h"

#include "support/suite.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct holding {
    void *block;
    cJSON *json;
    struct holding *next;
} holding;

static _Thread_local holding *holdings;

static void hold(void *block, cJSON *json) {
    holding *added = malloc(sizeof *added);
    if (!added || (!block && !json))
        abort();
    *added = (holding){block, json, holdings};
    holdings = added;
}

void *owned(void *block) {
    hold(block, NULL);
    return block;
}

const cJSON *parsed(const char *text) {
    cJSON *json = cJSON_ParseWithOpts(text, NULL, true);
    REQUIRE(json, "not JSON: %.300s", text);
    hold(NULL, json);
    return json;
}

void release_owned(void) {
    while (holdings) {
        holding *last = holdings;
        holdings = last->next;
        free(last->block);
        cJSON_Delete(last->json);
        free(last);
    }
}
