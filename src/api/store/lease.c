#include "api/store/lease.h"

#include "api/fields/rules.h"
#include "api/store/index_policy.h"

uint64_t terrain_hash(const call *asked) {
    return hash_rule_fields(asked) ^ (asked->query.fields[FIELD_SET] ? 2 : 0);
}

static mazed_status build(call *asked, account *payer, const mazed_rules *rules) {
    return mazed_terrain_create(&asked->pad->workspace, account_allocator(payer), asked->grid,
                                rules, &asked->lease.terrain);
}

static void find_or_build(call *asked) {
    terrain_lease *lease = &asked->lease;
    grid_version *version = asked->version;
    terrain_cache *cache = version->terrains;
    terrain_key key = {.asked = lease->asked = hash_rule_fields(asked)};
    lease->slot = terrains_borrow(version, key);
    if (lease->slot)
        return;

    call_defer_pass_over(asked, asked->grid->code_count);
    const mazed_rules rules = read_rules(asked);
    key.resolved = hash_rules(asked, &rules);
    lease->slot = terrains_borrow(version, key);
    if (lease->slot)
        return;

    call_defer_pass_over(asked, mazed_grid_size(asked->grid));
    mazed_status status = build(asked, &cache->memory, &rules);
    while (status == MAZED_NO_MEMORY && terrains_drop_one(cache))
        status = build(asked, &cache->memory, &rules);
    if (status == MAZED_OK)
        lease->slot = terrains_add(version, key, lease->terrain);
    else if (status == MAZED_NO_MEMORY && version->kept)
        status = build(asked, asked->memory, &rules);
    mz_check(status);
}

typedef struct {
    call *edited;
    call unedited;
    double routes;
} comparison;

static void begin_from_original(void *context) {
    comparison *both = context;
    lease_terrain(&both->unedited, both->routes);
    index_begin(both->edited, both->unedited.lease.slot, both->routes);
}

/* The query's rules may not suit the grid as it was, and then there is nothing to share. */
static void share_original_index(call *asked, double routes) {
    comparison both = {asked, *asked, routes};
    both.unedited.lease = (terrain_lease){0};
    call_use_version(&both.unedited, asked->version->original);
    const mazed_status status = mz_try(begin_from_original, &both);
    lease_end(&both.unedited);
    mz_require(status != MZ_DEFERRED, status);
}

const mazed_terrain *lease_terrain(call *asked, double expected_routes) {
    terrain_lease *lease = &asked->lease;
    if (lease->terrain)
        return lease->terrain;
    find_or_build(asked);
    if (!lease->slot)
        return lease->terrain;
    lease->terrain = lease->slot->terrain;
    if (expected_routes == 0)
        return lease->terrain;
    if (!lease->slot->index.is_begun && asked->version->original)
        share_original_index(asked, expected_routes);
    if (!lease->slot->index.is_begun)
        index_begin(asked, NULL, expected_routes);
    index_if_it_pays(asked, expected_routes);
    return lease->terrain;
}

void lease_end(call *asked) {
    if (asked->lease.slot)
        terrains_return(asked->lease.slot);
    else
        mazed_terrain_destroy(asked->lease.terrain);
    asked->lease = (terrain_lease){0};
}
