#include "unit/twin/author.h"
#include "unit/twin/twin.h"

const char *const route_names[ROUTE_COUNT] = {"paths", "paths/all", "flood", "regions",
                                              "distances"};

static void choose_format(author *by, const char *const *names, int name_count) {
    by->asked->format = names[choice(by, "format", names, name_count)];
}

static void choose_directions(author *by) {
    question *asked = by->asked;
    if (random_chance(by->source, 40))
        return;
    const int end = asked->neighbors == 8 && random_chance(by->source, 40) ? 4 : 8;
    fputs(",'directions':'", by->out);
    for (int i = 0; i < end; i++) {
        if (!has_direction(asked, i))
            continue;
        int other = 0;
        do
            other = random_between(by->source, i, end - 1);
        while (!has_direction(asked, other));
        const int chosen = asked->directions[other];
        asked->directions[other] = asked->directions[i];
        asked->directions[i] = chosen;
        fputc(letter_of(chosen), by->out);
    }
    fputc('\'', by->out);
}

/* Usually a cell where the walker fits. */
static int cell_near(author *by, int center, int reach) {
    for (int tries = random_chance(by->source, 94) ? 30 : 1;;) {
        const int cell = any_cell_near(by, center, reach);
        if (--tries == 0 || walker_fits(by->asked, NULL, cell))
            return cell;
    }
}

static void choose_cells(author *by, FILE *out, int usual_most, cell_list *list) {
    static const int reaches[] = {2, 6, 14, 40, MAZED_MAX_SIDE};
    const question *asked = by->asked;
    const int center = asked->entry >= 0 ? asked->entry : asked->land->focus;
    const int reach = by->long_route ? MAZED_MAX_SIDE : PICK(by->source, reaches);
    list->count = random_chance(by->source, 88) ? random_between(by->source, 1, usual_most)
                                                : random_below(by->source, MOST_LISTED);
    fputc('[', out);
    for (int i = 0; i < list->count; i++) {
        list->cells[i] = cell_near(by, center, reach);
        fputs(i ? ",[" : "[", out);
        print_cell(out, asked, list->cells[i]);
        fputc(']', out);
    }
    fputc(']', out);
}

static void open_marker(question *asked, int kind) {
    if (asked->prices[kind] == INFINITY)
        asked->prices[kind] = 1;
}

static bool names_marker(author *by, const char *name, int kind, int percent) {
    const world *land = by->asked->land;
    if (by->long_route || land->start < 0 || !random_chance(by->source, percent))
        return false;
    fprintf(by->out, ",'%s':{'value':%s}", name, land->values[kind]);
    open_marker(by->asked, kind);
    return true;
}

/* Whether a request that leaves out its entry knows this kind by its letter. */
static bool is_mark(const author *by, int kind) {
    return by->asked->finds_entry && is_letter(by->asked->land, kind) && !by->priced[kind] &&
           !by->asked->in_walls[kind];
}

static void choose_entry(author *by) {
    const world *land = by->asked->land;
    if (names_marker(by, "entry", START, 50)) {
        by->asked->entry = land->start;
        return;
    }
    const bool at_focus = !by->long_route && random_chance(by->source, 40);
    by->asked->entry = cell_near(by, land->focus, at_focus ? 2 : MAZED_MAX_SIDE);
    fputs(",'entry':[", by->out);
    print_cell(by->out, by->asked, by->asked->entry);
    fputc(']', by->out);
}

static exit_rule default_exits(const author *by) {
    const question *asked = by->asked;
    if (is_mark(by, GOAL))
        return MARKED_EXITS;
    return asked->finds_entry || asked->land->sides ? DOOR_EXITS : BORDER_EXITS;
}

static void choose_exits(author *by) {
    question *asked = by->asked;
    const bool has_border = !asked->wrap_x || !asked->wrap_y;
    if (!by->long_route && has_border && random_chance(by->source, asked->finds_entry ? 70 : 30)) {
        if (asked->route != DISTANCES && random_chance(by->source, 50)) {
            asked->exit_rule = default_exits(by);
            return;
        }
        asked->exit_rule = draws(by, 65) ? DOOR_EXITS : BORDER_EXITS;
        fprintf(by->out, ",'exits':'%s'", asked->exit_rule == DOOR_EXITS ? "doors" : "border");
    } else if (names_marker(by, "exits", GOAL, 50)) {
        asked->exit_rule = MARKED_EXITS;
    } else {
        asked->exit_rule = LISTED_EXITS;
        fputs(",'exits':", by->out);
        choose_cells(by, by->out, random_chance(by->source, 55) ? 1 : 6, &asked->exits);
    }
}

static void choose_blocked(author *by) {
    if (!random_chance(by->source, 30))
        return;
    fputs(",'blocked':", by->shared);
    choose_cells(by, by->shared, 12, &by->asked->blocked);
}

static void choose_max_cost(author *by) {
    question *asked = by->asked;
    const int steps = random_below(by->source, random_chance(by->source, 60) ? 16 : 120);
    const double price = asked->prices[FLOOR] < INFINITY ? asked->prices[FLOOR] : 1;
    const double length = random_chance(by->source, 25) ? M_SQRT2 : 1;
    asked->max_cost = number(by, "max_cost", as_written(steps * price * length));
}

static void choose_journey(author *by, int percent_limited) {
    static const char *const formats[] = {"cells", "moves", "waypoints", "none"};
    question *asked = by->asked;
    asked->finds_entry = !by->long_route && draws(by, 15);
    for (int kind = START; kind <= GOAL; kind++)
        if (is_mark(by, kind))
            open_marker(asked, kind);
    if (!asked->finds_entry)
        choose_entry(by);
    else if (is_mark(by, START))
        asked->entry = asked->land->start;
    choose_exits(by);
    if (asked->entry < 0)
        asked->entry = middle_of_first_door(asked);
    choose_blocked(by);
    choose_format(by, formats, COUNT_OF(formats));
    asked->max_paths =
        count(by, "max_paths", percent_limited, 1, random_chance(by->source, 50) ? 2 : 12, 100);
    if (draws(by, 20))
        choose_max_cost(by);
}

static void choose_paths(author *by) {
    static const char *const searches[] = {"shortest", "bfs", "dfs", "dfs_stack"};
    static const double nearness[] = {0.5, 1, 1, 1.5, 2, 2.3, 3, 7, 18.5};
    question *asked = by->asked;
    choose_journey(by, asked->land->size > 5000 ? 85 : 40);
    if (!by->long_route && random_chance(by->source, 55))
        asked->order = (mazed_order)choice(by, "search", searches, COUNT_OF(searches));
    /* What a trace or the closest cell is, when a search's own paths are too dear, is left open. */
    const bool wanders = asked->order != MAZED_ANY_ORDER && asked->max_cost < INFINITY;
    if (asked->order != MAZED_ANY_ORDER) {
        choose_directions(by);
        asked->trace = !wanders && flag(by, "trace", 50);
    } else if (random_chance(by->source, by->long_route ? 3 : 20)) {
        const int scale = random_below(by->source, PRICE_SCALES);
        asked->turn_cost = number(by, "turn_cost", random_price(by->source, scale));
    }
    if (lists_exits(asked) && draws(by, 25))
        asked->within = number(by, "within", PICK(by->source, nearness));
    asked->closest = lists_exits(asked) && !wanders && flag(by, "closest", 25);
    asked->smooth = asked->hex == SQUARES && flag(by, "smooth", 20);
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
    if (random_chance(by->source, 50)) {
        choose_entry(by);
    } else {
        choose_exits(by);
        by->asked->flow = flag(by, "flow", 60);
    }
    choose_blocked(by);
    choose_format(by, formats, COUNT_OF(formats));
    if (random_chance(by->source, 60))
        choose_max_cost(by);
}

/* What floods and regions share. */
static void choose_joining(author *by, int percent_open_ground) {
    question *asked = by->asked;
    for (int kind = 0; kind < asked->land->kind_count; kind++)
        asked->prices[kind] = kind == HOLE ? INFINITY : 1;
    asked->corners = MAZED_CORNERS_SQUEEZE;
    choose_board(by);
    if (draws(by, 100)) {
        choose_corners(by);
        choose_blocked(by);
    }
    asked->open_ground = random_chance(by->source, percent_open_ground);
    if (asked->open_ground) {
        const bool names_open = random_chance(by->source, 50);
        choose_values(by, names_open ? "open" : "walls", names_open);
    }
}

static void choose_tolerance(author *by) {
    question *asked = by->asked;
    const world *land = asked->land;
    const int held = land->kinds[asked->entry];
    const int percent = land->holds_prices || is_letter(land, held) ? 0 : 40;
    const int tolerance = count(by, "tolerance", percent, 0, 9, 0);
    for (int kind = 0; kind < land->kind_count; kind++)
        if (kind != held && !(fabs(land->numbers[kind] - land->numbers[held]) <= tolerance))
            asked->prices[kind] = INFINITY;
}

static void choose_flood(author *by) {
    static const char *const searches[] = {"scan", "bfs", "dfs"};
    static const char *const formats[] = {"cells", "runs", "mask", "none"};
    question *asked = by->asked;
    choose_joining(by, 40);
    choose_entry(by);
    if (!asked->open_ground && !asked->land->sides)
        choose_tolerance(by);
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
    choose_joining(by, 25);
    if (!asked->open_ground && random_chance(by->source, 50)) {
        const bool only = random_chance(by->source, 50);
        choose_values(by, only ? "values" : "ignore", only);
    }
    asked->min_size = count(by, "min_size", 40, 1, 9, 1);
    if (asked->hex == SQUARES && groups_by_value(asked))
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
    draft own;
    draft shared;
    author by = {.source = &(rng){terrain_seed},
                 .asked = &made,
                 .out = draft_begin(&own),
                 .shared = draft_begin(&shared),
                 .long_route = long_route};
    if (made.xy)
        fputs(",'axes':'xy'", by.shared);
    if (asked != FLOOD && asked != REGIONS)
        choose_terrain(&by);
    by.source = source;
    choosers[asked](&by);
    made.own_fields = draft_end(&own);
    made.shared_fields = draft_end(&shared);
    return made;
}

void question_free(question *asked) {
    free(asked->own_fields);
    free(asked->shared_fields);
}
