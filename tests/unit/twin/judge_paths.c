/* Whether a reply lists the right paths in the right order. */
#include "unit/twin/judge.h"

#include <math.h>

static void judge_truncation(const terrain *ground, const cJSON *reply, bool truncated) {
    const char *rule = ground->asked->exit_rule == BORDER_EXITS ? "border" : "listed";
    DEMAND(strcmp(text_at(reply, "exit_rule"), rule) == 0, "exit_rule is not %s", rule);
    demand_flag(reply, "truncated", truncated);
    DEMAND(strcmp(text_at(reply, "truncated_by"), truncated ? "max_paths" : "") == 0,
           "truncated_by is wrong");
}

static void judge_unreachable(const terrain *ground, const cJSON *reply, const amount *costs) {
    const question *asked = ground->asked;
    if (asked->exit_rule == BORDER_EXITS || asked->max_steps >= 0 ||
        cJSON_IsTrue(member(reply, "truncated"))) {
        DEMAND(!member(reply, "unreachable"), "unreachable should be absent");
        return;
    }
    const cJSON *cursor = items_of(reply, "unreachable");
    for (int cell = 0; cell < ground->land->size && !asked->closest; cell++) {
        if (!ground->is_exit[cell] || costs[cell] < INFINITY)
            continue;
        const cJSON *item = next_item(&cursor, "unreachable exits");
        const char *reason = ground->prices[cell] > 0 ? "cut_off" : "wall";
        DEMAND(cell_from(ground, member(item, "exit")) == cell &&
                   strcmp(text_at(item, "reason"), reason) == 0,
               "cell %d should be unreachable: %s", cell, reason);
    }
    DEMAND(!cursor, "too many unreachable exits");
}

static int squared_distance(const world *land, int from, int to) {
    const int down = from / land->cols - to / land->cols;
    const int across = from % land->cols - to % land->cols;
    return down * down + across * across;
}

/* The reachable cell nearest to an exit, the cheapest among equals. */
static int closest_to(const terrain *ground, const amount *costs, int exit) {
    int best = ground->asked->entry;
    int least = squared_distance(ground->land, best, exit);
    for (int cell = 0; cell < ground->land->size; cell++) {
        if (costs[cell] == INFINITY)
            continue;
        const int distance = squared_distance(ground->land, cell, exit);
        if (distance < least || (distance == least && costs[cell] < costs[best])) {
            best = cell;
            least = distance;
        }
    }
    return best;
}

typedef struct {
    const terrain *ground;
    const amount *costs;
    const cJSON *cursor;
    int room; /* for more paths */
    bool truncated;
} listing;

/* The paths to the exits that are in reach, or else the partial ones, come cheapest first. */
static void judge_cheapest_first(listing *list, bool partial) {
    const terrain *ground = list->ground;
    const world *land = ground->land;
    int *ends = new_array(land->size, sizeof(int)); /* by exit still unlisted, plus 1 */
    int left = 0;
    for (int cell = 0; cell < land->size; cell++) {
        if (ground->is_exit[cell] && (list->costs[cell] == INFINITY) == partial) {
            ends[cell] = 1 + (partial ? closest_to(ground, list->costs, cell) : cell);
            left++;
        }
    }
    walked_path last = {.cost = -1};
    for (; left > 0 && list->room > 0; left--, list->room--) {
        const walked_path path = walk_path(ground, next_item(&list->cursor, "paths"));
        const int end = ends[path.exit] - 1;
        DEMAND(end >= 0, "the path to cell %d is out of place", path.exit);
        DEMAND(squared_distance(land, path.end, path.exit) ==
                   squared_distance(land, end, path.exit),
               "the path to cell %d should end at %d", path.exit, end);
        DEMAND(is_cost(path.cost, list->costs[end]) && is_cost(path.cost, list->costs[path.end]),
               "the path to cell %d costs %.12g, not %.15Lg", path.exit, path.cost,
               list->costs[end]);
        DEMAND(path.cost > last.cost || (path.cost == last.cost && path.exit > last.exit),
               "the path to cell %d is out of order", path.exit);
        ends[path.exit] = 0;
        free(path.cells);
        last = path;
    }
    for (int cell = 0; cell < land->size; cell++) {
        const double cost = ends[cell] ? written_at_most(list->costs[ends[cell] - 1]) : INFINITY;
        DEMAND(cost > last.cost || (cost == last.cost && cell > last.exit),
               "the exit at cell %d was passed over", cell);
    }
    list->truncated |= left > 0;
    free(ends);
}

/* Returns the length that the trace should have. */
static int judge_visit_order(listing *list, const visits *seen) {
    const terrain *ground = list->ground;
    int until_last = seen->count;
    int missing = 0;
    for (int cell = 0; cell < ground->land->size; cell++)
        missing += ground->is_exit[cell];
    for (int rank = 0; rank < seen->count; rank++) {
        const int exit = seen->cells[rank];
        if (!ground->is_exit[exit])
            continue;
        if (list->room == 0) {
            list->truncated = true;
            return until_last;
        }
        const walked_path path = walk_path(ground, next_item(&list->cursor, "paths"));
        DEMAND(path.end == exit && path.steps == seen->depths[exit] &&
                   is_cost(path.cost, seen->costs[exit]),
               "the path to cell %d should come next, with %d steps", exit, seen->depths[exit]);
        for (int i = path.steps; path.cells && i > 0; i--)
            DEMAND(path.cells[i - 1] == seen->parents[path.cells[i]], "a path leaves the tree");
        free(path.cells);
        until_last = rank + 1;
        list->room--;
        missing--;
    }
    const bool cuts_partial = ground->asked->closest && list->room == 0;
    return (missing == 0 || cuts_partial) && ground->asked->exit_rule != BORDER_EXITS ? until_last
                                                                                      : seen->count;
}

void judge_paths(const terrain *ground, const cJSON *reply) {
    const question *asked = ground->asked;
    const bool ordered = asked->order != MAZED_ANY_ORDER;
    visits seen =
        ordered ? ordered_search(ground, asked->order) : (visits){.costs = cheapest_costs(ground)};
    listing list = {ground, seen.costs, items_of(reply, "paths"), asked->max_paths, false};
    if (ordered) {
        const int traced = judge_visit_order(&list, &seen);
        if (asked->trace) {
            demand_cells(ground, member(reply, "trace"), seen.cells, traced);
            demand_parents(member(reply, "trace"), &seen, traced);
        }
    } else {
        judge_cheapest_first(&list, false);
    }
    if (asked->closest) {
        amount *cheapest = cheapest_costs(ground); /* whatever the search */
        list.costs = cheapest;
        judge_cheapest_first(&list, true);
        free(cheapest);
    }
    DEMAND(!list.cursor, "too many paths");
    DEMAND(asked->trace || !member(reply, "trace"), "a trace that was not asked for");
    judge_truncation(ground, reply, list.truncated);
    judge_unreachable(ground, reply, seen.costs);
    visits_free(&seen);
}

typedef struct {
    const terrain *ground;
    walked_path *paths;
    int count;
    int found;    /* by the twin */
    int *cheaper; /* by path: how many the twin found that cost less */
    int *no_dearer;
} comparison;

static bool same_cells(const walked_path *path, const int *cells, int steps) {
    return path->steps == steps &&
           memcmp(path->cells, cells, (size_t)(steps + 1) * sizeof *cells) == 0;
}

static bool compare_next(void *context, const int *cells, int steps, amount cost) {
    comparison *both = context;
    if (both->found++ == both->count)
        return false;
    const walked_path *path = &both->paths[both->found - 1];
    DEMAND(path->exit == cells[steps] && path->steps == steps && is_cost(path->cost, cost) &&
               (!path->cells || same_cells(path, cells, steps)),
           "path %d is not the one that backtracking finds", both->found - 1);
    return true;
}

static bool rank_cost(void *context, const int *cells, int steps, amount cost) {
    comparison *both = context;
    (void)cells, (void)steps;
    both->found++;
    for (int i = both->count - 1; i >= 0; i--) {
        const bool equal = is_cost(both->paths[i].cost, cost);
        if (!equal && cost > both->paths[i].cost)
            break;
        both->cheaper[i] += !equal;
        both->no_dearer[i]++;
    }
    return true;
}

static void judge_simple_and_new(const comparison *both, int number) {
    const walked_path *path = &both->paths[number];
    const int max_steps = both->ground->asked->max_steps;
    DEMAND(max_steps < 0 || path->steps <= max_steps, "path %d is too long", number);
    if (!path->cells)
        return;
    bool *visited = new_array(both->ground->land->size, sizeof(bool));
    for (int i = 0; i <= path->steps; i++) {
        DEMAND(!visited[path->cells[i]], "path %d crosses itself", number);
        visited[path->cells[i]] = true;
    }
    free(visited);
    for (int i = 0; i < number; i++)
        DEMAND(!same_cells(&both->paths[i], path->cells, path->steps), "path %d repeats", number);
}

static void judge_ranks(const comparison *both, const amount *costs, bool complete) {
    for (int i = 0; i < both->count; i++) {
        DEMAND(i == 0 || both->paths[i - 1].cost <= both->paths[i].cost, "path %d is cheaper", i);
        DEMAND(both->cheaper[i] <= i && (!complete || both->no_dearer[i] > i),
               "path %d has the wrong cost for its place", i);
    }
    for (int cell = 0; cell < both->ground->land->size; cell++)
        DEMAND(!both->ground->is_exit[cell] || costs[cell] == INFINITY ||
                   (both->count > 0 && both->paths[0].cost <= written_at_most(costs[cell])),
               "the cheapest path to cell %d is missing", cell);
}

/* Where plain backtracking takes too long, the reply is held against as much as it found. */
void judge_all_paths(const terrain *ground, const cJSON *reply) {
    const question *asked = ground->asked;
    const int most = asked->max_paths;
    comparison both = {.ground = ground,
                       .paths = new_array(most, sizeof(walked_path)),
                       .cheaper = new_array(most, sizeof(int)),
                       .no_dearer = new_array(most, sizeof(int))};
    for (const cJSON *path = items_of(reply, "paths"); path; path = path->next) {
        DEMAND(both.count < most, "too many paths");
        both.paths[both.count] = walk_path(ground, path);
        judge_simple_and_new(&both, both.count++);
    }
    amount *costs = cheapest_costs(ground);
    const bool in_order = asked->order == MAZED_DFS;
    const bool complete = backtrack(ground, in_order ? compare_next : rank_cost, &both);
    if (!in_order)
        judge_ranks(&both, costs, complete);
    const bool truncated =
        both.found > both.count || (!complete && cJSON_IsTrue(member(reply, "truncated")));
    DEMAND(truncated ? both.count == most : !complete || both.count == both.found,
           "%d paths, where backtracking finds %d", both.count, both.found);
    judge_truncation(ground, reply, truncated);
    judge_unreachable(ground, reply, costs);
    for (int i = 0; i < both.count; i++)
        free(both.paths[i].cells);
    free(both.paths);
    free(both.cheaper);
    free(both.no_dearer);
    free(costs);
}
