#include "search/goals.h"

#include "grid/border.h"

#include <math.h>
#include <stdlib.h>

enum { NEARBY = 100 }; /* cells; a click farther inside a wall is left to a search of everything */

typedef struct {
    mazed_cell cell; /* first, so that these sort as cells */
    uint32_t goal;
} membership;

typedef struct {
    mz_query *query;
    MZ_LIST(membership) members;
    mz_cell_list exits;
    size_t left_out;
    bool has_cell; /* the goal that is being gathered */
} gathering;

static void add_cell(gathering *all, mazed_cell cell) {
    if (!mz_may_reach(all->query, cell))
        return;
    MZ_PUSH(all->query->arena, all->members, (membership){cell, (uint32_t)all->exits.count});
    all->has_cell = true;
}

static void end_goal(gathering *all, mazed_cell exit) {
    if (all->has_cell)
        MZ_PUSH(all->query->arena, all->exits, exit);
    all->left_out += !all->has_cell;
    all->has_cell = false;
}

static mz_goals finish(gathering *all) {
    const size_t count = all->members.count;
    membership *members = all->members.items;
    size_t ordered = 1;
    while (ordered < count && mz_compare_cells(&members[ordered - 1], &members[ordered]) <= 0)
        ordered++;
    if (ordered < count)
        qsort(members, count, sizeof *members, mz_compare_cells);
    mazed_cell *cells = MZ_NEW(all->query->arena, mazed_cell, count);
    uint32_t *owners = MZ_NEW(all->query->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        cells[i] = members[i].cell;
        owners[i] = members[i].goal;
    }
    return (mz_goals){.cells = {cells, count},
                      .owners = owners,
                      .count = all->exits.count,
                      .left_out = all->left_out,
                      .exits = all->exits.items};
}

static void add_doors(gathering *all, bool middles) {
    const mazed_doors doors = mz_find_doors(all->query->arena, &all->query->terrain->moves);
    for (const mazed_door *door = doors.items; door != MZ_END(doors); door++) {
        bool holds_entry = false;
        for (size_t i = 0; i < door->cells.count; i++)
            holds_entry |= mz_same_cell(door->cells.items[i], all->query->journey.entry);
        if (holds_entry)
            continue;
        const mazed_cells cells = middles ? (mazed_cells){&door->middle, 1} : door->cells;
        for (size_t i = 0; i < cells.count; i++)
            add_cell(all, cells.items[i]);
        end_goal(all, door->middle);
    }
}

/* The cell that lies so far from another, if there is one. */
static bool cell_off(const mz_lattice *lattice, mazed_cell from, int down, int right,
                     mazed_cell *cell) {
    if (abs(down) >= lattice->rows || abs(right) >= lattice->cols)
        return false;
    const int row = mz_wrapped(from.row + down, lattice->rows, lattice->wrap_y);
    const int col = mz_wrapped(from.col + right, lattice->cols, lattice->wrap_x);
    *cell = mz_cell(row, col);
    return row >= 0 && col >= 0;
}

typedef struct {
    const mz_lattice *lattice;
    mazed_cell centre;
    int64_t reach; /* squared */
} disc;

static bool disc_holds(const disc *shape, mazed_cell cell) {
    return mz_squared_distance(shape->lattice, cell, mz_rect_at(shape->centre)) <= shape->reach;
}

static bool is_on_rim(const disc *shape, mazed_cell cell) {
    for (int direction = 0; direction < 8; direction++) {
        mazed_cell next;
        if (mz_neighbor(shape->lattice, cell, direction, &next) && !disc_holds(shape, next))
            return true;
    }
    return false;
}

/* Finds one end of a row of the disc by halving, and takes cells from there inward. */
static void add_rim_of_row(gathering *all, const disc *shape, int down, int side) {
    const mz_lattice *lattice = shape->lattice;
    int inside = -1;
    mazed_cell cell;
    for (int outside = lattice->wrap_x ? lattice->cols / 2 + 1 : lattice->cols;
         inside + 1 < outside;) {
        const int middle = (inside + outside) / 2;
        const bool holds =
            cell_off(lattice, shape->centre, down, side * middle, &cell) && disc_holds(shape, cell);
        *(holds ? &inside : &outside) = middle;
    }
    /* Half a lap away the two sides meet, and on hexes the last cell may be past the farthest. */
    for (int right = inside; right >= (side < 0); right--) {
        cell_off(lattice, shape->centre, down, side * right, &cell);
        if (is_on_rim(shape, cell))
            add_cell(all, cell);
        else if (right < inside - 1)
            break;
    }
}

/* Those in the rows up to `extent` from the centre, which may go on beyond a seam. */
static void add_link_ends(gathering *all, const disc *shape, int extent) {
    const mz_arcs inward = all->query->terrain->moves.arcs[MZ_INWARD];
    const mz_lattice *lattice = shape->lattice;
    for (int lap = -lattice->wrap_y; lap <= lattice->wrap_y; lap++) {
        const int middle = shape->centre.row + lap * lattice->rows;
        const int top = MZ_MIN(MZ_MAX(middle - extent, 0), lattice->rows);
        for (size_t i = mz_first_arc(inward, mz_cell(top, 0));
             i < inward.count && inward.items[i].at.row <= middle + extent; i++) {
            mz_spend(all->query->workspace, 1);
            if (disc_holds(shape, inward.items[i].at))
                add_cell(all, inward.items[i].at);
        }
    }
}

/* A path enters a disc over its rim or by a link, so the cells further in need no listing. */
static void add_disc(gathering *all, const disc *shape) {
    const mz_lattice *lattice = shape->lattice;
    if (disc_holds(shape, all->query->journey.entry)) {
        add_cell(all, all->query->journey.entry);
        return;
    }
    const int extent = MZ_MIN((int)sqrt((double)shape->reach),
                              lattice->wrap_y ? lattice->rows / 2 : lattice->rows);
    for (int down = -extent; down <= extent; down++) {
        add_rim_of_row(all, shape, down, -1);
        add_rim_of_row(all, shape, down, 1);
        mz_spend(all->query->workspace, 64);
    }
    add_link_ends(all, shape, extent);
}

mz_goals mz_goals_of(mz_query *query, double within, bool door_middles) {
    const mazed_exits exits = query->journey.exits;
    if (exits.border)
        return (mz_goals){.border = true, .count = SIZE_MAX};
    gathering all = {.query = query};
    if (exits.doors)
        add_doors(&all, door_middles);
    const int64_t reach = within >= 1 ? mz_squared_reach(within) : 0;
    for (const mazed_cell *exit = exits.cells.items; exit != MZ_END(exits.cells); exit++) {
        if (reach)
            add_disc(&all, &(disc){&query->terrain->moves.lattice, *exit, reach});
        else
            add_cell(&all, *exit);
        end_goal(&all, *exit);
    }
    mz_goals goals = finish(&all);
    goals.exits = exits.doors ? NULL : goals.exits;
    return goals;
}

/* Looks in square rings, each of which is at least its radius away. */
static void add_nearest(gathering *all, mazed_cell exit) {
    const mz_lattice *lattice = &all->query->terrain->moves.lattice;
    const size_t first = all->members.count;
    int64_t least = (int64_t)NEARBY * NEARBY;
    for (int radius = 1; radius * radius <= least; radius++) {
        for (int down = -radius; down <= radius; down++) {
            for (int right = -radius; right <= radius;
                 right += abs(down) == radius ? 1 : 2 * radius) {
                mazed_cell cell;
                if (!cell_off(lattice, exit, down, right, &cell) || mz_same_cell(cell, exit))
                    continue;
                const int64_t distance = mz_squared_distance(lattice, cell, mz_rect_at(exit));
                if (distance > least || !mz_may_reach(all->query, cell))
                    continue;
                all->members.count = distance < least ? first : all->members.count;
                least = distance;
                add_cell(all, cell);
            }
        }
    }
}

mz_goals mz_goals_beside(mz_query *query, mazed_cells exits) {
    gathering all = {.query = query};
    for (size_t i = 0; i < exits.count; i++) {
        add_nearest(&all, exits.items[i]);
        end_goal(&all, exits.items[i]);
    }
    return finish(&all);
}

void mz_goal_cells_in(const mz_query *query, const mz_goals *goals, mazed_rect rect,
                      mz_cell_list *list) {
    list->count = 0;
    if (!goals->border) {
        for (size_t i = mz_next_within(goals->cells, rect, 0); i < goals->cells.count;
             i = mz_next_within(goals->cells, rect, i + 1))
            MZ_PUSH(query->arena, *list, goals->cells.items[i]);
        return;
    }
    mz_list_border(query->arena, &query->terrain->moves, rect, list);
    for (size_t i = 0; i < list->count; i++)
        if (mz_same_cell(list->items[i], query->journey.entry))
            list->items[i] = list->items[--list->count];
}
