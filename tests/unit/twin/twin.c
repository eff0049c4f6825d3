#include "unit/twin/twin.h"

#include <math.h>

enum { PATIENCE = 30000, NO_HEADING = 8 };

double as_written(amount cost) {
    char text[32];
    snprintf(text, sizeof text, "%.11Le", cost);
    return strtod(text, NULL);
}

bool square_fits(const question *asked, const bool *blocked, int top, int left) {
    const world *land = asked->land;
    for (int row = top; row < top + asked->agent_size; row++) {
        for (int col = left; col < left + asked->agent_size; col++) {
            const int cell = row * land->cols + col;
            if (!is_inside(land, row, col) || asked->prices[land->kinds[cell]] == 0 ||
                (blocked && blocked[cell]))
                return false;
        }
    }
    return true;
}

terrain terrain_of(const question *asked) {
    const world *land = asked->land;
    const terrain ground = {asked, land, new_array(land->size, sizeof(double)),
                            new_array(land->size, sizeof(bool))};
    bool *blocked = new_array(land->size, sizeof(bool));
    for (int i = 0; i < asked->blocked.count; i++)
        blocked[asked->blocked.cells[i]] = asked->blocked.cells[i] != asked->entry;
    for (int cell = 0; cell < land->size; cell++) {
        const int row = cell / land->cols;
        const int col = cell % land->cols;
        const bool fits = square_fits(asked, blocked, row, col);
        const bool at_border = row == 0 || col == 0 || row + asked->agent_size == land->rows ||
                               col + asked->agent_size == land->cols;
        ground.prices[cell] = fits ? asked->prices[land->kinds[cell]] : 0;
        ground.is_exit[cell] = asked->exit_rule == BORDER_EXITS
                                   ? fits && at_border && cell != asked->entry
                                   : asked->exit_rule == MARKED_EXITS && land->kinds[cell] == GOAL;
    }
    for (int i = 0; i < asked->exits.count; i++)
        ground.is_exit[asked->exits.cells[i]] = true;
    free(blocked);
    return ground;
}

void terrain_free(terrain *ground) {
    free(ground->prices);
    free(ground->is_exit);
}

bool is_open(const terrain *ground, int row, int col) {
    return is_inside(ground->land, row, col) && ground->prices[row * ground->land->cols + col] > 0;
}

bool corner_allows(const terrain *ground, int row, int col, int down, int across) {
    static const int needed[] = {
        [MAZED_CORNERS_AVOID] = 2, [MAZED_CORNERS_CUT] = 1, [MAZED_CORNERS_SQUEEZE] = 0};
    return is_open(ground, row + down, col) + is_open(ground, row, col + across) >=
           needed[ground->asked->corners];
}

int step(const terrain *ground, int from, int direction) {
    const int cols = ground->land->cols;
    const int row = from / cols;
    const int col = from % cols;
    const int down = mazed_row_step(direction);
    const int across = mazed_col_step(direction);
    if (direction >= ground->asked->neighbors || !is_open(ground, row + down, col + across) ||
        (down && across && !corner_allows(ground, row, col, down, across)))
        return -1;
    return from + down * cols + across;
}

amount step_cost(const terrain *ground, int to, int direction) {
    return ground->prices[to] * (direction < 4 ? 1 : sqrtl(2));
}

bool ends_walk(const terrain *ground, int cell) {
    const question *asked = ground->asked;
    return asked->exit_rule == BORDER_EXITS && asked->entry >= 0 && ground->is_exit[cell];
}

typedef struct {
    amount cost;
    int cell, heading;
} state;

/* Dijkstra's algorithm on a binary heap. Headings are told apart only when turns cost. */
typedef struct {
    state *heap;
    int count, capacity;
    int headings;
    amount *best;
} frontier;

static amount *best_for(const frontier *open, state at) {
    return &open->best[at.cell * open->headings + at.heading % open->headings];
}

static void offer(frontier *open, state next) {
    if (next.cost >= *best_for(open, next))
        return;
    *best_for(open, next) = next.cost;
    if (open->count == open->capacity) {
        open->capacity = 2 * open->capacity + 64;
        open->heap = reallocarray(open->heap, (size_t)open->capacity, sizeof(state));
        REQUIRE(open->heap, "out of memory");
    }
    int at = open->count++;
    for (; at > 0 && open->heap[(at - 1) / 2].cost > next.cost; at = (at - 1) / 2)
        open->heap[at] = open->heap[(at - 1) / 2];
    open->heap[at] = next;
}

static state take_cheapest(frontier *open) {
    const state cheapest = open->heap[0];
    const state last = open->heap[--open->count];
    int at = 0;
    for (int child = 1; child < open->count; at = child, child = 2 * at + 1) {
        child += child + 1 < open->count && open->heap[child + 1].cost < open->heap[child].cost;
        if (last.cost <= open->heap[child].cost)
            break;
        open->heap[at] = open->heap[child];
    }
    open->heap[at] = last;
    return cheapest;
}

static amount *unreached(int count) {
    amount *costs = new_array(count, sizeof(amount));
    for (int i = 0; i < count; i++)
        costs[i] = INFINITY;
    return costs;
}

amount *cheapest_costs(const terrain *ground) {
    const question *asked = ground->asked;
    const int size = ground->land->size;
    const bool backwards = asked->entry < 0;
    frontier open = {.headings = asked->turn_cost > 0 ? NO_HEADING + 1 : 1};
    open.best = unreached(size * open.headings);
    amount *costs = unreached(size);
    for (int cell = 0; cell < size; cell++)
        if (backwards ? ground->is_exit[cell] && ground->prices[cell] > 0 : cell == asked->entry)
            offer(&open, (state){0, cell, NO_HEADING});
    while (open.count > 0) {
        const state at = take_cheapest(&open);
        if (at.cost < costs[at.cell])
            costs[at.cell] = at.cost;
        if (at.cost > *best_for(&open, at) || ends_walk(ground, at.cell))
            continue;
        for (int direction = 0; direction < asked->neighbors; direction++) {
            const int next = step(ground, at.cell, direction);
            if (next < 0)
                continue;
            const bool turns = at.heading != NO_HEADING && at.heading != direction;
            const amount cost = step_cost(ground, backwards ? at.cell : next, direction) +
                                (turns ? asked->turn_cost : 0);
            offer(&open, (state){at.cost + cost, next, direction});
        }
    }
    free(open.heap);
    free(open.best);
    return costs;
}

/* Marks the neighbour in the question's `turn`th direction and returns it, if it is new; or -1. */
static int mark_neighbor(const terrain *ground, visits *seen, int from, int turn) {
    const int direction = ground->asked->directions[turn];
    const int next = ends_walk(ground, from) ? -1 : step(ground, from, direction);
    if (next < 0 || seen->costs[next] < INFINITY)
        return -1;
    seen->parents[next] = from;
    seen->depths[next] = seen->depths[from] + 1;
    seen->costs[next] = seen->costs[from] + step_cost(ground, next, direction);
    return next;
}

static void visit(visits *seen, int cell) {
    seen->ranks[cell] = seen->count;
    seen->cells[seen->count++] = cell;
}

/* NOLINTNEXTLINE(misc-no-recursion): the order is defined by recursion; the suite has the stack */
static void descend(const terrain *ground, visits *seen, int cell) {
    visit(seen, cell);
    for (int turn = 0; turn < 8; turn++) {
        const int next = mark_neighbor(ground, seen, cell, turn);
        if (next >= 0)
            descend(ground, seen, next);
    }
}

static void work_through(const terrain *ground, visits *seen, bool as_stack) {
    int *waiting = new_array(ground->land->size, sizeof(int));
    waiting[0] = ground->asked->entry;
    for (int first = 0, end = 1; first < end;) {
        const int cell = as_stack ? waiting[--end] : waiting[first++];
        visit(seen, cell);
        for (int turn = 0; turn < 8; turn++) {
            const int next = mark_neighbor(ground, seen, cell, as_stack ? 7 - turn : turn);
            if (next >= 0)
                waiting[end++] = next;
        }
    }
    free(waiting);
}

visits ordered_search(const terrain *ground, mazed_order order) {
    const int size = ground->land->size;
    const int entry = ground->asked->entry;
    visits seen = {.cells = new_array(size, sizeof(int)),
                   .ranks = memset(new_array(size, sizeof(int)), -1, (size_t)size * sizeof(int)),
                   .parents = new_array(size, sizeof(int)),
                   .depths = new_array(size, sizeof(int)),
                   .costs = unreached(size)};
    seen.parents[entry] = -1;
    seen.costs[entry] = 0;
    if (order == MAZED_DFS)
        descend(ground, &seen, entry);
    else
        work_through(ground, &seen, order == MAZED_DFS_STACK);
    return seen;
}

void visits_free(visits *seen) {
    free(seen->cells);
    free(seen->ranks);
    free(seen->parents);
    free(seen->depths);
    free(seen->costs);
}

typedef struct {
    const terrain *ground;
    path_taker take;
    void *context;
    int *cells;
    bool *on_path;
    int patience;
} backtracker;

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than its patience */
static bool extend(backtracker *walk, int cell, int steps, amount cost) {
    const terrain *ground = walk->ground;
    walk->cells[steps] = cell;
    if (--walk->patience == 0 ||
        (ground->is_exit[cell] && !walk->take(walk->context, walk->cells, steps, cost)))
        return false;
    if (ends_walk(ground, cell) || steps == ground->asked->max_steps)
        return true;
    walk->on_path[cell] = true;
    for (int turn = 0; turn < 8; turn++) {
        const int direction = ground->asked->directions[turn];
        const int next = step(ground, cell, direction);
        if (next >= 0 && !walk->on_path[next] &&
            !extend(walk, next, steps + 1, cost + step_cost(ground, next, direction)))
            return false;
    }
    walk->on_path[cell] = false;
    return true;
}

bool backtrack(const terrain *ground, path_taker take, void *context) {
    const int size = ground->land->size;
    backtracker walk = {
        ground,  take, context, new_array(size, sizeof(int)), new_array(size, sizeof(bool)),
        PATIENCE};
    extend(&walk, ground->asked->entry, 0, 0);
    free(walk.cells);
    free(walk.on_path);
    return walk.patience > 0;
}
