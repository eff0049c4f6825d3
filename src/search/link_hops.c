/*
 * With a few links, a route is a chain of walks that take none, and those the quick engines find.
 * This is A* over the links' ends, which searches for a walk only once it seems the best way on.
 */
#include "search/engines.h"

#include "search/heap.h"
#include "search/index/index.h"

#include <math.h>

enum {
    MOST_STOPS = 2 + 32,
    MOST_WALKS = 16, /* about as dear together as one wave of Dijkstra's */
    SHORT_SHARE = 4, /* a route that may be within this part of the grid's side is left to that */
};

enum { ENTRY, END, FIRST_LINK };

/* The entry, the end, or one way over a link. Walks go to `arc.at`, and on from `arc.other`. */
typedef struct {
    mz_arc arc;
    double onward; /* the least that the rest can cost */
    bool settled;
    double ticks;
    int before;
} stop;

typedef struct {
    bool searched;
    double ticks; /* INFINITY if there is no way; until it is searched, the least it can be */
    size_t legs;
} walk;

typedef struct {
    mz_task *task;
    mazed_terrain unlinked;
    stop stops[MOST_STOPS];
    int count;
    walk walks[MOST_STOPS][MOST_STOPS];
    mz_heap waiting; /* walks, as `from * MOST_STOPS + to` */
} hopping;

static void leave_links_out(mazed_terrain *unlinked, const mazed_terrain *terrain) {
    unlinked->grid = terrain->grid;
    unlinked->prices = terrain->prices;
    mz_moves *moves = &unlinked->moves;
    *moves = terrain->moves;
    moves->board.links.count = moves->arcs[0].count = moves->arcs[1].count = 0;
    moves->traits |= MZ_LOCAL | mz_trait_if(mz_has(moves, MZ_UNGATED), MZ_SYMMETRIC);
}

static double least_ticks(const hopping *run, int from, int to) {
    return run->unlinked.prices.least * mz_unhindered_ticks(&run->unlinked.moves,
                                                            run->stops[from].arc.other,
                                                            mz_rect_at(run->stops[to].arc.at));
}

static void list_stops(hopping *run) {
    mz_query *query = run->task->query;
    const mazed_cell ends[] = {query->journey.entry, run->task->goals.cells.items[0]};
    for (; run->count < FIRST_LINK; run->count++)
        run->stops[run->count].arc = (mz_arc){.at = ends[run->count], .other = ends[run->count]};
    const mz_arcs arcs = query->terrain->moves.arcs[0];
    for (const mz_arc *arc = arcs.items; arc != MZ_END(arcs); arc++)
        if (mz_can_stand(&query->obstacles, arc->at) && mz_can_stand(&query->obstacles, arc->other))
            run->stops[run->count++].arc = *arc;
}

static void estimate_onward(hopping *run) {
    stop *stops = run->stops;
    for (int from = 0; from < run->count; from++)
        stops[from].onward = least_ticks(run, from, END);
    for (bool lowered = true; lowered;) {
        lowered = false;
        for (int from = 0; from < run->count; from++) {
            for (int to = FIRST_LINK; to < run->count; to++) {
                const double by =
                    least_ticks(run, from, to) + stops[to].arc.ticks + stops[to].onward;
                lowered |= by < stops[from].onward;
                stops[from].onward = MZ_MIN(stops[from].onward, by);
            }
        }
    }
}

/* Also adds the legs to `route`, if given, which has room. False if no quick engine takes it. */
static bool search_walk(hopping *run, int from, int to, mz_route *route) {
    mz_query query = *run->task->query;
    query.terrain = &run->unlinked;
    query.index = mz_index_of(query.terrain);
    query.obstacles.moves = &run->unlinked.moves;
    query.journey.entry = run->stops[from].arc.other;
    query.journey.has_max_cost = false;
    query.journey.max_cost = INFINITY;
    const mz_goals goal = {
        .cells = {&run->stops[to].arc.at, 1}, .owners = (const uint32_t[]){0}, .count = 1};
    const mz_mark mark = mz_arena_mark(query.arena);
    mz_task task = mz_task_of(&query, run->task->options, goal, 1);
    const bool answered = mz_run_engine_for(&task, MZ_LOCAL);
    walk *way = &run->walks[from][to];
    *way = (walk){.searched = true, .ticks = INFINITY};
    if (answered && task.arrivals.count) {
        mz_route room = {0};
        const mz_route *found = mz_route_of(&task, task.arrivals.items, &room);
        way->ticks = mz_route_ticks(query.terrain, query.journey.entry, found);
        way->legs = found->count;
        assert(!route || route->count + found->count <= route->capacity);
        for (size_t i = 0; route && i < found->count; i++)
            mz_route_add(query.arena, route, found->items[i].direction, found->items[i].steps);
    }
    mz_arena_release(query.arena, mark);
    return answered;
}

static double ticks_by(const hopping *run, int from, int to) {
    return run->stops[from].ticks + run->walks[from][to].ticks + run->stops[to].arc.ticks;
}

static void queue_walk(hopping *run, int from, int to) {
    const mz_query *query = run->task->query;
    const double key = ticks_by(run, from, to) + run->stops[to].onward;
    if (key < INFINITY && key <= mz_most_ticks(query->journey.max_cost))
        mz_heap_push(query->arena, &run->waiting, key, (uint32_t)(from * MOST_STOPS + to));
}

/* Links that cost nothing could lead back to a cell of the route, which is then no dearer. */
static bool leads_back(const hopping *run, int from, int to) {
    const mazed_cell landing = run->stops[to].arc.other;
    bool back = mz_same_cell(landing, run->stops[to].arc.at) ||
                mz_same_cell(landing, run->stops[ENTRY].arc.at);
    for (; from != ENTRY; from = run->stops[from].before)
        back |= mz_same_cell(landing, run->stops[from].arc.at) ||
                mz_same_cell(landing, run->stops[from].arc.other);
    return back;
}

static void settle(hopping *run, int at, int before) {
    run->stops[at].ticks = ticks_by(run, before, at);
    run->stops[at].before = before;
    run->stops[at].settled = true;
    for (int to = END; to < run->count; to++) {
        run->walks[at][to] =
            (walk){.searched = mz_same_cell(run->stops[at].arc.other, run->stops[to].arc.at),
                   .ticks = least_ticks(run, at, to)};
        if (to == END || !leads_back(run, at, to))
            queue_walk(run, at, to);
    }
}

/* The walks are searched for again, which is cheaper than to keep the memory of every search. */
static void arrive(hopping *run) {
    int chain[MOST_STOPS];
    int length = 0;
    size_t legs = 0;
    for (int at = END; at != ENTRY; at = run->stops[at].before) {
        chain[length++] = at;
        legs += run->walks[run->stops[at].before][at].legs + 1;
    }
    mz_route route = {0};
    MZ_RESERVE(run->task->query->arena, route, legs);
    while (length--) {
        const int to = chain[length];
        const int from = run->stops[to].before;
        if (run->walks[from][to].legs)
            search_walk(run, from, to, &route);
        if (to != END)
            mz_route_add(run->task->query->arena, &route, run->stops[to].arc.move, 1);
    }
    mz_arrive(run->task, (mz_arrival){.end = run->stops[END].arc.at,
                                      .cost = mazed_round_cost(run->stops[END].ticks / MZ_STRAIGHT),
                                      .route = route});
}

static bool is_short(const hopping *run) {
    const double side = sqrt((double)mazed_grid_size(&run->unlinked.grid));
    const size_t steps = MZ_THRESHOLD(side / SHORT_SHARE);
    return run->stops[ENTRY].onward <= (double)steps * MZ_STRAIGHT * run->unlinked.prices.least;
}

bool mz_run_link_hops(mz_task *task) {
    const mz_query *query = task->query;
    const mz_moves *moves = &query->terrain->moves;
    if (moves->arcs[0].count == 0 || moves->arcs[0].count > MOST_STOPS - FIRST_LINK ||
        moves->lattice.wrap_x || moves->lattice.wrap_y || query->index->landmarks)
        return false;
    hopping *run = MZ_ZEROED(query->arena, hopping, 1);
    run->task = task;
    leave_links_out(&run->unlinked, query->terrain);
    list_stops(run);
    estimate_onward(run);
    if (is_short(run))
        return false;
    settle(run, ENTRY, ENTRY);
    for (int searches = 0; run->waiting.count && !run->stops[END].settled;) {
        const int next = (int)mz_heap_pop(&run->waiting).item;
        const int from = next / MOST_STOPS;
        const int to = next % MOST_STOPS;
        if (run->stops[to].settled)
            continue;
        if (run->walks[from][to].searched)
            settle(run, to, from);
        else if (searches++ < MOST_WALKS && search_walk(run, from, to, NULL))
            queue_walk(run, from, to);
        else
            return false;
    }
    if (run->stops[END].settled)
        arrive(run);
    return true;
}
