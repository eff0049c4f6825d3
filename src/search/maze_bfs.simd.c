/*
 * Breadth-first search from chamber to chamber (grid/chambers.h), for equal prices and straight
 * steps. In a maze the front is a few scattered cells, so bit tiles have nothing to do at once, and
 * which way a corridor turns cannot be guessed. So a visit has no branch: a table gives all the
 * visits that follow it, and one store queues them.
 */
#include "search/engines.h"

#include "grid/border.h"
#include "grid/chambers.h"
#include "search/view.h"

#include <simde/x86/avx2.h>
#include <string.h>

enum { STINT = 256 }; /* visits between looks at the queue's room */

/* In a chamber's byte. Once it is visited, the way back takes the place of the ways out. */
enum { NEAR_STOP = MZ_CHAMBER_KINDS, VISITED = 2 * MZ_CHAMBER_KINDS, WAY_BACK = 3 };

/* From the top: 32 bits of steps, 30 of the chamber's number, and the way back. */
typedef uint64_t visit;
typedef MZ_LIST(visit) visit_list;

typedef struct {
    mz_task *task;
    const mz_view *view;
    mz_chambers chambers;
    visit last; /* that is still worth making */
    bool escaped;
    size_t most_found; /* of the border, which in a walled maze is only the other doors */
    visit onward[MZ_CHAMBER_KINDS][4]; /* by byte: what each way out adds to a visit */
} front;

static inline visit visit_of(uint32_t steps, int64_t chamber, int way_back) {
    return ((visit)steps << 32) + (visit)(chamber * 4 + way_back);
}

static inline visit last_visit_after(uint32_t steps) {
    return visit_of(steps, 0, 0) | UINT32_MAX;
}

static void tabulate_ways(front *search) {
    const mz_chambers *chambers = &search->chambers;
    for (unsigned place = 0; place <= MZ_LAST_IN_STRIP; place += MZ_FIRST_IN_STRIP) {
        visit by_way[4];
        for (int way = MAZED_UP; way <= MAZED_RIGHT; way++)
            by_way[way] = visit_of((uint32_t)chambers->pitch,
                                   mz_chamber_offset(chambers, place, way), mz_opposite(way));
#pragma GCC unroll 16
        for (unsigned ways = 0; ways <= MZ_WAYS; ways++) {
            visit *onward = search->onward[place | ways];
            for (unsigned left = ways; left; left &= left - 1)
                *onward++ = by_way[mz_lowest_bit(left)];
        }
    }
}

/* An arrival in a passage has the way back to its chamber as its `state`. */
static void retrace(const void *context, const mz_arrival *arrival, mz_arena *arena,
                    mz_route *route) {
    const mz_chambers chambers = *(const mz_chambers *)context;
    if (!arrival->steps)
        return;
    const bool in_passage = !mz_is_chamber(&chambers, arrival->end);
    const uint8_t *here =
        chambers.bytes +
        mz_chamber_at(&chambers, mazed_advance(arrival->end, (int)arrival->state, in_passage));
    ptrdiff_t offsets[MZ_CHAMBER_KINDS];
    for (unsigned place = 0; place <= MZ_LAST_IN_STRIP; place += MZ_FIRST_IN_STRIP)
        for (int way = MAZED_UP; way <= MAZED_RIGHT; way++)
            offsets[place + (unsigned)way] = mz_chamber_offset(&chambers, place, way);

    const uint32_t pitch = (uint32_t)chambers.pitch;
    const uint32_t steps = arrival->steps - in_passage;
    const uint32_t moves = (steps + pitch - 1) / pitch;
    MZ_RESERVE(arena, *route, moves + 1);
    mazed_leg *leg = route->items;
    uint32_t back = in_passage ? arrival->state : *here & WAY_BACK;
    uint32_t length = in_passage;
    *leg = (mazed_leg){(uint16_t)length, (uint16_t)(back ^ 1)};
    for (uint32_t move = 0; move < moves; move++) {
        const uint32_t byte = *here;
        const uint32_t turns = (byte & WAY_BACK) != back;
        back = byte & WAY_BACK;
        length = (length & (turns - 1)) + pitch;
        leg += turns;
        *leg = (mazed_leg){(uint16_t)length, (uint16_t)(back ^ 1)};
        mz_prefetch_around(&chambers, here);
        here += offsets[byte - VISITED];
    }
    leg->steps -= (uint16_t)(moves * pitch - steps); /* the entry may be in a passage too */
    route->count = (size_t)(leg + 1 - route->items);
}

static bool is_open(const front *search, mazed_cell cell) {
    const mazed_rect rect = search->view->window.rect;
    return mz_contains(rect, cell) &&
           mz_plane_get(&search->view->open, cell.row - rect.top, cell.col - rect.left);
}

static uint8_t *byte_at(const front *search, mazed_cell chamber) {
    return search->chambers.bytes + mz_chamber_at(&search->chambers, chamber);
}

static void flag_stops(const front *search, mazed_cells stops) {
    for (const mazed_cell *stop = stops.items; stop != MZ_END(stops); stop++) {
        if (!is_open(search, *stop))
            continue;
        const int reach = !mz_is_chamber(&search->chambers, *stop);
        for (int way = MAZED_UP; way <= (reach ? MAZED_RIGHT : MAZED_UP); way++) {
            const mazed_cell near = mazed_advance(*stop, way, reach);
            if (is_open(search, near))
                *byte_at(search, near) |= NEAR_STOP;
        }
    }
}

static bool is_exit(const front *search, mazed_cell cell) {
    const mz_task *task = search->task;
    if (!task->goals.border)
        return mz_is_among(task->goals.cells, cell);
    return mz_is_on_border(&task->query->terrain->moves, cell) &&
           !mz_same_cell(cell, task->query->journey.entry);
}

static bool ends_walks(const front *search, mazed_cell cell) {
    return search->task->goals.border && is_exit(search, cell);
}

static void step_on(front *search, mazed_cell cell, uint32_t steps, int way_back) {
    mz_task *task = search->task;
    const mazed_terrain *terrain = task->query->terrain;
    if (is_exit(search, cell))
        mz_arrive(task, (mz_arrival){.end = cell,
                                     .state = (uint32_t)way_back,
                                     .steps = steps,
                                     .cost = mazed_round_cost(steps * terrain->prices.least)});
    const mazed_rect rect = search->view->window.rect;
    const mazed_rect around = mz_widened(mz_rect_at(cell), 1, &terrain->grid);
    search->escaped |= mz_area(mz_overlap(around, rect)) < mz_area(around);
    if (search->escaped || mz_task_is_done(task) || task->found == search->most_found)
        search->last = MZ_MIN(search->last, last_visit_after(steps));
}

/* Steps on a chamber and into its passages. Returns its byte, with the ways that go on. */
static unsigned meet_stops(front *search, uint32_t at, uint32_t steps) {
    const mazed_cell cell = mz_chamber_cell(&search->chambers, at);
    unsigned byte = search->chambers.bytes[at] % MZ_CHAMBER_KINDS;
    step_on(search, cell, steps, 0);
    if (ends_walks(search, cell))
        return byte & ~(unsigned)MZ_WAYS;
    for (int way = MAZED_UP; search->chambers.pitch == 2 && way <= MAZED_RIGHT; way++) {
        const mazed_cell passage = mazed_advance(cell, way, 1);
        const mazed_cell beyond = mazed_advance(cell, way, 2);
        if (!is_open(search, passage) || mz_same_cell(passage, search->task->query->journey.entry))
            continue;
        if (!(byte >> way & 1) || *byte_at(search, beyond) < VISITED || ends_walks(search, beyond))
            step_on(search, passage, steps + 1, mz_opposite(way));
        if (ends_walks(search, passage))
            byte &= ~(1U << way);
    }
    return byte;
}

/* Returns the new end of the queue. */
static inline visit *go_on(const front *search, visit from, unsigned byte, visit *end) {
    const simde__m256i here = simde_mm256_set1_epi64x((int64_t)(from & ~(visit)WAY_BACK));
    simde_mm256_storeu_si256(
        end, simde_mm256_add_epi64(here, simde_mm256_loadu_si256(search->onward[byte])));
    return end + mz_count_bits(byte & MZ_WAYS);
}

static visit_list set_out(front *search) {
    const mazed_cell entry = search->task->query->journey.entry;
    visit_list queue = {0};
    MZ_RESERVE(search->task->query->arena, queue, 4 * STINT + 4);
    if (mz_is_chamber(&search->chambers, entry)) {
        const uint32_t at = mz_chamber_at(&search->chambers, entry);
        const visit *end =
            go_on(search, visit_of(0, at, 0), meet_stops(search, at, 0), queue.items);
        search->chambers.bytes[at] = VISITED;
        queue.count = (size_t)(end - queue.items);
        return queue;
    }
    step_on(search, entry, 0, 0);
    for (int way = MAZED_UP; way <= MAZED_RIGHT; way++) {
        const mazed_cell next = mazed_advance(entry, way, 1);
        if (is_open(search, next))
            queue.items[queue.count++] =
                visit_of(1, mz_chamber_at(&search->chambers, next), mz_opposite(way));
    }
    return queue;
}

static void spread(front *search, visit_list queue) {
    const mz_query *query = search->task->query;
    const mz_chambers chambers = search->chambers;
    visit last = search->last;
    while (queue.count) {
        const size_t stint = MZ_MAX(queue.count, STINT);
        MZ_RESERVE(query->arena, queue, 4 * stint);
        const visit *next = queue.items;
        visit *end = queue.items + queue.count;
        for (; next < end && next < queue.items + stint; next++) {
            const visit here = *next;
            if (here > last)
                return;
            const uint32_t at = (uint32_t)here / 4;
            const unsigned back = here & WAY_BACK;
            unsigned byte = chambers.bytes[at];
            mz_prefetch_around(&chambers, chambers.bytes + at);
            if (MZ_UNLIKELY(byte & NEAR_STOP)) {
                byte = meet_stops(search, at, (uint32_t)(here >> 32));
                last = search->last;
            }
            /* Where a loop closes, the second visit changes nothing and leads nowhere. */
            const unsigned first = byte / VISITED - 1;
            chambers.bytes[at] = (uint8_t)((byte & ~(first & MZ_WAYS)) | VISITED | (first & back));
            end = go_on(search, here, byte & first & ~(1U << back), end);
        }
        queue.count = (size_t)(end - next);
        memmove(queue.items, next, queue.count * sizeof *next);
        mz_spend(query->workspace, stint);
    }
}

/*
 * A perfect maze has one passage for each chamber, and open ground has two. Bit tiles win where
 * loops make the front wide. In a maze of blocks they have four times the cells, and win only where
 * they can head for a lone end.
 */
static bool suits(const mz_task *task, const mz_chambers *chambers) {
    const double most_passages = chambers->pitch == 1 ? 1.15 : task->traits & MZ_ONE_END ? 1.24 : 2;
    return chambers->passages_each <= most_passages && chambers->count <= UINT32_MAX / 4;
}

static mz_verdict search_view(mz_task *task, const mz_view *view) {
    const mz_query *query = task->query;
    const mazed_terrain *terrain = query->terrain;
    mz_arena *arena = query->arena;
    const mz_floor_plan plan = {terrain->moves.gates, view->window.rect, view->open};
    mz_chambers chambers = MZ_BEST(mz_survey_chambers, &plan);
    if (!suits(task, &chambers))
        return MZ_DECLINED;
    MZ_BEST(mz_make_chambers, query->workspace, &plan, &chambers);
    front search = {.task = task,
                    .view = view,
                    .chambers = chambers,
                    .last = last_visit_after(mz_most_steps(query))};
    tabulate_ways(&search);
    task->retrace = retrace;
    task->context = mz_alloc_copy(arena, &chambers, 1, sizeof chambers);
    mz_cell_list ends = {0};
    mz_goal_cells_in(query, &task->goals, view->window.rect, &ends);
    search.most_found = task->goals.border && view->window.whole ? ends.count : SIZE_MAX;
    flag_stops(&search, (mazed_cells){ends.items, ends.count});
    flag_stops(&search, mz_window_rim(arena, &view->window, &terrain->grid));
    spread(&search, set_out(&search));
    return search.escaped ? MZ_NEEDS_MORE : MZ_ANSWERED;
}

bool MZ_KERNEL(mz_run_maze_bfs)(mz_task *task) {
    return mz_search_views(task, search_view);
}
