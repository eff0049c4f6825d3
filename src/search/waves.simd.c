/*
 * Distances in waves. A wave goes through short loops, none with a branch to guess: list its steps,
 * keep those that gain, and deal their ends out to later waves.
 *
 * Where all steps are equally long and all costs whole numbers of waves, a step into a cell costs
 * the same from every side. The first wave to touch a node then gives its cost, and none is read.
 */
#include "search/heap.h"
#include "search/onward.h"
#include "search/query.h"
#include "search/spread.h"
#include "search/wave_ring.h"

enum { TOUCHED = MZ_OPEN << 1 }; /* in a node's ways, which are in the cache anyway */

_Static_assert(TOUCHED < 1 << MZ_CLASS_SHIFT, "the bit is free");

typedef struct {
    mz_spread *spread;
    mz_graph *graph;
    uint32_t pages, capacity; /* of the graph, that the arrays are ready for */
    mz_onward onward;

    bool by_touch;
    bool notes_ways;   /* for marks or for links */
    double width;      /* of a wave; if not by touch, this and all costs are in ticks */
    double lengths[8]; /* by direction; times the price if all are equal */
    uint16_t delays[UINT8_MAX + 1]; /* by touch: by code */

    double now; /* the number of the present wave */
    mz_wave_ring ring;
    mz_heap leaps; /* the ends of links, by what they cost that way */
} tide;

/* Each gets code of its own. */
typedef enum {
    TOUCH_EQUAL,
    TOUCH_PRICED,
    COMPARE_EQUAL,
    COMPARE_FORWARD,
    COMPARE_BACKWARD
} variant;

static void catch_up_with_graph(tide *run) {
    const mz_graph *graph = run->graph;
    mz_spread *spread = run->spread;
    if (run->capacity != graph->capacity) {
        spread->costs = mz_graph_moved(graph, spread->costs, run->pages, sizeof(double));
        if (spread->wants_marks)
            spread->marks = mz_graph_moved(graph, spread->marks, run->pages, 1);
        run->capacity = graph->capacity;
    }
    for (size_t node = (size_t)run->pages * MZ_PAGE_NODES; node < mz_node_count(graph); node++)
        spread->costs[node] = INFINITY;
    run->pages = graph->page_count;
}

static void take_links(tide *run, uint32_t node) {
    mz_graph *graph = run->graph;
    uint32_t untried = MZ_LINKED;
    for (mz_step step; (step = mz_next_link(graph, node, &untried)).node != MZ_NO_NODE;) {
        const double cost = mz_link_of(graph->moves, step.move)->cost * run->spread->per_cost;
        mz_heap_push(graph->arena, &run->leaps, run->spread->costs[node] + cost, step.node);
        mz_spend(graph->obstacles->workspace, 8);
    }
    catch_up_with_graph(run);
}

/* Enters a node in the present wave, by a link or as a source, unless that gains nothing. */
static void land_on(tide *run, uint32_t node, double cost, uint8_t how) {
    const mz_graph *graph = run->graph;
    mz_spend(graph->obstacles->workspace, 4);
    if (!(graph->ways[node] & MZ_OPEN) || cost >= run->spread->costs[node])
        return;
    graph->ways[node] |= TOUCHED;
    run->spread->costs[node] = cost;
    if (run->spread->marks)
        run->spread->marks[node] = how == MZ_BY_LEAP ? MZ_CAME_BY_LINK : MZ_SOURCE;
    const uint32_t code = graph->codes.codes ? mazed_grid_code(&graph->codes, node) : 0;
    const uint32_t delay = run->by_touch && graph->reversed ? run->delays[code] : 0;
    mz_join_wave(&run->ring, delay, mz_entry(node, how));
    if (graph->ways[node] & MZ_LINKED)
        take_links(run, node);
}

/* Lists the steps that are not lost, and returns how many. */
static inline size_t keep_gains(const mz_steps *steps, size_t count, uint32_t *kept) {
    size_t size = 0;
    for (size_t i = 0; count < MZ_WIDE && i < count; i++) {
        kept[size] = steps->entries[i];
        size += !steps->lost[i];
    }
    for (size_t i = 0; count >= MZ_WIDE && i < count; i += MZ_LANES) {
        const unsigned gains = mz_lanes_equal_to(simde_mm256_loadu_si256(steps->lost + i), 0);
        size += mz_store_lanes(kept + size, simde_mm256_loadu_si256(steps->entries + i),
                               gains & mz_first_lanes(count - i));
    }
    return size;
}

static inline unsigned was_touched(uint16_t *ways, uint32_t entry) {
    const unsigned before = ways[mz_node_of(entry)];
    ways[mz_node_of(entry)] = (uint16_t)(before | TOUCHED);
    return before & TOUCHED;
}

/* In one loop each load waits for the place of the store before, which only pays for a few. */
static inline size_t touch(uint16_t *ways, mz_steps *steps, size_t count, uint32_t *kept) {
    if (count >= MZ_WIDE) {
        for (size_t i = 0; i < count; i++)
            steps->lost[i] = was_touched(ways, steps->entries[i]);
        return keep_gains(steps, count, kept);
    }
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t entry = kept[size] = steps->entries[i];
        size += !was_touched(ways, entry);
    }
    return size;
}

MZ_SPECIALIZED void compare(const tide *run, mz_steps *restrict steps, size_t count, variant kind) {
    double *restrict costs = run->spread->costs;
    const uint8_t *codes = run->graph->codes.codes;
    const double *prices = run->graph->prices->by_code;
    for (size_t i = 0; i < count; i++) {
        const uint32_t from = steps->from[i];
        const uint32_t to = mz_node_of(steps->entries[i]);
        const double price =
            kind == COMPARE_EQUAL ? 1 : prices[codes[kind == COMPARE_FORWARD ? to : from]];
        const double offer = costs[from] + price * run->lengths[mz_how_of(steps->entries[i])];
        const double known = costs[to];
        costs[to] = MZ_MIN(offer, known);
        steps->lost[i] = offer >= known;
    }
}

/* Forward, a cell is paid for before it is reached; backward, after. It is left once paid for. */
MZ_SPECIALIZED void settle(const tide *run, const uint32_t *entries, uint32_t *restrict delays,
                           size_t count, variant kind) {
    double *restrict costs = run->spread->costs;
    const uint8_t *codes = run->graph->codes.codes;
    const double *prices = run->graph->prices->by_code;
    const double floor = run->now * run->width;
    const double paid = !run->graph->reversed;
    const double equal_cost = (run->now + paid) * run->width;
    const double per_width = 1 / run->width;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = mz_node_of(entries[i]);
        if (kind == TOUCH_EQUAL) {
            costs[node] = equal_cost;
        } else if (kind == TOUCH_PRICED) {
            costs[node] = floor + paid * prices[codes[node]];
            delays[i] = run->delays[codes[node]];
        } else {
            /* The nudge keeps a cost on a boundary from being rounded into the wave before. */
            delays[i] = (uint32_t)(int32_t)((costs[node] - floor) * per_width + 1e-6);
        }
    }
}

static inline void note_ways(tide *run, const uint32_t *entries, size_t count) {
    uint8_t *marks = run->spread->marks;
    for (size_t i = 0; marks && i < count; i++)
        marks[mz_node_of(entries[i])] = mz_how_of(entries[i]);
    for (size_t i = 0; run->graph->moves->board.links.count && i < count; i++)
        if (run->graph->ways[mz_node_of(entries[i])] & MZ_LINKED)
            take_links(run, mz_node_of(entries[i]));
}

MZ_SPECIALIZED void go_on(tide *run, const uint32_t *entries, size_t count, variant kind) {
    mz_steps steps;
    uint32_t delays[MZ_MOST_STEPS];
    mz_spend(run->graph->obstacles->workspace, 2 * count);
    count = mz_list_steps(&run->onward, entries, count, &steps, kind > TOUCH_PRICED);
    if (MZ_UNLIKELY(run->pages < run->graph->page_count))
        catch_up_with_graph(run);
    uint32_t *kept = kind == TOUCH_EQUAL ? mz_room_in_wave(&run->ring, 1, count) : steps.entries;
    if (kind <= TOUCH_PRICED) {
        count = touch(run->graph->ways, &steps, count, kept);
    } else {
        compare(run, &steps, count, kind);
        count = keep_gains(&steps, count, kept);
    }
    settle(run, kept, delays, count, kind);
    if (run->notes_ways)
        note_ways(run, kept, count);
    if (kind == TOUCH_EQUAL)
        mz_add_to_wave(&run->ring, 1, count);
    else
        mz_join_waves(&run->ring, kept, delays, count);
}

/* In how many waves the first link ends. By touch that is a whole number, but for rounding. */
static inline double wait_for_leap(const tide *run) {
    return run->leaps.count
               ? MZ_MAX(floor(run->leaps.items[0].key / run->width + 1e-3) - run->now, 0)
               : INFINITY;
}

/* Free cells and links join the present wave, which is thus crossed breadth first. */
MZ_SPECIALIZED void roll(tide *run, variant kind) {
    const double last =
        run->spread->max_cost * MZ_WRITTEN_APART * run->spread->per_cost / run->width + 1;
    while (run->now < last) {
        while (wait_for_leap(run) == 0) {
            const mz_keyed leap = mz_heap_pop(&run->leaps);
            land_on(run, leap.item, leap.key, MZ_BY_LEAP);
        }
        const mz_wave *present = mz_present_wave(&run->ring);
        for (size_t done = 0, count; (count = MZ_MIN(present->count - done, MZ_WAVE_BATCH));
             done += count)
            go_on(run, present->items + done, count, kind);
        const double wait = mz_end_wave(&run->ring);
        const double delay = MZ_MIN(wait, wait_for_leap(run));
        mz_turn_ring(&run->ring, delay);
        run->now += delay;
    }
}

static bool is_whole(double waves) {
    return fabs(waves - round(waves)) <= waves * 1e-15;
}

/* The least multiple of `parts` at which a cost is a whole number of parts of the least price. */
static int refined(const mz_prices *prices, int parts, double cost) {
    const double most = MZ_MAX(prices->most, prices->least_paid);
    for (int finer = parts; most * finer <= prices->least_paid * MZ_MOST_DELAY; finer += parts)
        if (is_whole(cost * finer / prices->least_paid))
            return finer;
    return 0;
}

/* Looks for a width of which every cost is a multiple. */
static bool can_go_by_touch(tide *run) {
    const mz_moves *moves = run->graph->moves;
    const mz_prices *prices = run->graph->prices;
    const size_t codes = mz_has(moves, MZ_UNIFORM) ? 0 : prices->codes.code_count;
    int parts = mz_has(moves, MZ_STRAIGHT_ONLY) || moves->diagonal_ticks == MZ_STRAIGHT;
    for (size_t code = 0; parts && code < codes; code++)
        parts = refined(prices, parts, prices->by_code[code]);
    for (size_t i = 0; parts && i < moves->board.links.count; i++)
        parts = refined(prices, parts, moves->board.links.items[i].cost);
    if (!parts || (parts > 1 && !codes))
        return false;
    run->width = prices->least_paid / parts;
    run->delays[0] = 1; /* if prices are equal */
    for (size_t code = 0; code < codes; code++)
        run->delays[code] = (uint16_t)(prices->by_code[code] / run->width + 0.5);
    return true;
}

static void start(tide *run) {
    mz_graph *graph = run->graph;
    const mz_prices *prices = graph->prices;
    run->notes_ways = run->spread->wants_marks || graph->moves->board.links.count;
    run->by_touch = can_go_by_touch(run);
    run->spread->per_cost = run->by_touch ? 1 : MZ_STRAIGHT;
    for (int direction = 0; direction < 8; direction++)
        run->lengths[direction] = mz_step_ticks(graph->moves, direction) *
                                  (mz_has(graph->moves, MZ_UNIFORM) ? prices->least : 1);
    const double longest = run->by_touch ? 1 : graph->moves->diagonal_ticks;
    run->ring = mz_wave_ring_of(graph->arena, prices->most * longest / run->width);
    MZ_KERNEL(mz_start_onward)(&run->onward, graph);
    for (size_t i = 0; i < graph->starts.count; i++) {
        const uint32_t node = mz_open_node(graph, graph->starts.items[i]);
        catch_up_with_graph(run);
        land_on(run, node, 0, MZ_AS_SOURCE);
    }
}

/* Waves are counted in a double, which must keep room for a fraction. */
static bool suits(const mz_graph *graph) {
    const mz_prices *prices = graph->prices;
    const mazed_links links = graph->moves->board.links;
    double by_links = 0;
    for (size_t i = 0; i < links.count; i++)
        by_links += links.items[i].cost;
    return prices->most <= prices->least_paid * MZ_MOST_DELAY &&
           by_links <= prices->least_paid * 1e8 && graph->page_places <= MZ_MOST_ENTRY_PAGES &&
           (!prices->codes.wide || mz_has(graph->moves, MZ_UNIFORM));
}

bool MZ_KERNEL(mz_spread_in_waves)(mz_spread *spread) {
    mz_graph *graph = spread->graph;
    if (!suits(graph))
        return false;
    const bool equal = mz_has(graph->moves, MZ_UNIFORM);
    tide run = {.spread = spread, .graph = graph, .width = graph->prices->least_paid * MZ_STRAIGHT};
    start(&run);
    if (run.by_touch && equal)
        roll(&run, TOUCH_EQUAL);
    else if (run.by_touch)
        roll(&run, TOUCH_PRICED);
    else if (equal)
        roll(&run, COMPARE_EQUAL);
    else if (graph->reversed)
        roll(&run, COMPARE_BACKWARD);
    else
        roll(&run, COMPARE_FORWARD);
    return true;
}
