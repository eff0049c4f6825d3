/* Whether the straight lines of a smoothed path can be walked. */
#include "unit/twin/judge.h"

static int sign(int number) {
    return (number > 0) - (number < 0);
}

/* Whether thin walls and one-way cells let a line through, which at a corner may go either side. */
static bool may_cross(const question *asked, int cell, int down, int across) {
    const int vertical = down < 0 ? MAZED_UP : MAZED_DOWN;
    const int horizontal = across < 0 ? MAZED_LEFT : MAZED_RIGHT;
    const int diagonal = MAZED_UP_LEFT + 2 * (down > 0) + (across > 0);
    if (!down || !across)
        return may_leave(asked, cell, down ? vertical : horizontal);
    if (!asked->land->sides)
        return may_leave(asked, cell, diagonal) ||
               (may_leave(asked, cell, vertical) && may_leave(asked, cell, horizontal));
    return (may_leave(asked, cell, vertical) &&
            may_leave(asked, neighbor(asked, cell, vertical), horizontal)) ||
           (may_leave(asked, cell, horizontal) &&
            may_leave(asked, neighbor(asked, cell, horizontal), vertical));
}

/* Whether the line between two cells' centres is clear, and crosses nothing dearer than `most`. */
static bool sees(const terrain *ground, int from, int to, double most) {
    const question *asked = ground->asked;
    const int cols = ground->land->cols;
    const int rows_to_go = to / cols - from / cols;
    const int cols_to_go = to % cols - from % cols;
    for (int rows_done = 0, cols_done = 0, at = from; at != to;) {
        /* Which of the next two grid lines is met first; 0 at a corner. */
        const int lead =
            (2 * rows_done + 1) * abs(cols_to_go) - (2 * cols_done + 1) * abs(rows_to_go);
        const int down = lead <= 0 ? sign(rows_to_go) : 0;
        const int across = lead >= 0 ? sign(cols_to_go) : 0;
        if (!may_cross(asked, at, down, across) ||
            (lead == 0 && !corner_allows(ground, at, down, across)))
            return false;
        rows_done += abs(down);
        cols_done += abs(across);
        at += down * cols + across;
        const bool in_the_way = asked->in_walls[ground->land->kinds[at]] && at != asked->entry;
        if (!is_open(ground, at) || (at != to && (in_the_way || ground->prices[at] > most)))
            return false;
    }
    return true;
}

/* Follows the path to the next smoothed point, and returns the number of steps by then. */
static int judge_shortcut(const terrain *ground, const walked_path *path, int start, int target) {
    const int *cells = path->cells;
    double cheapest = INFINITY;
    bool straight = true;
    for (int at = start + 1; at <= path->steps; at++) {
        straight &= path->ways[at - 1] == path->ways[start];
        DEMAND(!is_jump(ground->asked, cells[at - 1], path->ways[at - 1]) ||
                   (at == start + 1 && cells[at] == target),
               "the smoothed path lacks an end of the link or seam at step %d", at);
        if (cells[at] == target) {
            DEMAND(straight || sees(ground, cells[start], target, cheapest * (1 + 1e-12)),
                   "the line from step %d to %d is barred or dearer", start, at);
            return at;
        }
        cheapest = fmin(cheapest, ground->prices[cells[at]]);
    }
    convict("a smoothed point is not further along the path than step %d", start);
}

static bool is_one_step(const terrain *ground, int from, int to) {
    for (int way = 0; way < way_count(ground->asked); way++)
        if (step(ground, from, way) == to)
            return true;
    return false;
}

void judge_smoothed(const terrain *ground, const walked_path *path, const cJSON *points) {
    int at = cell_from(ground, next_item(&points, "smoothed points"));
    DEMAND(at == ground->asked->entry, "the smoothed path starts elsewhere");
    for (int steps = 0; points; points = points->next) {
        const int target = cell_from(ground, points);
        if (path->cells)
            steps = judge_shortcut(ground, path, steps, target);
        else
            DEMAND(sees(ground, at, target, INFINITY) || is_one_step(ground, at, target),
                   "no line of sight from cell %d", at);
        at = target;
    }
    DEMAND(at == path->end, "the smoothed path ends elsewhere");
}
