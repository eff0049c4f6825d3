/* Whether one path of a reply can be walked, at the cost it claims. */
#include "unit/twin/judge.h"

#include <math.h>

static int sign(int number) {
    return (number > 0) - (number < 0);
}

/* The direction of a straight line between two different cells. */
static int direction_between(const terrain *ground, int from, int to) {
    const int cols = ground->land->cols;
    const int down = to / cols - from / cols;
    const int across = to % cols - from % cols;
    if (down == 0 || across == 0 || abs(down) == abs(across))
        for (int direction = 0; direction < 8; direction++)
            if (mazed_row_step(direction) == sign(down) &&
                mazed_col_step(direction) == sign(across))
                return direction;
    convict("no straight line leads from cell %d to %d", from, to);
}

typedef struct {
    const terrain *ground;
    walked_path *path;
    int taken, heading;
    amount cost;
} walker;

static int position(const walker *walk) {
    return walk->path->cells[walk->taken];
}

static void take_step(walker *walk, int direction) {
    const terrain *ground = walk->ground;
    const int next = step(ground, position(walk), direction);
    DEMAND(next >= 0, "step %d is not allowed", walk->taken);
    DEMAND(!ends_walk(ground, position(walk)), "step %d goes on from the border", walk->taken);
    DEMAND(walk->taken < walk->path->steps, "more steps than the %d claimed", walk->path->steps);
    walk->cost += step_cost(ground, next, direction);
    if (walk->taken > 0 && direction != walk->heading)
        walk->cost += ground->asked->turn_cost;
    walk->heading = direction;
    walk->path->cells[++walk->taken] = next;
}

static void follow_moves(walker *walk, const cJSON *moves) {
    static const char letters[] = "UDLRQEZC";
    DEMAND(cJSON_IsString(moves), "moves are missing");
    for (const char *move = moves->valuestring; *move; move++) {
        DEMAND(strchr(letters, *move), "%c is no move", *move);
        take_step(walk, (int)(strchr(letters, *move) - letters));
    }
}

static void follow_points(walker *walk, const cJSON *points, bool only_turns) {
    const terrain *ground = walk->ground;
    DEMAND(cell_from(ground, next_item(&points, "cells")) == position(walk), "a wrong first cell");
    for (; points; points = points->next) {
        const int target = cell_from(ground, points);
        const int direction = direction_between(ground, position(walk), target);
        DEMAND(!only_turns || walk->taken == 0 || direction != walk->heading,
               "a needless waypoint");
        do
            take_step(walk, direction);
        while (only_turns && position(walk) != target);
        DEMAND(position(walk) == target, "the cells have a gap after %d", walk->taken);
    }
}

/* Whether the line between two cells' centres is clear, and crosses nothing dearer than `most`. */
static bool sees(const terrain *ground, int from, int to, double most) {
    const int cols = ground->land->cols;
    const int down = to / cols - from / cols;
    const int across = to % cols - from % cols;
    for (int rows_done = 0, cols_done = 0, at = from; at != to;) {
        /* Which of the next two grid lines is met first; 0 at a corner. */
        const int lead = (2 * rows_done + 1) * abs(across) - (2 * cols_done + 1) * abs(down);
        if (lead == 0 && !corner_allows(ground, at / cols, at % cols, sign(down), sign(across)))
            return false;
        rows_done += lead <= 0;
        cols_done += lead >= 0;
        at = from + rows_done * sign(down) * cols + cols_done * sign(across);
        if (ground->prices[at] == 0 || (at != to && ground->prices[at] > most))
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
        straight &= direction_between(ground, cells[at - 1], cells[at]) ==
                    direction_between(ground, cells[start], cells[start + 1]);
        if (cells[at] == target) {
            DEMAND(straight || sees(ground, cells[start], target, cheapest),
                   "the line from step %d to %d is barred or dearer", start, at);
            return at;
        }
        cheapest = fmin(cheapest, ground->prices[cells[at]]);
    }
    convict("a smoothed point is not further along the path than step %d", start);
}

static void judge_smoothed(const terrain *ground, const walked_path *path, const cJSON *points) {
    int at = cell_from(ground, next_item(&points, "smoothed points"));
    DEMAND(at == ground->asked->entry, "the smoothed path starts elsewhere");
    for (int steps = 0; points; points = points->next) {
        const int target = cell_from(ground, points);
        if (path->cells)
            steps = judge_shortcut(ground, path, steps, target);
        else
            DEMAND(sees(ground, at, target, INFINITY), "no line of sight from cell %d", at);
        at = target;
    }
    DEMAND(at == path->end, "the smoothed path ends elsewhere");
}

walked_path walk_path(const terrain *ground, const cJSON *path) {
    const question *asked = ground->asked;
    walked_path walked = {.exit = cell_from(ground, member(path, "exit")),
                          .steps = (int)number_at(path, "steps"),
                          .cost = number_at(path, "cost")};
    const bool partial = cJSON_IsTrue(member(path, "partial"));
    walked.end = partial ? cell_from(ground, member(path, "end")) : walked.exit;
    DEMAND(ground->is_exit[walked.exit], "cell %d is no exit", walked.exit);
    DEMAND(!partial || (asked->closest && walked.end != walked.exit), "a needless partial path");
    DEMAND(cJSON_GetArraySize(path) ==
               3 + 2 * partial + !has_format(ground, "none") + asked->smooth,
           "a path has the wrong fields");
    if (!has_format(ground, "none")) {
        walked.cells = new_array(walked.steps + 1, sizeof(int));
        walked.cells[0] = asked->entry;
        walker walk = {.ground = ground, .path = &walked};
        if (has_format(ground, "moves"))
            follow_moves(&walk, member(path, "moves"));
        else
            follow_points(&walk, items_of(path, asked->format), has_format(ground, "waypoints"));
        DEMAND(walk.taken == walked.steps && position(&walk) == walked.end, "a path stops short");
        DEMAND(is_cost(walked.cost, walk.cost), "a path claims %.12g and costs %.15Lg", walked.cost,
               walk.cost);
    }
    if (asked->smooth)
        judge_smoothed(ground, &walked, items_of(path, "smoothed"));
    return walked;
}
