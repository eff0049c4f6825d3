#include "unit/twin/terrain.h"

/* Off the grid, nothing is in the way. */
static bool is_obstacle(const question *asked, const bool *blocked, int cell) {
    return cell >= 0 &&
           (asked->prices[asked->land->kinds[cell]] == INFINITY || (blocked && blocked[cell]));
}

/* How far off the nearest obstacle is. Those beyond `reach` may be overlooked. */
static amount clearance(const question *asked, const bool *blocked, int cell, double reach) {
    const int cols = asked->land->cols;
    int least = INT32_MAX;
    for (int down = -(int)reach; down <= reach; down++)
        for (int across = -(int)reach; across <= reach; across++)
            if (is_obstacle(asked, blocked,
                            cell_at(asked, cell / cols + down, cell % cols + across)))
                least = MZ_MIN(least, down * down + across * across);
    return sqrtl(least);
}

bool walker_fits(const question *asked, const bool *blocked, int cell) {
    const int cols = asked->land->cols;
    for (int down = 0; down < asked->agent_size; down++) {
        for (int across = 0; across < asked->agent_size; across++) {
            const int covered = cell_at(asked, cell / cols + down, cell % cols + across);
            if (covered < 0 || is_obstacle(asked, blocked, covered))
                return false;
        }
    }
    return asked->radius == 0 || clearance(asked, blocked, cell, asked->radius) > asked->radius;
}

static double price_at(const question *asked, int cell) {
    const double price = asked->prices[asked->land->kinds[cell]];
    const double wanted = asked->keep_away.distance;
    if (wanted == 0)
        return price;
    const amount room = fminl(clearance(asked, NULL, cell, wanted), wanted);
    return (double)(price + asked->keep_away.cost * (1 - room / wanted));
}

static int *find_exits(const terrain *ground) {
    const question *asked = ground->asked;
    const world *land = ground->land;
    int *exits = asked->exit_rule == DOOR_EXITS ? find_doors(asked) : no_cells(land->size);
    const int way_in = asked->entry < 0 ? -1 : exits[asked->entry];
    for (int cell = 0; cell < land->size; cell++) {
        if (exits[cell] == way_in)
            exits[cell] = -1;
        if (asked->exit_rule == BORDER_EXITS
                ? is_open(ground, cell) && is_on_border(asked, cell) && cell != asked->entry
                : asked->exit_rule == MARKED_EXITS && land->kinds[cell] == GOAL)
            exits[cell] = cell;
    }
    for (int i = 0; i < asked->exits.count; i++)
        exits[asked->exits.cells[i]] = asked->exits.cells[i];
    return exits;
}

terrain terrain_of(const question *asked) {
    const world *land = asked->land;
    terrain ground = {asked, land, new_array(land->size, sizeof(double)), NULL, -1};
    bool *blocked = new_array(land->size, sizeof(bool));
    for (int i = 0; i < asked->blocked.count; i++)
        blocked[asked->blocked.cells[i]] = asked->blocked.cells[i] != asked->entry;
    for (int cell = 0; cell < land->size; cell++)
        ground.prices[cell] = walker_fits(asked, blocked, cell) ? price_at(asked, cell) : INFINITY;
    ground.exits = find_exits(&ground);
    free(blocked);
    return ground;
}

void terrain_free(terrain *ground) {
    free(ground->prices);
    free(ground->exits);
}

bool is_open(const terrain *ground, int cell) {
    return cell >= 0 && ground->prices[cell] < INFINITY &&
           (ground->only_kind < 0 || ground->land->kinds[cell] == ground->only_kind);
}

bool corner_allows(const terrain *ground, int cell, int down, int across) {
    static const int needed[] = {
        [MAZED_CORNERS_AVOID] = 2, [MAZED_CORNERS_CUT] = 1, [MAZED_CORNERS_SQUEEZE] = 0};
    const question *asked = ground->asked;
    const int row = cell / ground->land->cols;
    const int col = cell % ground->land->cols;
    return is_open(ground, cell_at(asked, row + down, col)) +
               is_open(ground, cell_at(asked, row, col + across)) >=
           needed[asked->corners];
}

bool may_leave(const question *asked, int cell, int direction) {
    const world *land = asked->land;
    if (asked->barred[land->kinds[cell]] >> direction & 1)
        return false;
    return !land->sides || (!is_shut(land, cell, direction) &&
                            !is_shut(land, neighbor(asked, cell, direction), opposite(direction)));
}

int step(const terrain *ground, int from, int way) {
    const question *asked = ground->asked;
    const int next = neighbor(asked, from, way);
    if (!is_open(ground, next))
        return -1;
    if (way >= FIRST_LINK)
        return way % 2 == 0 || link_of(asked, way)->both_ways ? next : -1;
    const bool passes = way < 4 || asked->hex != SQUARES ||
                        corner_allows(ground, from, mazed_row_step(way), mazed_col_step(way));
    return passes && may_leave(asked, from, way) ? next : -1;
}

int step_back(const terrain *ground, int to, int way) {
    const int from = neighbor(ground->asked, to, opposite(way));
    return is_open(ground, from) && step(ground, from, way) == to ? from : -1;
}

amount step_cost(const terrain *ground, int to, int way) {
    const question *asked = ground->asked;
    if (way >= FIRST_LINK)
        return link_of(asked, way)->cost;
    const amount diagonal = asked->diagonal_cost > 0 ? asked->diagonal_cost : sqrtl(2);
    return ground->prices[to] * (way < 4 || asked->hex != SQUARES ? 1 : diagonal);
}

bool ends_walk(const terrain *ground, int cell) {
    const question *asked = ground->asked;
    const bool exits_end_it =
        asked->exit_rule == BORDER_EXITS ||
        (asked->exit_rule == DOOR_EXITS && asked->route == ALL_PATHS && !ground->land->sides);
    return asked->entry >= 0 && cell != asked->entry &&
           (asked->in_walls[ground->land->kinds[cell]] ||
            (exits_end_it && ground->exits[cell] >= 0));
}
