/*
 * A request given as named values, as a form and the command line give it. The value named `file`
 * is the file. Any other is a field: JSON if it parses, else a string. All but `form_fields_start`
 * and `form_fields_free` may throw.
 */
#ifndef MAZED_API_FORM_FIELDS_H
#define MAZED_API_FORM_FIELDS_H

#include "api/request.h"

typedef struct {
    request *request;
    const char *separator; /* what the request's JSON needs before the next field */
    buffer names;          /* each with a zero after it */
    size_t count, last_name;
    buffer value, json;
} form_fields;

/* The memory is the request's, so it must be freed first. */
void form_fields_start(form_fields *form, request *asked);
void form_fields_free(form_fields *form);

/* For a request that has been fed the start of its JSON, up to a comma. A field must follow. */
static inline void form_fields_go_on(form_fields *form) {
    form->separator = "";
}

/* Ends the value before, and begins one whose bytes come in any number of pieces. */
void form_fields_begin(form_fields *form, byte_span name);
void form_fields_add(form_fields *form, byte_span piece);

/* Of the value that was begun last; NULL before the first. */
const char *form_fields_name(const form_fields *form);

void form_fields_finish(form_fields *form);

#endif
