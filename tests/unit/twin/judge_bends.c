/* On a priced grid, a path is no staircase where one bend over even ground would do. */
#include "unit/twin/judge.h"

typedef struct {
    const terrain *ground;
    const amount *costs;
    int *bends;
} survey;

/* `price` is that of the ground so far, or NAN before the first step. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each bend */
static void march(const survey *found, int cell, amount cost, double price, int bends) {
    const terrain *ground = found->ground;
    for (int direction = 0; direction < 8; direction++) {
        amount so_far = cost;
        double even = price;
        for (int at = cell; !ends_walk(ground, at) && !is_jump(ground->asked, at, direction);) {
            at = step(ground, at, direction);
            if (at < 0 || (!isnan(even) && ground->prices[at] != even))
                break;
            even = ground->prices[at];
            so_far += step_cost(ground, at, direction);
            if (so_far > found->costs[at] * (1 + 1e-15L))
                break;
            if (found->bends[at] != 0)
                found->bends[at] = bends;
            if (bends == 0)
                march(found, at, so_far, even, 1);
        }
    }
}

static bool is_priced(const terrain *ground) {
    for (int cell = 0; cell < ground->land->size; cell++)
        if (is_open(ground, cell) && ground->prices[cell] != ground->prices[ground->asked->entry])
            return true;
    return false;
}

int *bends_that_would_do(const terrain *ground, const amount *costs) {
    const survey found = {ground, costs, no_cells(ground->land->size)};
    if (ground->asked->turn_cost == 0 && is_priced(ground) && is_on("bends"))
        march(&found, ground->asked->entry, 0, NAN, 0);
    return found.bends;
}

void judge_bends(const walked_path *path, int enough) {
    int bends = 0;
    for (int i = 1; path->ways && i < path->steps; i++)
        bends += turns(path->ways[i - 1], path->ways[i]);
    DEMAND(enough < 0 || bends <= enough, "the path to cell %d has %d bends, where %d would do",
           path->exit, bends, enough);
}
