/* Files as people saved them: the one interface behind which each form is read. */
#ifndef MAZED_FORMATS_DECODER_H
#define MAZED_FORMATS_DECODER_H

#include "base/bytes/gzip.h"
#include "base/text/names.h"
#include "base/workspace.h"
#include "formats/cells.h"

typedef struct {
    byte_span bytes;            /* the whole file */
    file_form form;             /* FORM_NONE: go by the content */
    const char *layer;          /* the request's, or NULL */
    cell_sink *cells;           /* started and empty */
    mazed_workspace *workspace; /* for its deadline */
    mz_arena *arena;            /* scratch memory, charged to the request */
} file_reading;

typedef struct {
    /* A quick look: whether the file's start declares this form. */
    bool (*recognizes)(byte_span bytes);
    /* Adds the cells and sets the grid's size and whatever else the file says, or refuses. */
    void (*decode)(const file_reading *file);
} file_decoder;

extern const file_decoder picture_decoder, tiled_decoder;

/* By file_form; FORM_NONE is not allowed. */
name_list file_form_names(void);

/* Picks the form, decodes the file and seals the grid. */
void decode_file(const file_reading *file);

#endif
