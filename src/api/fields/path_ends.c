#include "api/fields/path_ends.h"

#include "api/fields/board.h"
#include "api/fields/marks.h"
#include "api/fields/places.h"
#include "api/fields/rules.h"
#include "api/fields/thin_walls.h"
#include "grid/geometry.h"

const char *exit_rule_name(const mazed_exits *exits) {
    return exits->doors ? "doors" : exits->border ? "border" : "listed";
}

void check_border(const call *asked, const mazed_exits *exits) {
    if (exits_are_listed(exits) || !asked->query.fields[FIELD_WRAP])
        return;
    const mazed_board board = read_wrap(asked);
    if (board.wrap_x && board.wrap_y)
        refuse_field(
            &asked->query, FIELD_EXITS,
            "must be cells or {\"value\": ...}: with \"wrap\": \"both\" there is no border "
            "to leave by");
}

static mazed_exits usual_exits(call *asked) {
    const mazed_cells marks = marks_count(asked) ? find_exit_marks(asked) : (mazed_cells){0};
    if (marks.count)
        return (mazed_exits){.cells = marks};
    const bool by_doors = !asked->query.fields[FIELD_ENTRY] || call_source(asked)->is_picture ||
                          has_thin_walls(asked);
    return (mazed_exits){.border = !by_doors, .doors = by_doors};
}

path_ends read_path_ends(call *asked) {
    const query *fields = &asked->query;
    path_ends ends = {.has_entry = true};
    if (fields->fields[FIELD_ENTRY])
        ends.entry = read_entry(asked);
    else
        ends.has_entry = find_entry_mark(asked, &ends.entry);
    ends.exits = fields->fields[FIELD_EXITS] ? read_exits(asked) : usual_exits(asked);
    check_border(asked, &ends.exits);
    return ends;
}

static bool holds(mazed_cells cells, mazed_cell cell) {
    for (size_t i = 0; i < cells.count; i++)
        if (mz_same_cell(cells.items[i], cell))
            return true;
    return false;
}

mazed_cells find_door_ends(call *asked, const mazed_terrain *terrain, path_ends *ends) {
    mazed_doors doors;
    mz_check(mazed_find_doors(&asked->pad->workspace, terrain, &doors));
    if (!ends->has_entry && doors.count == 0)
        refuse_field(&asked->query, FIELD_ENTRY,
                     phrase_of("is needed: the maze has no %s, and no door in its border. Give the "
                               "cell to start from",
                               call_source(asked)->is_picture ? "green mark" : "cell marked S")
                         .text);
    if (!ends->has_entry)
        ends->entry = doors.items[0].middle;
    ends->has_entry = true;
    mz_cell_list exits = {0};
    for (size_t i = 0; i < doors.count; i++)
        if (!holds(doors.items[i].cells, ends->entry))
            MZ_PUSH(&asked->pad->scratch, exits, doors.items[i].middle);
    return (mazed_cells){exits.items, exits.count};
}

/* A search that goes nowhere still says whether it can start. */
static void check_entry(call *asked, const mazed_terrain *terrain, mazed_cell entry) {
    mazed_distances_query nowhere = mazed_default_distances(entry);
    nowhere.max_cost = 0;
    nowhere.in_patches = true;
    mazed_distances found;
    check_solved(asked, mazed_find_distances(&asked->pad->workspace, terrain, &nowhere, &found),
                 entry);
}

void complete_path_ends(call *asked, const mazed_terrain *terrain, path_ends *ends) {
    const bool needs_a_door = ends->exits.doors;
    if (ends->has_entry && !needs_a_door)
        return;
    if (find_door_ends(asked, terrain, ends).count > 0 || !needs_a_door)
        return;
    check_entry(asked, terrain, ends->entry);
    const char *no_mark =
        call_source(asked)->is_picture ? "no red mark, and " : "no cell marked E or G, and ";
    refuse(INVALID_REQUEST, query_pointer(&asked->query, FIELD_EXITS).text,
           "The entry is %s, but no exit was found: the maze has %sno other door in its border. "
           "Give \"exits\", a list of the cells to reach.",
           cell_shown(asked, ends->entry).text,
           marks_count(asked) && !asked->query.fields[FIELD_EXITS] ? no_mark : "");
}

void check_any_door(call *asked, const mazed_terrain *terrain) {
    mazed_doors doors;
    mz_check(mazed_find_doors(&asked->pad->workspace, terrain, &doors));
    if (doors.count == 0)
        refuse_field(&asked->query, FIELD_EXITS,
                     "is \"doors\", but the border has none. Give a list of the cells to reach");
}
