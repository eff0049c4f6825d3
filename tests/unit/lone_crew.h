/* A crew of no threads, whose chores run when the test says so. */
#ifndef TESTS_UNIT_LONE_CREW_H
#define TESTS_UNIT_LONE_CREW_H

#include "unit/client.h"

typedef struct {
    crew crew;
    TAILQ_HEAD(, chore) chores;
} lone_crew;

static inline void ignore_work(crew *self, shared_work *work) {
    (void)self, (void)work;
}

static inline bool is_never_needed(crew *self) {
    (void)self;
    return false;
}

static inline bool line_up(crew *self, chore *task) {
    TAILQ_INSERT_TAIL(&((lone_crew *)self)->chores, task, in_line);
    return true;
}

/* It becomes the caller's. */
static inline void lone_crew_start(lone_crew *idle) {
    idle->crew = (crew){.offer = ignore_work,
                        .withdraw = ignore_work,
                        .is_needed = is_never_needed,
                        .add_chore = line_up};
    TAILQ_INIT(&idle->chores);
    caller.pad.crew = &idle->crew;
}

/* Gives the first chore a turn; false if there is none. */
static inline bool run_one_chore(lone_crew *idle, bool is_cancelled) {
    chore *task = TAILQ_FIRST(&idle->chores);
    if (!task)
        return false;
    TAILQ_REMOVE(&idle->chores, task, in_line);
    const atomic_bool cancelled = is_cancelled;
    mazed_workspace_set_deadline(&caller.pad.workspace, INT64_MAX, &cancelled);
    if (task->run(task, &caller.pad))
        task->end(task);
    else
        line_up(&idle->crew, task);
    mazed_workspace_set_deadline(&caller.pad.workspace, INT64_MAX, NULL);
    return true;
}

static inline void finish_chores(lone_crew *idle) {
    while (run_one_chore(idle, false))
        continue;
}

/* The terrain that was last asked for, of the grid that was; NULL for none. */
static inline terrain_slot *last_terrain(void) {
    const grid_version *last = NULL;
    const grid_version *version;
    TAILQ_FOREACH(version, &caller.service.kept.by_use, by_use) {
        last = version;
    }
    terrain_slot *slot = last ? TAILQ_FIRST(&last->terrains->slots) : NULL;
    return slot && slot->owner == last ? slot : NULL;
}

/* As if its routes had taken long enough to earn it any index, yet not so long as to wait no more.
 */
static inline void earn_index(terrain_slot *slot) {
    slot->index.spent = mazed_terrain_index_cost(slot->terrain, FULL_INDEX);
}

#endif
