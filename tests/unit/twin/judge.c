#include "unit/twin/judge.h"

#include <math.h>
#include <stdarg.h>
#include <unistd.h>

#define ROUNDING_ERROR 2e-13L

evidence on_trial;

void convict(const char *format, ...) {
    char charge[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(charge, sizeof charge, format, arguments);
    va_end(arguments);
    char *name = format_text("twin-failure-%d.json", getpid());
    FILE *file = fopen(name, "we");
    if (file) {
        fputs(requoted(format_text("{'grid':%s%s}\n", on_trial.grid, on_trial.fields)), file);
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

void judge(const question *asked, const cJSON *reply) {
    static void (*const judges[])(const terrain *, const cJSON *) = {
        judge_paths, judge_all_paths, judge_flood, judge_regions, judge_distances};
    terrain ground = terrain_of(asked);
    const cJSON *refusal = member(reply, "error") ? member(reply, "error") : reply;
    const bool blocked = asked->entry >= 0 && ground.prices[asked->entry] == 0;
    DEMAND(strcmp(text_at(refusal, "code"), blocked ? "entry_blocked" : "") == 0,
           "the entry is %s, but: %s", blocked ? "blocked" : "open", text_at(refusal, "detail"));
    if (!blocked) {
        demand_number(reply, "rows", asked->land->rows);
        demand_number(reply, "cols", asked->land->cols);
        judges[asked->route](&ground, reply);
    }
    terrain_free(&ground);
}
