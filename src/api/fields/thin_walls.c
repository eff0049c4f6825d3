#include "api/fields/thin_walls.h"

#include "api/fields/board.h"
#include "api/fields/places.h"
#include "grid/geometry.h"

#include <ctype.h>

enum { SIDE_COUNT = 4, MASK_COUNT = 1 << SIDE_COUNT };

side_bits read_sides(const call *asked) {
    static const char *const keys[] = {"walls", "openings"};
    const query *fields = &asked->query;
    const cJSON *object = fields->fields[FIELD_SIDES];
    if (!object)
        return call_source(asked)->object_cells && !asked->version->sides.letters[0]
                   ? CLOCKWISE_WALLS
                   : asked->version->sides;
    if (call_source(asked)->shut_sides.length)
        refuse_field(
            fields, FIELD_SIDES,
            "is for cells that are bit masks, and this file draws its walls. Leave it out");
    if (cJSON_IsObject(object))
        check_keys(object, query_pointer(fields, FIELD_SIDES).text, ALL_NAMES(keys));
    const cJSON *walls = member_of(object, "walls");
    const cJSON *openings = member_of(object, "openings");
    const char *letters = cJSON_GetStringValue(walls ? walls : openings);
    if (!letters || (walls && openings) || !has_each_once(letters, "UDLR"))
        refuse_field(fields, FIELD_SIDES,
                     "must be {\"walls\": \"URDL\"} or {\"openings\": \"URDL\"}, with the letters "
                     "for up, right, down and left in the order of the bits 1, 2, 4 and 8");
    side_bits sides = {.openings = openings};
    memcpy(sides.letters, letters, SIDE_COUNT);
    return sides;
}

uint8_t sides_shut_by(side_bits sides, unsigned mask) {
    unsigned shut = 0;
    for (int bit = 0; bit < SIDE_COUNT; bit++)
        if ((mask >> bit & 1) != sides.openings)
            shut |= 1U << direction_of(sides.letters[bit]);
    return (uint8_t)shut;
}

/* In text a cell is one character, so a mask is a hexadecimal digit. Returns -1 for no mask. */
static int mask_of(const value *held) {
    if (held->kind == VALUE_TEXT && held->length == 1 && isxdigit((unsigned char)held->text[0]))
        return tolower((unsigned char)held->text[0]) - 'a' + 10;
    const bool fits = held->kind == VALUE_NUMBER && held->number >= 0 &&
                      held->number < MASK_COUNT && held->number == floor(held->number);
    return fits ? (int)held->number : -1;
}

static const uint8_t *read_masks(call *asked) {
    const value_table *values = &call_source(asked)->values;
    const side_bits sides = read_sides(asked);
    uint8_t *shut = MZ_ZEROED(&asked->pad->scratch, uint8_t, values->count);
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        const int mask = mask_of(held);
        if (mask >= 0)
            shut[code] = sides_shut_by(sides, (unsigned)mask);
        else if (held->kind != VALUE_HOLE)
            refuse(INVALID_GRID, query_pointer(&asked->query, FIELD_SIDES).text,
                   "With \"sides\" each cell is a mask from 0 to 15, but %s holds %s. Clear its "
                   "other bits, or leave \"sides\" out.",
                   first_cell_with(asked, code).text, value_shown(held).text);
    }
    return shut;
}

static bool is_shut(const mazed_thin_walls *walls, mazed_cell cell, int side) {
    return walls->shut[mazed_grid_at(&walls->masks, cell)] >> side & 1;
}

typedef struct {
    size_t all, open;
} side_count;

static void count_side(const mazed_thin_walls *walls, mazed_cell cell, int side,
                       side_count *count) {
    count->all++;
    count->open += !is_shut(walls, cell, side);
}

/* Generators disagree on whether `"top": true` is a wall or a way, but all wall a maze in. */
static void check_outer_edge(const call *asked, const mazed_board *board,
                             const mazed_thin_walls *walls) {
    const int rows = walls->masks.rows;
    const int cols = walls->masks.cols;
    side_count count = {0};
    for (int col = 0; col < cols && !board->wrap_y; col++) {
        count_side(walls, mz_cell(0, col), MAZED_UP, &count);
        count_side(walls, mz_cell(rows - 1, col), MAZED_DOWN, &count);
    }
    for (int row = 0; row < rows && !board->wrap_x; row++) {
        count_side(walls, mz_cell(row, 0), MAZED_LEFT, &count);
        count_side(walls, mz_cell(row, cols - 1), MAZED_RIGHT, &count);
    }
    if (2 * count.open > count.all)
        refuse_field(&asked->query, FIELD_SIDES,
                     "is needed: if true is a wall, most of the outer edge is open. Send "
                     "{\"openings\": \"URDL\"} if true is a way through, or else {\"walls\": "
                     "\"URDL\"}");
}

/* In the top left corner: walls that one of two neighbours has, if `right` and `down` face them. */
static int count_disagreements(const mazed_thin_walls *walls, int right, int down) {
    enum { CORNER = 16 };
    const int rows = MZ_MIN(walls->masks.rows, CORNER);
    const int cols = MZ_MIN(walls->masks.cols, CORNER);
    int count = 0;
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            const mazed_cell cell = mz_cell(row, col);
            if (col + 1 < cols)
                count += is_shut(walls, cell, right) !=
                         is_shut(walls, mz_cell(row, col + 1), mz_opposite(right));
            if (row + 1 < rows)
                count += is_shut(walls, cell, down) !=
                         is_shut(walls, mz_cell(row + 1, col), mz_opposite(down));
        }
    }
    return count;
}

/* Many generators keep cells[x][y]. Read as rows, those would be another maze. */
static void check_row_order(const call *asked, const mazed_thin_walls *walls) {
    enum { NO_ACCIDENT = 4 };
    if (count_disagreements(walls, MAZED_DOWN, MAZED_RIGHT) == 0 &&
        count_disagreements(walls, MAZED_RIGHT, MAZED_DOWN) >= NO_ACCIDENT)
        refuse_field(&asked->query, FIELD_SIDES,
                     "is needed: neighbours agree on their walls only if each inner list is a "
                     "column, as in cells[x][y]. Send {\"walls\": \"LDRU\"} if so, and places are "
                     "then [x, y]; or else {\"walls\": \"URDL\"}");
}

mazed_thin_walls read_thin_walls(call *asked, const mazed_board *board) {
    static const uint8_t as_they_are[MASK_COUNT] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                    8, 9, 10, 11, 12, 13, 14, 15};
    const mazed_grid *grid = asked->grid;
    if (!cells_are_masks(asked)) {
        const char *drawn = call_source(asked)->shut_sides.bytes;
        return (mazed_thin_walls){{grid->rows, grid->cols, drawn, false, MASK_COUNT}, as_they_are};
    }
    const mazed_thin_walls walls = {*grid, read_masks(asked)};
    if (!asked->query.fields[FIELD_SIDES] && !asked->version->sides.letters[0]) {
        check_row_order(asked, &walls);
        check_outer_edge(asked, board, &walls);
    }
    return walls;
}
