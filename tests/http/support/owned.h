/* Memory that lasts until its thread calls `release_owned`, as each test does when it ends. */
#ifndef TESTS_HTTP_OWNED_H
#define TESTS_HTTP_OWNED_H

#include "support/files.h"

#include <cjson/cJSON.h>

/* Takes over a block from malloc. */
void *owned(void *block);

#define TEXT(...) ((const char *)owned(format_text(__VA_ARGS__)))

/* Fails the test unless the text is JSON. */
const cJSON *parsed(const char *text);

void release_owned(void);

#endif
