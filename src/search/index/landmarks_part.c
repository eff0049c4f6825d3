/* How many landmarks pay, and how an edited terrain comes by those of its original. */
#include "search/index/index.h"

#include "grid/difference.h"

#include <math.h>
#include <string.h>

enum {
    MIN_LANDMARKS = 3,
    NANOSECONDS_PER_CELL = 15, /* for one landmark */
    FEWEST_CELLS = 1024,       /* fewer are searched through at once anyway */

    /* Cells times landmarks, at most: 32 MB where jumps do the most, and 256 MB elsewhere. */
    MOST_BESIDE_JUMPS = 16 << 20,
    MOST_OTHERWISE = 128 << 20,
    MOST_CELLS = 16 << 20, /* as a cell's lanes take 32 bytes however few are used */

    MIN_GUIDED_CORNERS = 32,
    ROUTES_PER_LANDMARK = 3, /* that repay one, were every cell a corner */
    FEW_DEAR_CELLS = 1024,   /* up to one in so many, routes seldom meet any */
    WORN_OUT = 64,           /* bounds have grown weak once one cell in so many has changed */
    ROUTES_FOR_A_COPY = 4,   /* which a copy and its repair cost without landmarks */
};

static bool stays_flat(const mazed_terrain *terrain) {
    return mz_is_uniform(terrain) ||
           (mz_has(&terrain->moves, MZ_MOSTLY_EVEN) && mz_is_dear_rare(terrain, FEW_DEAR_CELLS));
}

/* A landmark costs a search over all cells, and saves an ever smaller part of each route. */
static int count_for(const mazed_terrain *terrain, const mz_index *index, size_t routes) {
    const mz_moves *moves = &terrain->moves;
    const double cells = (double)mazed_grid_size(&terrain->grid);
    const unsigned tiles_serve = MZ_STRAIGHT_ONLY | MZ_LOCAL | MZ_THROUGH;
    if (cells > MOST_CELLS || cells < (double)MZ_THRESHOLD(FEWEST_CELLS))
        return 0;
    if (!(mz_suits_jumps(moves) || mz_has(moves, tiles_serve)) || !stays_flat(terrain))
        return (int)MZ_MIN(MZ_MIN(sqrt((double)routes), MZ_MAX_LANDMARKS), MOST_OTHERWISE / cells);
    if (!mz_suits_jumps(moves) || (index->jumps_tried && !index->jumps))
        return 0;
    const double corners = index->jumps ? index->jumps->corners.count : cells / 16;
    const double repaid = (double)routes / ROUTES_PER_LANDMARK * corners / cells;
    const double useful = MZ_MIN(sqrt((double)routes) / 2, MZ_LANES);
    return corners < MIN_GUIDED_CORNERS
               ? 0
               : (int)MZ_MIN(MZ_MIN(repaid, useful), MOST_BESIDE_JUMPS / cells);
}

static double cost(const mazed_terrain *terrain, const mz_index *index, size_t routes) {
    const size_t cells = mazed_grid_size(&terrain->grid);
    const int count = count_for(terrain, index, routes);
    /* Worn landmarks still serve, so only a terrain with no end in sight gets new ones. */
    const bool worn = routes == SIZE_MAX && index->wear > cells / WORN_OUT;
    const bool has_enough = index->landmarks && 2 * index->landmarks->count > count && !worn;
    /* Beside a hierarchy they serve only the edits and blocked cells that may come. */
    const bool idle = index->hierarchy && routes != SIZE_MAX;
    if (idle || count < MIN_LANDMARKS || has_enough ||
        (index->components && index->components->group_count == 0))
        return 0;
    return (double)cells * (count + 3) * NANOSECONDS_PER_CELL;
}

static void build(mz_indexing *job) {
    const mazed_terrain *terrain = job->terrain;
    const int count = count_for(terrain, &job->index, job->routes);
    const mz_landmarks model = {.count = count,
                                .lanes = count > MZ_LANES ? MZ_MAX_LANDMARKS : MZ_LANES,
                                .flat_price = stays_flat(terrain) ? terrain->prices.least : 0};
    job->unfinished = mz_landmarks_new(terrain->arena.allocator, &model, &terrain->grid);
    MZ_BEST(mz_place_landmarks, job->workspace, terrain, job->index.components, job->unfinished);
    job->index.landmarks = job->unfinished;
    job->index.corner_lanes = NULL;
    job->index.wear = 0;
    mz_publish_index(job);
}

/* Landmarks of the edited terrain's own, to be repaired; NULL if they would not pay. */
static mz_landmarks *own_landmarks(mz_indexing *job, mz_landmarks *theirs) {
    if (job->hands_over && theirs->holders == 1) {
        for (mz_index *index = (mz_index *)job->original->index; index;
             index = (mz_index *)index->earlier)
            index->landmarks = index->landmarks == theirs ? NULL : index->landmarks;
        return theirs;
    }
    if (job->routes < ROUTES_FOR_A_COPY)
        return NULL;
    mz_landmarks *copy = mz_landmarks_new(theirs->allocator, theirs, &job->terrain->grid);
    memcpy(copy->table, theirs->table, mz_table_size(theirs, &job->terrain->grid));
    return copy;
}

static void derive(mz_indexing *job) {
    const mazed_terrain *terrain = job->terrain;
    const mz_index *before = mz_index_of(job->original);
    mz_landmarks *theirs = before->landmarks;
    mazed_cells changed;
    if (!theirs || terrain->prices.least < theirs->flat_price ||
        !mz_find_changes(job->workspace, job->original, terrain, theirs->flat_price == 0, &changed))
        return;
    job->index.wear = before->wear + changed.count;
    if (MZ_BEST(mz_check_landmarks, job->workspace, terrain, changed, theirs, false)) {
        theirs->holders++;
        job->unfinished = theirs;
    } else {
        job->unfinished = own_landmarks(job, theirs);
        if (!job->unfinished ||
            !MZ_BEST(mz_check_landmarks, job->workspace, terrain, changed, job->unfinished, true))
            return;
    }
    job->index.landmarks = job->unfinished;
    mz_publish_index(job);
}

const mz_index_part mz_landmarks_part = {.cost = cost, .build = build, .derive = derive};
