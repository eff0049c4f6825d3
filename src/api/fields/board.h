/* The fields that say how cells are joined, which every route takes. */
#ifndef MAZED_API_FIELDS_BOARD_H
#define MAZED_API_FIELDS_BOARD_H

#include "api/call.h"

/* Without an outline, which depends on what is floor. */
mazed_board read_board(call *asked);

/* The request's `hex`, or else the grid's. */
mazed_hex read_hex(const call *asked);
const char *hex_name(mazed_hex hex);

/* Fills in `wrap_x` and `wrap_y` alone. */
mazed_board read_wrap(const call *asked);

mazed_links read_links(call *asked);

/* 4 or 8. On hexes it is 4, which stands for their six. */
int read_neighbors(const call *asked);

mazed_corners read_corners(const call *asked, mazed_corners fallback);

/* Each refuses a field, if it is `in_use`, on that kind of board. */
void refuse_on_hexes(const call *asked, field which, bool in_use);
void refuse_with_thin_walls(const call *asked, field which, bool in_use);

/* The letters of the directions in which a step can be made. */
const char *move_letters(const call *asked);

/* The letter must be one of MAZED_DIRECTION_LETTERS. */
int direction_of(char letter);

bool has_each_once(const char *text, const char *letters);

mazed_directions read_directions(const call *asked);

/* Refuses `directions` other than the default, which have no effect `when`. */
void forbid_directions(const call *asked, const char *when);

#endif
