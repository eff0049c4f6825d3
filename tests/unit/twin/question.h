/* Random queries: what they mean, for the twin, and their JSON, for the service. */
#ifndef TESTS_UNIT_TWIN_QUESTION_H
#define TESTS_UNIT_TWIN_QUESTION_H

#include "unit/twin/world.h"

typedef enum { PATHS, ALL_PATHS, FLOOD, REGIONS, DISTANCES, ROUTE_COUNT } route;
extern const char *const route_names[ROUTE_COUNT];

typedef enum { NO_EXITS, BORDER_EXITS, LISTED_EXITS, MARKED_EXITS } exit_rule;

enum { MOST_LISTED = 80 };

typedef struct {
    int count;
    int cells[MOST_LISTED];
} cell_list;

typedef struct {
    route route;
    const world *land;
    char *fields; /* JSON with a comma before each field */
    bool xy;

    double prices[MOST_KINDS]; /* 0 for a wall, and for what a flood or the regions leave out */
    int neighbors, agent_size;
    mazed_corners corners;
    cell_list blocked;

    int entry; /* -1 for none */
    exit_rule exit_rule;
    cell_list exits;

    mazed_order order;
    int directions[8];
    const char *format;
    int max_paths, max_steps; /* the latter is -1 for any */
    bool trace, closest, smooth, flow, labels;
    double turn_cost, max_cost;
    int min_size, min_line, max_regions;
} question;

/*
 * Questions with the same `terrain_seed` read the grid alike. With `long_route`, the question is
 * one that an index can answer: the cheapest way to a few exits that may be far off.
 */
question random_question(rng *source, const world *land, route asked, uint64_t terrain_seed,
                         bool long_route);

#endif
