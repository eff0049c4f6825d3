/* Walls between cells: those of a file of posts, or the masks that `sides` explains. */
#ifndef MAZED_API_FIELDS_THIN_WALLS_H
#define MAZED_API_FIELDS_THIN_WALLS_H

#include "api/call.h"

static inline bool cells_are_masks(const call *asked) {
    return asked->query.fields[FIELD_SIDES] || asked->version->sides.letters[0] ||
           call_source(asked)->object_cells;
}

static inline bool has_thin_walls(const call *asked) {
    return cells_are_masks(asked) || call_source(asked)->shut_sides.length;
}

/* How object cells are numbered, and how posts are given back. */
#define CLOCKWISE_WALLS ((side_bits){.letters = "URDL"})

/* The request's `sides`, or else what holds for the grid. */
side_bits read_sides(const call *asked);

/* `board` says which edges wrap. */
mazed_thin_walls read_thin_walls(call *asked, const mazed_board *board);

/* A bit for each direction whose side a mask shuts. */
uint8_t sides_shut_by(side_bits sides, unsigned mask);

#endif
