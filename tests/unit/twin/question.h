/* Random queries: what they mean, for the twin, and their JSON, for the service. */
#ifndef TESTS_UNIT_TWIN_QUESTION_H
#define TESTS_UNIT_TWIN_QUESTION_H

#include "unit/twin/world.h"

typedef enum { PATHS, ALL_PATHS, FLOOD, REGIONS, DISTANCES, ROUTE_COUNT } route;
extern const char *const route_names[ROUTE_COUNT];

typedef enum { NO_EXITS, BORDER_EXITS, DOOR_EXITS, LISTED_EXITS, MARKED_EXITS } exit_rule;
typedef enum { SQUARES, ODD_ROWS, EVEN_ROWS, ODD_COLS, EVEN_COLS } hex_layout;

enum { MOST_LISTED = 80, MOST_LINKS = 8 };

typedef struct {
    int count;
    int cells[MOST_LISTED];
} cell_list;

typedef struct {
    int from, to;
    double cost;
    bool both_ways;
} cell_link;

typedef struct {
    route route;
    const world *land;
    /* JSON with a comma before each field. A batch may give the shared ones for all queries. */
    char *own_fields, *shared_fields;
    bool xy;

    hex_layout hex;
    bool wrap_x, wrap_y;
    int link_count;
    cell_link links[MOST_LINKS];

    double prices[MOST_KINDS]; /* INFINITY for a wall, and for what a flood or regions leave out */
    bool in_walls[MOST_KINDS]; /* named in `walls`; if open all the same, it is a marker */
    int barred[MOST_KINDS];    /* a bit for each direction that `one_way` rules out */
    int neighbors, agent_size;
    mazed_corners corners;
    double diagonal_cost, radius; /* 0 for none */
    mazed_keep_away keep_away;
    cell_list blocked;

    int entry;        /* -1 for none */
    bool finds_entry; /* it is left out of the request */
    exit_rule exit_rule;
    cell_list exits;

    mazed_order order;
    int directions[8];
    const char *format;
    int max_paths, max_steps; /* the latter is -1 for any */
    bool trace, closest, smooth, flow, labels;
    double turn_cost, max_cost, within;
    bool open_ground; /* a flood or regions with `open` or `walls` */
    int min_size, min_line, max_regions;
} question;

/*
 * Questions with the same `terrain_seed` read the grid alike. With `long_route`, the question is
 * one that an index can answer: the cheapest way to a few exits that may be far off.
 */
question random_question(rng *source, const world *land, route asked, uint64_t terrain_seed,
                         bool long_route);
void question_free(question *asked);

static inline bool has_hex_rows(const question *asked) {
    return asked->hex == ODD_ROWS || asked->hex == EVEN_ROWS;
}

static inline bool lists_exits(const question *asked) {
    return asked->exit_rule >= LISTED_EXITS;
}

static inline bool groups_by_value(const question *asked) {
    return !asked->open_ground && !asked->land->sides;
}

#endif
