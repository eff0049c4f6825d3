#include "server/pad_rack.h"

#include <stdlib.h>

bool rack_start(pad_rack *rack, size_t count, account *budget, crew *around) {
    *rack = (pad_rack){.slots = calloc(count, sizeof *rack->slots)};
    for (; rack->slots && rack->count < count; rack->count++) {
        racked_pad *slot = &rack->slots[rack->count];
        scratchpad_start(&slot->pad, budget, SIZE_MAX);
        slot->pad.crew = around;
        pthread_mutex_init(&slot->in_use, NULL);
    }
    return rack->slots;
}

void rack_stop(pad_rack *rack) {
    while (rack_empty_one(rack))
        continue;
    free(rack->slots);
}

scratchpad *rack_take(pad_rack *rack, size_t slot) {
    assert(slot < rack->count);
    pthread_mutex_lock(&rack->slots[slot].in_use);
    rack->slots[slot].was_used = true;
    return &rack->slots[slot].pad;
}

void rack_put_back(scratchpad *pad) {
    pthread_mutex_unlock(&((racked_pad *)pad)->in_use);
}

static bool trim(racked_pad *slot, size_t keep) {
    const size_t before = slot->pad.memory.held;
    if (before > keep)
        scratchpad_trim(&slot->pad, keep);
    return slot->pad.memory.held < before;
}

bool rack_empty_one(pad_rack *rack) {
    bool freed = false;
    for (racked_pad *slot = rack->slots; !freed && slot < rack->slots + rack->count; slot++) {
        if (pthread_mutex_trylock(&slot->in_use) == 0) {
            freed = trim(slot, 0);
            pthread_mutex_unlock(&slot->in_use);
        }
    }
    return freed;
}

bool rack_trim_unused(pad_rack *rack, size_t keep) {
    bool freed = false;
    for (racked_pad *slot = rack->slots; slot < rack->slots + rack->count; slot++) {
        if (pthread_mutex_trylock(&slot->in_use) == 0) {
            freed |= !slot->was_used && trim(slot, keep);
            slot->was_used = false;
            pthread_mutex_unlock(&slot->in_use);
        }
    }
    return freed;
}
