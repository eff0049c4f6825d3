#include "search/spread.h"

#include "search/dijkstra.h"

static bool spread_in_waves(mz_spread *spread) {
    return MZ_BEST(mz_spread_in_waves, spread);
}

static bool spread_by_dijkstra(mz_spread *spread) {
    mz_graph *graph = spread->graph;
    const mz_dijkstra_plan plan = {
        .graph = graph, .sources = graph->starts, .enough_ticks = mz_most_ticks(spread->max_cost)};
    const mz_costs found = MZ_BEST(mz_dijkstra, &plan);
    spread->costs = found.ticks;
    spread->per_cost = MZ_STRAIGHT;
    spread->marks = found.tree->marks;
    return true;
}

const mz_spread_engine mz_spread_engines[] = {
    {"waves", 0, spread_in_waves},
    {"dijkstra", 0, spread_by_dijkstra},
};

const size_t mz_spread_engine_count = MZ_COUNT(mz_spread_engines);
const mz_spread_engine *mz_forced_spread_engine;

static bool try_engine(mz_spread *spread, const mz_spread_engine *engine) {
    if (!mz_has(spread->graph->moves, engine->needs) || !engine->run(spread))
        return false;
    spread->graph->obstacles->workspace->engines_run |=
        1U << (MZ_FIRST_SPREAD_ENGINE + (engine - mz_spread_engines));
    return true;
}

void mz_run_spread_engine(mz_spread *spread) {
    if (mz_forced_spread_engine && try_engine(spread, mz_forced_spread_engine))
        return;
    for (const mz_spread_engine *engine = mz_spread_engines; !try_engine(spread, engine); engine++)
        assert(engine + 1 < mz_spread_engines + mz_spread_engine_count);
}
