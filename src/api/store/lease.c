#include "api/store/lease.h"

#include "api/fields/places.h"
#include "api/fields/prices.h"
#include "base/bytes/hash.h"

enum {
    QUICK_GRID = 128 << 10,  /* cells of which a network thread may build a terrain */
    SLOW_TO_INDEX = 4 << 20, /* past this, a kept grid is indexed only once a search is long */
    SLOW_SEARCH = 5 * MILLISECOND,
};

mazed_rules read_moves(const query *fields) {
    static const char *const corners[] = {"avoid", "cut", "squeeze"};
    return (mazed_rules){
        .neighbors = read_neighbors(fields),
        .corners = (mazed_corners)read_choice(fields, FIELD_CORNERS, ALL_NAMES(corners)),
        .agent_size = (int)read_count(fields, FIELD_AGENT_SIZE, 1, INT32_MAX, 1),
    };
}

static uint64_t hash_moves(const mazed_rules *rules) {
    const int moves[] = {rules->neighbors, (int)rules->corners, rules->agent_size};
    return keyed_hash(moves, sizeof moves, 0);
}

uint64_t terrain_hash(const call *asked) {
    const query *fields = &asked->query;
    const mazed_rules rules = read_moves(fields);
    const uint64_t parts[] = {
        fields->meaning_hashes[FIELD_OPEN],  fields->meaning_hashes[FIELD_WALLS],
        fields->meaning_hashes[FIELD_COSTS], fields->inherited & (WITH(WALLS) | WITH(COSTS)),
        read_marker(asked, FIELD_ENTRY),     read_marker(asked, FIELD_EXITS),
    };
    return keyed_hash(parts, sizeof parts, hash_moves(&rules)) | 1;
}

static mazed_status build(call *asked, account *payer, const mazed_rules *rules) {
    return mazed_terrain_create(&asked->pad->workspace, account_allocator(payer), asked->grid,
                                rules, &asked->lease.terrain);
}

static void find_or_build(call *asked) {
    terrain_lease *lease = &asked->lease;
    terrain_key key = {.asked = terrain_hash(asked)};
    lease->slot = map_borrow_terrain(asked->map, key);
    if (lease->slot)
        return;

    mz_require(!asked->hurried || asked->grid->code_count <= QUICK_GRID, MAZED_TIME_LIMIT);
    mazed_rules rules = read_moves(&asked->query);
    rules.prices = read_prices(
        asked, (uint32_t[]){read_marker(asked, FIELD_ENTRY), read_marker(asked, FIELD_EXITS)});
    key.resolved =
        keyed_hash(rules.prices, asked->grid->code_count * sizeof(double), hash_moves(&rules)) | 1;
    lease->slot = map_borrow_terrain(asked->map, key);
    if (lease->slot)
        return;

    mz_require(!asked->hurried || mazed_grid_size(asked->grid) <= QUICK_GRID, MAZED_TIME_LIMIT);
    mazed_status status = build(asked, &asked->map->memory, &rules);
    while (status == MAZED_NO_MEMORY && map_drop_terrain(asked->map))
        status = build(asked, &asked->map->memory, &rules);
    if (status == MAZED_OK)
        lease->slot = map_add_terrain(asked->map, key, lease->terrain);
    else if (status == MAZED_NO_MEMORY && asked->map->kept)
        status = build(asked, asked->memory, &rules);
    mz_check(status);
}

/* The index gets half of the time left, so that the search can still do without it. */
static void build_index(call *asked, size_t routes) {
    mazed_workspace *workspace = &asked->pad->workspace;
    const int64_t deadline = workspace->deadline;
    const int64_t time_left =
        asked->hurried ? (int64_t)asked->time_limit_ms * MILLISECOND : deadline - mazed_now();
    const int64_t allowance = time_left / 2;
    if (!map_begin_index(asked->map, asked->lease.slot, allowance))
        return;
    if (asked->hurried) {
        map_end_index(asked->map, asked->lease.slot, 0, MAZED_TIME_LIMIT);
        mz_throw(MAZED_TIME_LIMIT);
    }
    workspace->deadline = deadline - allowance;
    const mazed_status status = mazed_terrain_index(workspace, asked->lease.terrain, routes);
    workspace->deadline = deadline;
    const bool cancelled = workspace->cancelled && *workspace->cancelled;
    map_end_index(asked->map, asked->lease.slot, cancelled ? 0 : allowance, status);
}

const mazed_terrain *lease_terrain(call *asked, double expected_routes) {
    terrain_lease *lease = &asked->lease;
    if (lease->terrain)
        return lease->terrain;
    find_or_build(asked);
    if (!lease->slot)
        return lease->terrain;
    lease->terrain = lease->slot->terrain;
    if (!asked->map->kept) {
        if (expected_routes >= MAZED_ROUTES_WORTH_AN_INDEX)
            build_index(asked, (size_t)expected_routes);
    } else if (expected_routes > 0 && (expected_routes >= 1 || lease->slot->slow ||
                                       mazed_grid_size(asked->grid) <= SLOW_TO_INDEX)) {
        build_index(asked, SIZE_MAX);
    }
    return lease->terrain;
}

void lease_note_search(const call *asked, int64_t nanoseconds) {
    if (asked->lease.slot && nanoseconds > SLOW_SEARCH)
        asked->lease.slot->slow = true;
}

void lease_end(call *asked) {
    if (asked->lease.slot)
        map_return_terrain(asked->map, asked->lease.slot);
    else
        mazed_terrain_destroy(asked->lease.terrain);
    asked->lease = (terrain_lease){0};
}
