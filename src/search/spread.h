/* The engines behind mazed_find_distances, and the table that picks one. */
#ifndef MAZED_SEARCH_SPREAD_H
#define MAZED_SEARCH_SPREAD_H

#include "search/tree.h"

/* What an engine is asked, and its answer. */
typedef struct {
    mz_graph *graph; /* fresh; its starts are the sources */
    double max_cost;
    bool wants_marks;

    double *costs;   /* by node; INFINITY where not reached. Any past `max_cost` may be too high */
    double per_cost; /* what they count in: 1, or MZ_STRAIGHT for ticks */
    uint8_t *marks;  /* by node, where reached: how, as in a tree without headings */
} mz_spread;

typedef struct {
    const char *name;
    unsigned needs; /* traits of the terrain */
    /* Returns false, with the graph untouched, to leave the work to the next engine. */
    bool (*run)(mz_spread *spread);
} mz_spread_engine;

/* The quickest first. */
extern const mz_spread_engine mz_spread_engines[];
extern const size_t mz_spread_engine_count;

/* For tests: an engine that goes first whenever its needs are met, or NULL. */
extern const mz_spread_engine *mz_forced_spread_engine;

/* In what mz_take_engines_run returns, their bits start here. */
enum { MZ_FIRST_SPREAD_ENGINE = 16 };

void mz_run_spread_engine(mz_spread *spread);

MZ_DECLARE_KERNEL(bool, mz_spread_in_waves, mz_spread *spread);

/*
 * Turns a page's numbers into costs in place, drops those past the limit and counts the rest.
 * Returns the highest, or -1.
 */
MZ_DECLARE_KERNEL(double, mz_tally_page, const mz_spread *spread, uint32_t page, size_t *reached);

/* After that, turns the marks of a backward search into the letters of a flow field. */
MZ_DECLARE_KERNEL(const char *, mz_spell_page, const mz_spread *spread, uint32_t page);

#endif
