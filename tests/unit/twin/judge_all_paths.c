/* Whether a reply of paths/all lists what plain backtracking finds. */
#include "unit/twin/judge.h"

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
    DEMAND(path->cost <= both->ground->asked->max_cost, "path %d is too dear", number);
    if (!path->cells)
        return;
    bool *visited = new_array(both->ground->land->size, sizeof(bool));
    for (int i = 0; i <= path->steps; i++) {
        DEMAND(!visited[path->cells[i]], "path %d crosses itself", number);
        visited[path->cells[i]] = true;
    }
    free(visited);
    for (const walked_path *other = both->paths; other < path; other++)
        DEMAND(!other->ways || other->steps != path->steps ||
                   memcmp(other->ways, path->ways, (size_t)path->steps * sizeof(int)) != 0,
               "path %d repeats", number);
}

static void judge_ranks(const comparison *both, const amount *costs, bool complete) {
    for (int i = 0; i < both->count; i++) {
        DEMAND(i == 0 || both->paths[i - 1].cost <= both->paths[i].cost, "path %d is cheaper", i);
        DEMAND(both->cheaper[i] <= i && (!complete || both->no_dearer[i] > i),
               "path %d has the wrong cost for its place", i);
    }
    for (int cell = 0; cell < both->ground->land->size; cell++)
        DEMAND(both->ground->exits[cell] < 0 ||
                   reach_of(costs[cell], both->ground->asked->max_cost) != WITHIN ||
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
    judge_outcome(ground, reply, costs, truncated);
    for (int i = 0; i < both.count; i++)
        forget_route(&both.paths[i]);
    free(both.paths);
    free(both.cheaper);
    free(both.no_dearer);
    free(costs);
}
