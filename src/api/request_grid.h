/* The grid of a request, from its source to the version that is asked about. All may refuse. */
#ifndef MAZED_API_REQUEST_GRID_H
#define MAZED_API_REQUEST_GRID_H

#include "api/request.h"

static inline bool request_has_file(const request *asked) {
    return asked->has_file || asked->fields.fields[FIELD_FILE];
}

/* Checks that there is one source, and borrows the grid if it is a kept one. */
void request_choose_source(request *asked);

/* Completes a `grid`. */
void request_finish_grid(request *asked, mazed_workspace *workspace);

/* Decodes a file, applies `set` and `keep`, and points the call at the outcome. */
void request_prepare_grid(request *asked, call *whole);

/* Lets go of the request's version, and takes another, or NULL. */
void request_replace_grid(request *asked, grid_version *next);

#endif
