/* Where the posts of a thin-wall maze stand in its drawing. */
#ifndef MAZED_FORMATS_TEXT_LATTICE_H
#define MAZED_FORMATS_TEXT_LATTICE_H

#include "formats/text/lines.h"

/* Places at even steps, in characters across or in lines down. */
typedef struct {
    size_t first, last;
    size_t step;      /* 0 while there is one place at most */
    size_t last_line; /* the number of the line that last made the step smaller; 0 for no place */
} series;

enum { MAX_POST_KINDS = 4 };

typedef struct {
    text_lines lines; /* with any just outside, which may hold marks */
    series across, down;
    uint32_t posts[MAX_POST_KINDS]; /* the characters that are posts, if not box drawing */
    uint32_t across_stroke, upright_stroke;
    bool has_underscores; /* which lie at the foot of a cell's own last line */
} lattice;

static inline size_t series_gaps(series places) {
    return (places.last - places.first) / places.step;
}

static inline bool lattice_is_post(const lattice *drawing, uint32_t character) {
    bool found = false;
    for (size_t i = 0; i < MAX_POST_KINDS; i++)
        found |= drawing->posts[i] == character;
    return found;
}

static inline bool lattice_is_boxed(const lattice *drawing) {
    return drawing->across_stroke >= U'─';
}

/* Whether the rows are a drawing of thin walls. Refuses one whose posts are out of line. */
bool find_lattice(const file_reading *file, text_lines rows, lattice *drawing);

_Noreturn void refuse_drawing(size_t line, const char *fault);

#endif
