/* What is open, at what price, and for what walker. */
#include "unit/twin/author.h"
#include "unit/twin/board.h"

typedef enum { UNLISTED, OPEN_LISTED, WALLS_LISTED } listing;

static void note_value(author *by, const char *name, int kind, bool open) {
    by->asked->prices[kind] = open && kind != HOLE ? 1 : INFINITY;
    by->asked->in_walls[kind] = !open && strcmp(name, "walls") == 0;
}

static void choose_range(author *by, const char *name, bool names_open) {
    const world *land = by->asked->land;
    const double usual = land->numbers[names_open ? FLOOR : WALL];
    const double lows[] = {usual, -INFINITY, 0};
    const double low = names_open ? PICK(by->source, lows) : usual;
    const double high = usual + (random_chance(by->source, 30) ? 5 : 0);
    fprintf(by->out, low > -INFINITY ? "{'min':%.17g," : "{", low);
    fprintf(by->out, "'max':%.17g}", high);
    for (int kind = 0; kind < land->kind_count; kind++) {
        const double held = land->numbers[kind];
        note_value(by, name, kind, (held >= low && held <= high) == names_open);
    }
    by->names_zero = names_open && low == 0;
}

static void choose_list(author *by, const char *name, bool names_open) {
    const world *land = by->asked->land;
    fputs("['absent'", by->out);
    for (int kind = 0; kind < land->kind_count; kind++) {
        const int percent = kind == START || kind == GOAL ? 60 : 85;
        const bool open = kind == FLOOR || (kind != WALL && random_chance(by->source, percent));
        if (open == names_open && kind != HOLE)
            fprintf(by->out, ",%s", land->values[kind]);
        note_value(by, name, kind, open);
    }
    fputc(']', by->out);
    by->names_zero = names_open;
}

void choose_values(author *by, const char *name, bool names_open) {
    fprintf(by->out, ",'%s':", name);
    (random_chance(by->source, 25) ? choose_range : choose_list)(by, name, names_open);
}

static void print_key(const author *by, int kind) {
    const char *spelt = by->asked->land->values[kind];
    fprintf(by->out, spelt[0] == '\'' ? "%s:" : "'%s':", spelt);
}

static void choose_price_table(author *by, bool names_all) {
    question *asked = by->asked;
    const int scale = random_below(by->source, PRICE_SCALES);
    const int percent_free = draws(by, 25) ? 40 : 0;
    fputs(",'costs':{", by->out);
    for (int kind = 0; kind < asked->land->kind_count; kind++) {
        if (kind == WALL || kind == HOLE || asked->in_walls[kind])
            continue;
        by->priced[kind] = (names_all && kind != FLOOR) || random_chance(by->source, 70);
        if (!by->priced[kind])
            continue;
        asked->prices[kind] =
            random_chance(by->source, percent_free) ? 0 : random_price(by->source, scale);
        print_key(by, kind);
        fprintf(by->out, "%.17g,", asked->prices[kind]);
    }
    fputs("'unused':2}", by->out);
}

static void take_values_as_prices(author *by) {
    question *asked = by->asked;
    fputs(",'costs':'values'", by->out);
    for (int kind = 0; kind < asked->land->kind_count; kind++) {
        const double held = asked->land->numbers[kind];
        if (asked->prices[kind] < INFINITY)
            asked->prices[kind] = held > 0 || (held == 0 && by->names_zero) ? held : INFINITY;
    }
}

static void choose_prices(author *by) {
    question *asked = by->asked;
    const world *land = asked->land;
    const listing listed = (listing)random_below(by->source, 3);
    for (int kind = 0; kind < land->kind_count; kind++)
        asked->prices[kind] = kind == HOLE || (kind == WALL && !land->sides) ? INFINITY : 1;
    if (listed != UNLISTED)
        choose_values(by, listed == OPEN_LISTED ? "open" : "walls", listed == OPEN_LISTED);
    const bool unexplained =
        listed == UNLISTED && !land->sides && (land->kind_count > OTHER_FLOOR || land->start >= 0);
    if (land->holds_prices)
        take_values_as_prices(by);
    else if (unexplained || random_chance(by->source, 40))
        choose_price_table(by, unexplained);
}

static void choose_ways_out(author *by, int kind) {
    question *asked = by->asked;
    const int surely = random_between(by->source, asked->hex == SQUARES ? 0 : 4,
                                      asked->hex == SQUARES ? asked->neighbors - 1 : 7);
    fputc('\'', by->out);
    for (int direction = 0; direction < 8; direction++) {
        if (direction == surely ||
            (has_direction(asked, direction) && random_chance(by->source, 55)))
            fputc(letter_of(direction), by->out);
        else
            asked->barred[kind] |= 1 << direction;
    }
    fputc('\'', by->out);
}

static void choose_one_way(author *by) {
    question *asked = by->asked;
    const world *land = asked->land;
    const char *separator = "";
    fputs(",'one_way':{", by->out);
    for (int kind = 0; kind < land->kind_count; kind++) {
        const bool is_floor = kind == FLOOR || kind >= OTHER_FLOOR;
        const bool has_price = asked->prices[kind] < INFINITY;
        /* A key must be spelt as JavaScript prints the number, as quarters are here. */
        const bool is_spelt_alike = fmod(land->numbers[kind], 0.25) == 0;
        if (!is_floor || !is_spelt_alike || asked->in_walls[kind] ||
            (land->holds_prices && !has_price) ||
            !random_chance(by->source, kind == FLOOR ? 30 : 60))
            continue;
        asked->prices[kind] = has_price ? asked->prices[kind] : 1;
        fputs(separator, by->out);
        separator = ",";
        print_key(by, kind);
        choose_ways_out(by, kind);
    }
    fputc('}', by->out);
}

static void choose_walker(author *by) {
    static const double radii[] = {0.5, 1, 1, 1.4, M_SQRT2, 1.5, 2, 2.3, 3, 5, 9.5};
    question *asked = by->asked;
    int most = random_chance(by->source, 85) ? 3 : 10;
    most = MZ_MIN(most, asked->wrap_x ? asked->land->cols : most);
    most = MZ_MIN(most, asked->wrap_y ? asked->land->rows : most);
    if (draws(by, 15))
        asked->radius = number(by, "radius", PICK(by->source, radii));
    else
        asked->agent_size = count(by, "agent_size", 20, 1, most, 1);
}

static void choose_keep_away(author *by) {
    static const double distances[] = {1, 1.5, 2, 2, 2.5, 3, 4, 6.5};
    question *asked = by->asked;
    asked->keep_away.distance = PICK(by->source, distances);
    asked->keep_away.cost = random_price(by->source, random_below(by->source, 4));
    fprintf(by->out, ",'keep_away':{'distance':%g,'cost':%.17g}", asked->keep_away.distance,
            asked->keep_away.cost);
}

void choose_terrain(author *by) {
    static const double diagonals[] = {1, 1, 1.25, 1.4, 1.5, 1.9, 2};
    question *asked = by->asked;
    choose_board(by);
    choose_corners(by);
    if (asked->neighbors == 8 && draws(by, 30))
        asked->diagonal_cost = number(by, "diagonal_cost", PICK(by->source, diagonals));
    if (asked->hex == SQUARES && !asked->land->sides)
        choose_walker(by);
    choose_prices(by);
    if (draws(by, 25))
        choose_one_way(by);
    if (asked->hex == SQUARES && draws(by, 15))
        choose_keep_away(by);
}
