/* Where a hierarchy pays. */
#include "search/index/index.h"

#include <math.h>

enum {
    FEWEST_CORNERS = 512,     /* among fewer, jumps with landmarks are as quick */
    MOST_CORNERS = 512 << 10, /* which take 70 MB */
    MOST_TANGLE = 4,          /* for each corner; past it a contraction is mostly given up */

    /* In nanoseconds. */
    PER_CORNER = 300,
    PER_TANGLE = 400,
};

/* What a route costs without it, in nanoseconds for each corner of the map. */
#define UNGUIDED_ROUTE 5.0
#define GUIDED_ROUTE 1.2

/* A cut through n islands passes about the root of n gaps, and contracting those takes the cube. */
static double tangle_of(const mz_index *index) {
    return pow((double)MZ_MAX(index->islands, 0), 1.5);
}

static double cost(const mazed_terrain *terrain, const mz_index *index, size_t routes) {
    (void)terrain;
    const double corners = index->jumps ? index->jumps->corners.count : 0;
    if (index->hierarchy_tried || corners < (double)MZ_THRESHOLD(FEWEST_CORNERS) ||
        corners > MOST_CORNERS || tangle_of(index) > corners * MOST_TANGLE)
        return 0;
    const double building = corners * PER_CORNER + tangle_of(index) * PER_TANGLE;
    const double saved =
        (double)routes * corners * (index->landmarks ? GUIDED_ROUTE : UNGUIDED_ROUTE);
    return saved > building ? building : 0;
}

static void build(mz_indexing *job) {
    mz_arena *arena = &job->terrain->index_arena;
    job->index.hierarchy = mz_contract(job->workspace, arena, job->index.jumps);
    if (!job->index.hierarchy)
        mz_arena_release(arena, job->published);
    job->index.hierarchy_tried = true;
    mz_publish_index(job);
}

const mz_index_part mz_hierarchy_part = {.cost = cost, .build = build};
