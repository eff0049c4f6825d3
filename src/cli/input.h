/* The FILE of `mazed solve`, which is a request or a maze, and the fields that go with it. */
#ifndef MAZED_CLI_INPUT_H
#define MAZED_CLI_INPUT_H

#include "api/request.h"
#include "cli/question.h"

/* Feeds the request, which may refuse. Returns false after saying why the file cannot be read. */
bool feed_question(request *asked, const question *wanted);

#endif
