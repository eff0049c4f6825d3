/* What a request may ask of the threads around it. */
#ifndef MAZED_API_CREW_H
#define MAZED_API_CREW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/queue.h>

struct scratchpad;

/* Work that idle threads may join. */
typedef struct shared_work {
    /* Takes part until nothing is left or the crew is needed elsewhere; true in the first case. */
    bool (*help)(struct shared_work *work, struct scratchpad *pad);

    /* The crew's. */
    struct shared_work *next;
    size_t helpers;
    bool exhausted;
} shared_work;

/* Work that no request waits for. One chore runs at a time, on a thread with nothing else to do. */
typedef struct chore {
    /*
     * The pad's workspace has no deadline, and is cancelled when a request needs the thread or its
     * memory. Returns false if there is more to do: the chore then goes to the back of the line.
     */
    bool (*run)(struct chore *self, struct scratchpad *pad);
    /* Called once, when it is done or the crew stops. The crew does not touch it again. */
    void (*end)(struct chore *self);
    TAILQ_ENTRY(chore) in_line;
} chore;

typedef struct crew {
    void (*offer)(struct crew *self, shared_work *work);
    /* Returns once every helper has left the work. */
    void (*withdraw)(struct crew *self, shared_work *work);

    /* Whether another request is waiting for a thread or for memory. */
    bool (*is_needed)(struct crew *self);
    /* Lends the calling thread to a waiting request, for about `most` nanoseconds or less. */
    void (*give_way)(struct crew *self, int64_t most);

    /* Returns false, with the chore still the caller's, when no thread would ever run it. */
    bool (*add_chore)(struct crew *self, chore *task);
} crew;

#endif
