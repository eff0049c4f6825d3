#include "api/store/lease.h"

#include "api/fields/rules.h"
#include "api/store/index_policy.h"

uint64_t terrain_hash(const call *asked) {
    return asked->query.fields[FIELD_SET] ? 0 : hash_rule_fields(asked);
}

static mazed_status build(call *asked, account *payer, const mazed_rules *rules) {
    return mazed_terrain_create(&asked->pad->workspace, account_allocator(payer), asked->grid,
                                rules, &asked->lease.terrain);
}

static void find_or_build(call *asked) {
    terrain_lease *lease = &asked->lease;
    grid_version *version = asked->version;
    terrain_cache *cache = &version->terrains;
    terrain_key key = {.asked = hash_rule_fields(asked)};
    lease->slot = terrains_borrow(cache, key);
    if (lease->slot)
        return;

    call_defer_pass_over(asked, asked->grid->code_count);
    const mazed_rules rules = read_rules(asked);
    key.resolved = hash_rules(asked, &rules);
    lease->slot = terrains_borrow(cache, key);
    if (lease->slot)
        return;

    call_defer_pass_over(asked, mazed_grid_size(asked->grid));
    mazed_status status = build(asked, &version->memory, &rules);
    while (status == MAZED_NO_MEMORY && terrains_drop_one(cache))
        status = build(asked, &version->memory, &rules);
    if (status == MAZED_OK)
        lease->slot = terrains_add(cache, key, lease->terrain);
    else if (status == MAZED_NO_MEMORY && version->kept)
        status = build(asked, asked->memory, &rules);
    mz_check(status);
}

const mazed_terrain *lease_terrain(call *asked, double expected_routes) {
    terrain_lease *lease = &asked->lease;
    if (lease->terrain)
        return lease->terrain;
    find_or_build(asked);
    if (lease->slot)
        lease->terrain = lease->slot->terrain;
    index_if_it_pays(asked, expected_routes);
    return lease->terrain;
}

void lease_end(call *asked) {
    if (asked->lease.slot)
        terrains_return(&asked->version->terrains, asked->lease.slot);
    else
        mazed_terrain_destroy(asked->lease.terrain);
    asked->lease = (terrain_lease){0};
}
