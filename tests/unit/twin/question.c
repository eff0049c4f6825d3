#include "unit/twin/question.h"

#include "unit/twin/twin.h"

#include <math.h>

const char *const route_names[ROUTE_COUNT] = {"paths", "paths/all", "flood", "regions",
                                              "distances"};

/* Each choice is noted in the question and printed as a field at once. */
typedef struct {
    rng *source;
    question *asked;
    FILE *out;
    bool long_route;
} author;

static bool flag(author *by, const char *name, int percent) {
    const bool set = random_chance(by->source, percent);
    if (set || random_chance(by->source, 10))
        fprintf(by->out, ",'%s':%s", name, set ? "true" : "false");
    return set;
}

/* The first name is the default. */
static int choice(author *by, const char *name, const char *const *names, int count) {
    const int chosen = random_below(by->source, count);
    if (chosen > 0 || random_chance(by->source, 30))
        fprintf(by->out, ",'%s':'%s'", name, names[chosen]);
    return chosen;
}

static int count(author *by, const char *name, int percent, int least, int most, int otherwise) {
    if (!random_chance(by->source, percent))
        return otherwise;
    const int chosen = random_between(by->source, least, most);
    fprintf(by->out, ",'%s':%d", name, chosen);
    return chosen;
}

static void choose_format(author *by, const char *const *names, int name_count) {
    by->asked->format = names[choice(by, "format", names, name_count)];
}

static void choose_neighbors(author *by) {
    by->asked->neighbors = random_chance(by->source, 55) ? 8 : 4;
    if (by->asked->neighbors == 8 || random_chance(by->source, 30))
        fprintf(by->out, ",'neighbors':%d", by->asked->neighbors);
}

static void choose_directions(author *by) {
    int *order = by->asked->directions;
    if (random_chance(by->source, 40))
        return;
    const int given = by->asked->neighbors == 8 && random_chance(by->source, 60) ? 8 : 4;
    fputs(",'directions':'", by->out);
    for (int i = 0; i < given; i++) {
        const int other = random_between(by->source, i, given - 1);
        const int chosen = order[other];
        order[other] = order[i];
        order[i] = chosen;
        fputc(MAZED_DIRECTION_LETTERS[chosen], by->out);
    }
    fputc('\'', by->out);
}

/* Prints a list or a range of values, and sets the price of each kind by whether it is in it. */
static void choose_values(author *by, const char *name, bool names_open) {
    const world *land = by->asked->land;
    const bool as_range = random_chance(by->source, 25);
    const double usual = land->numbers[names_open ? FLOOR : WALL];
    const double low = names_open && random_chance(by->source, 50) ? -INFINITY : usual;
    const double high = usual + (random_chance(by->source, 30) ? 5 : 0);
    fprintf(by->out, ",'%s':%s", name, as_range ? "{" : "['absent'");
    if (as_range && low > -INFINITY)
        fprintf(by->out, "'min':%.17g,", low);
    for (int kind = 0; kind < land->kind_count; kind++) {
        const double number = land->numbers[kind];
        const bool open = kind == FLOOR || (kind != WALL && random_chance(by->source, 85));
        const bool named = as_range ? number >= low && number <= high : open == names_open;
        if (named && !as_range && kind != HOLE)
            fprintf(by->out, ",%.17g", number);
        by->asked->prices[kind] = kind != HOLE && named == names_open;
    }
    fprintf(by->out, as_range ? "'max':%.17g}" : "]", high);
}

typedef enum { UNLISTED, OPEN_LISTED, WALLS_LISTED } listing;

static void choose_price_table(author *by, listing listed) {
    const world *land = by->asked->land;
    double *prices = by->asked->prices;
    const int scale = random_below(by->source, PRICE_SCALES);
    fputs(",'costs':{'unused':2", by->out);
    for (int kind = 0; kind < land->kind_count; kind++) {
        const bool needed = listed == UNLISTED && kind > HOLE;
        if (kind == WALL || kind == HOLE || (listed == WALLS_LISTED && prices[kind] == 0))
            continue;
        if (needed || random_chance(by->source, 70)) {
            prices[kind] = random_price(by->source, scale);
            fprintf(by->out, ",'%d':%.17g", kind, prices[kind]);
        }
    }
    fputc('}', by->out);
}

static void choose_terrain(author by, uint64_t seed) {
    static const char *const corners[] = {"avoid", "cut", "squeeze"};
    question *asked = by.asked;
    const world *land = asked->land;
    by.source = &(rng){seed};
    choose_neighbors(&by);
    if (random_chance(by.source, 70))
        asked->corners = (mazed_corners)choice(&by, "corners", corners, COUNT_OF(corners));
    asked->agent_size = count(&by, "agent_size", 20, 1, random_chance(by.source, 85) ? 3 : 10, 1);

    const listing listed = (listing)random_below(by.source, 3);
    for (int kind = 0; kind < land->kind_count; kind++)
        asked->prices[kind] = kind != WALL && kind != HOLE;
    if (listed != UNLISTED)
        choose_values(&by, listed == OPEN_LISTED ? "open" : "walls", listed == OPEN_LISTED);
    const bool has_others = land->kind_count > OTHER_FLOOR || land->start >= 0;
    if (land->holds_prices) {
        fputs(",'costs':'values'", by.out);
        for (int kind = 0; kind < land->kind_count; kind++)
            asked->prices[kind] *= fmax(land->numbers[kind], 0);
    } else if ((listed == UNLISTED && has_others) || random_chance(by.source, 40)) {
        choose_price_table(&by, listed);
    }
}

/* Usually a cell where the walker fits, at most `reach` from `center` each way. */
static int cell_near(author *by, int center, int reach) {
    const world *land = by->asked->land;
    const int row = center / land->cols;
    const int col = center % land->cols;
    for (int tries = random_chance(by->source, 94) ? 30 : 1;;) {
        const int down =
            random_between(by->source, MZ_MAX(row - reach, 0), MZ_MIN(row + reach, land->rows - 1));
        const int across =
            random_between(by->source, MZ_MAX(col - reach, 0), MZ_MIN(col + reach, land->cols - 1));
        if (--tries == 0 || square_fits(by->asked, NULL, down, across))
            return down * land->cols + across;
    }
}

static void print_cell(const author *by, int cell) {
    const int row = cell / by->asked->land->cols;
    const int col = cell % by->asked->land->cols;
    fprintf(by->out, "[%d,%d]", by->asked->xy ? col : row, by->asked->xy ? row : col);
}

static void choose_cells(author *by, const char *name, int usual_most, cell_list *list) {
    static const int reaches[] = {2, 6, 14, 40, MAZED_MAX_SIDE};
    const question *asked = by->asked;
    const int center = asked->entry >= 0 ? asked->entry : asked->land->focus;
    const int reach = by->long_route ? MAZED_MAX_SIDE : PICK(by->source, reaches);
    list->count = random_chance(by->source, 88) ? random_between(by->source, 1, usual_most)
                                                : random_below(by->source, MOST_LISTED);
    fprintf(by->out, ",'%s':[", name);
    for (int i = 0; i < list->count; i++) {
        list->cells[i] = cell_near(by, center, reach);
        fputs(i ? "," : "", by->out);
        print_cell(by, list->cells[i]);
    }
    fputc(']', by->out);
}

static void name_marker(author *by, const char *name, int kind) {
    fprintf(by->out, ",'%s':{'value':%g}", name, by->asked->land->numbers[kind]);
    if (by->asked->prices[kind] == 0)
        by->asked->prices[kind] = 1;
}

static void choose_entry(author *by, bool may_name) {
    const world *land = by->asked->land;
    if (may_name && land->start >= 0 && random_chance(by->source, 50)) {
        by->asked->entry = land->start;
        name_marker(by, "entry", START);
        return;
    }
    const bool at_focus = !by->long_route && random_chance(by->source, 40);
    by->asked->entry = cell_near(by, land->focus, at_focus ? 2 : MAZED_MAX_SIDE);
    fputs(",'entry':", by->out);
    print_cell(by, by->asked->entry);
}

static void choose_exits(author *by) {
    question *asked = by->asked;
    if (!by->long_route && random_chance(by->source, 25)) {
        asked->exit_rule = BORDER_EXITS;
        if (asked->route == DISTANCES || random_chance(by->source, 30))
            fputs(",'exits':'border'", by->out);
    } else if (!by->long_route && asked->land->start >= 0 && random_chance(by->source, 40)) {
        asked->exit_rule = MARKED_EXITS;
        name_marker(by, "exits", GOAL);
    } else {
        asked->exit_rule = LISTED_EXITS;
        choose_cells(by, "exits", random_chance(by->source, 55) ? 1 : 6, &asked->exits);
    }
}

static void choose_blocked(author *by) {
    if (random_chance(by->source, 30))
        choose_cells(by, "blocked", 12, &by->asked->blocked);
}

static void choose_journey(author *by, int percent_limited) {
    static const char *const formats[] = {"cells", "moves", "waypoints", "none"};
    choose_entry(by, !by->long_route);
    choose_exits(by);
    choose_blocked(by);
    choose_format(by, formats, COUNT_OF(formats));
    by->asked->max_paths =
        count(by, "max_paths", percent_limited, 1, random_chance(by->source, 50) ? 2 : 12, 100);
}

static void choose_paths(author *by) {
    static const char *const searches[] = {"shortest", "bfs", "dfs", "dfs_stack"};
    question *asked = by->asked;
    choose_journey(by, asked->land->size > 5000 ? 85 : 40);
    if (!by->long_route && random_chance(by->source, 55))
        asked->order = (mazed_order)choice(by, "search", searches, COUNT_OF(searches));
    if (asked->order != MAZED_ANY_ORDER) {
        choose_directions(by);
        asked->trace = flag(by, "trace", 50);
    } else if (random_chance(by->source, by->long_route ? 3 : 20)) {
        asked->turn_cost = random_price(by->source, random_below(by->source, PRICE_SCALES));
        fprintf(by->out, ",'turn_cost':%.17g", asked->turn_cost);
    }
    asked->closest = asked->exit_rule != BORDER_EXITS && flag(by, "closest", 25);
    asked->smooth = flag(by, "smooth", 20);
}

static void choose_all_paths(author *by) {
    question *asked = by->asked;
    choose_journey(by, asked->land->size > 100 ? 100 : 50);
    if (asked->land->size < 5000 && random_chance(by->source, 45)) {
        fputs(",'order':'shortest'", by->out);
        return;
    }
    asked->order = MAZED_DFS;
    choose_directions(by);
    asked->max_steps = count(by, "max_steps", 45, 0, random_chance(by->source, 70) ? 9 : 40, -1);
}

static void choose_distances(author *by) {
    static const char *const formats[] = {"matrix", "list", "none"};
    question *asked = by->asked;
    if (random_chance(by->source, 50)) {
        choose_entry(by, true);
    } else {
        choose_exits(by);
        asked->flow = flag(by, "flow", 60);
    }
    choose_blocked(by);
    choose_format(by, formats, COUNT_OF(formats));
    if (random_chance(by->source, 60)) {
        const int steps = random_below(by->source, random_chance(by->source, 60) ? 16 : 120);
        const double step = asked->prices[FLOOR] * (random_chance(by->source, 25) ? M_SQRT2 : 1);
        asked->max_cost = as_written(steps * step);
        fprintf(by->out, ",'max_cost':%.17g", asked->max_cost);
    }
}

static void choose_flood(author *by) {
    static const char *const searches[] = {"scan", "bfs", "dfs"};
    static const char *const formats[] = {"cells", "runs", "mask", "none"};
    question *asked = by->asked;
    const world *land = asked->land;
    const listing listed =
        random_chance(by->source, 60) ? UNLISTED : (listing)random_between(by->source, 1, 2);
    if (listed != UNLISTED)
        choose_values(by, listed == OPEN_LISTED ? "open" : "walls", listed == OPEN_LISTED);
    choose_entry(by, true);
    if (listed == UNLISTED) {
        const int tolerance = land->holds_prices ? 0 : count(by, "tolerance", 40, 0, 9, 0);
        const int held = land->kinds[asked->entry];
        for (int kind = 0; kind < land->kind_count; kind++)
            asked->prices[kind] = kind != HOLE && abs(kind - held) <= tolerance;
    }
    asked->order = (mazed_order)choice(by, "search", searches, COUNT_OF(searches));
    if (asked->order != MAZED_ANY_ORDER) {
        choose_directions(by);
        asked->trace = flag(by, "trace", 50);
    }
    choose_format(by, formats, COUNT_OF(formats));
}

static void choose_regions(author *by) {
    static const char *const formats[] = {"cells", "runs", "none"};
    question *asked = by->asked;
    for (int kind = 0; kind < asked->land->kind_count; kind++)
        asked->prices[kind] = kind != HOLE;
    if (random_chance(by->source, 50)) {
        const bool only = random_chance(by->source, 50);
        choose_values(by, only ? "values" : "ignore", only);
    }
    asked->min_size = count(by, "min_size", 40, 1, 9, 1);
    asked->min_line = count(by, "min_line", 40, 1, random_chance(by->source, 85) ? 5 : 70, 0);
    asked->max_regions = count(by, "max_regions", 40, 0, 12, 1000);
    asked->labels = flag(by, "labels", 50);
    choose_format(by, formats, COUNT_OF(formats));
}

question random_question(rng *source, const world *land, route asked, uint64_t terrain_seed,
                         bool long_route) {
    static void (*const choosers[])(author *) = {choose_paths, choose_all_paths, choose_flood,
                                                 choose_regions, choose_distances};
    question made = {.route = asked,
                     .land = land,
                     .xy = random_chance(source, 25),
                     .agent_size = 1,
                     .entry = -1,
                     .directions = {0, 1, 2, 3, 4, 5, 6, 7},
                     .max_steps = -1,
                     .max_cost = INFINITY};
    draft text;
    author by = {source, &made, draft_begin(&text), long_route};
    if (made.xy)
        fputs(",'axes':'xy'", by.out);
    if (asked == FLOOD || asked == REGIONS) {
        made.corners = MAZED_CORNERS_SQUEEZE;
        choose_neighbors(&by);
    } else {
        choose_terrain(by, terrain_seed);
    }
    choosers[asked](&by);
    made.fields = draft_end(&text);
    return made;
}
