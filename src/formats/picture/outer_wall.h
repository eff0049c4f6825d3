/* Which pieces of wall give a pictured maze its shape. */
#ifndef MAZED_FORMATS_PICTURE_OUTER_WALL_H
#define MAZED_FORMATS_PICTURE_OUTER_WALL_H

#include "formats/picture/body.h"

/* The longest pieces that are tried. An outer wall has about as many as it has doors. */
enum { MAX_CANDIDATES = 32 };

typedef uint32_t choice; /* a bit for each candidate */

#define ONE(candidate) ((choice)1 << (candidate))

typedef struct {
    const surveyor *survey;
    const maze_body *body;
    int count;
    uint32_t pieces[MAX_CANDIDATES];   /* the first is the widest, and always chosen */
    mazed_span *spans[MAX_CANDIDATES]; /* of each, by row */
} candidates;

typedef struct {
    choice chosen;
    choice outer;       /* those of them that touch the border of their hull */
    double cells, bare; /* on that border, and those of them that no wall lines */
    piece bounds;       /* of the hull; its size is the area */
} lining;

/* The body's widest piece, and the longest others but `left_out`. */
candidates find_candidates(const surveyor *survey, const maze_body *body, uint32_t left_out);

hull hull_of(const candidates *list, choice chosen);

/* Goes by the body's measures, as taken from its widest piece. */
lining choose_pieces(const candidates *list);

/* Whether something too large for a letter lies outside the body: a second maze, or an obstacle. */
bool has_rival(const candidates *list);

#endif
