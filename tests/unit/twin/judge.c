#include "unit/twin/judge.h"

#include <stdarg.h>
#include <unistd.h>

#define ROUNDING_ERROR 2e-13L

evidence on_trial;

void put_on_trial(const char *route_name, char *sent) {
    free(on_trial.sent);
    on_trial = (evidence){route_name, sent, 0};
}

void convict(const char *format, ...) {
    char charge[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(charge, sizeof charge, format, arguments);
    va_end(arguments);
    char *name = format_text("twin-failure-%d.json", getpid());
    FILE *file = fopen(name, "we");
    if (file) {
        fputs(requoted(on_trial.sent), file);
        fclose(file);
    }
    ck_abort_msg("%s (query %d of the request to %s in %s)", charge, on_trial.query, on_trial.route,
                 name);
    abort();
}

bool is_cost(double written, amount cost) {
    return cost < INFINITY && fabsl(written - cost) <= 1e-11L * cost;
}

double written_at_least(amount cost) {
    return as_written(cost * (1 - ROUNDING_ERROR));
}

double written_at_most(amount cost) {
    return as_written(cost * (1 + ROUNDING_ERROR));
}

reach reach_of(amount cost, double max_cost) {
    if (cost == INFINITY || !is_cost(max_cost, cost))
        return cost < max_cost ? WITHIN : BEYOND;
    return written_at_most(cost) <= max_cost   ? WITHIN
           : written_at_least(cost) > max_cost ? BEYOND
                                               : EITHER;
}

int cell_from(const terrain *ground, const cJSON *item) {
    const cJSON *first = item ? item->child : NULL;
    DEMAND(first && first->next, "a cell is missing");
    const int row = (ground->asked->xy ? first->next : first)->valueint;
    const int col = (ground->asked->xy ? first : first->next)->valueint;
    DEMAND(is_inside(ground->land, row, col), "[%d, %d] is outside", row, col);
    return row * ground->land->cols + col;
}

const cJSON *items_of(const cJSON *object, const char *key) {
    const cJSON *list = member(object, key);
    DEMAND(cJSON_IsArray(list), "the list %s is missing", key);
    return list->child;
}

const cJSON *next_item(const cJSON **cursor, const char *what) {
    const cJSON *item = *cursor;
    DEMAND(item, "too few %s", what);
    *cursor = item->next;
    return item;
}

void demand_number(const cJSON *object, const char *key, double expected) {
    DEMAND(number_at(object, key) == expected, "%s is %g, not %g", key, number_at(object, key),
           expected);
}

void demand_flag(const cJSON *object, const char *key, bool expected) {
    DEMAND((expected ? cJSON_IsTrue : cJSON_IsFalse)(member(object, key)), "%s is not %s", key,
           expected ? "true" : "false");
}

void demand_cells(const terrain *ground, const cJSON *object, const int *cells, int count) {
    const cJSON *cursor = items_of(object, "cells");
    for (int i = 0; i < count; i++)
        DEMAND(cell_from(ground, next_item(&cursor, "cells")) == cells[i], "cells differ at %d", i);
    DEMAND(!cursor, "more than %d cells", count);
}

void demand_parents(const cJSON *object, const visits *seen, int count) {
    const cJSON *cursor = items_of(object, "parents");
    for (int i = 0; i < count; i++)
        DEMAND(next_item(&cursor, "parents")->valueint ==
                   (i ? seen->ranks[seen->parents[seen->cells[i]]] : -1),
               "parents differ at %d", i);
    DEMAND(!cursor, "more than %d parents", count);
}

/* The code with which the question should be refused, or nothing. Of two faults, either may be
 * named. */
static const char *refusal_for(const terrain *ground, const char *given) {
    const question *asked = ground->asked;
    bool has_exit = false;
    for (int cell = 0; cell < ground->land->size; cell++)
        has_exit |= ground->exits[cell] >= 0;
    const bool lacks_end =
        (asked->finds_entry && asked->entry < 0) || (asked->exit_rule == DOOR_EXITS && !has_exit);
    const bool is_blocked = asked->entry >= 0 && !is_open(ground, asked->entry);
    if (is_blocked && !(lacks_end && strcmp(given, "invalid_request") == 0))
        return "entry_blocked";
    return lacks_end ? "invalid_request" : "";
}

void judge(const question *asked, const cJSON *reply) {
    static void (*const judges[])(const terrain *, const cJSON *) = {
        judge_paths, judge_all_paths, judge_flood, judge_regions, judge_distances};
    terrain ground = terrain_of(asked);
    const cJSON *refusal = member(reply, "error") ? member(reply, "error") : reply;
    const char *code = refusal_for(&ground, text_at(refusal, "code"));
    DEMAND(strcmp(text_at(refusal, "code"), code) == 0, "the code should be '%s', not '%s': %s",
           code, text_at(refusal, "code"), text_at(refusal, "detail"));
    if (!*code) {
        demand_number(reply, "rows", asked->land->rows);
        demand_number(reply, "cols", asked->land->cols);
        judges[asked->route](&ground, reply);
    }
    terrain_free(&ground);
}
