#include "api/fields/rules.h"

#include "api/fields/board.h"
#include "api/fields/marks.h"
#include "api/fields/places.h"
#include "api/fields/prices.h"
#include "api/fields/value_sets.h"
#include "api/store/findings.h"
#include "base/bytes/hash.h"

/* Below the distance whose square the library can hold, and past any that is of use. */
#define MAX_CLEARANCE 40000

static mazed_keep_away read_keep_away(const query *fields) {
    static const char *const keys[] = {"distance", "cost"};
    const cJSON *object = fields->fields[FIELD_KEEP_AWAY];
    if (!object)
        return (mazed_keep_away){0};
    if (cJSON_IsObject(object))
        check_keys(object, query_pointer(fields, FIELD_KEEP_AWAY).text, ALL_NAMES(keys));
    const mazed_keep_away wanted = {cJSON_GetNumberValue(member_of(object, "distance")),
                                    cJSON_GetNumberValue(member_of(object, "cost"))};
    if (!(wanted.distance >= 0 && wanted.distance <= MAX_CLEARANCE && wanted.cost >= 0 &&
          wanted.cost <= MAZED_MAX_PRICE))
        refuse_field(
            fields, FIELD_KEEP_AWAY,
            phrase_of("must be like {\"distance\": 3, \"cost\": 2}, with a distance from 0 "
                      "to %d and a cost from 0 to 1e9",
                      MAX_CLEARANCE)
                .text);
    return wanted;
}

mazed_rules read_walker(const call *asked) {
    const query *fields = &asked->query;
    mazed_rules rules = mazed_default_rules(NULL);
    rules.neighbors = read_neighbors(asked);
    rules.corners = read_corners(asked, rules.corners);
    rules.agent_size =
        (int)read_count(fields, FIELD_AGENT_SIZE, 1, INT32_MAX, (size_t)rules.agent_size);
    rules.diagonal_cost = read_number(fields, FIELD_DIAGONAL_COST, 1, 2, rules.diagonal_cost);
    rules.radius = read_number(fields, FIELD_RADIUS, 0, MAX_CLEARANCE, rules.radius);
    rules.keep_away = read_keep_away(fields);
    return rules;
}

/* Refuses a walker that the board cannot have. */
static void check_walker(const call *asked, const mazed_rules *rules) {
    const query *fields = &asked->query;
    const bool is_square = rules->agent_size > 1;
    const bool is_round = rules->radius > 0;
    refuse_on_hexes(asked, FIELD_AGENT_SIZE, is_square);
    refuse_on_hexes(asked, FIELD_RADIUS, is_round);
    refuse_on_hexes(asked, FIELD_KEEP_AWAY, fields->fields[FIELD_KEEP_AWAY]);
    refuse_on_hexes(asked, FIELD_DIAGONAL_COST, fields->fields[FIELD_DIAGONAL_COST]);
    refuse_with_thin_walls(asked, FIELD_AGENT_SIZE, is_square);
    refuse_with_thin_walls(asked, FIELD_RADIUS, is_round);
    if (is_square && is_round)
        refuse_together(fields, FIELD_AGENT_SIZE, FIELD_RADIUS);
    if (fields->fields[FIELD_DIAGONAL_COST] && rules->neighbors != 8)
        refuse_field(fields, FIELD_DIAGONAL_COST,
                     "has no effect without diagonal steps. Add \"neighbors\": 8, or leave it out");
}

static uint8_t read_way(const call *asked, const cJSON *item) {
    const char *allowed = move_letters(asked);
    const char *letters = cJSON_GetStringValue(item);
    if (!letters || letters[strspn(letters, allowed)])
        refuse(INVALID_REQUEST,
               part_pointer(asked, (field_part){FIELD_ONE_WAY, -1, item->string}).text,
               "In \"one_way\", the directions of %s must be letters out of \"%s\", which are the "
               "moves on this board.",
               quoted(item->string, strlen(item->string)).text, allowed);
    unsigned way = 0;
    for (; *letters; letters++)
        way |= 1U << direction_of(*letters);
    return (uint8_t)way;
}

const cJSON *read_one_way_table(const query *fields) {
    const cJSON *table = fields->fields[FIELD_ONE_WAY];
    if (table && !cJSON_IsObject(table))
        refuse_field(fields, FIELD_ONE_WAY,
                     "must give directions by value, such as {\">\": \"R\", \"H\": \"UD\"}");
    return table;
}

/* NULL when no cell is one-way, which leaves the board to the quickest engines. */
static const uint8_t *read_ways_out(call *asked) {
    const cJSON *table = read_one_way_table(&asked->query);
    if (!table)
        return NULL;
    const value_table *values = &call_source(asked)->values;
    uint8_t *ways = MZ_NEW(&asked->pad->scratch, uint8_t, values->count);
    memset(ways, MAZED_ANY_WAY, values->count);
    bool any = false;
    for (const cJSON *item = table->child; item; item = item->next) {
        if (cJSON_IsNull(item))
            continue;
        const uint8_t way = read_way(asked, item);
        const value named = read_key(asked, item->string);
        const uint32_t code = values_find(values, &named);
        if (code != NO_CODE)
            ways[code] = way;
        any |= code != NO_CODE;
        mz_spend(&asked->pad->workspace, 16);
    }
    return any ? ways : NULL;
}

/* The edge of a picture's maze. One that wraps fills the picture, as does a map of other cells. */
static picture_survey find_outline(call *asked, const mazed_rules *rules) {
    const mazed_board *board = &rules->board;
    if (!call_source(asked)->is_picture || board->wrap_x || board->wrap_y || board->hex ||
        board->thin_walls.shut)
        return (picture_survey){0};
    call_defer_pass_over(asked, mazed_grid_size(asked->grid));
    if (!(asked->query.given & PRICE_FIELDS))
        return find_survey(asked->version, asked->pad);
    bool *floor = MZ_NEW(&asked->pad->scratch, bool, asked->grid->code_count);
    for (uint32_t code = 0; code < asked->grid->code_count; code++)
        floor[code] = rules->prices[code] > 0;
    return survey_outline(&asked->pad->workspace, &asked->pad->scratch, asked->grid, floor);
}

mazed_rules read_rules(call *asked) {
    mazed_rules rules = read_walker(asked);
    check_walker(asked, &rules);
    rules.board = read_board(asked);
    rules.ways_out = read_ways_out(asked);
    read_prices(asked, &rules);
    const picture_survey edge = find_outline(asked, &rules);
    rules.board.outline = edge.outline;
    rules.board.notches = edge.notches;
    return rules;
}

/* Of all but the prices. */
static uint64_t hash_moves(const query *fields, const mazed_rules *walker) {
    uint64_t parts[HASHED_FIELDS];
    memcpy(parts, fields->hashes, sizeof parts);
    /* The walker takes the places of the three fields that are left out. */
    parts[FIELD_OPEN] = (uint64_t)walker->neighbors;
    parts[FIELD_WALLS] = walker->corners;
    parts[FIELD_COSTS] = (uint64_t)walker->agent_size;
    return keyed_hash(parts, sizeof parts, 0);
}

uint64_t hash_rule_fields(const call *asked) {
    const query *fields = &asked->query;
    const mazed_rules walker = read_walker(asked);
    const uint64_t parts[] = {
        fields->hashes[FIELD_OPEN],
        fields->hashes[FIELD_WALLS],
        fields->hashes[FIELD_COSTS],
        fields->inherited & (PRICE_FIELDS | WITH(ONE_WAY)),
        read_marker(asked, FIELD_ENTRY),
        read_marker(asked, FIELD_EXITS),
        marks_count(asked),
    };
    return keyed_hash(parts, sizeof parts, hash_moves(fields, &walker)) | 1;
}

uint64_t hash_rules(const call *asked, const mazed_rules *rules) {
    const size_t codes = asked->grid->code_count;
    uint64_t hash = hash_moves(&asked->query, rules);
    if (rules->terminals)
        hash = keyed_hash(rules->terminals, codes * sizeof *rules->terminals, hash);
    if (rules->board.outline)
        hash =
            keyed_hash(rules->board.outline, (size_t)asked->grid->rows * sizeof(mazed_span), hash);
    return keyed_hash(rules->prices, codes * sizeof *rules->prices, hash) | 1;
}

/* Refuses an entry that holds floor, for what else keeps the walker off it. */
static void refuse_no_room(call *asked, mazed_cell entry) {
    const mazed_rules rules = read_rules(asked);
    const phrase pointer = query_pointer(&asked->query, FIELD_ENTRY);
    const mazed_span *span = rules.board.outline ? &rules.board.outline[entry.row] : NULL;
    if (span && (entry.col < span->first || entry.col >= span->end))
        refuse(ENTRY_BLOCKED, pointer.text,
               "The entry %s is on the paper around the maze. Start inside its walls, or leave "
               "\"entry\" out to start at a door.",
               cell_shown(asked, entry).text);
    if (rules.agent_size > 1)
        refuse(
            ENTRY_BLOCKED, pointer.text,
            "A square of side %d does not fit with its top left at the entry %s. Start elsewhere, "
            "or lower \"agent_size\".",
            rules.agent_size, cell_shown(asked, entry).text);
    if (rules.radius > 0 && rules.prices[mazed_grid_at(asked->grid, entry)] > 0)
        refuse(ENTRY_BLOCKED, pointer.text,
               "A wall, hole or blocked cell is within %g of the entry %s. Start elsewhere, or "
               "lower \"radius\".",
               rules.radius, cell_shown(asked, entry).text);
}

void check_solved(call *asked, mazed_status status, mazed_cell entry) {
    if (status != MAZED_ENTRY_BLOCKED) {
        mz_check(status);
        return;
    }
    if (asked->op->uses_terrain)
        refuse_no_room(asked, entry);
    const value *held = values_at(&call_source(asked)->values, mazed_grid_at(asked->grid, entry));
    refuse(ENTRY_BLOCKED, query_pointer(&asked->query, FIELD_ENTRY).text,
           "The entry %s holds %s, which is a %s.", cell_shown(asked, entry).text,
           value_shown(held).text,
           held->kind == VALUE_HOLE
               ? "hole. Start from another cell"
               : "wall. Start from an open cell, or say which values are \"open\"");
}
