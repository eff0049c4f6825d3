#include "api/fields/board.h"

#include "api/fields/places.h"
#include "api/fields/thin_walls.h"

enum { LEAST_TO_WRAP = 3 }; /* with fewer, a cell would be its own neighbour, or one twice */

static const char *const hex_names[] = {"odd-r", "even-r", "odd-q", "even-q"};

mazed_hex read_hex(const call *asked) {
    if (!asked->query.fields[FIELD_HEX])
        return call_source(asked)->hex;
    return (mazed_hex)(MAZED_HEX_ODD_ROWS +
                       read_choice(&asked->query, FIELD_HEX, ALL_NAMES(hex_names)));
}

const char *hex_name(mazed_hex hex) {
    assert(hex != MAZED_SQUARES);
    return hex_names[hex - MAZED_HEX_ODD_ROWS];
}

static bool shifts_rows(mazed_hex hex) {
    return hex == MAZED_HEX_ODD_ROWS || hex == MAZED_HEX_EVEN_ROWS;
}

void refuse_on_hexes(const call *asked, field which, bool in_use) {
    if (in_use && read_hex(asked))
        refuse_field(&asked->query, which,
                     "is for square cells, and cannot stand with \"hex\". Leave it out");
}

void refuse_with_thin_walls(const call *asked, field which, bool in_use) {
    if (in_use && has_thin_walls(asked))
        refuse_field(&asked->query, which,
                     "cannot stand with thin walls (\"sides\", posts, or cells that name their "
                     "sides). Leave it out, or send the maze as blocks");
}

static void check_seam(const call *asked, int length, const char *lines, bool alternate) {
    if (length >= LEAST_TO_WRAP && !(alternate && length % 2))
        return;
    refuse_field(
        &asked->query, FIELD_WRAP,
        phrase_of("needs %s %s, and the grid has %d. Add more, or do not wrap that way",
                  length < LEAST_TO_WRAP ? "3 or more" : "with this \"hex\" an even number of",
                  lines, length)
            .text);
}

mazed_board read_wrap(const call *asked) {
    static const char *const ways[] = {"x", "y", "both"};
    enum { ALONG_X, ALONG_Y };
    if (!asked->query.fields[FIELD_WRAP])
        return (mazed_board){0};
    const int way = read_choice(&asked->query, FIELD_WRAP, ALL_NAMES(ways));
    const mazed_board board = {.wrap_x = way != ALONG_Y, .wrap_y = way != ALONG_X};
    const mazed_hex hex = read_hex(asked);
    if (board.wrap_x)
        check_seam(asked, asked->grid->cols, "columns", hex && !shifts_rows(hex));
    if (board.wrap_y)
        check_seam(asked, asked->grid->rows, "rows", shifts_rows(hex));
    return board;
}

static mazed_link read_link(const call *asked, const cJSON *object, ptrdiff_t index) {
    static const char *const keys[] = {"from", "to", "cost", "both_ways"};
    field_part part = {FIELD_LINKS, index, NULL};
    if (!cJSON_IsObject(object))
        refuse(INVALID_REQUEST, part_pointer(asked, part).text,
               "Each of \"links\" must be an object, such as {\"from\": [0, 0], \"to\": [4, 2]}.");
    mazed_link link = {.cost = 1, .both_ways = true};
    for (const cJSON *item = object->child; item; item = item->next)
        if (names_find(ALL_NAMES(keys), item->string) < 0)
            check_keys(object, part_pointer(asked, part).text, ALL_NAMES(keys));
    part.key = "from";
    link.from = read_cell(asked, member_of(object, part.key), part);
    part.key = "to";
    link.to = read_cell(asked, member_of(object, part.key), part);

    part.key = "cost";
    const cJSON *cost = member_of(object, part.key);
    link.cost = cost ? cJSON_GetNumberValue(cost) : link.cost;
    if (!(link.cost >= 0 && link.cost <= MAZED_MAX_PRICE))
        refuse(INVALID_REQUEST, part_pointer(asked, part).text,
               "In \"links\", \"cost\" must be a number from 0 to 1e9%s.", quotes_hint(cost));
    part.key = "both_ways";
    const cJSON *both_ways = member_of(object, part.key);
    if (both_ways && !cJSON_IsBool(both_ways))
        refuse(INVALID_REQUEST, part_pointer(asked, part).text,
               "In \"links\", \"both_ways\" must be true or false.");
    link.both_ways = !cJSON_IsFalse(both_ways);
    return link;
}

mazed_links read_links(call *asked) {
    const query *fields = &asked->query;
    const cJSON *list = fields->fields[FIELD_LINKS];
    if (!list)
        return (mazed_links){0};
    if (fields->inherited & WITH(LINKS))
        return fields->shared->links;
    if (!cJSON_IsArray(list))
        refuse_field(fields, FIELD_LINKS,
                     "must be a list, such as [{\"from\": [0, 0], \"to\": [4, 2]}]");
    const int count = cJSON_GetArraySize(list);
    if (count > MAZED_MAX_LINKS)
        refuse_field(fields, FIELD_LINKS,
                     phrase_of("has %d links and may have %d. Send fewer; one with \"both_ways\" "
                               "does for two",
                               count, MAZED_MAX_LINKS)
                         .text);
    mazed_link *links = MZ_NEW(&asked->pad->scratch, mazed_link, count);
    ptrdiff_t index = 0;
    for (const cJSON *item = list->child; item; item = item->next, index++)
        links[index] = read_link(asked, item, index);
    return (mazed_links){links, (size_t)count};
}

mazed_board read_board(call *asked) {
    mazed_board board = read_wrap(asked);
    board.hex = read_hex(asked);
    board.links = read_links(asked);
    refuse_with_thin_walls(asked, FIELD_HEX, board.hex);
    if (has_thin_walls(asked))
        board.thin_walls = read_thin_walls(asked, &board);
    return board;
}

int read_neighbors(const call *asked) {
    const query *fields = &asked->query;
    const cJSON *item = fields->fields[FIELD_NEIGHBORS];
    const double number = item ? cJSON_GetNumberValue(item) : 4;
    if (number == 4 || (number == 6 && read_hex(asked)))
        return 4;
    if (number != 8)
        refuse_field(fields, FIELD_NEIGHBORS,
                     phrase_of("must be 4 or 8%s",
                               number == 6 ? ". For six, give \"hex\"" : quotes_hint(item))
                         .text);
    refuse_on_hexes(asked, FIELD_NEIGHBORS, true);
    refuse_with_thin_walls(asked, FIELD_NEIGHBORS, true);
    return 8;
}

mazed_corners read_corners(const call *asked, mazed_corners fallback) {
    static const char *const names[] = {"avoid", "cut", "squeeze"};
    if (!asked->query.fields[FIELD_CORNERS])
        return fallback;
    const mazed_corners corners =
        (mazed_corners)read_choice(&asked->query, FIELD_CORNERS, ALL_NAMES(names));
    refuse_on_hexes(asked, FIELD_CORNERS, corners != fallback);
    return corners;
}

const char *move_letters(const call *asked) {
    const mazed_hex hex = read_hex(asked);
    if (hex)
        return shifts_rows(hex) ? "LRQEZC" : "UDQEZC";
    return read_neighbors(asked) == 8 ? MAZED_DIRECTION_LETTERS : "UDLR";
}

int direction_of(char letter) {
    static const char letters[] = MAZED_DIRECTION_LETTERS;
    return (int)(strchr(letters, letter) - letters);
}

bool has_each_once(const char *text, const char *letters) {
    return strlen(text) == strlen(letters) && strspn(letters, text) == strlen(letters);
}

mazed_directions read_directions(const call *asked) {
    const query *fields = &asked->query;
    mazed_directions directions = MAZED_DEFAULT_DIRECTIONS;
    if (!fields->fields[FIELD_DIRECTIONS])
        return directions;
    const char *text = cJSON_GetStringValue(fields->fields[FIELD_DIRECTIONS]);
    const char *fewer = read_hex(asked) ? move_letters(asked) : "UDLR";
    if (!text || !(has_each_once(text, fewer) || has_each_once(text, MAZED_DIRECTION_LETTERS)))
        refuse_field(fields, FIELD_DIRECTIONS,
                     phrase_of("must hold each letter of \"%s\" once, or each of \"%s\"", fewer,
                               MAZED_DIRECTION_LETTERS)
                         .text);
    /* The letters given take the places that they have by default, in their new order. */
    const char *next = text;
    for (int place = 0; *next; place++)
        if (strchr(text, MAZED_DIRECTION_LETTERS[place]))
            directions.order[place] = (uint8_t)direction_of(*next++);
    return directions;
}

void forbid_directions(const call *asked, const char *when) {
    const mazed_directions given = read_directions(asked);
    if (memcmp(&given, &MAZED_DEFAULT_DIRECTIONS, sizeof given) != 0)
        refuse_field(&asked->query, FIELD_DIRECTIONS, phrase_of("has no effect %s", when).text);
}
