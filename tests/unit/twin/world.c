#include "unit/twin/world.h"

void *new_array(int count, size_t size) {
    void *items = calloc((size_t)count + 1, size);
    REQUIRE(items, "out of memory");
    return items;
}

int *no_cells(int count) {
    return memset(new_array(count, sizeof(int)), -1, (size_t)count * sizeof(int));
}

double random_price(rng *source, int scale) {
    static const double extremes[] = {1e-6, 1e-3, 1, 1000, 1e9};
    switch (scale) {
    case 0:
        return random_between(source, 1, 9);
    case 1:
        return random_between(source, 1, 12) / 4.0;
    case 2:
        return random_between(source, 1, 999) / 1000.0;
    case 3:
        return random_between(source, 1, 5000);
    case 4:
        return pow(10, random_between(source, -590, 890) / 100.0);
    default:
        return PICK(source, extremes);
    }
}

static void paint(world *land, int top, int left, int rows, int cols, int kind) {
    for (int row = top; row < top + rows; row++)
        for (int col = left; col < left + cols; col++)
            if (is_inside(land, row, col))
                land->kinds[row * land->cols + col] = kind;
}

static void scatter(rng *source, world *land, int per_mille, int kind) {
    for (int cell = 0; cell < land->size; cell++)
        if (random_below(source, 1000) < per_mille)
            land->kinds[cell] = kind;
}

static void build_rooms(rng *source, world *land) {
    const int side = random_between(source, 3, 24);
    const int door = random_between(source, 1, 3);
    for (int top = 0; top < land->rows; top += side) {
        for (int left = 0; left < land->cols; left += side) {
            paint(land, top, left, 1, side, WALL);
            paint(land, top, left, side, 1, WALL);
            if (random_chance(source, 75))
                paint(land, top, left + random_between(source, 1, side - 1), 1, door, FLOOR);
            if (random_chance(source, 75))
                paint(land, top + random_between(source, 1, side - 1), left, door, 1, FLOOR);
        }
    }
}

/* Recursive division, with corridors `pitch` - 1 wide. The arguments count corridors. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the grid's sides */
static void divide(rng *source, world *land, int pitch, mazed_rect area) {
    if (area.rows < 2 || area.cols < 2)
        return;
    mazed_rect first = area;
    mazed_rect second = area;
    if (area.rows > area.cols) {
        first.rows = random_between(source, 1, area.rows - 1);
        second.top += first.rows;
        second.rows -= first.rows;
        const int door = area.left + random_below(source, area.cols);
        paint(land, second.top * pitch - 1, area.left * pitch - 1, 1, area.cols * pitch, WALL);
        paint(land, second.top * pitch - 1, door * pitch, 1, pitch - 1, FLOOR);
    } else {
        first.cols = random_between(source, 1, area.cols - 1);
        second.left += first.cols;
        second.cols -= first.cols;
        const int door = area.top + random_below(source, area.rows);
        paint(land, area.top * pitch - 1, second.left * pitch - 1, area.rows * pitch, 1, WALL);
        paint(land, door * pitch, second.left * pitch - 1, pitch - 1, 1, FLOOR);
    }
    divide(source, land, pitch, first);
    divide(source, land, pitch, second);
}

static void build_maze(rng *source, world *land) {
    static const int pitches[] = {2, 2, 2, 3, 4, 9};
    const int pitch = PICK(source, pitches);
    divide(source, land, pitch,
           (mazed_rect){0, 0, (land->rows + pitch - 1) / pitch, (land->cols + pitch - 1) / pitch});
    if (random_chance(source, 40))
        scatter(source, land, random_below(source, 100), FLOOR);
}

/* Long straight and slanting walls force detours far beyond a search's first window. */
static void build_barriers(rng *source, world *land) {
    for (int left = random_between(source, 1, 12); left > 0; left--) {
        const int direction = random_below(source, 8);
        int row = random_below(source, land->rows);
        int col = random_below(source, land->cols);
        for (int length = random_below(source, land->rows + land->cols); length > 0; length--) {
            paint(land, row, col, 1, 1, WALL);
            row += mazed_row_step(direction);
            col += mazed_col_step(direction);
        }
    }
}

static void build_walls(rng *source, world *land) {
    static const int densities[] = {0, 2, 20, 100, 200, 300, 400, 550};
    static void (*const builders[])(rng *, world *) = {build_rooms, build_maze, build_barriers};
    if (random_chance(source, 40))
        scatter(source, land, PICK(source, densities), WALL);
    else
        PICK(source, builders)(source, land);
}

static void fence_focus(rng *source, world *land) {
    const int reach = random_between(source, 1, random_chance(source, 50) ? 14 : 60);
    const int side = 2 * reach + 1;
    const int top = land->focus / land->cols - reach;
    const int left = land->focus % land->cols - reach;
    for (int far = 0; far < side; far += side - 1) {
        paint(land, top + far, left, 1, side, WALL);
        paint(land, top, left + far, side, 1, WALL);
    }
    if (random_chance(source, 60))
        paint(land, top, left + random_below(source, side), 1, 3, FLOOR);
}

static void vary_floors(rng *source, world *land) {
    const int patch = random_chance(source, 50) ? 1 : random_between(source, 2, 20);
    const int share = random_between(source, 1, random_chance(source, 40) ? 8 : 100);
    const uint64_t seed = random_bits(source);
    for (int cell = 0; cell < land->size; cell++) {
        const int place = cell / land->cols / patch * land->cols + cell % land->cols / patch;
        rng local = {seed + (uint64_t)place};
        if (land->kinds[cell] == FLOOR && random_chance(&local, share))
            land->kinds[cell] = random_between(&local, OTHER_FLOOR, land->kind_count - 1);
    }
}

static void place_markers(rng *source, world *land) {
    land->start = land->focus;
    for (int goals = random_between(source, 1, 5); goals > 0; goals--)
        land->kinds[(land->start + random_between(source, 1, land->size - 1)) % land->size] = GOAL;
    land->kinds[land->start] = START;
}

static bool is_taken(const world *land, int kind) {
    for (int other = 0; other < kind; other++)
        if (land->numbers[other] == land->numbers[kind])
            return true;
    return false;
}

/* With `has_zero`, the last floor is 0, which is a wall or free as the question says. */
static void choose_prices(rng *source, world *land, bool has_zero) {
    const int scale = random_below(source, PRICE_SCALES);
    for (int kind = 0; kind < land->kind_count; kind++) {
        double *number = &land->numbers[kind];
        if (kind >= WALL && kind <= GOAL)
            *number = WALL - kind - has_zero;
        else
            for (*number = random_price(source, scale); is_taken(land, kind);)
                *number = random_price(source, 3) / 8;
    }
    if (has_zero)
        land->numbers[land->kind_count > OTHER_FLOOR ? land->kind_count - 1 : FLOOR] = 0;
}

static void build_blocks(rng *source, world *land, bool plain) {
    static const int other_floors[] = {0, 0, 1, 2, 4, 7, 30, MOST_KINDS - OTHER_FLOOR};
    land->kind_count = OTHER_FLOOR + (plain ? 0 : PICK(source, other_floors));
    land->holds_prices = !plain && random_chance(source, 25);
    build_walls(source, land);
    if (random_chance(source, 40))
        fence_focus(source, land);
    if (land->kind_count > OTHER_FLOOR)
        vary_floors(source, land);
    if (land->holds_prices)
        choose_prices(source, land, random_chance(source, 30));
}

/* Chooses what the bits of a mask mean. The kind past the last mask stands in for HOLE's. */
static void choose_sides(rng *source, world *land) {
    enum { MASKS = 16 };
    land->kind_count = MASKS + 1;
    land->numbers[MASKS] = HOLE;
    const bool openings = random_chance(source, 50);
    char letters[5] = "";
    for (int direction = 0; direction < 4; direction++) {
        int bit = random_below(source, 4);
        while (letters[bit])
            bit = (bit + 1) % 4;
        letters[bit] = MAZED_DIRECTION_LETTERS[direction];
        for (int kind = 0; kind < land->kind_count; kind++)
            land->shut[kind] |= (((int)land->numbers[kind] >> bit & 1) != openings) << direction;
    }
    land->sides = format_text(",'sides':{'%s':'%s'}", openings ? "openings" : "walls", letters);
}

static void build_thin_walls(rng *source, world *land) {
    const int inner_percent = random_below(source, 35);
    const int outer_percent = random_between(source, 40, 99);
    choose_sides(source, land);
    for (int cell = 0; cell < land->size; cell++) {
        int shut = 0;
        for (int side = 0; side < 4; side++) {
            const bool inner = is_inside(land, cell / land->cols + mazed_row_step(side),
                                         cell % land->cols + mazed_col_step(side));
            shut |= random_chance(source, inner ? inner_percent : outer_percent) << side;
        }
        while (land->kinds[cell] == HOLE || land->shut[land->kinds[cell]] != shut)
            land->kinds[cell]++;
    }
}

static void spell_values(rng *source, world *land) {
    for (int kind = 0; kind < land->kind_count; kind++)
        snprintf(land->values[kind], sizeof land->values[kind], kind == HOLE ? "null" : "%.17g",
                 land->numbers[kind]);
    if (land->start < 0 || land->holds_prices || random_chance(source, 40))
        return;
    land->numbers[START] = land->numbers[GOAL] = NAN;
    snprintf(land->values[START], sizeof land->values[START], "'%c'",
             "Ss"[random_below(source, 2)]);
    snprintf(land->values[GOAL], sizeof land->values[GOAL], "'%c'",
             "EeGg"[random_below(source, 4)]);
}

char *grid_json(const world *land) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int cell = 0; cell < land->size; cell++) {
        fputs(cell == 0 ? "[[" : cell % land->cols ? "," : "],[", out);
        fputs(land->values[land->kinds[cell]], out);
    }
    fputs("]]", out);
    return draft_end(&text);
}

world random_world(rng *source, int rows, int cols, bool plain) {
    world land = {.rows = rows, .cols = cols, .size = rows * cols, .start = -1};
    land.kinds = new_array(land.size, sizeof(int));
    land.focus = random_below(source, land.size);
    land.plain_board = random_chance(source, 35);
    for (int kind = 0; kind < MOST_KINDS; kind++)
        land.numbers[kind] = kind;
    if (!plain && random_chance(source, 20))
        build_thin_walls(source, &land);
    else
        build_blocks(source, &land, plain);
    if (!plain && random_chance(source, 20))
        scatter(source, &land, 30, HOLE);
    if (!plain && !land.sides && land.size > 1 && random_chance(source, 40))
        place_markers(source, &land);
    spell_values(source, &land);
    land.json = grid_json(&land);
    return land;
}

void world_free(world *land) {
    free(land->kinds);
    free(land->json);
    free(land->sides);
    free(land->edits[0]);
    free(land->edits[1]);
}
