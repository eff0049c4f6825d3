#include "grid/terrain.h"

#include "grid/pack.h"

typedef struct {
    mazed_workspace *workspace;
    const mazed_grid *grid;
    const mazed_rules *rules;
    mz_arena arena;
    mazed_terrain *terrain;
} construction;

void mz_fit_square(mz_plane *plane, int side) {
    mz_plane_erode(plane, MAZED_RIGHT, MZ_MIN(side, plane->cols + 1));
    mz_plane_erode(plane, MAZED_DOWN, MZ_MIN(side, plane->rows + 1));
}

static bool has_open_block(const mz_plane *open) {
    for (int row = 1; row < open->rows; row++) {
        const uint64_t *above = mz_plane_row(open, row - 1);
        const uint64_t *here = mz_plane_row(open, row);
        uint64_t blocks = 0;
        for (int word = 0; word < open->words; word++)
            blocks |= above[word] & here[word] & mz_left_of(above + word) & mz_left_of(here + word);
        if (blocks)
            return true;
    }
    return false;
}

/* Finds the range of the prices, and returns which codes are open. */
static const bool *survey_prices(mz_arena *scratch, mazed_terrain *terrain) {
    bool *open = MZ_NEW(scratch, bool, terrain->grid.code_count);
    terrain->min_price = MAZED_MAX_PRICE;
    for (uint32_t code = 0; code < terrain->grid.code_count; code++) {
        const double price = terrain->rules.prices[code];
        open[code] = price != 0;
        if (!open[code])
            continue;
        mz_require(price >= MAZED_MIN_PRICE && price <= MAZED_MAX_PRICE, MAZED_INVALID);
        terrain->min_price = MZ_MIN(terrain->min_price, price);
        terrain->max_price = MZ_MAX(terrain->max_price, price);
    }
    terrain->max_price = MZ_MAX(terrain->max_price, terrain->min_price);
    return open;
}

mazed_rules mazed_default_rules(const double *prices) {
    return (mazed_rules){.prices = prices, .neighbors = 4, .agent_size = 1};
}

static void construct(void *context) {
    construction *job = context;
    const mazed_grid *grid = job->grid;
    const mazed_rules *rules = job->rules;
    mz_validate_grid(grid);
    mz_require(rules->prices && (rules->neighbors == 4 || rules->neighbors == 8) &&
                   rules->corners <= MAZED_CORNERS_SQUEEZE && rules->agent_size >= 1,
               MAZED_INVALID);

    mazed_terrain *terrain = MZ_ZEROED(&job->arena, mazed_terrain, 1);
    terrain->grid = *grid;
    terrain->rules = *rules;
    terrain->rules.prices =
        mz_alloc_copy(&job->arena, rules->prices, grid->code_count, sizeof(double));
    terrain->open = mz_plane_new(&job->arena, grid->rows, grid->cols);
    const mz_selection open = {.members = survey_prices(&job->workspace->arena, terrain)};
    MZ_BEST(mz_pack_selected, job->workspace, grid, mz_whole(grid), open, &terrain->open);
    mz_fit_square(&terrain->open, rules->agent_size);
    terrain->corridors = !has_open_block(&terrain->open);
    terrain->arena = job->arena;
    terrain->index_arena.allocator = job->arena.allocator;
    job->terrain = terrain;
}

mazed_status mazed_terrain_create(mazed_workspace *workspace, mazed_allocator allocator,
                                  const mazed_grid *grid, const mazed_rules *rules,
                                  mazed_terrain **terrain) {
    construction job = {workspace, grid, rules, {.allocator = allocator}, NULL};
    const mazed_status status = mz_run_aside(workspace, construct, &job);
    if (status != MAZED_OK)
        mz_arena_clear(&job.arena, 0);
    *terrain = job.terrain;
    return status;
}

void mazed_terrain_destroy(mazed_terrain *terrain) {
    if (!terrain)
        return;
    mz_arena_clear(&terrain->index_arena, 0);
    mz_arena arena = terrain->arena;
    mz_arena_clear(&arena, 0);
}
