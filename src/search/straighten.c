#include "search/straighten.h"

#include "grid/border.h"

#include <stdlib.h>

#define ROUNDING 1e-15 /* of a route's ticks, by which sums of the same prices may differ */

typedef struct {
    mz_query *query;
    const mz_moves *moves;
    const mz_route *route;
    mz_straightening *room;
    bool is_taut;
    mazed_leg legs[2]; /* the last shortcut that was found */
} straightener;

static void list_turns(const straightener *job) {
    const mz_query *query = job->query;
    mz_turn turn = {.cell = query->journey.entry};
    job->room->turns.count = 0;
    MZ_PUSH(query->arena, job->room->turns, turn);
    for (size_t i = 0; i < job->route->count; i++) {
        const mazed_leg leg = job->route->items[i];
        if (job->is_taut) {
            turn.cell = mazed_advance(turn.cell, leg.direction, leg.steps);
            turn.ticks += (long double)leg.steps * mz_step_ticks(job->moves, leg.direction) *
                          query->terrain->prices.least;
        }
        for (int step = 0; !job->is_taut && step < leg.steps; step++) {
            turn.cell = mz_follow(job->moves, turn.cell, leg.direction);
            turn.ticks += mz_move_ticks(query->terrain, leg.direction, turn.cell);
        }
        turn.steps += leg.steps;
        if (!mz_is_link(leg.direction)) {
            const bool doubled = !mz_has(job->moves, MZ_SQUARE) && !mz_is_diagonal(leg.direction);
            turn.down += mazed_row_step(leg.direction) * (leg.steps << doubled);
            turn.right += mazed_col_step(leg.direction) * (leg.steps << doubled);
        }
        MZ_PUSH(query->arena, job->room->turns, turn);
    }
}

typedef enum { DIAGONAL_AND_STRAIGHT, BOTH_STRAIGHT, BOTH_DIAGONAL, PAIRINGS } pairing;

/* Whether two legs of these kinds lead from one turn to another in as many steps as the route. */
static bool find_legs(const mz_moves *moves, const mz_turn *from, const mz_turn *to, pairing kinds,
                      mazed_leg legs[2]) {
    const int64_t down = to->down - from->down;
    const int64_t right = to->right - from->right;
    const int vertical = down > 0 ? MAZED_DOWN : MAZED_UP;
    const int horizontal = right > 0 ? MAZED_RIGHT : MAZED_LEFT;
    const int major = labs(right) > labs(down) ? horizontal : vertical;
    const int64_t most = MZ_MAX(labs(down), labs(right));
    const int64_t least = MZ_MIN(labs(down), labs(right));
    int directions[2] = {mz_diagonal_between(vertical, horizontal), major};
    int64_t counts[2] = {least, (most - least) >> !mz_has(moves, MZ_SQUARE)};
    if (kinds == BOTH_STRAIGHT) {
        directions[0] = vertical + horizontal - major;
        counts[1] = most;
    } else if (kinds == BOTH_DIAGONAL) {
        directions[1] = major == vertical ? mz_diagonal_between(vertical, mz_opposite(horizontal))
                                          : mz_diagonal_between(mz_opposite(vertical), horizontal);
        counts[0] = (most + least) / 2;
        counts[1] = (most - least) / 2;
    }
    for (int i = 0; i < 2; i++)
        legs[i] = (mazed_leg){(uint16_t)counts[i], (uint16_t)directions[i]};
    const int64_t steps = to->steps - from->steps;
    return (moves->directions >> directions[0] & moves->directions >> directions[1] & 1) &&
           counts[0] + counts[1] == steps && steps <= UINT16_MAX &&
           (kinds != BOTH_DIAGONAL || steps == most);
}

static bool may_pass(const straightener *job, mazed_cell cell) {
    return !mz_is_terminal(job->moves, cell) &&
           !(job->query->journey.exits.border && mz_is_on_border(job->moves, cell));
}

/* Gives up where the ground changes, which keeps the attempts that fail short. */
static bool is_as_cheap(const straightener *job, const mazed_leg legs[2], const mz_turn *from,
                        const mz_turn *to) {
    mz_query *query = job->query;
    mazed_cell at = from->cell;
    long double ticks = from->ticks;
    double ground = -1;
    uint32_t left = to->steps - from->steps;
    const mz_moves *moves = job->moves;
    const bool plain = mz_has(moves, MZ_PLAIN) && query->obstacles.blocked.count == 0;
    for (int i = 0; i < 2; i++) {
        for (int step = 0; step < legs[i].steps; step++) {
            mz_spend(query->workspace, 2);
            const int direction = legs[i].direction;
            if (plain ? !mz_can_step(&moves->open, moves->corners, at.row, at.col,
                                     mazed_row_step(direction), mazed_col_step(direction))
                      : !mz_try_step(&query->obstacles, at, direction, &at))
                return false;
            at = plain ? mazed_advance(at, direction, 1) : at;
            const double price = mz_price_at(query->terrain, at);
            if (--left > 0 && ((ground >= 0 && price != ground) || !may_pass(job, at)))
                return false;
            ground = price;
            ticks += price * mz_step_ticks(moves, direction);
        }
    }
    assert(mz_same_cell(at, to->cell));
    return ticks <= to->ticks * (1 + ROUNDING);
}

/* Of the two ways round, the one that goes on as the route has come is tried first. */
static bool can_skip(void *context, size_t from, size_t to) {
    straightener *job = context;
    const mz_turn *start = &job->room->turns.items[from];
    const mz_turn *end = &job->room->turns.items[to];
    const mz_route *so_far = &job->room->route;
    const int heading = so_far->count ? so_far->items[so_far->count - 1].direction
                                      : job->route->items[from].direction;
    for (pairing kinds = DIAGONAL_AND_STRAIGHT; kinds < PAIRINGS; kinds++) {
        mazed_leg legs[2];
        const bool fits = find_legs(job->moves, start, end, kinds, legs);
        for (int attempt = 0; fits && attempt < 2; attempt++) {
            const int first = attempt ^ (legs[1].direction == heading);
            const mazed_leg ordered[2] = {legs[first], legs[!first]};
            if (is_as_cheap(job, ordered, start, end)) {
                job->legs[0] = ordered[0];
                job->legs[1] = ordered[1];
                return true;
            }
        }
    }
    return false;
}

mz_route mz_straighten(mz_query *query, mz_route route, bool is_taut, mz_straightening *room) {
    if (route.count < 2)
        return route;
    straightener job = {.query = query,
                        .moves = &query->terrain->moves,
                        .route = &route,
                        .room = room,
                        .is_taut = is_taut};
    list_turns(&job);
    room->route.count = 0;
    if (is_taut && !can_skip(&job, 0, route.count))
        return route;
    for (size_t at = 0, end = 0; at < route.count;) {
        const bool is_start = at >= end;
        for (end = MZ_MAX(at, end); end < route.count && !mz_is_link(route.items[end].direction);)
            end++;
        const size_t next =
            at == end ? at + 1 : mz_farthest_shortcut(at, end, is_start, can_skip, &job);
        const bool skips = next > at + 1 + (job.legs[0].steps && job.legs[1].steps);
        for (int i = 0; i <= skips; i++) {
            const mazed_leg leg = skips ? job.legs[i] : route.items[at];
            mz_route_add(query->arena, &room->route, leg.direction, leg.steps);
        }
        at = skips ? next : at + 1;
    }
    return room->route;
}
