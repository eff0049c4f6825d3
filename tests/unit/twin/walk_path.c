/*
 * Whether one path of a reply can be walked, at the cost it claims. A reply does not say which
 * link it took, or whether it took one to a neighbour, so every reading of it is tried.
 */
#include "unit/twin/judge.h"

typedef struct {
    const terrain *ground;
    walked_path *path;
    int *cells, *ways; /* of the reading in hand */
    bool *passed;      /* by cell, in that reading */
    int readings;      /* that hold to the end */
    int furthest;
    int patience; /* steps to try in search of a second reading */
} reader;

typedef struct {
    int steps;
    amount cost;
    const char *move;   /* the next one, or else: */
    const cJSON *point; /* the next one */
    bool on_point;
} progress;

static bool needs_waypoint(const reader *read, int steps, int way) {
    const question *asked = read->ground->asked;
    return steps == 0 || way != read->ways[steps - 1] || is_jump(asked, read->cells[steps], way) ||
           is_jump(asked, read->cells[steps - 1], way);
}

/* Whether the reply allows this step, which is then taken off it. */
static bool take_step(const reader *read, progress *so_far, int way, int next) {
    if (so_far->move)
        return *so_far->move++ == letter_of(way);
    const bool as_waypoints = has_format(read->ground, "waypoints");
    if (!so_far->point ||
        (as_waypoints && so_far->on_point != needs_waypoint(read, so_far->steps, way)))
        return false;
    so_far->on_point = cell_from(read->ground, so_far->point) == next;
    if (so_far->on_point)
        so_far->point = so_far->point->next;
    return so_far->on_point || as_waypoints;
}

static void finish_reading(reader *read, progress done) {
    walked_path *path = read->path;
    if (read->cells[done.steps] != path->end || done.point || (done.move && *done.move) ||
        !is_cost(path->cost, done.cost))
        return;
    read->readings++;
    memcpy(path->cells, read->cells, (size_t)(done.steps + 1) * sizeof(int));
    memcpy(path->ways, read->ways, (size_t)done.steps * sizeof(int));
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the path is long; the suite has the stack */
static void read_on(reader *read, progress so_far) {
    const terrain *ground = read->ground;
    const int at = read->cells[so_far.steps];
    const int before = so_far.steps ? read->ways[so_far.steps - 1] : FIRST_LINK;
    read->furthest = MZ_MAX(read->furthest, so_far.steps);
    if (so_far.steps == read->path->steps) {
        finish_reading(read, so_far);
        return;
    }
    /* Links between the same cells multiply the readings. One found is enough to go by. */
    if (read->readings == 1 && read->patience-- == 0)
        read->readings++;
    if (so_far.cost > read->path->cost && !is_cost(read->path->cost, so_far.cost))
        return;
    /* Only to be spared a turn, by links, may a path come to a cell twice. */
    read->passed[at] = ground->asked->turn_cost == 0;
    for (int way = 0; way < way_count(ground->asked) && read->readings < 2; way++) {
        const int next = ends_walk(ground, at) ? -1 : step(ground, at, way);
        progress after = so_far;
        if (next < 0 || read->passed[next] || !take_step(read, &after, way, next))
            continue;
        after.cost += step_cost(ground, next, way) + turns(before, way) * ground->asked->turn_cost;
        read->ways[after.steps] = way;
        read->cells[++after.steps] = next;
        read_on(read, after);
    }
    read->passed[at] = false;
}

static void read_route(const terrain *ground, const cJSON *written, walked_path *path) {
    const int count = path->steps + 1;
    reader read = {ground,
                   path,
                   no_cells(count),
                   no_cells(count),
                   new_array(ground->land->size, sizeof(bool)),
                   .patience = 100 * count};
    path->cells = no_cells(count);
    path->ways = no_cells(count);
    read.cells[0] = ground->asked->entry;
    progress start = {.on_point = true};
    if (has_format(ground, "moves")) {
        start.move = text_at(written, "moves");
    } else {
        start.point = items_of(written, ground->asked->format);
        DEMAND(cell_from(ground, next_item(&start.point, "cells")) == read.cells[0],
               "a wrong first cell");
    }
    read_on(&read, start);
    DEMAND(read.readings > 0,
           "the path to cell %d is not as its %s, end and cost say; %d of %d steps can be taken",
           path->exit, ground->asked->format, read.furthest, path->steps);
    if (read.readings > 1)
        forget_route(path);
    free(read.cells);
    free(read.ways);
    free(read.passed);
}

walked_path walk_path(const terrain *ground, const cJSON *path) {
    const question *asked = ground->asked;
    walked_path walked = {.exit = cell_from(ground, member(path, "exit")),
                          .steps = (int)number_at(path, "steps"),
                          .cost = number_at(path, "cost"),
                          .partial = cJSON_IsTrue(member(path, "partial"))};
    const bool has_end = walked.partial || asked->within > 0;
    walked.end = has_end ? cell_from(ground, member(path, "end")) : walked.exit;
    DEMAND(ground->exits[walked.exit] >= 0, "cell %d is no exit", walked.exit);
    DEMAND(cJSON_GetArraySize(path) ==
               3 + walked.partial + has_end + !has_format(ground, "none") + asked->smooth,
           "a path has the wrong fields");
    if (!has_format(ground, "none"))
        read_route(ground, path, &walked);
    if (asked->smooth)
        judge_smoothed(ground, &walked, items_of(path, "smoothed"));
    return walked;
}

void forget_route(walked_path *path) {
    free(path->cells);
    free(path->ways);
    path->cells = path->ways = NULL;
}
