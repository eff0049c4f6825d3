/* The threads' scratchpads, held where any thread can take back the memory of one not in use. */
#ifndef MAZED_SERVER_PAD_RACK_H
#define MAZED_SERVER_PAD_RACK_H

#include "api/scratchpad.h"

#include <pthread.h>

typedef struct {
    scratchpad pad;
    pthread_mutex_t in_use;
    bool was_used; /* since the last `rack_trim_unused` */
} racked_pad;

typedef struct {
    racked_pad *slots;
    size_t count;
} pad_rack;

/* Returns false when memory is short. */
bool rack_start(pad_rack *rack, size_t count, account *budget, crew *around);
void rack_stop(pad_rack *rack);

scratchpad *rack_take(pad_rack *rack, size_t slot);
void rack_put_back(scratchpad *pad);

/* Empties one pad that is not in use; false when none of those holds anything. */
bool rack_empty_one(pad_rack *rack);

/* Trims the pads that nobody has taken since the last call; false when none held more. */
bool rack_trim_unused(pad_rack *rack, size_t keep);

#endif
