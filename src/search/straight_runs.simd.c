/*
 * Routes with costly turns over much of a large grid. It keeps no cost for each heading: a walker
 * leaves a cell each way once at most, going straight on if one came that way before a turn from
 * the cheapest arrival is paid for, and otherwise by that turn. So a cell needs one cost, and only
 * until it has turned; two bytes of marks are all that stays.
 */
#include "search/engines.h"
#include "search/onward.h"
#include "search/wave_ring.h"

/* A node's mark: a bit for each direction in which it was left without a turn, then these. */
enum {
    HEADING_SHIFT = 8, /* that of its cheapest arrival */
    HEADING = 7 << HEADING_SHIFT,
    REACHED = 1 << 11,
    TURNED = 1 << 12,
    GOAL = 1 << 13,
    SOURCE = 1 << 14,
};

enum { EFFORT_PER_NODE = 128 }; /* in cells of a bit plane */

typedef struct __attribute__((packed, aligned(4), may_alias)) {
    uint32_t entry;
    double ticks;
} walker;

enum { WALKER_WORDS = sizeof(walker) / sizeof(uint32_t) };

/* A page borrows a sheet of costs while it has nodes that are reached and have not turned. */
typedef struct {
    uint32_t sheet, waiting;
} loan;

typedef struct {
    mz_task *task;
    mz_graph *graph;
    double turn_ticks;
    uint32_t pages, capacity; /* of the graph, that marks and loans are ready for */
    uint16_t *marks;
    mz_cell_list goal_cells;

    loan *loans;
    MZ_LIST(double) sheets;
    MZ_LIST(uint32_t) spare_sheets;

    double width, per_width, floor; /* of a wave, and where the present one starts */
    mz_wave_ring walkers;
    mz_wave_ring turns; /* of nodes */
    mz_wave fresh;      /* the nodes that the present wave has reached first */
    size_t reached;
    double dearest; /* of the arrivals at goals */
} search;

static void catch_up_with_graph(search *run) {
    const mz_graph *graph = run->graph;
    if (!run->marks || run->capacity != graph->capacity) {
        run->marks = mz_graph_moved(graph, run->marks, run->pages, sizeof *run->marks);
        run->capacity = graph->capacity;
    }
    for (; run->pages < graph->page_count; run->pages++) {
        memset(run->marks + (size_t)run->pages * MZ_PAGE_NODES, 0,
               MZ_PAGE_NODES * sizeof *run->marks);
        mz_goal_cells_in(run->task->query, &run->task->goals, mz_page_rect(graph, run->pages),
                         &run->goal_cells);
        for (size_t i = 0; i < run->goal_cells.count; i++)
            run->marks[mz_node_in(run->pages, run->goal_cells.items[i])] = GOAL;
    }
}

static uint32_t take_sheet(search *run) {
    if (run->spare_sheets.count)
        return run->spare_sheets.items[--run->spare_sheets.count];
    MZ_RESERVE(run->graph->arena, run->sheets, MZ_PAGE_NODES);
    run->sheets.count += MZ_PAGE_NODES;
    return (uint32_t)(run->sheets.count - MZ_PAGE_NODES);
}

static inline double *cheapest_at(const search *run, uint32_t node) {
    assert((run->marks[node] & (REACHED | TURNED)) == REACHED);
    return &run->sheets.items[run->loans[node / MZ_PAGE_NODES].sheet + node % MZ_PAGE_NODES];
}

/* The nudge keeps a cost on a boundary from being rounded into the wave before. */
static inline uint32_t delay_of(const search *run, double ticks) {
    return (uint32_t)(int32_t)((ticks - run->floor) * run->per_width + 1e-6);
}

static inline void leave(const search *run, uint32_t node, int direction, double ticks) {
    const mz_step step = {node + mz_offsets_of(run->graph, node)[direction], direction};
    if (run->marks[step.node] & TURNED)
        return;
    ticks += mz_ticks_of(run->graph, step);
    const uint32_t delay = MZ_MAX(delay_of(run, ticks), 1);
    *(walker *)mz_room_in_wave(&run->walkers, delay, WALKER_WORDS) =
        (walker){mz_entry(step.node, (uint32_t)direction), ticks};
    mz_add_to_wave(&run->walkers, delay, WALKER_WORDS);
}

static inline void arrive(search *run, walker one) {
    const uint32_t node = mz_node_of(one.entry);
    const unsigned mark = run->marks[node];
    if (!(mark & REACHED)) {
        loan *own = &run->loans[node / MZ_PAGE_NODES];
        if (own->waiting++ == 0)
            own->sheet = take_sheet(run);
        MZ_PUSH(run->graph->arena, run->fresh, node);
    } else if ((mark & TURNED) || one.ticks >= *cheapest_at(run, node)) {
        return;
    }
    run->marks[node] = (uint16_t)((mark & ~(unsigned)HEADING) | REACHED |
                                  (unsigned)mz_how_of(one.entry) << HEADING_SHIFT);
    *cheapest_at(run, node) = one.ticks;
}

static void note_arrival(search *run, uint32_t node, double ticks) {
    if (!mz_task_is_done(run->task))
        run->dearest = ticks + run->width; /* the rest of its wave may hold a cheaper one */
    mz_arrive(run->task, (mz_arrival){.end = mz_cell_of(run->graph, node),
                                      .state = node,
                                      .cost = mazed_round_cost(ticks / MZ_STRAIGHT)});
    if (run->task->goals.border)
        run->graph->ways[node] &= (uint16_t)~MZ_DIRECTIONS;
}

/* Once its wave has arrived, a node's cost is final. */
static inline void settle(search *run, uint32_t node) {
    const double ticks = *cheapest_at(run, node);
    if (MZ_UNLIKELY(run->marks[node] & GOAL))
        note_arrival(run, node, ticks);
    if (MZ_UNLIKELY(!mz_is_resolved(run->graph, node))) {
        mz_resolve(run->graph, node);
        catch_up_with_graph(run);
    }
    mz_join_wave(&run->turns, delay_of(run, ticks + run->turn_ticks), node);
}

static inline void go_straight_on(const search *run, walker one) {
    const uint32_t node = mz_node_of(one.entry);
    const int heading = mz_how_of(one.entry);
    if ((run->marks[node] & TURNED) || !(run->graph->ways[node] >> heading & 1) ||
        one.ticks >= *cheapest_at(run, node) + run->turn_ticks)
        return;
    run->marks[node] |= (uint16_t)(1 << heading);
    leave(run, node, heading, one.ticks);
}

static inline int heading_of(unsigned mark) {
    return (int)((mark & HEADING) >> HEADING_SHIFT);
}

static inline void turn(search *run, uint32_t node) {
    const unsigned mark = run->marks[node];
    const double ticks = *cheapest_at(run, node) + run->turn_ticks;
    const unsigned used = mark | 1U << mz_opposite(heading_of(mark));
    for (unsigned left = run->graph->ways[node] & ~used & MZ_DIRECTIONS; left; left &= left - 1)
        leave(run, node, mz_lowest_bit(left), ticks);
    run->marks[node] |= TURNED;
    loan *own = &run->loans[node / MZ_PAGE_NODES];
    if (--own->waiting == 0)
        MZ_PUSH(run->graph->arena, run->spare_sheets, own->sheet);
}

static void play_wave(search *run) {
    const mz_wave *present = mz_present_wave(&run->walkers);
    const walker *walkers = (const walker *)present->items;
    const size_t count = present->count / WALKER_WORDS;
    run->fresh.count = 0;
    for (size_t i = 0; i < count; i++)
        arrive(run, walkers[i]);
    for (size_t i = 0; i < run->fresh.count; i++)
        settle(run, run->fresh.items[i]);
    for (size_t i = 0; i < count; i++)
        go_straight_on(run, walkers[i]);
    const mz_wave *turning = mz_present_wave(&run->turns);
    for (size_t i = 0; i < turning->count; i++)
        turn(run, turning->items[i]);
    run->reached += run->fresh.count;
    mz_spend(run->task->query->workspace, 4 * (1 + count + turning->count));
}

static void retrace(const void *context, const mz_arrival *arrival, mz_arena *arena,
                    mz_route *route) {
    const search *run = context;
    uint32_t node = arrival->state;
    for (int heading = heading_of(run->marks[node]); !(run->marks[node] & SOURCE);) {
        mz_route_add(arena, route, heading, 1);
        node += mz_offsets_of(run->graph, node)[mz_opposite(heading)];
        heading = run->marks[node] >> heading & 1 ? heading : heading_of(run->marks[node]);
        mz_spend(run->task->query->workspace, 1);
    }
}

/* The first step is no turn. */
static void start(search *run) {
    const uint32_t node = mz_open_node(run->graph, run->task->query->journey.entry);
    mz_resolve(run->graph, node);
    catch_up_with_graph(run);
    if (!(run->graph->ways[node] & MZ_OPEN))
        return;
    if (run->marks[node] & GOAL)
        note_arrival(run, node, 0);
    run->marks[node] = SOURCE | REACHED | TURNED;
    for (unsigned left = run->graph->ways[node] & MZ_DIRECTIONS; left; left &= left - 1)
        leave(run, node, mz_lowest_bit(left), 0);
}

static void spread(search *run) {
    mz_task *task = run->task;
    const double most_ticks = mz_most_ticks(task->query->journey.max_cost) + run->width;
    double waves = 0;
    do {
        play_wave(run);
        const double to_walkers = mz_end_wave(&run->walkers);
        const double to_turns = mz_end_wave(&run->turns);
        const double delay = MZ_MIN(to_walkers, to_turns);
        mz_turn_ring(&run->walkers, delay);
        mz_turn_ring(&run->turns, delay);
        waves += delay;
        run->floor = waves * run->width;
        mz_rule_out_boxed_goals(task, run->reached * EFFORT_PER_NODE);
    } while (run->floor < most_ticks &&
             !(mz_task_is_done(task) && run->floor > run->dearest * MZ_WRITTEN_APART));
}

bool MZ_KERNEL(mz_run_straight_runs)(mz_task *task) {
    mz_arena *arena = task->query->arena;
    const mazed_terrain *terrain = task->query->terrain;
    const double least = terrain->prices.least;
    const double turn_cost = task->options->turn_cost;
    if (terrain->moves.board.links.count || !(terrain->prices.most < least * MZ_MOST_DELAY) ||
        turn_cost > least * MZ_LONGEST_RING / 2)
        return false;
    mz_graph *graph = mz_query_graph(task->query);
    if (graph->page_places > MZ_MOST_ENTRY_PAGES)
        return false;
    search *run = MZ_NEW(arena, search, 1);
    *run = (search){.task = task,
                    .graph = graph,
                    .turn_ticks = turn_cost * MZ_STRAIGHT,
                    .loans = MZ_ZEROED(arena, loan, graph->page_places),
                    .width = least * MZ_STRAIGHT,
                    .per_width = 1 / (least * MZ_STRAIGHT),
                    .walkers = mz_wave_ring_of(arena, 2 * terrain->prices.most / least),
                    .turns = mz_wave_ring_of(arena, turn_cost / least)};
    start(run);
    spread(run);
    task->retrace = retrace;
    task->context = run;
    task->tree = NULL;
    return true;
}
