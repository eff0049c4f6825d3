#include "formats/json/object_cells.h"

enum { TOP = 1, RIGHT = 2, BOTTOM = 4, LEFT = 8, ALL_SIDES = 15 };

static bool key_is(const object_cell *object, const char name[LONGEST_SIDE_KEY]) {
    return memcmp(object->key, name, LONGEST_SIDE_KEY) == 0;
}

/* Returns 0 for any other key. */
static uint8_t side_of_key(const object_cell *object) {
    static const char names[][4][LONGEST_SIDE_KEY] = {{"top", "right", "bottom", "left"},
                                                      {"north", "east", "south", "west"},
                                                      {"n", "e", "s", "w"},
                                                      {"up", "right", "down", "left"}};
    for (size_t style = 0; style < MZ_COUNT(names); style++)
        for (int side = 0; side < 4; side++)
            if (key_is(object, names[style][side]))
                return (uint8_t)(1 << side);
    return 0;
}

/* A key that is cut off fills the room, which no name does. */
static void add_to_key(object_cell *object, const token *text) {
    for (size_t i = 0; i < text->length && object->key_length < LONGEST_SIDE_KEY; i++) {
        const char letter = text->text[i];
        object->key[object->key_length++] =
            (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
    }
}

static void note_side(side_report *report, uint8_t side, const token *first) {
    const bool is_number = first->kind == TOKEN_NUMBER;
    if (first->kind == TOKEN_TRUE || (is_number && first->number == 1))
        report->shut |= side;
    else if (first->kind == TOKEN_FALSE || (is_number && first->number == 0))
        report->open |= side;
    else if (first->kind != TOKEN_NULL)
        report->unclear |= side;
}

static _Noreturn void refuse_walls(const cell_sink *cells) {
    refuse(
        INVALID_GRID, cells_pointer(cells).text,
        "A cell's \"walls\" must be four booleans from the top clockwise, or an object such as "
        "{\"top\": true, \"left\": false}. Bit masks are sent as plain numbers, with \"sides\".");
}

static void begin_value(object_cell *object, const cell_sink *cells, const token *first) {
    static const char walls[LONGEST_SIDE_KEY] = "walls";
    const bool opens = first->kind == TOKEN_OBJECT || first->kind == TOKEN_ARRAY;
    if (object->depth == 0 && key_is(object, walls) && first->kind != TOKEN_NULL) {
        if (!opens)
            refuse_walls(cells);
        object->walls = first->kind;
        object->listed = 0;
    } else if (object->depth == 0) {
        note_side(&object->direct, side_of_key(object), first);
    } else if (object->depth == 1 && object->walls == TOKEN_OBJECT) {
        note_side(&object->under_walls, side_of_key(object), first);
    } else if (object->depth == 1 && object->walls == TOKEN_ARRAY) {
        if (object->listed == 4 || first->kind == TOKEN_STRING)
            refuse_walls(cells);
        note_side(&object->under_walls, (uint8_t)(1 << object->listed++), first);
    }
    object->depth += opens;
}

static void end_container(object_cell *object, const cell_sink *cells) {
    if (--object->depth > 0)
        return;
    if (object->walls == TOKEN_ARRAY && object->listed != 4)
        refuse_walls(cells);
    object->walls = TOKEN_NONE;
}

/* "walls" goes first, and a boolean before any other value: "w" and "left" may also be pixels. */
static void add_cell(const object_cell *object, cell_sink *cells, uint8_t *named) {
    static const char *const side_names[] = {"top", "right", "bottom", "left"};
    const side_report *direct = &object->direct;
    side_report all = object->under_walls;
    const uint8_t unsaid = ALL_SIDES & ~(all.shut | all.open | all.unclear);
    all.shut |= direct->shut & unsaid;
    all.open |= direct->open & unsaid;
    all.unclear |= direct->unclear & unsaid;
    const uint8_t in_doubt = (all.shut & all.open) | (all.unclear & ~(all.shut | all.open));
    if (in_doubt)
        refuse(INVALID_GRID, cells_pointer(cells).text,
               "A cell's %s side must be given once, as true for a wall or as false.",
               side_names[mz_lowest_bit(in_doubt)]);
    *named |= all.shut | all.open;
    cells_add(cells, cells_code_of(cells, value_of_number(all.shut)));
}

bool object_cell_take(object_cell *object, cell_sink *cells, const lexer *input, const token *next,
                      uint8_t *named) {
    if (input->expects == IN_KEY && next->kind == TOKEN_STRING) {
        memset(object->key, 0, sizeof object->key);
        object->key_length = 0;
    } else if (input->expects == IN_KEY) {
        add_to_key(object, next);
    } else if (next->kind == TOKEN_CLOSE && object->depth == 0) {
        add_cell(object, cells, named);
        return true;
    } else if (next->kind == TOKEN_CLOSE) {
        end_container(object, cells);
    } else if (next->kind != TOKEN_SEPARATOR && next->kind != TOKEN_TEXT &&
               next->kind != TOKEN_STRING_END) {
        begin_value(object, cells, next);
    }
    return false;
}

static void shut_edge(cell_sink *cells, int side) {
    const mazed_grid *grid = &cells->out->grid;
    const size_t cols = (size_t)grid->cols;
    const bool across = side == TOP || side == BOTTOM;
    size_t index = side == BOTTOM ? cells->count - cols : side == RIGHT ? cols - 1 : 0;
    for (int left = across ? grid->cols : grid->rows; left > 0;
         left--, index += across ? 1 : cols) {
        const value mask = *values_at(&cells->out->values, (uint8_t)cells->out->codes.bytes[index]);
        if (mask.kind != VALUE_HOLE)
            cells_replace(cells, index,
                          cells_code_of(cells, value_of_number((int)mask.number | side)));
    }
}

void object_cells_finish(cell_sink *cells, uint8_t named, mazed_workspace *workspace,
                         mz_arena *arena) {
    assert(!cells->out->grid.wide);
    if (!named)
        refuse(
            INVALID_GRID, "/grid",
            "The cells are objects, but none names a side, as {\"top\": true}, {\"north\": true} "
            "and {\"walls\": [true, false, true, false]} do. Otherwise send one value a cell.");
    cells->out->object_cells = true;
    if (named == ALL_SIDES)
        return;
    for (int side = TOP; side <= LEFT; side *= 2)
        if (!(named & side))
            shut_edge(cells, side);
    cells_renumber(cells, NULL, workspace, arena);
}
