#include "search/index/hierarchy.h"

#include "base/workspace.h"
#include "grid/cost.h"

#define NONE UINT32_MAX

enum {
    /* Past these it is given up. The means are over all corners, and a maze has half as many. */
    MOST_NEIGHBORS = 128,
    MEAN_IN_SIGHT = 8,
    MEAN_SHORTCUTS = 20,

    MOST_LEGS_WRITTEN = 24, /* for an arc; more would save little time, and cost memory */
};

/* Between two corners that are both still there. It is in a list at each. */
typedef struct {
    int64_t ticks;
    uint32_t ends[2], next[2];
    mz_arc_walk halves[2]; /* from the first end; NONE if that one sees the other */
} edge;

typedef struct {
    uint32_t first_edge, degree;
    uint32_t busy_in; /* the last round in which a neighbour was taken out */
} corner_state;

typedef struct {
    mazed_workspace *workspace;
    mz_arena *scratch;
    int neighbors;
    mz_ranked_corner *corners;
    corner_state *states;
    MZ_LIST(edge) edges;
    uint32_t unused_edge;
    size_t edge_count, shortcuts;
    MZ_LIST(mz_rising_arc) arcs;
    mz_route legs;
    uint32_t taken_out;
} contraction;

static inline int side_of(const edge *between, uint32_t corner) {
    return between->ends[1] == corner;
}

/* Where a corner's list holds its edge to another, or ends. */
static inline uint32_t *find_edge(const contraction *job, uint32_t from, uint32_t to) {
    uint32_t *place = &job->states[from].first_edge;
    while (*place != NONE) {
        edge *between = &job->edges.items[*place];
        if ((between->ends[0] ^ between->ends[1] ^ from) == to)
            break;
        place = &between->next[side_of(between, from)];
    }
    return place;
}

/* Keeps the shorter of this edge and any that joins its ends already. */
static void join(contraction *job, edge fresh) {
    uint32_t number = *find_edge(job, fresh.ends[0], fresh.ends[1]);
    if (number != NONE) {
        edge *known = &job->edges.items[number];
        if (fresh.ticks < known->ticks) {
            for (int side = 0; side < 2; side++)
                fresh.next[side] = known->next[side_of(known, fresh.ends[side])];
            *known = fresh;
        }
        return;
    }
    number = job->unused_edge;
    if (number == NONE) {
        number = (uint32_t)job->edges.count;
        MZ_PUSH(job->scratch, job->edges, fresh);
    } else {
        job->unused_edge = job->edges.items[number].next[0];
    }
    for (int side = 0; side < 2; side++) {
        corner_state *end = &job->states[fresh.ends[side]];
        fresh.next[side] = end->first_edge;
        end->first_edge = number;
        end->degree++;
    }
    job->edges.items[number] = fresh;
    job->edge_count++;
}

static bool join_those_in_sight(contraction *job, const mz_jump_graph *sight) {
    const mazed_cells cells = mz_numbered_cells(job->scratch, &sight->corners);
    mz_jump_list seen = {0};
    size_t sightings = 0;
    for (const mazed_cell *cell = cells.items; cell != MZ_END(cells); cell++) {
        const uint32_t corner = mz_number_at(&sight->corners, cell->row, cell->col);
        job->corners[corner].cell = *cell;
        MZ_BEST(mz_jumps_from_start, job->scratch, sight, *cell, &seen);
        /* Open ground shows itself early. */
        const size_t allowed = MEAN_IN_SIGHT * (size_t)(cell - cells.items) + MOST_NEIGHBORS;
        sightings += seen.count;
        if (seen.count > MOST_NEIGHBORS || sightings > allowed)
            return false;
        mz_spend(job->workspace, 64);
        for (const mz_jump *jump = seen.items; jump != MZ_END(seen); jump++)
            join(job, (edge){.ticks = mz_open_ticks(*cell, jump->cell, job->neighbors),
                             .ends = {corner, jump->arrival >> 2},
                             .halves = {NONE, NONE}});
    }
    return true;
}

static mz_arc_course course_of(contraction *job, const edge *between, bool back) {
    MZ_RESERVE(job->scratch, job->legs, MOST_LEGS_WRITTEN);
    mz_route way = {job->legs.items + job->legs.count, 0, MOST_LEGS_WRITTEN};
    if (between->halves[0] == NONE) {
        mz_append_straight_way(&way, job->corners[between->ends[0]].cell,
                               job->corners[between->ends[1]].cell, job->neighbors, back);
    } else {
        const mz_arc_walk halves[2] = {between->halves[back] ^ back, between->halves[!back] ^ back};
        const mz_arc_course parts[2] = {job->arcs.items[halves[0] / 2].course,
                                        job->arcs.items[halves[1] / 2].course};
        if (!parts[0].leg_count || !parts[1].leg_count ||
            parts[0].leg_count + parts[1].leg_count > MOST_LEGS_WRITTEN)
            return (mz_arc_course){.halves = {halves[0], halves[1]}};
        for (int i = 0; i < 2; i++)
            mz_append_legs(&way, job->legs.items + parts[i].first_leg, parts[i].leg_count,
                           halves[i] % 2);
    }
    const mz_arc_course course = {(uint32_t)way.count, {(uint32_t)job->legs.count}};
    job->legs.count += way.count;
    return course;
}

/* Its edges become arcs, and each two of those a shortcut. */
static void take_out(contraction *job, uint32_t corner, uint32_t round) {
    const uint32_t first = (uint32_t)job->arcs.count;
    for (uint32_t number = job->states[corner].first_edge; number != NONE; job->edge_count--) {
        const edge between = job->edges.items[number];
        const int side = side_of(&between, corner);
        const uint32_t upper = between.ends[!side];
        *find_edge(job, upper, corner) = between.next[!side];
        job->states[upper].degree--;
        job->states[upper].busy_in = round;
        const mz_arc_course course = course_of(job, &between, side);
        MZ_PUSH(job->scratch, job->arcs, (mz_rising_arc){between.ticks, upper, course});
        job->edges.items[number].next[0] = job->unused_edge;
        job->unused_edge = number;
        number = between.next[side];
    }
    const uint32_t end = (uint32_t)job->arcs.count;
    mz_ranked_corner *ranked = &job->corners[corner];
    *ranked = (mz_ranked_corner){ranked->cell, job->taken_out++, first, end};
    const mz_rising_arc *arcs = job->arcs.items;
    for (uint32_t down = first; down < end; down++)
        for (uint32_t up = down + 1; up < end; up++)
            join(job, (edge){.ticks = arcs[down].ticks + arcs[up].ticks,
                             .ends = {arcs[down].upper, arcs[up].upper},
                             .halves = {2 * down + 1, 2 * up}});
    const size_t shortcuts = (size_t)(end - first) * (end - first - 1) / 2;
    job->shortcuts += shortcuts;
    mz_spend(job->workspace, 16 * (shortcuts + 1));
}

/*
 * A round takes out corners with no more neighbours than most have, and never two neighbours.
 * Corridors then shrink all along their length, which keeps the climbs short.
 */
static bool take_all_out(contraction *job, uint32_t count) {
    const size_t most_shortcuts = (size_t)count * MEAN_SHORTCUTS;
    uint32_t *left = MZ_NEW(job->scratch, uint32_t, count);
    for (uint32_t corner = 0; corner < count; corner++)
        left[corner] = corner;
    for (uint32_t round = 1; count; round++) {
        const size_t usual_degree = (2 * job->edge_count + count - 1) / count;
        uint32_t kept = 0;
        for (uint32_t i = 0; i < count; i++) {
            const corner_state state = job->states[left[i]];
            if (state.busy_in == round || state.degree > usual_degree)
                left[kept++] = left[i];
            else if (state.degree <= MOST_NEIGHBORS && job->shortcuts <= most_shortcuts)
                take_out(job, left[i], round);
            else
                return false;
        }
        count = kept;
    }
    return true;
}

const mz_hierarchy *mz_contract(mazed_workspace *workspace, mz_arena *arena,
                                const mz_jump_graph *graph) {
    const uint32_t count = graph->corners.count;
    mz_hierarchy hierarchy = {.sight = MZ_BEST(mz_stopping_at_corners, arena, graph)};
    contraction job = {.workspace = workspace,
                       .scratch = &workspace->arena,
                       .neighbors = graph->neighbors,
                       .corners = MZ_NEW(arena, mz_ranked_corner, count),
                       .states = MZ_NEW(&workspace->arena, corner_state, count),
                       .unused_edge = NONE};
    for (uint32_t corner = 0; corner < count; corner++)
        job.states[corner] = (corner_state){.first_edge = NONE};
    MZ_RESERVE(job.scratch, job.edges, 2 * (size_t)count + 1);
    MZ_RESERVE(job.scratch, job.arcs, 3 * (size_t)count + 1);
    MZ_RESERVE(job.scratch, job.legs, 12 * (size_t)count + 1);
    if (!join_those_in_sight(&job, &hierarchy.sight) || !take_all_out(&job, count))
        return NULL;
    hierarchy.corners = job.corners;
    hierarchy.arcs = mz_alloc_copy(arena, job.arcs.items, job.arcs.count, sizeof(mz_rising_arc));
    hierarchy.legs = mz_alloc_copy(arena, job.legs.items, job.legs.count, sizeof(mazed_leg));
    return mz_alloc_copy(arena, &hierarchy, 1, sizeof hierarchy);
}
