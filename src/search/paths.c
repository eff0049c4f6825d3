#include "mazed/paths.h"

#include "grid/cost.h"
#include "search/choose.h"
#include "search/closest.h"
#include "search/smooth.h"

#include <math.h>

enum { NEARBY = 100 };

typedef struct {
    mz_trip trip;
    const mazed_paths_query *query;
    mz_route traced; /* reused from path to path */
    mz_cell_list smoothed;
    mz_milestones milestones; /* in the tree of the findings now delivered */
    mz_findings everywhere;   /* for partial paths */
    const mz_field *field;
} paths_job;

static mz_route route_to(paths_job *job, const mz_findings *findings, const mz_hit *hit) {
    if (!findings->retrace)
        return hit->route;
    job->traced.count = 0;
    findings->retrace(findings->context, hit, &job->trip.workspace->arena, &job->traced);
    mz_route_reverse(&job->traced);
    return job->traced;
}

static void measure(paths_job *job, const mz_findings *findings, const mz_hit *hit,
                    mazed_path *path) {
    const mz_milestone way = mz_measure_way(job->trip.workspace, job->trip.terrain, findings->tree,
                                            &job->milestones, hit->node);
    path->steps = way.steps;
    if (path->cost < 0)
        path->cost = mazed_round_cost(way.ticks / MZ_STRAIGHT);
}

static void spell_out(paths_job *job, const mz_findings *findings, const mz_hit *hit,
                      mazed_path *path) {
    mz_trip *trip = &job->trip;
    const mz_route route = route_to(job, findings, hit);
    path->legs = route.items;
    path->leg_count = route.count;
    path->steps = mz_route_steps(&route);
    mz_spend(trip->workspace, findings->retrace ? path->steps : 0);
    if (path->cost < 0)
        path->cost = mazed_round_cost(mz_route_ticks(trip->terrain, trip->asked.entry, &route) /
                                      MZ_STRAIGHT);
    if (job->query->smooth) {
        mz_smooth(trip->workspace, &trip->obstacles, trip->asked.entry, &route, &job->smoothed);
        path->smoothed = (mazed_cells){job->smoothed.items, job->smoothed.count};
    }
}

static bool deliver(paths_job *job, const mz_findings *findings, const mz_hit *hit,
                    mazed_cell exit) {
    mz_trip *trip = &job->trip;
    mazed_path path = {.exit = exit,
                       .end = hit->cell,
                       .partial = !mz_same_cell(exit, hit->cell),
                       .steps = hit->steps,
                       .cost = hit->cost};
    const bool needs_legs = !trip->asked.skip_legs || job->query->smooth;
    if (trip->delivered < trip->asked.max_paths) {
        if (!needs_legs && findings->tree)
            measure(job, findings, hit, &path);
        else if (needs_legs || !hit->steps)
            spell_out(job, findings, hit, &path);
    }
    return mz_trip_deliver(trip, &path);
}

static bool attempt_everywhere(const mz_board *board, void *context) {
    paths_job *job = context;
    const mazed_cell *entry = &job->trip.asked.entry;
    const mz_task task = {.entry = *entry, .wanted = SIZE_MAX};
    const mz_field_plan plan = {.sources = {entry, 1},
                                .turn_ticks = job->query->turn_cost * MZ_STRAIGHT,
                                .enough_ticks = INFINITY,
                                .task = &task};
    job->field = MZ_BEST(mz_search_field, board, &plan, &job->everywhere);
    return job->field;
}

/* The cells nearest to an exit among those that may be in reach, if they are close by. */
static mazed_cells likely_ends(mz_trip *trip, mazed_cell exit) {
    mz_cell_list nearest = {0};
    int least = NEARBY * NEARBY;
    for (int radius = 1; radius * radius <= least; radius++) {
        for (int down = -radius; down <= radius; down++) {
            for (int right = -radius; right <= radius;
                 right += abs(down) == radius ? 1 : 2 * radius) {
                const int row = exit.row + down;
                const int col = exit.col + right;
                const int distance = down * down + right * right;
                if (distance > least || row < 0 || row >= trip->terrain->grid.rows || col < 0 ||
                    col >= trip->terrain->grid.cols || !mz_trip_may_reach(trip, mz_cell(row, col)))
                    continue;
                nearest.count = distance < least ? 0 : nearest.count;
                least = distance;
                MZ_PUSH(&trip->workspace->arena, nearest, mz_cell(row, col));
            }
        }
    }
    return mz_sorted_cells(&trip->workspace->arena, (mazed_cells){nearest.items, nearest.count});
}

/* For a click on a wall, an ordinary search to the cells around it mostly does. */
static bool deliver_beside(paths_job *job, mazed_cell exit) {
    mz_trip detour = job->trip;
    detour.asked.exits.cells = likely_ends(&detour, exit);
    detour.asked.max_paths = 1;
    detour.result = &(mazed_paths_result){0};
    const mz_findings findings =
        mz_find_hits(&detour, &(mazed_paths_query){.turn_cost = job->query->turn_cost});
    if (findings.hits.count > 0)
        deliver(job, &findings, &findings.hits.items[0], exit);
    return findings.hits.count > 0;
}

typedef struct {
    mz_hit hit; /* first, so that these sort as hits; its cell is the exit */
    mazed_cell end;
} partial;

/* Keeps only as many as can be delivered, and one more, however many exits were missed. */
static void deliver_partial(paths_job *job, mazed_cells missed) {
    mz_trip *trip = &job->trip;
    mz_search_boards(trip->workspace, &trip->obstacles,
                      mz_bounds_of((mazed_cells){&trip->asked.entry, 1}), attempt_everywhere, job);
    const mazed_cell *ends = mz_closest_reached(trip->workspace, job->field, missed);
    const size_t wanted = MZ_MIN(trip->asked.max_paths - trip->delivered + 1, missed.count);
    partial *best = MZ_NEW(&trip->workspace->arena, partial, 2 * wanted);
    double too_dear = INFINITY;
    for (size_t i = 0, count = 0; i < missed.count; i++) {
        const uint32_t node = mz_field_node(job->field, ends[i]);
        const double cost = mazed_round_cost(job->field->ticks[node] / MZ_STRAIGHT);
        if (cost < too_dear)
            best[count++] =
                (partial){{.cell = missed.items[i], .node = node, .cost = cost}, ends[i]};
        if (count == 2 * wanted || i + 1 == missed.count) {
            qsort(best, count, sizeof *best, mz_compare_hits);
            count = wanted;
            too_dear = best[wanted - 1].hit.cost;
        }
        mz_spend(trip->workspace, 8);
    }
    for (partial *next = best; next < best + wanted; next++) {
        const mazed_cell exit = next->hit.cell;
        next->hit.cell = next->end;
        deliver(job, &job->everywhere, &next->hit, exit);
    }
}

static mazed_cells cells_of(mz_arena *arena, const mz_findings *findings) {
    mazed_cell *cells = MZ_NEW(arena, mazed_cell, findings->hits.count);
    for (size_t i = 0; i < findings->hits.count; i++)
        cells[i] = findings->hits.items[i].cell;
    return mz_sorted_cells(arena, (mazed_cells){cells, findings->hits.count});
}

static void find_paths(void *context) {
    paths_job *job = context;
    mz_trip *trip = &job->trip;
    const mazed_paths_query *query = job->query;
    const bool ordered = query->order != MAZED_ANY_ORDER;
    mz_require(query->order <= MAZED_DFS_STACK && query->turn_cost >= 0 &&
                   query->turn_cost <= (ordered ? 0 : MAZED_MAX_PRICE) &&
                   (ordered || query->max_trace == 0),
               MAZED_INVALID);
    mz_trip_begin(trip, &query->journey);

    const mz_findings findings = mz_find_hits(trip, query);
    for (size_t i = 0; i < findings.hits.count; i++)
        if (!deliver(job, &findings, &findings.hits.items[i], findings.hits.items[i].cell))
            break;
    if (trip->result->truncated || findings.hits.count >= trip->asked.exits.cells.count)
        return;
    const mazed_cells missed = mz_trip_missed(trip, cells_of(&trip->workspace->arena, &findings));
    job->milestones = (mz_milestones){0};
    if (!query->closest)
        mz_trip_report_unreachable(trip, missed);
    else if (missed.count > 1 || !deliver_beside(job, missed.items[0]))
        deliver_partial(job, missed);
}

mazed_status mazed_find_paths(mazed_workspace *workspace, const mazed_terrain *terrain,
                              const mazed_paths_query *query, mazed_path_sink sink,
                              mazed_paths_result *result) {
    *result = (mazed_paths_result){0};
    paths_job job = {
        .trip = {.workspace = workspace, .terrain = terrain, .sink = sink, .result = result},
        .query = query};
    return mz_run(workspace, find_paths, &job);
}
