/*
 * Dijkstra's algorithm over a bucket queue; A* when there is one exit. Nodes go through in batches
 * (take, relax, queue) so that no step needs a branch that the processor would have to guess.
 */
#include "search/dijkstra.h"

#include "grid/cost.h"

#include "search/bucket_queue.h"

#include <math.h>

enum { IMPROVED = 16, EXIT = 32, FOUND = 64, RIM = 128 };
enum {
    BATCH = 64,
    AIMED_AT_LEAST = 1 << 15, /* nodes taken before A* may be given up */
    AIMED_SHARE = 12,         /* and this fraction of all, too */
};

typedef struct {
    uint32_t node;
    uint32_t came_by;
} improvement;

typedef struct {
    const mz_board *board;
    mz_field_plan plan;
    mz_findings *findings;
    mz_field field;
    const uint8_t *moves;
    mazed_grid codes;

    mazed_cell aim;
    double greed;  /* the price at which the way to the aim is estimated; 0 for no estimate */
    double enough; /* no key past this matters */

    size_t taken;
    bool escaped;
    mz_buckets queue;
} spreader;

static void mark_cells(mz_field *field, mazed_cells cells, uint8_t mark) {
    for (size_t i = 0; i < cells.count; i++) {
        const uint32_t first = mz_index_in(field->rect, cells.items[i]) << field->heading_bits;
        for (uint32_t node = first; node < first + (1U << field->heading_bits); node++)
            field->marks[node] |= mark;
    }
}

/* Notes an exit or the rim; returns whether to go on from the cell. */
static bool meet_stop(spreader *search, uint32_t node) {
    const uint8_t mark = search->field.marks[node];
    if (mark & RIM) {
        search->escaped = true;
        return false;
    }
    if (!(mark & FOUND)) {
        const mazed_cell cell = mz_cell_in(search->field.rect, node >> search->field.heading_bits);
        mark_cells(&search->field, (mazed_cells){&cell, 1}, FOUND);
        MZ_PUSH(search->board->arena, search->findings->hits, (mz_hit){.cell = cell});
    }

    return !search->plan.task->exits_absorb;
}

static inline double least_price(const spreader *search) {
    return search->plan.in_steps ? 1 : search->board->terrain->min_price;
}

static inline double estimate(const spreader *search, uint32_t node) {
    const mazed_cell cell = mz_cell_in(search->field.rect, node >> search->field.heading_bits);
    return search->field.ticks[node] +
           search->greed *
               (double)mz_open_ticks(cell, search->aim, mz_direction_count(search->board->terrain));
}

/* Keeps the nodes that have improved since they were last taken, and that a walk goes on from. */
MZ_SPECIALIZED size_t sift(spreader *search, uint32_t *nodes, size_t count, bool plain) {
    uint8_t *marks = search->field.marks;
    const double *ticks = search->field.ticks;
    const ptrdiff_t cols = search->field.rect.cols;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = nodes[kept] = nodes[i];
        const uint8_t mark = marks[node];
        bool goes_on = mark & IMPROVED;
        marks[node] = mark & (uint8_t)~IMPROVED;
        if (MZ_UNLIKELY(mark & (EXIT | RIM)))
            goes_on = goes_on && meet_stop(search, node);
        if (!plain && search->enough < INFINITY && search->greed > 0)
            goes_on = goes_on && estimate(search, node) < search->enough;
        kept += goes_on;
        __builtin_prefetch(ticks + node);
        __builtin_prefetch(ticks + node - cols);
        __builtin_prefetch(ticks + node + cols);
    }
    return kept;
}

/* The two commonest cases get code of their own. Both are Dijkstra's without turns. */
typedef enum { EQUAL_PRICES, FORWARD_BYTES, ANYTHING } variant;

/* A move that cannot be made leads back to the node itself, which it never improves. */
MZ_SPECIALIZED size_t relax(const spreader *search, const uint32_t *nodes, size_t count,
                            improvement *improved, int neighbors, variant kind) {
    const double *prices = search->board->terrain->rules.prices;
    const double equal_price = least_price(search);
    const uint8_t *all_moves = search->moves;
    mazed_grid codes = search->codes;
    codes.wide &= kind == ANYTHING;
    const bool backward = kind == ANYTHING && search->plan.backward;
    const int heading_bits = kind == ANYTHING ? search->field.heading_bits : 0;
    const int cols = search->field.rect.cols;
    double *ticks = search->field.ticks;
    improvement *out = improved;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = nodes[i];
        const uint32_t cell = node >> heading_bits;
        const uint32_t heading = node - (cell << heading_bits);
        const uint32_t moves = all_moves[cell];
        const double so_far = ticks[node];
#pragma GCC unroll 8
        for (int direction = 0; direction < neighbors; direction++) {
            const uint32_t allowed = -(moves >> direction & 1);
            const uint32_t to =
                cell + ((uint32_t)(mazed_row_step(direction) * cols + mazed_col_step(direction)) &
                        allowed);
            const uint32_t facing = heading_bits ? (allowed ? (uint32_t)direction : heading) : 0;
            const uint32_t next = to << heading_bits | facing;
            const double price = kind == EQUAL_PRICES
                                     ? equal_price
                                     : prices[mazed_grid_code(&codes, backward ? cell : to)];
            double offer = so_far + price * mz_step_ticks(direction);
            if (heading_bits)
                offer += search->plan.turn_ticks * (facing != heading);
            const double known = ticks[next];
            ticks[next] = MZ_MIN(offer, known);
            *out = (improvement){next, heading_bits ? heading : (uint32_t)direction};
            out += offer < known;
        }
    }
    return (size_t)(out - improved);
}

MZ_SPECIALIZED void drain_bucket(spreader *search, int neighbors, variant kind) {
    const bool plain = kind != ANYTHING;
    uint32_t nodes[BATCH];
    improvement improved[8 * BATCH + 1];
    for (size_t count; (count = mz_buckets_take(&search->queue, nodes, BATCH));) {
        mz_spend(search->board->workspace, 4 * count);
        search->taken += count;
        count = relax(search, nodes, sift(search, nodes, count, plain), improved, neighbors, kind);
        for (size_t i = 0; i < count; i++) {
            const uint32_t node = improved[i].node;
            uint8_t *mark = &search->field.marks[node];
            *mark = (uint8_t)((*mark & ~(unsigned)MZ_CAME_BY) | IMPROVED | improved[i].came_by);
            mz_buckets_push(&search->queue,
                            plain || search->greed == 0 ? search->field.ticks[node]
                                                        : estimate(search, node),
                            node);
        }
    }
}

MZ_SPECIALIZED void drain(spreader *search, int neighbors) {
    const bool plain = search->field.heading_bits == 0 && search->greed == 0;
    if (plain && mz_is_uniform(search->board->terrain))
        drain_bucket(search, neighbors, EQUAL_PRICES);
    else if (plain && !search->plan.backward && !search->codes.wide)
        drain_bucket(search, neighbors, FORWARD_BYTES);
    else
        drain_bucket(search, neighbors, ANYTHING);
}

static void stop_once_satisfied(spreader *search) {
    const mz_task *task = search->plan.task;
    if (task && task->aimed) {
        /* Every way in pays the exit's own price, which the estimate leaves out. */
        const double surcharge = mz_price_at(search->board->terrain, search->aim) - search->greed;
        search->enough = mz_field_ticks(&search->field, search->aim) - surcharge * MZ_STRAIGHT;
        return;
    }
    if (!task || search->enough < INFINITY || search->findings->hits.count < task->wanted)
        return;
    search->enough = 0;
    for (size_t i = 0; i < search->findings->hits.count; i++) {
        const double ticks = mz_field_ticks(&search->field, search->findings->hits.items[i].cell);
        search->enough = MZ_MAX(search->enough, ticks * MZ_WRITTEN_APART);
    }
}

/*
 * Buckets as wide as the cheapest step are exact for Dijkstra. A*'s keys rise by less, so its
 * buckets are narrower, and over mixed prices its estimate is held back by as much.
 */
static void start_queue(spreader *search) {
    const mazed_terrain *terrain = search->board->terrain;
    const mz_task *task = search->plan.task;
    double width = least_price(search) * MZ_STRAIGHT;
    if (task && task->aimed) {
        const bool even = mz_is_uniform(terrain) && search->plan.turn_ticks == 0;
        search->aim = task->exits.items[0];
        search->greed = terrain->min_price * (even ? 1 : 7.0 / 8);
        width /= 8;
    }
    mz_buckets_start(&search->queue, search->board->arena, 0, width);

    mz_field *field = &search->field;
    mark_cells(field, search->plan.sources, MZ_SOURCE | IMPROVED);
    for (size_t i = 0; i < search->plan.sources.count; i++) {
        const uint32_t first = mz_index_in(field->rect, search->plan.sources.items[i])
                               << field->heading_bits;
        for (uint32_t node = first; node < first + (1U << field->heading_bits); node++) {
            field->ticks[node] = 0;
            mz_buckets_push(&search->queue, 0, node);
        }
        mz_spend(search->board->workspace, 4);
    }
}

/* An estimate that guides this badly is dropped: plain waves are kinder to the caches. */
static void stop_aiming_if_futile(spreader *search) {
    const mz_field *field = &search->field;
    const size_t nodes = mz_area(field->rect) << field->heading_bits;
    if (search->greed == 0 || search->enough < INFINITY ||
        search->taken < MZ_MAX(nodes / AIMED_SHARE, AIMED_AT_LEAST))
        return;
    search->greed = 0;
    mz_buckets_start(&search->queue, search->board->arena, 0, least_price(search) * MZ_STRAIGHT);
    for (uint32_t node = 0; node < nodes; node++)
        if (field->marks[node] & IMPROVED)
            mz_buckets_push(&search->queue, field->ticks[node], node);
}

static mz_field new_field(const mz_board *board, bool turns_cost) {
    const int heading_bits = turns_cost ? 2 + mz_has_diagonals(board->terrain) : 0;
    const size_t nodes = mz_area(board->rect) << heading_bits;
    mz_require(nodes < UINT32_MAX, MAZED_NO_MEMORY);
    const mz_field field = {board->rect, heading_bits, MZ_NEW(board->arena, double, nodes),
                            MZ_ZEROED(board->arena, uint8_t, nodes)};
    const size_t row_nodes = (size_t)board->rect.cols << heading_bits;
    for (double *row = field.ticks; row < field.ticks + nodes; row += row_nodes) {
        for (size_t node = 0; node < row_nodes; node++)
            row[node] = INFINITY;
        mz_spend(board->workspace, row_nodes / 4 + 1);
    }
    return field;
}

const mz_field *MZ_KERNEL(mz_search_field)(const mz_board *board, const mz_field_plan *plan,
                                           mz_findings *findings) {
    spreader search = {
        .board = board,
        .plan = *plan,
        .findings = findings,
        .field = new_field(board, plan->turn_ticks > 0),
        .moves = mz_board_moves(board),
        .codes = mz_board_codes(board),
        .enough = plan->enough_ticks,

    };
    mz_field *field = mz_alloc_copy(board->arena, &search.field, 1, sizeof *field);

    mark_cells(field, board->rim, RIM);
    if (plan->task) {
        *findings = mz_findings_in(board->arena, (mz_tree){field->rect, field->heading_bits,
                                                           field->marks, plan->task->entry});
        mark_cells(field, plan->task->exits, EXIT);
    }

    start_queue(&search);
    while (mz_buckets_advance(&search.queue) && search.queue.floor <= search.enough) {
        if (mz_has_diagonals(board->terrain))
            drain(&search, 8);
        else
            drain(&search, 4);
        if (search.escaped)
            return NULL;
        stop_once_satisfied(&search);
        stop_aiming_if_futile(&search);
    }
    if (plan->task && plan->task->aimed && findings->hits.count == 0 && search.enough < INFINITY)
        MZ_PUSH(board->arena, findings->hits, (mz_hit){.cell = search.aim});
    for (size_t i = 0; plan->task && i < findings->hits.count; i++) {
        mz_hit *hit = &findings->hits.items[i];
        hit->node = mz_field_node(field, hit->cell);
        hit->cost = mazed_round_cost(field->ticks[hit->node] / MZ_STRAIGHT);
    }
    return field;
}
