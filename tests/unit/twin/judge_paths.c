/* Whether a reply lists the right paths in the right order. */
#include "unit/twin/judge.h"

static void judge_unreachable(const terrain *ground, const cJSON *reply, const amount *costs) {
    const question *asked = ground->asked;
    const cJSON *cursor = items_of(reply, "unreachable");
    for (int cell = 0; cell < ground->land->size && !asked->closest; cell++) {
        if (ground->exits[cell] < 0 || reach_of(costs[cell], asked->max_cost) == WITHIN)
            continue;
        const cJSON *item = next_item(&cursor, "unreachable exits");
        const char *missed = asked->max_cost < INFINITY ? "too_far" : "cut_off";
        const char *reason = is_open(ground, cell) ? missed : "wall";
        DEMAND(cell_from(ground, member(item, "exit")) == cell &&
                   strcmp(text_at(item, "reason"), reason) == 0,
               "cell %d should be unreachable: %s", cell, reason);
    }
    DEMAND(!cursor, "too many unreachable exits");
}

void judge_outcome(const terrain *ground, const cJSON *reply, const amount *costs, bool truncated) {
    static const char *const rules[] = {"", "border", "doors", "listed", "listed"};
    const question *asked = ground->asked;
    DEMAND(strcmp(text_at(reply, "exit_rule"), rules[asked->exit_rule]) == 0, "exit_rule is not %s",
           rules[asked->exit_rule]);
    DEMAND(!asked->finds_entry || cell_from(ground, member(reply, "entry")) == asked->entry,
           "the entry should be cell %d", asked->entry);
    demand_flag(reply, "truncated", truncated);
    DEMAND(strcmp(text_at(reply, "truncated_by"), truncated ? "max_paths" : "") == 0,
           "truncated_by is wrong");
    if (lists_exits(asked) && asked->max_steps < 0 && !truncated)
        judge_unreachable(ground, reply, costs);
    else
        DEMAND(!member(reply, "unreachable"), "unreachable should be absent");
}

typedef struct {
    const terrain *ground;
    amount *costs; /* the cheapest, by cell; INFINITY past `max_cost` */
    const cJSON *cursor;
    int room; /* for more paths */
    bool truncated;
} listing;

/* Whether a whole path to an exit may end on this cell. */
static bool arrives(const terrain *ground, int cell, int exit) {
    const double within = ground->asked->within;
    return within > 0 ? squared_distance(ground->asked, cell, exit) <= within * within
                      : ground->exits[cell] == exit;
}

/* The reachable cell nearest to an exit, the cheapest among equals. */
static int closest_to(const listing *list, int exit) {
    const question *asked = list->ground->asked;
    int best = asked->entry;
    int least = squared_distance(asked, best, exit);
    for (int cell = 0; cell < asked->land->size; cell++) {
        if (list->costs[cell] == INFINITY)
            continue;
        const int distance = squared_distance(asked, cell, exit);
        if (distance < least || (distance == least && list->costs[cell] < list->costs[best])) {
            best = cell;
            least = distance;
        }
    }
    return best;
}

/* By exit, to be freed: what the cheapest whole path to it costs. */
static amount *exit_costs(const listing *list) {
    const terrain *ground = list->ground;
    const int size = ground->land->size;
    amount *costs = unreached(size);
    for (int cell = 0; cell < size; cell++) {
        const int exit = ground->exits[cell];
        if (exit < 0)
            continue;
        costs[exit] = fminl(costs[exit], list->costs[cell]);
        for (int end = 0; ground->asked->within > 0 && end < size; end++)
            if (list->costs[end] < costs[exit] && arrives(ground, end, exit))
                costs[exit] = list->costs[end];
    }
    return costs;
}

static void judge_end(const listing *list, const walked_path *path, bool partial) {
    const terrain *ground = list->ground;
    const question *asked = ground->asked;
    DEMAND(path->partial == partial, "the path to cell %d is out of place", path->exit);
    DEMAND(partial ? squared_distance(asked, path->end, path->exit) ==
                         squared_distance(asked, closest_to(list, path->exit), path->exit)
                   : arrives(ground, path->end, ground->exits[path->exit]),
           "the path to cell %d should not end at %d", path->exit, path->end);
    DEMAND(is_cost(path->cost, list->costs[path->end]),
           "the path to cell %d costs %.12g, not %.15Lg", path->exit, path->cost,
           list->costs[path->end]);
}

/* The paths come cheapest first. `due` is by exit: what its path costs, or INFINITY for none. */
static void judge_cheapest_first(listing *list, amount *due, bool partial) {
    const terrain *ground = list->ground;
    const int size = ground->land->size;
    plain_route *plain = plain_routes(ground, list->costs);
    int left = 0;
    for (int exit = 0; exit < size; exit++)
        left += due[exit] < INFINITY;
    walked_path last = {.cost = -1};
    for (; left > 0 && list->room > 0; left--, list->room--) {
        walked_path path = walk_path(ground, next_item(&list->cursor, "paths"));
        amount *cost = &due[ground->exits[path.exit]];
        DEMAND(is_cost(path.cost, *cost), "the path to cell %d costs %.12g, not %.15Lg", path.exit,
               path.cost, *cost);
        DEMAND(path.cost > last.cost || (path.cost == last.cost && path.exit > last.exit),
               "the path to cell %d is out of order", path.exit);
        judge_end(list, &path, partial);
        judge_bends(list->ground->asked, &path, plain[path.end]);
        *cost = INFINITY;
        forget_route(&path);
        last = path;
    }
    const bool any_of_equals = ground->asked->exit_rule == DOOR_EXITS;
    for (int exit = 0; exit < size; exit++) {
        const double cost = due[exit] < INFINITY ? written_at_most(due[exit]) : INFINITY;
        DEMAND(cost > last.cost || (cost == last.cost && (any_of_equals || exit > last.exit)),
               "the exit at cell %d was passed over", exit);
    }
    list->truncated |= left > 0;
    free(plain);
}

static void judge_partial_paths(listing *list, const amount *whole_costs) {
    const terrain *ground = list->ground;
    amount *due = unreached(ground->land->size);
    for (int exit = 0; exit < ground->land->size; exit++)
        if (ground->exits[exit] >= 0 && whole_costs[exit] == INFINITY)
            due[exit] = list->costs[closest_to(list, exit)];
    judge_cheapest_first(list, due, true);
    free(due);
}

static void judge_tree_path(listing *list, const visits *seen, int exit, int end) {
    walked_path path = walk_path(list->ground, next_item(&list->cursor, "paths"));
    DEMAND(list->ground->exits[path.exit] == exit && path.end == end && !path.partial &&
               path.steps == seen->depths[end] && is_cost(path.cost, seen->costs[end]),
           "the path to cell %d should come next, with %d steps", end, seen->depths[end]);
    for (int i = path.steps; path.cells && i > 0; i--)
        DEMAND(path.cells[i - 1] == seen->parents[path.cells[i]], "a path leaves the tree");
    forget_route(&path);
    list->room--;
}

/* Takes the first exit that this cell counts for out of `missing`; or returns -1. */
static int take_exit(const terrain *ground, int cell, int *missing, int *count) {
    for (int i = 0; i < *count && (ground->asked->within > 0 || ground->exits[cell] >= 0); i++) {
        const int exit = missing[i];
        if (arrives(ground, cell, exit)) {
            memmove(&missing[i], &missing[i + 1], (size_t)(--*count - i) * sizeof *missing);
            return exit;
        }
    }
    return -1;
}

/*
 * Each exit gets its path when the search first comes to it, unless that path is too dear.
 * Notes what those paths cost, and returns the length that the trace should have.
 */
static int judge_visit_order(listing *list, const visits *seen, amount *whole_costs) {
    const terrain *ground = list->ground;
    int until_last = seen->count;
    int *missing = no_cells(ground->land->size);
    int count = 0;
    for (int cell = 0; cell < ground->land->size; cell++)
        if (ground->exits[cell] == cell)
            missing[count++] = cell;
    for (int rank = 0; rank < seen->count && !list->truncated; rank++) {
        const int cell = seen->cells[rank];
        for (int exit; (exit = take_exit(ground, cell, missing, &count)) >= 0;) {
            whole_costs[exit] = seen->costs[cell];
            if (reach_of(seen->costs[cell], ground->asked->max_cost) == BEYOND)
                continue;
            if ((list->truncated = list->room == 0))
                break;
            judge_tree_path(list, seen, exit, cell);
            until_last = rank + 1;
        }
    }
    free(missing);
    const bool cuts_partial = ground->asked->closest && list->room == 0;
    const bool has_all = (count == 0 || cuts_partial) && ground->asked->exit_rule != BORDER_EXITS;
    return list->truncated || has_all ? until_last : seen->count;
}

static void judge_ordered(listing *list, const cJSON *trace, amount *whole_costs) {
    const terrain *ground = list->ground;
    visits seen = ordered_search(ground, ground->asked->order);
    const int traced = judge_visit_order(list, &seen, whole_costs);
    if (ground->asked->trace) {
        demand_cells(ground, trace, seen.cells, traced);
        demand_parents(trace, &seen, traced);
    }
    visits_free(&seen);
}

/* Returns false if some cost may fall on either side, which leaves the right reply in doubt. */
static bool drop_too_dear(const listing *list) {
    bool certain = true;
    for (int cell = 0; cell < list->ground->land->size; cell++) {
        const reach found = reach_of(list->costs[cell], list->ground->asked->max_cost);
        certain &= found != EITHER;
        if (found == BEYOND)
            list->costs[cell] = INFINITY;
    }
    return certain;
}

static void judge_listing(listing *list, const cJSON *reply) {
    const question *asked = list->ground->asked;
    amount *whole_costs = exit_costs(list);
    amount *due = exit_costs(list);
    if (asked->order == MAZED_ANY_ORDER)
        judge_cheapest_first(list, due, false);
    else
        judge_ordered(list, member(reply, "trace"), whole_costs);
    if (asked->closest)
        judge_partial_paths(list, whole_costs);
    DEMAND(!list->cursor, "too many paths");
    DEMAND(asked->trace || !member(reply, "trace"), "a trace that was not asked for");
    judge_outcome(list->ground, reply, whole_costs, list->truncated);
    free(due);
    free(whole_costs);
}

void judge_paths(const terrain *ground, const cJSON *reply) {
    listing list = {ground, cheapest_costs(ground), items_of(reply, "paths"),
                    ground->asked->max_paths, false};
    if (drop_too_dear(&list))
        judge_listing(&list, reply);
    free(list.costs);
}
