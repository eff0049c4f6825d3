#include "unit/twin/board.h"

#include <limits.h>

typedef struct {
    int row, col;
} place;

static place place_of(const world *land, int cell) {
    return (place){cell / land->cols, cell % land->cols};
}

int opposite(int way) {
    return way < 4 || way >= FIRST_LINK ? way ^ 1 : MAZED_UP_LEFT + MAZED_DOWN_RIGHT - way;
}

bool has_direction(const question *asked, int direction) {
    if (asked->hex == SQUARES)
        return direction < asked->neighbors;
    return has_hex_rows(asked) ? mazed_col_step(direction) != 0 : mazed_row_step(direction) != 0;
}

static int wrapped(int at, int side) {
    return (at % side + side) % side;
}

int cell_at(const question *asked, int row, int col) {
    const world *land = asked->land;
    row = asked->wrap_y ? wrapped(row, land->rows) : row;
    col = asked->wrap_x ? wrapped(col, land->cols) : col;
    return is_inside(land, row, col) ? row * land->cols + col : -1;
}

/* Whether a hex lies half a cell to the right, or half a cell lower. */
static bool is_shifted(const question *asked, place at) {
    const bool odd = (has_hex_rows(asked) ? at.row : at.col) % 2 != 0;
    return odd == (asked->hex == ODD_ROWS || asked->hex == ODD_COLS);
}

static place place_beside(const question *asked, int cell, int direction) {
    const place at = place_of(asked->land, cell);
    int down = mazed_row_step(direction);
    int across = mazed_col_step(direction);
    if (asked->hex != SQUARES && down && across) {
        int *halved = has_hex_rows(asked) ? &across : &down;
        *halved = is_shifted(asked, at) - (*halved < 0);
    }
    return (place){at.row + down, at.col + across};
}

int neighbor(const question *asked, int cell, int way) {
    if (way >= FIRST_LINK) {
        const int ends[] = {link_of(asked, way)->from, link_of(asked, way)->to};
        return ends[way % 2] == cell ? ends[1 - way % 2] : -1;
    }
    if (!has_direction(asked, way))
        return -1;
    const place next = place_beside(asked, cell, way);
    return cell_at(asked, next.row, next.col);
}

bool is_jump(const question *asked, int cell, int way) {
    if (way >= FIRST_LINK)
        return true;
    const place next = place_beside(asked, cell, way);
    return !is_inside(asked->land, next.row, next.col);
}

bool is_shut(const world *land, int cell, int direction) {
    return land->shut[land->kinds[cell]] >> direction & 1;
}

bool is_at_edge(const question *asked, int cell, int side) {
    const world *land = asked->land;
    const place at = place_of(land, cell);
    const bool touches[] = {at.row == 0, at.row + asked->agent_size == land->rows, at.col == 0,
                            at.col + asked->agent_size == land->cols};
    return touches[side] && !(side < MAZED_LEFT ? asked->wrap_y : asked->wrap_x) &&
           !is_shut(land, cell, side);
}

bool is_on_border(const question *asked, int cell) {
    for (int side = 0; side < 4; side++)
        if (is_at_edge(asked, cell, side))
            return true;
    return false;
}

static int squared_span(const question *asked, place from, place to) {
    const int down = to.row - from.row;
    const int across = to.col - from.col;
    if (asked->hex == SQUARES)
        return down * down + across * across;
    /* Each step to another line of hexes goes half a cell along them for free. */
    const int lines = abs(has_hex_rows(asked) ? down : across);
    const int halves = abs(2 * (has_hex_rows(asked) ? across : down) + is_shifted(asked, to) -
                           is_shifted(asked, from));
    const int steps = lines + MZ_MAX(halves - lines, 0) / 2;
    return steps * steps;
}

int squared_distance(const question *asked, int from, int to) {
    const world *land = asked->land;
    const place end = place_of(land, to);
    int least = INT_MAX;
    for (int down = -asked->wrap_y; down <= asked->wrap_y; down++) {
        for (int across = -asked->wrap_x; across <= asked->wrap_x; across++) {
            const place image = {end.row + down * land->rows, end.col + across * land->cols};
            const int span = squared_span(asked, place_of(land, from), image);
            least = MZ_MIN(least, span);
        }
    }
    return least;
}
