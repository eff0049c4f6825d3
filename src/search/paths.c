#include "mazed/paths.h"

#include "grid/cost.h"
#include "search/choose.h"
#include "search/closest.h"
#include "search/smooth.h"

#include <math.h>

typedef struct {
    mz_trip trip;
    const mazed_paths_query *query;
    mz_route traced; /* reused from path to path */
    mz_cell_list smoothed;
    mz_milestones milestones;
    mz_findings everywhere; /* for partial paths */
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
    const mz_trip *trip = &job->trip;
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
                    mazed_cell end) {
    mz_trip *trip = &job->trip;
    mazed_path path = {.exit = hit->cell,
                       .end = end,
                       .partial = !mz_same_cell(end, hit->cell),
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
    job->field = MZ_BEST(mz_search_field)(board, &plan, &job->everywhere);
    return job->field;
}

static void deliver_partial(paths_job *job, mazed_cells missed) {
    mz_trip *trip = &job->trip;
    mz_search_outward(trip->workspace, &trip->obstacles,
                      mz_bounds_of((mazed_cells){&trip->asked.entry, 1}), attempt_everywhere, job);
    job->milestones = (mz_milestones){0};
    const mazed_cell *ends = mz_closest_reached(trip->workspace, job->field, missed);

    struct partial {
        mz_hit hit; /* first, so that these sort as hits */
        mazed_cell end;
    } *partials = MZ_NEW(&trip->workspace->arena, struct partial, missed.count);
    for (size_t i = 0; i < missed.count; i++) {
        const uint32_t node = mz_field_node(job->field, ends[i]);
        const double cost = mazed_round_cost(job->field->ticks[node] / MZ_STRAIGHT);
        partials[i] =
            (struct partial){{.cell = missed.items[i], .node = node, .cost = cost}, ends[i]};
    }
    qsort(partials, missed.count, sizeof *partials, mz_compare_hits);
    for (size_t i = 0; i < missed.count; i++)
        if (!deliver(job, &job->everywhere, &partials[i].hit, partials[i].end))
            break;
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
    if (query->closest)
        deliver_partial(job, missed);
    else
        mz_trip_report_unreachable(trip, missed);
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
