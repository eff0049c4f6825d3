/*
 * Superseded versions, each held as its difference from its successor, so that an old id costs
 * next to nothing. They name one another by id: where a link has gone, so have all before it.
 */
#ifndef MAZED_API_STORE_FORMER_GRIDS_H
#define MAZED_API_STORE_FORMER_GRIDS_H

#include "api/scratchpad.h"
#include "api/store/grid_version.h"

typedef struct former_grid former_grid;

typedef struct {
    account memory;
    pthread_mutex_t lock;
    TAILQ_HEAD(, former_grid) by_age; /* oldest first */
    LIST_HEAD(, former_grid) by_id[ID_BUCKETS];
    uint64_t last_serial;
} former_grids;

void formers_start(former_grids *formers, account *parent, size_t limit);

/* Returns false when there is none. */
bool formers_drop_oldest(former_grids *formers);

/* Returns false if the two differ in too much, or if there is no room or time. */
bool formers_add(former_grids *formers, const grid_version *old, const grid_version *successor,
                 scratchpad *pad);

bool formers_have(former_grids *formers, const char *id);

/* A version on its way back: its cells hold their difference from the grid with this id. */
typedef struct {
    grid_version *fresh;
    char id[GRID_ID_LENGTH + 1];
    uint64_t serial;
} restoration;

/* Gives a new version the values of a former one. These two return false for an unknown id. */
bool restoration_begin(former_grids *formers, restoration *job, mazed_workspace *workspace);

/* Moves on to the successor. */
bool restoration_follow(former_grids *formers, restoration *job);

/* Completes the version from the whole grid that has the job's id. */
void restoration_finish(restoration *job, const grid_version *whole, mazed_workspace *workspace);

#endif
