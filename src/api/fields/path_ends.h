/* Where paths start and end: as the request says, or else as the maze does by its marks and doors.
 */
#ifndef MAZED_API_FIELDS_PATH_ENDS_H
#define MAZED_API_FIELDS_PATH_ENDS_H

#include "api/call.h"
#include "mazed/paths.h"

typedef struct {
    mazed_cell entry;
    mazed_exits exits;
    bool has_entry; /* otherwise it is the first door's, which takes a terrain to find */
} path_ends;

path_ends read_path_ends(call *asked);

/*
 * Where an end was left to the doors: takes the first for an entry, and returns the middles of
 * those that are exits. Refuses a maze with no way in.
 */
mazed_cells find_door_ends(call *asked, const mazed_terrain *terrain, path_ends *ends);

/* The same, and it refuses one with no way out too. */
void complete_path_ends(call *asked, const mazed_terrain *terrain, path_ends *ends);

/* For "doors" where there is no entry. */
void check_any_door(call *asked, const mazed_terrain *terrain);

const char *exit_rule_name(const mazed_exits *exits);

static inline bool exits_are_listed(const mazed_exits *exits) {
    return !exits->border && !exits->doors;
}

/* Refuses "border" and "doors" on a board that has no border. */
void check_border(const call *asked, const mazed_exits *exits);

#endif
