#include "grid/terrain.h"

#include "grid/clearance.h"
#include "grid/pack.h"

enum {
    MOSTLY = 8, /* with one dear cell in so many, in patches, enough routes still meet none */
    SAMPLES_PER_RARITY = 8, /* so many dear cells are then expected at the limit */
};

typedef struct {
    mazed_workspace *workspace;
    const mazed_grid *grid;
    mazed_rules rules;
    mz_arena arena;
    mazed_terrain *terrain;
} construction;

mazed_rules mazed_default_rules(const double *prices) {
    return (mazed_rules){.prices = prices, .neighbors = 4, .agent_size = 1};
}

static void validate_rules(const mazed_grid *grid, const mazed_rules *rules) {
    const mazed_board *board = &rules->board;
    const mazed_keep_away keep_away = rules->keep_away;
    const double diagonal = rules->diagonal_cost;
    mz_validate_board(grid, board, rules->neighbors);
    mz_require(rules->prices && (unsigned)rules->corners <= MAZED_CORNERS_SQUEEZE &&
                   rules->agent_size >= 1 && rules->radius >= 0 &&
                   (diagonal == 0 || (diagonal >= 1 && diagonal <= 2)) && keep_away.distance >= 0 &&
                   keep_away.cost >= 0 && keep_away.cost <= MAZED_MAX_PRICE,
               MAZED_INVALID);
    const int sizes = (rules->agent_size > 1) + (rules->radius > 0);
    const bool hexes = board->hex != MAZED_SQUARES;
    mz_require(sizes <= (hexes || board->thin_walls.shut ? 0 : 1) &&
                   !(hexes && keep_away.distance > 0),
               MAZED_INVALID);
}

static void note_price(mz_prices *prices, double price) {
    prices->least = MZ_MIN(prices->least, price);
    prices->most = MZ_MAX(prices->most, price);
    if (price > 0)
        prices->least_paid = MZ_MIN(prices->least_paid, MZ_MAX(price, MAZED_MIN_PRICE));
}

/* Fills in the prices, and returns which codes are open. */
static const bool *read_prices(construction *job, mz_prices *prices) {
    const uint32_t count = job->grid->code_count;
    bool *open = MZ_NEW(&job->workspace->arena, bool, count);
    double *by_code = MZ_NEW(&job->arena, double, count);
    *prices = (mz_prices){*job->grid, by_code, MAZED_MAX_PRICE, 0, MAZED_MAX_PRICE};
    for (uint32_t code = 0; code < count; code++) {
        const double given = job->rules.prices[code];
        const double price = by_code[code] = given == MAZED_FREE ? 0 : given;
        open[code] = given != 0;
        if (!open[code])
            continue;
        mz_require(price == 0 || (price >= MAZED_MIN_PRICE && price <= MAZED_MAX_PRICE),
                   MAZED_INVALID);
        note_price(prices, price);
    }
    prices->most = MZ_MAX(prices->most, prices->least);
    return open;
}

/* Narrows the open cells to where the walker can stand, and adds what `keep_away` charges. */
static void make_room_for_walker(construction *job, mz_plane *open, mz_prices *prices) {
    const mazed_rules *rules = &job->rules;
    const double *before = prices->by_code;
    mz_apply_clearance(job->workspace, &job->arena, rules, open, &prices->codes, &prices->by_code);
    for (uint32_t code = 0; prices->by_code != before && code < prices->codes.code_count; code++)
        note_price(prices, prices->by_code[code]);
    mz_cut_to_outline(open, mz_whole(job->grid), &rules->board);
    const mz_lattice lattice = mz_lattice_of(job->grid, &rules->board);
    mz_fit_square(&job->workspace->arena, open, &lattice, rules->agent_size);
}

/* The golden ratio spreads the samples evenly, whatever the grid's pattern. */
bool mz_is_dear_rare(const mazed_terrain *terrain, size_t rarity) {
    const size_t cells = mazed_grid_size(&terrain->grid);
    size_t open = 0;
    size_t dear = 0;
    for (uint32_t i = 0;
         i < MZ_MIN(cells, SAMPLES_PER_RARITY * rarity) && dear <= SAMPLES_PER_RARITY; i++) {
        const mazed_cell cell = mz_cell_in(mz_whole(&terrain->grid),
                                           (uint32_t)((uint32_t)(i * 0x9E3779B9) * cells >> 32));
        if (mz_plane_get(&terrain->moves.open, cell.row, cell.col)) {
            open++;
            dear += mz_price_at(terrain, cell) > terrain->prices.least;
        }
    }
    return dear * rarity <= open;
}

static void construct(void *context) {
    construction *job = context;
    const mazed_grid *grid = job->grid;
    mz_validate_grid(grid);
    validate_rules(grid, &job->rules);
    job->rules.board = mz_copy_board(&job->arena, &job->rules.board, grid->rows);

    mazed_terrain *terrain = MZ_ZEROED(&job->arena, mazed_terrain, 1);
    mz_prices *prices = &terrain->prices;
    terrain->grid = *grid;
    mz_plane open = mz_plane_new(&job->arena, grid->rows, grid->cols);
    MZ_BEST(mz_pack_selected, job->workspace, grid, mz_whole(grid),
            (mz_selection){.members = read_prices(job, prices)}, &open);
    make_room_for_walker(job, &open, prices);
    terrain->moves = mz_moves_of(job->workspace, &job->arena, grid, &job->rules, open);
    if (prices->least == prices->most && prices->least > 0)
        terrain->moves.traits |= MZ_UNIFORM;
    else if (prices->least > 0 && mz_is_dear_rare(terrain, MOSTLY))
        terrain->moves.traits |= MZ_MOSTLY_EVEN;
    terrain->arena = job->arena;
    terrain->index_arena.allocator = job->arena.allocator;
    job->terrain = terrain;
}

mazed_status mazed_terrain_create(mazed_workspace *workspace, mazed_allocator allocator,
                                  const mazed_grid *grid, const mazed_rules *rules,
                                  mazed_terrain **terrain) {
    construction job = {workspace, grid, *rules, {.allocator = allocator}, NULL};
    const mazed_status status = mz_run_aside(workspace, construct, &job);
    if (status != MAZED_OK)
        mz_arena_clear(&job.arena, 0);
    *terrain = job.terrain;
    return status;
}

void mazed_terrain_destroy(mazed_terrain *terrain) {
    if (!terrain)
        return;
    if (terrain->release_index)
        terrain->release_index(terrain);
    mz_arena_clear(&terrain->index_arena, 0);
    mz_arena arena = terrain->arena;
    mz_arena_clear(&arena, 0);
}
