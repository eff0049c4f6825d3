#include "formats/picture/doors.h"

#include "formats/picture/cracks.h"

typedef struct {
    const surveyor *survey;
    const maze_body *body;
    mazed_cells border;
    mz_plane notches;
} border_reading;

static bool is_open(const border_reading *reading, mazed_cell cell) {
    return !mz_plane_get(&reading->body->walls.plane, cell.row, cell.col) &&
           !mz_plane_get(&reading->notches, cell.row, cell.col);
}

static piece_set find_gaps(const border_reading *reading) {
    const surveyor *survey = reading->survey;
    const mz_plane open = mz_plane_new(survey->arena, survey->grid->rows, survey->grid->cols);
    for (size_t i = 0; i < reading->border.count; i++)
        if (is_open(reading, reading->border.items[i]))
            mz_plane_set(&open, reading->border.items[i].row, reading->border.items[i].col);
    return find_pieces(survey, open, 8);
}

static piece_set find_rooms(const border_reading *reading) {
    const mz_plane floor = inverse_of(reading->survey, &reading->body->walls.plane);
    for (int row = 0; row < floor.rows; row++) {
        const mazed_span inside = reading->body->shape.spans[row];
        mz_plane_clear_span(&floor, row, 0, inside.first);
        mz_plane_clear_span(&floor, row, inside.end, floor.cols);
        for (int word = 0; word < floor.words; word++)
            mz_plane_row(&floor, row)[word] &= ~mz_plane_row(&reading->notches, row)[word];
    }
    return find_pieces(reading->survey, floor, 4);
}

/*
 * A maze that is not convex has bays, whose mouths lead nowhere. So does the door of a maze that
 * cannot be solved, but that is no wider than a corridor, and has a corridor behind it.
 */
static void shut_bays(const border_reading *reading, const piece_set *gaps, mazed_cells marks,
                      bool *shut) {
    const double corridor = reading->body->corridor;
    const piece_set rooms = find_rooms(reading);
    const uint32_t none = UINT32_MAX;
    uint32_t *way_in = MZ_NEW(reading->survey->arena, uint32_t, rooms.count);
    bool *leads_on = MZ_ZEROED(reading->survey->arena, bool, rooms.count);
    for (uint32_t room = 0; room < rooms.count; room++)
        way_in[room] = none;
    for (size_t i = 0; i < marks.count; i++)
        if (mz_plane_get(&rooms.plane, marks.items[i].row, marks.items[i].col))
            leads_on[piece_at(&rooms, marks.items[i].row, marks.items[i].col)] = true;
    for (size_t i = 0; i < reading->border.count; i++) {
        const mazed_cell cell = reading->border.items[i];
        if (!is_open(reading, cell) || shut[piece_at(gaps, cell.row, cell.col)])
            continue;
        const uint32_t gap = piece_at(gaps, cell.row, cell.col);
        const uint32_t room = piece_at(&rooms, cell.row, cell.col);
        leads_on[room] |= way_in[room] != none && way_in[room] != gap;
        way_in[room] = gap;
    }

    /* A zigzag outer wall has many pockets of about one cell. */
    const double pocket = (gaps->count > 2 ? 3 : 0.7) * corridor * corridor;
    bool *is_door = MZ_ZEROED(reading->survey->arena, bool, gaps->count);
    for (uint32_t room = 0; room < rooms.count; room++) {
        if (way_in[room] == none)
            continue;
        const double width = piece_length(&gaps->items[way_in[room]]);
        const double area = rooms.items[room].size;
        is_door[way_in[room]] |= area > reading->body->shape.bounds.size / 4.0 ||
                                 (width < 2 * corridor && area > pocket);
    }
    for (size_t i = 0; i < reading->border.count; i++) {
        const mazed_cell cell = reading->border.items[i];
        if (is_open(reading, cell) && leads_on[piece_at(&rooms, cell.row, cell.col)])
            is_door[piece_at(gaps, cell.row, cell.col)] = true;
    }
    for (uint32_t gap = 0; gap < gaps->count; gap++)
        shut[gap] |= !is_door[gap];
}

static bool lies_near(const piece *a, const piece *b, int distance) {
    return a->left - distance <= b->right && b->left - distance <= a->right &&
           a->top - distance <= b->bottom && b->top - distance <= a->bottom;
}

/* An arrow, a letter or a speck in a door makes two gaps of it. The narrower is shut. */
static void shut_halves(const border_reading *reading, const piece_set *gaps, bool *shut) {
    const maze_body *body = reading->body;
    bool *is_stray = MZ_ZEROED(reading->survey->arena, bool, body->walls.count);
    for (size_t i = 0; i < reading->border.count; i++) {
        const mazed_cell cell = reading->border.items[i];
        if (mz_plane_get(&body->walls.plane, cell.row, cell.col))
            is_stray[piece_at(&body->walls, cell.row, cell.col)] = true;
    }
    for (uint32_t part = 0; part < body->walls.count; part++) {
        const piece *stray = &body->walls.items[part];
        if (!is_stray[part] || piece_length(stray) > 4 * body->corridor ||
            MZ_MIN(piece_rows(stray), piece_cols(stray)) > 1.5 * body->corridor)
            continue;
        /* Between two whole doors it is a short wall. */
        const double widest_half = (piece_length(stray) < body->reach ? 2 : 0.7) * body->corridor;
        uint32_t widest = UINT32_MAX;
        for (uint32_t gap = 0; gap < gaps->count; gap++) {
            if (shut[gap] || !lies_near(stray, &gaps->items[gap], 1) ||
                gaps->items[gap].size > widest_half)
                continue;
            const bool is_wider =
                widest == UINT32_MAX || gaps->items[gap].size > gaps->items[widest].size;
            if (widest != UINT32_MAX)
                shut[is_wider ? widest : gap] = true;
            widest = is_wider ? gap : widest;
        }
        mz_spend(reading->survey->workspace, gaps->count);
    }
}

maze_border find_doors(const surveyor *survey, const maze_body *body, mazed_cells marks) {
    const border_reading reading = {
        survey, body, hull_border(survey, &body->shape),
        mz_plane_new(survey->arena, survey->grid->rows, survey->grid->cols)};
    for (size_t i = 0; i < reading.border.count; i++)
        meets_wall(&body->shape, &body->walls, reading.border.items[i], body->reach,
                   &reading.notches);
    seal_cracks(survey, body, &reading.notches);

    const piece_set gaps = find_gaps(&reading);
    bool *shut = MZ_ZEROED(survey->arena, bool, gaps.count);
    if (body->reach > 0) /* else a pixel is a cell of the maze, and every gap is meant */
        shut_halves(&reading, &gaps, shut);
    if (body->reach > 0 && gaps.count > 1)
        shut_bays(&reading, &gaps, marks, shut);
    for (size_t i = 0; i < reading.border.count; i++) {
        const mazed_cell cell = reading.border.items[i];
        if (is_open(&reading, cell) && shut[piece_at(&gaps, cell.row, cell.col)])
            mz_plane_set(&reading.notches, cell.row, cell.col);
    }
    return (maze_border){reading.notches, find_gaps(&reading)};
}
