#include "unit/twin/twin.h"

enum { PATIENCE = 30000, NO_HEADING = FIRST_LINK };

double as_written(amount cost) {
    char text[32];
    snprintf(text, sizeof text, "%.11Le", cost);
    return strtod(text, NULL);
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

amount *unreached(int count) {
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
        if (backwards ? ground->exits[cell] >= 0 && is_open(ground, cell) : cell == asked->entry)
            offer(&open, (state){0, cell, NO_HEADING});
    while (open.count > 0) {
        const state at = take_cheapest(&open);
        if (at.cost < costs[at.cell])
            costs[at.cell] = at.cost;
        if (at.cost > *best_for(&open, at) || ends_walk(ground, at.cell))
            continue;
        for (int way = 0; way < way_count(asked); way++) {
            const int next = (backwards ? step_back : step)(ground, at.cell, way);
            if (next < 0)
                continue;
            const amount cost = step_cost(ground, backwards ? at.cell : next, way) +
                                turns(at.heading, way) * asked->turn_cost;
            offer(&open, (state){at.cost + cost, next, MZ_MIN(way, NO_HEADING)});
        }
    }
    free(open.heap);
    free(open.best);
    return costs;
}

/* The way that an ordered search tries in this turn. */
static int way_in_turn(const question *asked, int turn) {
    return turn < FIRST_LINK ? asked->directions[turn] : turn;
}

/* Marks the cell that this turn's way leads to and returns it, if it is new; or -1. */
static int mark_neighbor(const terrain *ground, visits *seen, int from, int turn) {
    const int way = way_in_turn(ground->asked, turn);
    const int next = ends_walk(ground, from) ? -1 : step(ground, from, way);
    if (next < 0 || seen->costs[next] < INFINITY)
        return -1;
    seen->parents[next] = from;
    seen->depths[next] = seen->depths[from] + 1;
    seen->costs[next] = seen->costs[from] + step_cost(ground, next, way);
    return next;
}

static void visit(visits *seen, int cell) {
    seen->ranks[cell] = seen->count;
    seen->cells[seen->count++] = cell;
}

/* NOLINTNEXTLINE(misc-no-recursion): the order is defined by recursion; the suite has the stack */
static void descend(const terrain *ground, visits *seen, int cell) {
    visit(seen, cell);
    for (int turn = 0; turn < way_count(ground->asked); turn++) {
        const int next = mark_neighbor(ground, seen, cell, turn);
        if (next >= 0)
            descend(ground, seen, next);
    }
}

static void work_through(const terrain *ground, visits *seen, bool as_stack) {
    int *waiting = new_array(ground->land->size, sizeof(int));
    const int last = way_count(ground->asked) - 1;
    waiting[0] = ground->asked->entry;
    for (int first = 0, end = 1; first < end;) {
        const int cell = as_stack ? waiting[--end] : waiting[first++];
        visit(seen, cell);
        for (int turn = 0; turn <= last; turn++) {
            const int next = mark_neighbor(ground, seen, cell, as_stack ? last - turn : turn);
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
                   .ranks = no_cells(size),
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
    if (ground->asked->max_cost < INFINITY && as_written(cost) > ground->asked->max_cost)
        return true;
    walk->cells[steps] = cell;
    if (--walk->patience == 0 ||
        (ground->exits[cell] >= 0 && !walk->take(walk->context, walk->cells, steps, cost)))
        return false;
    if (ends_walk(ground, cell) || steps == ground->asked->max_steps)
        return true;
    walk->on_path[cell] = true;
    for (int turn = 0; turn < way_count(ground->asked); turn++) {
        const int way = way_in_turn(ground->asked, turn);
        const int next = step(ground, cell, way);
        if (next >= 0 && !walk->on_path[next] &&
            !extend(walk, next, steps + 1, cost + step_cost(ground, next, way)))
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
