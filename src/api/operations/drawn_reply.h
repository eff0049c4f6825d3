/* `draw`: the operation fills the call's scene, which is then drawn in place of its JSON. */
#ifndef MAZED_API_OPERATIONS_DRAWN_REPLY_H
#define MAZED_API_OPERATIONS_DRAWN_REPLY_H

#include "api/call.h"

/* Answers a call that has `draw`, and returns the content type. */
const char *answer_drawn(call *asked, phrase *summary);

/* Adds the board, and what each value is to a walker. */
void show_terrain(call *asked);

/* `entry` may be NULL. */
void show_places(call *asked, const mazed_cell *entry, mazed_cells exits, mazed_cells blocked);

#endif
