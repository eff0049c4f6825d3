#include "unit/twin/judge.h"

#include <math.h>

typedef enum { BEYOND, EITHER, WITHIN } reach;

/* A cost that is about to round across `max_cost` may fall on either side. */
static reach reach_of(amount cost, double max_cost) {
    if (cost == INFINITY || !is_cost(max_cost, cost))
        return cost < max_cost ? WITHIN : BEYOND;
    return written_at_most(cost) <= max_cost   ? WITHIN
           : written_at_least(cost) > max_cost ? BEYOND
                                               : EITHER;
}

static void judge_cell(const terrain *ground, const amount *costs, int cell, const cJSON *written) {
    const reach expected = reach_of(costs[cell], ground->asked->max_cost);
    DEMAND(cJSON_IsNumber(written)
               ? expected != BEYOND && is_cost(cJSON_GetNumberValue(written), costs[cell])
               : expected != WITHIN,
           "cell %d costs %.15Lg, not %.12g", cell, costs[cell], cJSON_GetNumberValue(written));
}

static void judge_matrix(const terrain *ground, const amount *costs, const cJSON *rows) {
    for (int cell = 0; cell < ground->land->size;) {
        const cJSON *items = next_item(&rows, "rows")->child;
        for (int col = 0; col < ground->land->cols; col++)
            judge_cell(ground, costs, cell++, next_item(&items, "distances"));
        DEMAND(!items, "a row is too long");
    }
    DEMAND(!rows, "too many rows");
}

static void judge_list(const terrain *ground, const amount *costs, const cJSON *triples) {
    for (int cell = 0; cell < ground->land->size; cell++) {
        const bool listed = triples && cell_from(ground, triples) == cell;
        judge_cell(ground, costs, cell,
                   listed ? cJSON_GetArrayItem(next_item(&triples, "triples"), 2) : NULL);
    }
    DEMAND(!triples, "the list is out of order");
}

/* Where the flow leads from a cell: to itself on an exit, and to -1 where there is none. */
static int flow_target(const terrain *ground, const amount *costs, int cell, char move) {
    static const char letters[] = "UDLRQEZC";
    const reach expected = reach_of(costs[cell], ground->asked->max_cost);
    DEMAND(expected != (move == '.' ? WITHIN : BEYOND) && (move == '*') == (costs[cell] == 0),
           "the flow at cell %d is %c", cell, move);
    if (move == '.' || move == '*')
        return move == '*' ? cell : -1;
    DEMAND(strchr(letters, move), "%c is no move", move);
    const int direction = (int)(strchr(letters, move) - letters);
    const int next = step(ground, cell, direction);
    DEMAND(next >= 0 &&
               is_cost((double)(costs[next] + step_cost(ground, next, direction)), costs[cell]),
           "the flow at cell %d is not the cheapest way", cell);
    return next;
}

static void judge_flow(const terrain *ground, const amount *costs, const cJSON *rows) {
    const world *land = ground->land;
    int *targets = new_array(land->size, sizeof(int));
    for (int cell = 0; cell < land->size;) {
        const char *moves = cJSON_GetStringValue(next_item(&rows, "rows of flow"));
        DEMAND(moves && strlen(moves) == (size_t)land->cols, "a row of flow has the wrong length");
        for (; *moves; moves++, cell++)
            targets[cell] = flow_target(ground, costs, cell, *moves);
    }
    for (int cell = 0; cell < land->size; cell++) {
        if (targets[cell] < 0)
            continue;
        int end = cell;
        for (int steps = 0; targets[end] != end; end = targets[end])
            DEMAND(targets[end] >= 0 && steps++ < land->size, "the flow from cell %d is lost",
                   cell);
        for (int at = cell; at != end;) {
            const int next = targets[at];
            targets[at] = end;
            at = next;
        }
    }
    free(targets);
}

static void judge_summary(const terrain *ground, const amount *costs, const cJSON *reply) {
    int counts[WITHIN + 1] = {0};
    amount most = 0;
    for (int cell = 0; cell < ground->land->size; cell++) {
        const reach expected = reach_of(costs[cell], ground->asked->max_cost);
        counts[expected]++;
        if (expected == WITHIN && costs[cell] > most)
            most = costs[cell];
    }
    const double reached = number_at(reply, "reached");
    DEMAND(reached >= counts[WITHIN] && reached <= counts[WITHIN] + counts[EITHER],
           "%g cells are reached, not %d", reached, counts[WITHIN]);
    const cJSON *farthest = member(reply, "farthest");
    DEMAND(cJSON_IsNull(farthest) == (reached == 0), "farthest is null only with nothing reached");
    if (reached > 0) {
        const double cost = number_at(farthest, "cost");
        DEMAND(is_cost(cost, costs[cell_from(ground, member(farthest, "cell"))]) &&
                   cost >= written_at_least(most) && cost <= ground->asked->max_cost,
               "the farthest cell costs %.15Lg, not %.12g", most, cost);
    }
}

void judge_distances(const terrain *ground, const cJSON *reply) {
    amount *costs = cheapest_costs(ground);
    if (has_format(ground, "matrix"))
        judge_matrix(ground, costs, items_of(reply, "distances"));
    if (has_format(ground, "list"))
        judge_list(ground, costs, items_of(reply, "list"));
    if (ground->asked->flow)
        judge_flow(ground, costs, items_of(reply, "flow"));
    judge_summary(ground, costs, reply);
    free(costs);
}
