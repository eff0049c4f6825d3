#include "search/aim.h"

#include "grid/window.h"
#include "search/index/index.h"
#include "search/index/landmark_bound.h"

#include <math.h>

enum {
    MOST_GOAL_CELLS = 4096,   /* with more, one wave to them all is quicker than sorting them out */
    AIMED_AT_LEAST = 1 << 15, /* states taken before the unhindered way may be given up */
    AIMED_SHARE = 12,         /* and this fraction of those around its two ends, too */
    AIMED_BUCKETS = 8,        /* to the cheapest step, since A*'s keys rise by less than that */
    GUIDED_BUCKETS = 4,       /* with landmarks, narrower ones leave the batches too small */
};

static void list_cells_of(mz_aim *aim, uint32_t goal) {
    const mz_goals *goals = &aim->task->goals;
    aim->goal = goal;
    aim->cells.count = 0;
    for (size_t i = 0; i < goals->cells.count; i++)
        if (goals->owners[i] == goal)
            MZ_PUSH(aim->task->query->arena, aim->cells, goals->cells.items[i]);
}

/* Over mixed prices the estimate is held back by a bucket's width, so that each step leaves its
 * own. */
static void aim_straight(mz_aim *aim) {
    const mz_task *task = aim->task;
    const mazed_terrain *terrain = task->query->terrain;
    const mz_arcs arcs = terrain->moves.arcs[0];
    const bool even = (task->traits & MZ_UNIFORM) && (task->traits & MZ_FREE_TURNS);
    list_cells_of(aim, 0);
    aim->rect = mz_bounds_of(task->goals.cells);
    aim->greed = terrain->prices.least * (even ? 1 : 1 - 1.0 / AIMED_BUCKETS);
    aim->bucket_width = terrain->prices.least_paid * MZ_STRAIGHT / AIMED_BUCKETS;
    aim->shortcut = INFINITY;
    for (size_t i = 0; i < arcs.count; i++) {
        const double onward = mz_unhindered_ticks(&terrain->moves, arcs.items[i].other, aim->rect);
        aim->shortcut = MZ_MIN(aim->shortcut, arcs.items[i].ticks + aim->greed * onward);
    }
    const mazed_cell ends[2] = {task->query->journey.entry, aim->cells.items[0]};
    if (aim->cells.count == 1 && arcs.count == 0)
        aim->surcharge = (mz_price_at(terrain, ends[1]) - aim->greed) * MZ_STRAIGHT;

    const mz_window around = mz_window_around(&terrain->grid, mz_bounds_of((mazed_cells){ends, 2}));
    const size_t headings =
        task->traits & MZ_FREE_TURNS ? 1 : (size_t)mz_direction_count(&terrain->moves);
    aim->futile_after =
        MZ_MAX(mz_area(around.rect) * headings / AIMED_SHARE, MZ_THRESHOLD(AIMED_AT_LEAST));
}

static void rank_goals(mz_aim *aim) {
    const mz_query *query = aim->task->query;
    const mz_goals *goals = &aim->task->goals;
    const mazed_cell entry = query->journey.entry;
    double *least = MZ_NEW(query->arena, double, goals->count);
    for (size_t goal = 0; goal < goals->count; goal++)
        least[goal] = INFINITY;
    for (size_t i = 0; i < goals->cells.count; i++) {
        const mz_bearing bearing =
            mz_bearing_of(aim->landmarks, query->terrain, (mazed_cells){goals->cells.items + i, 1});
        const double bound = mz_landmark_bound(aim->landmarks, mz_lanes_at(aim->landmarks, entry),
                                               mz_price_at(query->terrain, entry), &bearing);
        least[goals->owners[i]] = MZ_MIN(least[goals->owners[i]], bound);
    }
    for (uint32_t goal = 0; goal < goals->count; goal++)
        mz_heap_push(query->arena, &aim->waiting, least[goal], goal);
}

static bool aim_at_next(mz_aim *aim) {
    if (aim->waiting.count == 0)
        return false;
    const mz_keyed next = mz_heap_pop(&aim->waiting);
    if (aim->settled.count == aim->task->wanted &&
        next.key > -aim->settled.items[0].key * MZ_WRITTEN_APART)
        return false;
    list_cells_of(aim, next.item);
    aim->bearing = mz_bearing_of(aim->landmarks, aim->task->query->terrain,
                                 (mazed_cells){aim->cells.items, aim->cells.count});
    return true;
}

bool MZ_KERNEL(mz_take_aim)(mz_aim *aim, mz_task *task) {
    const mazed_terrain *terrain = task->query->terrain;
    *aim = (mz_aim){.task = task, .landmarks = task->query->index->landmarks};
    if (task->goals.border || task->goals.count == 0)
        return false;
    if (!aim->landmarks || (task->goals.count > 1 && task->goals.cells.count > MOST_GOAL_CELLS)) {
        aim->landmarks = NULL;
        if (task->goals.count == 1)
            aim_straight(aim);
        return aim->greed > 0;
    }
    /* By then a plain wave would have been over the whole grid. */
    aim->futile_after = mazed_grid_size(&terrain->grid) / (task->traits & MZ_FREE_TURNS ? 3 : 1);
    aim->bucket_width = terrain->prices.least_paid * MZ_STRAIGHT / GUIDED_BUCKETS;
    rank_goals(aim);
    return aim_at_next(aim);
}

bool MZ_KERNEL(mz_aim_further)(mz_aim *aim, double ticks) {
    if (aim->waiting.count && ticks < INFINITY) {
        mz_heap_push(aim->task->query->arena, &aim->settled, -ticks, aim->goal);
        if (aim->settled.count > aim->task->wanted)
            mz_heap_pop(&aim->settled);
    }
    return aim_at_next(aim);
}
