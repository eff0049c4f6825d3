/* Hexes, seams and links. */
#include "unit/twin/author.h"

static void choose_neighbors(author *by) {
    static const char *const hexes[] = {"", "odd-r", "even-r", "odd-q", "even-q"};
    question *asked = by->asked;
    const bool thin = asked->land->sides;
    if (!thin && draws(by, 25)) {
        asked->hex = (hex_layout)random_between(by->source, ODD_ROWS, EVEN_COLS);
        fprintf(by->shared, ",'hex':'%s'", hexes[asked->hex]);
    }
    asked->neighbors = !thin && asked->hex == SQUARES && random_chance(by->source, 55) ? 8 : 4;
    if (asked->neighbors == 8 || random_chance(by->source, 30))
        number(by, "neighbors", asked->neighbors);
}

static bool wraps(author *by, int side, bool alternates) {
    return side >= 3 && !(alternates && side % 2) && random_chance(by->source, 65);
}

static void choose_wrap(author *by) {
    question *asked = by->asked;
    asked->wrap_x = wraps(by, asked->land->cols, asked->hex >= ODD_COLS);
    asked->wrap_y = wraps(by, asked->land->rows, has_hex_rows(asked));
    if (asked->wrap_x && asked->wrap_y)
        fputs(",'wrap':'both'", by->shared);
    else if (asked->wrap_x || asked->wrap_y)
        fprintf(by->shared, ",'wrap':'%c'", asked->wrap_x ? 'x' : 'y');
}

/* Often a link shares an end or both with the one before, or joins neighbours. */
static cell_link random_link(author *by, const cell_link *before) {
    static const int reaches[] = {1, 1, 5, MAZED_MAX_SIDE, MAZED_MAX_SIDE};
    rng *source = by->source;
    cell_link made = {.from = any_cell_near(by, by->asked->land->focus, PICK(source, reaches))};
    if (before && random_chance(source, 35))
        made.from = random_chance(source, 50) ? before->from : before->to;
    do
        made.to = any_cell_near(by, made.from, PICK(source, reaches));
    while (made.to == made.from);
    if (before && random_chance(source, 15))
        made = *before;
    made.both_ways = random_chance(source, 60);
    made.cost = random_chance(source, 50)
                    ? random_below(source, 2)
                    : random_price(source, random_below(source, PRICE_SCALES));
    return made;
}

static void choose_links(author *by) {
    question *asked = by->asked;
    asked->link_count = random_below(by->source, MOST_LINKS + 1);
    fputs(",'links':[", by->shared);
    for (int i = 0; i < asked->link_count; i++) {
        cell_link *made = &asked->links[i];
        *made = random_link(by, i ? made - 1 : NULL);
        fputs(i ? ",{'from':[" : "{'from':[", by->shared);
        print_cell(by->shared, asked, made->from);
        fputs("],'to':[", by->shared);
        print_cell(by->shared, asked, made->to);
        fputs(made->both_ways ? "]" : "],'both_ways':false", by->shared);
        fprintf(by->shared, made->cost == 1 ? "}" : ",'cost':%.17g}", made->cost);
        made->both_ways |= asked->route == REGIONS;
    }
    fputc(']', by->shared);
}

void choose_board(author *by) {
    choose_neighbors(by);
    if (draws(by, 35))
        choose_wrap(by);
    if (by->asked->land->size > 1 && draws(by, 35))
        choose_links(by);
}

void choose_corners(author *by) {
    static const char *const names[] = {"avoid", "cut", "squeeze"};
    if (by->asked->hex != SQUARES || random_chance(by->source, 40))
        return;
    by->asked->corners = (mazed_corners)random_below(by->source, COUNT_OF(names));
    fprintf(by->out, ",'corners':'%s'", names[by->asked->corners]);
}
