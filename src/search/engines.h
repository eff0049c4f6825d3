/* The engines behind mazed_find_paths, and the table that picks one. */
#ifndef MAZED_SEARCH_ENGINES_H
#define MAZED_SEARCH_ENGINES_H

#include "base/simd.h"
#include "search/task.h"

typedef struct {
    const char *name;
    unsigned needs; /* traits of the task */
    /* Notes its arrivals in the task; or returns false, to leave the task to the next engine. */
    bool (*run)(mz_task *task);
} mz_engine;

/* The quickest first. */
extern const mz_engine mz_engines[];
extern const size_t mz_engine_count;

/* For tests: an engine that goes first whenever its needs are met, or NULL. */
extern const mz_engine *mz_forced_engine;

/* A bit for each engine that has answered on this workspace since the last call. */
uint32_t mz_take_engines_run(mazed_workspace *workspace);

void mz_run_engine(mz_task *task);

/* Tries only the engines that need a trait. */
bool mz_run_engine_for(mz_task *task, unsigned trait);

bool mz_run_even_ground(mz_task *task);
bool mz_run_indexed_jumps(mz_task *task);
bool mz_run_straight_line(mz_task *task);
bool mz_run_hex_line(mz_task *task);
bool mz_run_jump_points(mz_task *task);
MZ_DECLARE_KERNEL(bool, mz_run_maze_bfs, mz_task *task);
bool mz_run_tile_bfs(mz_task *task);
bool mz_run_link_hops(mz_task *task);
bool mz_run_brief_dijkstra(mz_task *task);
MZ_DECLARE_KERNEL(bool, mz_run_straight_runs, mz_task *task);
bool mz_run_dijkstra(mz_task *task);
bool mz_run_ordered_walk(mz_task *task);

/* For an engine that finds a route to one cell at a time, and knows nothing of blocked cells. */
bool mz_route_one_by_one(mz_task *task,
                         bool (*find)(mz_task *task, mazed_cell end, mz_route *route));

void mz_arrive_by_route(mz_task *task, mazed_cell end, mz_route route);

#endif
