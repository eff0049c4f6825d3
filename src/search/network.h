/* The part of a board that a path to an exit can use without visiting a cell twice. */
#ifndef MAZED_SEARCH_NETWORK_H
#define MAZED_SEARCH_NETWORK_H

#include "search/trip.h"

enum { MZ_IS_EXIT = 1, MZ_IS_REACHED = 2, MZ_IS_RIM = 4 };

typedef struct {
    mz_trip *trip;
    const mz_board *board;
    mazed_grid codes;
    uint8_t *moves; /* none lead into a dead end */
    uint8_t *kinds;
    int32_t offsets[8];
    uint32_t entry;
    mazed_cells exits;
    bool exits_end; /* going on from an exit is forbidden, or there is no other to go to */
} mz_network;

/* Returns false on reaching the rim, unless told to disregard it. */
bool mz_network_build(mz_network *network, mz_trip *trip, const mz_board *board, bool heed_rim);

static inline uint32_t mz_network_step(const mz_network *network, uint32_t cell, int direction) {
    return cell + (uint32_t)network->offsets[direction];
}

/* The ways on from a cell for a path that has come to it. */
static inline unsigned mz_network_onward(const mz_network *network, uint32_t cell) {
    return network->exits_end && (network->kinds[cell] & MZ_IS_EXIT) ? 0 : network->moves[cell];
}

static inline double mz_network_price(const mz_network *network, uint32_t cell) {
    return network->trip->terrain->rules.prices[mazed_grid_code(&network->codes, cell)];
}

/* Returns false when the path was one too many. */
bool mz_network_deliver(const mz_network *network, mz_route route, uint32_t steps, uint32_t exit,
                        double ticks);

void mz_backtrack_all(const mz_network *network, uint32_t max_steps);
void mz_list_cheapest(const mz_network *network);

#endif
