/* On a priced grid, a path is no staircase where one bend over even ground would do. */
#include "unit/twin/judge.h"

typedef struct {
    const terrain *ground;
    const amount *costs;
    plain_route *routes;
} survey;

/* Only a detour turns by more than a right angle. A hex's steps across its lines are the steeper.
 */
static bool turns_back(const question *asked, int heading, int direction) {
    const int down = mazed_row_step(heading) * mazed_row_step(direction);
    const int right = mazed_col_step(heading) * mazed_col_step(direction);
    if (asked->hex == SQUARES)
        return down + right < 0;
    return (has_hex_rows(asked) ? 3 * down + right : down + 3 * right) < 0;
}

/* `price` is that of the ground so far, or NAN before the first step. */
/* NOLINTNEXTLINE(misc-no-recursion): once for each bend */
static void march(const survey *found, int cell, amount cost, double price, plain_route before,
                  int heading) {
    const terrain *ground = found->ground;
    for (int direction = 0; direction < 8; direction++) {
        if (before.bends && turns_back(ground->asked, heading, direction))
            continue;
        plain_route so_far = before;
        amount paid = cost;
        double even = price;
        for (int at = cell; !ends_walk(ground, at) && !is_jump(ground->asked, at, direction);) {
            at = step(ground, at, direction);
            if (at < 0 || (!isnan(even) && ground->prices[at] != even))
                break;
            even = ground->prices[at];
            paid += step_cost(ground, at, direction);
            so_far.steps++;
            if (paid > found->costs[at] * (1 + 1e-15L))
                break;
            if (found->routes[at].steps == 0 || so_far.bends == 0)
                found->routes[at] = so_far;
            if (so_far.bends == 0)
                march(found, at, paid, even, (plain_route){so_far.steps, 1}, direction);
        }
    }
}

static bool is_priced(const terrain *ground) {
    for (int cell = 0; cell < ground->land->size; cell++)
        if (is_open(ground, cell) && ground->prices[cell] != ground->prices[ground->asked->entry])
            return true;
    return false;
}

plain_route *plain_routes(const terrain *ground, const amount *costs) {
    const survey found = {ground, costs, new_array(ground->land->size, sizeof(plain_route))};
    if (ground->asked->turn_cost == 0 && is_priced(ground))
        march(&found, ground->asked->entry, 0, NAN, (plain_route){0}, 0);
    return found.routes;
}

/* A path with other steps, or over a link or a seam, is a different way and no staircase. */
void judge_bends(const question *asked, const walked_path *path, plain_route plain) {
    int bends = 0;
    for (int i = 0; path->ways && i < path->steps; i++) {
        if (is_jump(asked, path->cells[i], path->ways[i]))
            return;
        bends += i > 0 && turns(path->ways[i - 1], path->ways[i]);
    }
    DEMAND(path->steps != plain.steps || bends <= plain.bends,
           "the path to cell %d has %d bends, where %d would do", path->exit, bends, plain.bends);
}
