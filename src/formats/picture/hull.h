/* Convex shapes as a span for each row, and how well walls line them. */
#ifndef MAZED_FORMATS_PICTURE_HULL_H
#define MAZED_FORMATS_PICTURE_HULL_H

#include "formats/picture/pieces.h"
#include "mazed/board.h"

enum { MAX_REACH = 64 };

typedef struct {
    mazed_span *spans; /* for every row of the picture; empty above and below the shape */
    piece bounds;      /* its size is the shape's area */
    int rows;
} hull;

static inline bool hull_holds(const hull *shape, int row, int col) {
    return row >= 0 && row < shape->rows && col >= shape->spans[row].first &&
           col < shape->spans[row].end;
}

static inline mazed_span span_union(mazed_span a, mazed_span b) {
    if (a.first == a.end || b.first == b.end)
        return a.first == a.end ? b : a;
    return (mazed_span){MZ_MIN(a.first, b.first), MZ_MAX(a.end, b.end)};
}

/* Widens spans, in place, to the cells whose centres lie in their convex hull. One is not empty. */
hull hull_around(const surveyor *survey, mazed_span *spans);

/* The cells that have a side neighbour outside, row by row. */
mazed_cells hull_border(const surveyor *survey, const hull *shape);

/*
 * Walks straight inward from a border cell. If within `reach` it meets a wall, and not a mere
 * speck, it returns true, and adds the cells on the way to `passed` unless that is NULL.
 */
bool meets_wall(const hull *shape, const piece_set *walls, mazed_cell from, int reach,
                const mz_plane *passed);

#endif
