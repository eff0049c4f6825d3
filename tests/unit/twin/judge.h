/* Holds replies against the twin. */
#ifndef TESTS_UNIT_TWIN_JUDGE_H
#define TESTS_UNIT_TWIN_JUDGE_H

#include "unit/twin/twin.h"

/* What is being judged, so that a failure can leave the request behind. */
typedef struct {
    const char *route;
    char *sent;
    int query; /* in a batch */
} evidence;

extern evidence on_trial;

/* Takes over the request, and frees the one before. */
void put_on_trial(const char *route_name, char *sent);

__attribute__((format(printf, 1, 2))) _Noreturn void convict(const char *format, ...);

#define DEMAND(condition, ...) ((condition) ? (void)0 : convict(__VA_ARGS__))

void judge(const question *asked, const cJSON *reply);
void judge_paths(const terrain *ground, const cJSON *reply);
void judge_all_paths(const terrain *ground, const cJSON *reply);
void judge_flood(const terrain *ground, const cJSON *reply);
void judge_regions(const terrain *ground, const cJSON *reply);
void judge_distances(const terrain *ground, const cJSON *reply);

static inline bool has_format(const terrain *ground, const char *name) {
    return strcmp(ground->asked->format, name) == 0;
}

/* Whether a cost in a reply is this one, to 12 digits. */
bool is_cost(double written, amount cost);

/* The least and the most that a solver with rounding errors might write for a cost. */
double written_at_least(amount cost);
double written_at_most(amount cost);

typedef enum { BEYOND, EITHER, WITHIN } reach;

/* A cost that is about to round across `max_cost` may fall on either side. */
reach reach_of(amount cost, double max_cost);

/* The cell at the front of a pair, a run or a triple. */
int cell_from(const terrain *ground, const cJSON *item);

/* The first item of a list that must be there. */
const cJSON *items_of(const cJSON *object, const char *key);

/* Returns the item at `*cursor`, which must be one, and moves on. */
const cJSON *next_item(const cJSON **cursor, const char *what);

void demand_number(const cJSON *object, const char *key, double expected);
void demand_flag(const cJSON *object, const char *key, bool expected);
void demand_cells(const terrain *ground, const cJSON *object, const int *cells, int count);
void demand_parents(const cJSON *object, const visits *seen, int count);

/* A path of a reply, walked step by step. */
typedef struct {
    int exit, end, steps;
    double cost;
    bool partial;
    int *cells, *ways; /* NULL when the reply gives none, or can be read in several ways */
} walked_path;

walked_path walk_path(const terrain *ground, const cJSON *path);

/* Frees the cells and the ways. */
void forget_route(walked_path *path);

void judge_smoothed(const terrain *ground, const walked_path *path, const cJSON *points);

/* A cheapest route over even ground, with one bend at most. It has no steps if there is none. */
typedef struct {
    int steps, bends;
} plain_route;

/* By cell, to be freed. */
plain_route *plain_routes(const terrain *ground, const amount *costs);
void judge_bends(const question *asked, const walked_path *path, plain_route plain);

/* What replies of both path routes say beside their paths. `costs` are by exit. */
void judge_outcome(const terrain *ground, const cJSON *reply, const amount *costs, bool truncated);

#endif
