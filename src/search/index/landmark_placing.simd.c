/* Picks landmarks, each as far from the others as can be, and fills in their distances. */
#include "search/index/landmarks.h"

#include "search/bucket_queue.h"
#include "search/dijkstra.h"
#include "search/index/index.h"

#include <stdlib.h>

enum {
    BATCH = 64,
    MOST_SAMPLES = 4096, /* cells among which landmarks and the unit are chosen */
    UNITS_TRIED = 24,
    FEW_LANDMARKS = 8, /* beside which a search to choose the unit costs too much */
    USUAL_UNITS = 17,  /* to a step: a diagonal is 24.04, and 16 bits span 3,855 steps */
    COARSE_UNITS = 5,  /* to a step: the fewest that keep a diagonal, at 7, within a hundredth */
};

typedef struct {
    mazed_workspace *workspace;
    mz_landmarks *landmarks;
    mz_graph *graph; /* all open, so that a node's number is its place in the table */
    MZ_LIST(uint32_t) samples;
    uint16_t (*weights)[8]; /* by node or, at one price, by its directions */
    int group;              /* of lanes, that the weights are for */
    double lightest;
    uint16_t *distances; /* by landmark and node */
    uint8_t *waiting;
} placing;

static uint32_t largest_component(mz_arena *scratch, const mz_runs *components) {
    uint32_t *sizes = MZ_ZEROED(scratch, uint32_t, components->group_count);
    uint32_t largest = 0;
    for (uint32_t run = 0; run < components->starts.count; run++)
        if (++sizes[components->groups[run]] > sizes[largest])
            largest = components->groups[run];
    return largest;
}

static void take_samples(placing *job, const mz_runs *components) {
    const mz_graph *graph = job->graph;
    const uint32_t mainland = largest_component(graph->arena, components);
    /* An odd stride visits every column of a page. A small mainland is looked for more closely. */
    for (size_t stride = mz_node_count(graph) / MOST_SAMPLES | 1;
         job->samples.count < MOST_SAMPLES / 8; stride = stride / 4 | 1) {
        job->samples.count = 0;
        for (size_t node = 0; node < mz_node_count(graph); node += stride)
            if ((graph->ways[node] & MZ_OPEN) &&
                mz_group_at(components, mz_cell_of(graph, (uint32_t)node)) == mainland)
                MZ_PUSH(graph->arena, job->samples, (uint32_t)node);
        if (stride == 1)
            break;
    }
}

/* Halfway between what would make straight and diagonal steps cost the same both ways. */
static void choose_shift(placing *job, const mazed_terrain *terrain) {
    const mz_moves *moves = &terrain->moves;
    const double longest = mz_has(moves, MZ_STRAIGHT_ONLY) ? MZ_STRAIGHT : moves->diagonal_ticks;
    double shift = job->landmarks->flat_price > 0 ? 0 : (MZ_STRAIGHT + longest) / 4;
    for (const mz_arc *arc = moves->arcs[0].items; arc != MZ_END(moves->arcs[0]); arc++) {
        const double rise = fabs(mz_price_at(terrain, arc->at) - mz_price_at(terrain, arc->other));
        if (shift * rise > arc->ticks)
            shift = arc->ticks / rise * (1 - 1e-9);
    }
    job->landmarks->shift = shift;
}

/* The share of the sampled moves' weights that rounding down leaves. */
static double share_kept(const placing *job) {
    double kept = 0;
    double count = 0;
    for (size_t i = 0; i < job->samples.count; i += 32) {
        const uint32_t node = job->samples.items[i];
        uint32_t untried = mz_moves_from(job->graph, node) & MZ_DIRECTIONS;
        for (mz_step step; (step = mz_next_step(job->graph, node, &untried)).node != MZ_NO_NODE;) {
            const double weight =
                mz_step_weight(job->landmarks, job->graph, node, step, job->group);
            kept += weight > 0 ? floor(weight) / weight : 1;
            count++;
        }
    }
    return count > 0 ? kept / count : 1;
}

/*
 * The finest unit that spans the range is not the best: 17 to a step make a diagonal 24.04, and 18
 * make it 25.46. A range of more steps than 16 bits hold is cut short, which only weakens a bound.
 */
static void choose_unit(placing *job, double range) {
    mz_landmarks *landmarks = job->landmarks;
    const double step = job->graph->prices->least_paid * MZ_STRAIGHT;
    const double finest = MZ_MAX(range, step) / MZ_FAR;
    const double most_per_step =
        MZ_MAX(floor(step / finest), landmarks->flat_price > 0 ? COARSE_UNITS : 0);
    double best_unit = finest;
    double best_share = 0;
    for (int i = 0; i < UNITS_TRIED && (i == 0 || i < most_per_step); i++) {
        landmarks->unit = most_per_step >= 1 ? step / (most_per_step - i) : finest;
        const double share = share_kept(job);
        best_unit = share > best_share ? landmarks->unit : best_unit;
        best_share = MZ_MAX(share, best_share);
    }
    landmarks->unit = best_share < 0.8 && most_per_step < 1 ? step : best_unit;
}

static double sampled_weight(const placing *job) {
    double sum = 0;
    for (size_t i = 0; i < job->samples.count; i++) {
        const uint32_t node = job->samples.items[i];
        uint32_t untried = mz_moves_from(job->graph, node) & MZ_DIRECTIONS;
        for (mz_step step; (step = mz_next_step(job->graph, node, &untried)).node != MZ_NO_NODE;)
            sum += mz_step_weight(job->landmarks, job->graph, node, step, 0);
    }
    return sum;
}

/* Twice as many landmarks are worth a loss of about a fiftieth of each weight. */
static void choose_directions(const placing *job) {
    mz_landmarks *landmarks = job->landmarks;
    const double both_ways = sampled_weight(job);
    landmarks->directed = true;
    landmarks->directed = both_ways < 0.98 * sampled_weight(job);
}

static void list_weights_by_node(placing *job) {
    mz_graph *graph = job->graph;
    memset(job->weights, 0xFF, mz_node_count(graph) * sizeof *job->weights);
    for (uint32_t node = 0; node < mz_node_count(graph); node++) {
        uint32_t untried = mz_moves_from(graph, node) & MZ_DIRECTIONS;
        for (mz_step step; (step = mz_next_step(graph, node, &untried)).node != MZ_NO_NODE;)
            job->weights[node][step.move] =
                (uint16_t)mz_step_weight(job->landmarks, graph, node, step, job->group);
        mz_spend(job->workspace, 8);
    }
}

static void list_weights(placing *job) {
    const double cheapest = job->graph->prices->least_paid * MZ_STRAIGHT / job->landmarks->unit;
    job->lightest = MZ_MAX(floor(cheapest + 1e-9), 1);
    if (job->landmarks->flat_price == 0) {
        list_weights_by_node(job);
        return;
    }
    for (int direction = 0; direction < 8; direction++) {
        const double weight =
            mz_step_weight(job->landmarks, job->graph, 0, (mz_step){0, direction}, 0);
        for (int ways = 0; ways <= MZ_DIRECTIONS; ways++)
            job->weights[ways][direction] = ways >> direction & 1 ? (uint16_t)weight : MZ_FAR;
    }
}

static void spread_by_links(placing *job, uint16_t *distances, uint32_t node, mz_buckets *queue) {
    uint32_t untried = MZ_LINKED;
    for (mz_step step; (step = mz_next_link(job->graph, node, &untried)).node != MZ_NO_NODE;) {
        const double offer = distances[node] + floor(mz_step_weight(job->landmarks, job->graph,
                                                                    node, step, job->group));
        if (offer < distances[step.node]) {
            distances[step.node] = (uint16_t)offer;
            job->waiting[step.node] = true;
            mz_buckets_push(queue, offer, step.node);
        }
    }
}

/* As in dijkstra.simd.c, but over whole weights, with no ways back. A missing move weighs MZ_FAR.
 */
MZ_SPECIALIZED void spread_batch(placing *job, uint16_t *distances, uint32_t *nodes, size_t count,
                                 mz_buckets *queue, int directions) {
    uint32_t improved[8 * BATCH + 1];
    uint32_t *out = improved;
    uint8_t *waiting = job->waiting;
    const bool flat = job->landmarks->flat_price > 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = nodes[kept] = nodes[i];
        __builtin_prefetch(job->weights + (flat ? 0 : node));
        kept += waiting[node];
        waiting[node] = false;
    }
    for (size_t i = 0; i < kept; i++) {
        const uint32_t node = nodes[i];
        const uint32_t *offsets = mz_offsets_of(job->graph, node);
        const uint16_t *weights =
            job->weights[flat ? job->graph->ways[node] & MZ_DIRECTIONS : node];
        const uint32_t so_far = distances[node];
#pragma GCC unroll 8
        for (int direction = 0; direction < directions; direction++) {
            const uint32_t next = *out = node + offsets[direction];
            const uint32_t offer = so_far + weights[direction];
            const uint32_t known = distances[next];
            distances[next] = (uint16_t)MZ_MIN(offer, known);
            out += offer < known;
        }
        if (MZ_UNLIKELY(job->graph->ways[node] & MZ_LINKED))
            spread_by_links(job, distances, node, queue);
    }
    double keys[8 * BATCH];
    for (size_t i = 0; improved + i < out; i++) {
        waiting[improved[i]] = true;
        keys[i] = distances[improved[i]];
    }
    mz_buckets_push_all(queue, keys, improved, (size_t)(out - improved));
    mz_spend(job->workspace, 4 * count);
}

static void spread_from(placing *job, uint32_t start, uint16_t *distances) {
    const mz_mark mark = mz_arena_mark(job->graph->arena);
    mz_buckets queue;
    mz_buckets_start(&queue, job->graph->arena, 0, job->lightest);
    mz_buckets_push(&queue, 0, start);
    memset(distances, 0xFF, mz_node_count(job->graph) * sizeof *distances);
    distances[start] = 0;
    job->waiting[start] = true;
    while (mz_buckets_advance(&queue)) {
        uint32_t nodes[BATCH];
        for (size_t count; (count = mz_buckets_take(&queue, nodes, BATCH));) {
            if (mz_direction_count(job->graph->moves) == 8)
                spread_batch(job, distances, nodes, count, &queue, 8);
            else
                spread_batch(job, distances, nodes, count, &queue, 4);
        }
    }
    mz_arena_release(job->graph->arena, mark);
}

static int compare_doubles(const void *a, const void *b) {
    return MZ_COMPARE(*(const double *)a, *(const double *)b);
}

/* By sample, the ticks from the first. At one price, coarse weights will do and are quicker. */
static void measure_samples(placing *job, double *ticks) {
    mz_landmarks *landmarks = job->landmarks;
    const uint32_t *samples = job->samples.items;
    if (landmarks->flat_price > 0) {
        landmarks->unit = landmarks->flat_price * MZ_STRAIGHT / COARSE_UNITS;
        list_weights(job);
        spread_from(job, samples[0], job->distances);
        for (size_t i = 0; i < job->samples.count; i++)
            ticks[i] = job->distances[samples[i]] * landmarks->unit;
        return;
    }
    const mazed_cell start = mz_cell_of(job->graph, samples[0]);
    const mz_dijkstra_plan plan = {
        .graph = job->graph, .sources = {&start, 1}, .enough_ticks = INFINITY};
    const mz_costs costs = MZ_BEST(mz_dijkstra, &plan);
    for (size_t i = 0; i < job->samples.count; i++)
        ticks[i] = costs.ticks[samples[i]];
}

/* Sets the unit, and returns the place of the first landmark. */
static uint32_t survey(placing *job) {
    mz_landmarks *landmarks = job->landmarks;
    const mz_moves *moves = job->graph->moves;
    const bool whole_steps = mz_has(moves, MZ_STRAIGHT_ONLY | MZ_LOCAL);
    const bool hasty =
        landmarks->count < FEW_LANDMARKS && mz_suits_jumps(moves) && !mz_has(moves, MZ_CORRIDORS);
    if (landmarks->flat_price > 0 && (whole_steps || hasty)) {
        landmarks->unit = landmarks->flat_price * MZ_STRAIGHT / (whole_steps ? 1 : USUAL_UNITS);
        return job->samples.items[0];
    }
    mz_arena *arena = job->graph->arena;
    const mz_mark mark = mz_arena_mark(arena);
    double *ticks = MZ_NEW(arena, double, job->samples.count);
    measure_samples(job, ticks);
    size_t farthest = 0;
    for (size_t i = 0; i < job->samples.count; i++)
        farthest = ticks[i] > ticks[farthest] ? i : farthest;
    /* The few cells that are far dearer to reach do not count. The start is at the top edge, so
     * other cells are seldom half as far apart again. */
    qsort(ticks, job->samples.count, sizeof *ticks, compare_doubles);
    choose_unit(job, 1.5 * ticks[job->samples.count * 49 / 50]);
    mz_arena_release(arena, mark);
    return job->samples.items[farthest];
}

static uint32_t loneliest_sample(const placing *job, int placed) {
    const size_t nodes = mz_node_count(job->graph);
    uint32_t loneliest = 0;
    double most = -1;
    for (size_t i = 0; i < job->samples.count; i++) {
        const uint32_t node = job->samples.items[i];
        double nearest = MZ_FAR;
        double sum = 0;
        for (size_t landmark = 0; landmark < (size_t)placed; landmark++) {
            nearest = MZ_MIN(nearest, job->distances[landmark * nodes + node]);
            sum += job->distances[landmark * nodes + node];
        }
        /* A landmark serves the routes that point at it, so one on the fringe serves more. */
        const double score = nearest * sum;
        loneliest = score > most ? node : loneliest;
        most = MZ_MAX(score, most);
    }
    return loneliest;
}

static void fill_table(const placing *job) {
    const mz_landmarks *landmarks = job->landmarks;
    const size_t nodes = mz_node_count(job->graph);
    const size_t lanes = (size_t)landmarks->lanes;
    enum { STRETCH = 256 }; /* nodes, whose part of the table stays in the first cache */
    for (size_t first = 0; first < nodes; first += STRETCH) {
        uint16_t *table =
            memset(landmarks->table + first * lanes, 0, STRETCH * lanes * sizeof *table);
        for (size_t lane = 0; lane < (size_t)landmarks->count; lane++)
            for (size_t i = 0; i < STRETCH; i++)
                table[i * lanes + lane] = job->distances[lane * nodes + first + i];
        mz_spend(job->workspace, STRETCH * lanes / 4);
    }
}

void MZ_KERNEL(mz_place_landmarks)(mazed_workspace *workspace, const mazed_terrain *terrain,
                                   const mz_runs *components, mz_landmarks *landmarks) {
    placing job = {workspace, landmarks, .graph = mz_two_way_graph(workspace, terrain)};
    mz_open_all(job.graph);
    mz_graph_seal(job.graph);
    take_samples(&job, components);
    assert(job.samples.count > 0);
    const size_t nodes = mz_node_count(job.graph);
    job.distances = MZ_NEW(&workspace->arena, uint16_t, nodes * (size_t)landmarks->count);
    job.waiting = MZ_ZEROED(&workspace->arena, uint8_t, nodes);
    job.weights = mz_alloc(&workspace->arena, landmarks->flat_price > 0 ? MZ_DIRECTIONS + 1 : nodes,
                           sizeof *job.weights);
    choose_shift(&job, terrain);
    const uint32_t first = survey(&job);
    if (landmarks->count == MZ_MAX_LANDMARKS)
        choose_directions(&job);

    uint32_t places[MZ_MAX_LANDMARKS] = {0};
    for (int placed = 0; placed < landmarks->count; placed++) {
        job.group = placed / MZ_LANES;
        if (placed == 0 || (landmarks->directed && placed == MZ_LANES))
            list_weights(&job);
        places[placed] = landmarks->directed && job.group ? places[placed - MZ_LANES]
                         : placed                         ? loneliest_sample(&job, placed)
                                                          : first;
        spread_from(&job, places[placed], job.distances + nodes * (size_t)placed);
    }
    fill_table(&job);
}
