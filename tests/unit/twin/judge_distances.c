#include "unit/twin/judge.h"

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

/* Strikes out the moves that lead to this cell by a cheapest way, and then those before them. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as a path is long; the suite has the stack */
static void strike_upstream(const terrain *ground, const amount *costs, char *flow, int cell) {
    flow[cell] = '.';
    for (int way = 0; way < way_count(ground->asked); way++) {
        const int from = step_back(ground, cell, way);
        if (from >= 0 && flow[from] == letter_of(way) &&
            is_cost((double)(costs[cell] + step_cost(ground, cell, way)), costs[from]))
            strike_upstream(ground, costs, flow, from);
    }
}

static void judge_flow(const terrain *ground, const amount *costs, const cJSON *rows) {
    const world *land = ground->land;
    char *flow = new_array(land->size, 1);
    for (int cell = 0; cell < land->size; cell += land->cols) {
        const char *moves = cJSON_GetStringValue(next_item(&rows, "rows of flow"));
        DEMAND(moves && strlen(moves) == (size_t)land->cols, "a row of flow has the wrong length");
        memcpy(&flow[cell], moves, (size_t)land->cols);
    }
    for (int cell = 0; cell < land->size; cell++) {
        const reach wrong = flow[cell] == '.' ? WITHIN : BEYOND;
        DEMAND(reach_of(costs[cell], ground->asked->max_cost) != wrong &&
                   (flow[cell] == '*') == (ground->exits[cell] >= 0 && is_open(ground, cell)),
               "the flow at cell %d is %c", cell, flow[cell]);
    }
    for (int cell = 0; cell < land->size; cell++)
        if (flow[cell] == '*')
            strike_upstream(ground, costs, flow, cell);
    for (int cell = 0; cell < land->size; cell++)
        DEMAND(flow[cell] == '.', "the flow from cell %d loops, or is not the cheapest way", cell);
    free(flow);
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
