/* A problem as the client gets it: an HTTP status, and JSON in the form of RFC 9457. */
#ifndef MAZED_API_PROBLEM_REPLY_H
#define MAZED_API_PROBLEM_REPLY_H

#include "base/text/problem.h"

unsigned problem_status(problem_code code);
const char *problem_name(problem_code code);

enum { PROBLEM_JSON_SIZE = 6 * sizeof(problem) + 128 };

/* Needs no memory, so that running out of it can be reported. Returns the length. */
size_t problem_to_json(const problem *subject, char json[PROBLEM_JSON_SIZE]);

#endif
