#include "api/fields/prices.h"

#include "api/fields/places.h"
#include "api/fields/value_sets.h"

#define WALL 0.0
#define UNKNOWN (-1.0)

static double default_price(const value *held) {
    const int letter = held->kind == VALUE_TEXT && held->length == 1 ? held->text[0] : 0;
    const bool is_number = held->kind == VALUE_NUMBER;
    if (held->kind == VALUE_FALSE || (is_number && held->number == 0) || letter == '.' ||
        letter == ' ')
        return 1;
    if (held->kind == VALUE_HOLE || held->kind == VALUE_TRUE || (is_number && held->number == 1) ||
        letter == '#')
        return WALL;
    return UNKNOWN;
}

static bool is_price(double price) {
    return price >= MAZED_MIN_PRICE && price <= MAZED_MAX_PRICE;
}

static phrase first_cell_with(call *asked, uint32_t code) {
    return cell_shown(
        asked,
        map_cells_with(asked->map, code, 1, &asked->pad->workspace, &asked->pad->scratch).items[0]);
}

static void price_by_number(call *asked, const bool *open, double *prices) {
    const value_table *values = &asked->map->decoded.values;
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        if ((open && !open[code]) || held->kind == VALUE_HOLE)
            prices[code] = WALL;
        else if (held->kind != VALUE_NUMBER)
            prices[code] = asked->query.fields[FIELD_OPEN] ? 1 : UNKNOWN;
        else if (held->number <= 0 || is_price(held->number))
            prices[code] = MZ_MAX(held->number, WALL);
        else
            refuse(
                INVALID_REQUEST, query_pointer(&asked->query, FIELD_COSTS).text,
                "The cell %s holds %s, but a price must be from 1e-6 to 1e9. Scale the numbers, or "
                "name it in \"walls\".",
                first_cell_with(asked, code).text, value_shown(held).text);
    }
}

/* A table in scratch memory never frees. */
static void *resize_in_arena(void *arena, void *block, size_t old_size, size_t size) {
    void *moved = size ? mz_alloc(arena, size, 1) : NULL;
    return moved && block ? memcpy(moved, block, MZ_MIN(old_size, size)) : moved;
}

/* A key is always a string, so "true" and "false" stand for the booleans too. */
static uint32_t code_of_key(const value_table *values, const value *named, const char *key) {
    const uint32_t code = values_find(values, named);
    const bool is_true = strcmp(key, "true") == 0;
    if (code != NO_CODE || (!is_true && strcmp(key, "false") != 0))
        return code;
    return values_find(values, &(value){.kind = is_true ? VALUE_TRUE : VALUE_FALSE});
}

static void price_by_table(call *asked, double *prices) {
    const query *fields = &asked->query;
    const cJSON *table = fields->fields[FIELD_COSTS];
    if (!cJSON_IsObject(table))
        refuse_field(fields, FIELD_COSTS,
                     "must be \"values\" or prices by value, such as {\"~\": 3}");
    value_table priced = values_new((mazed_allocator){resize_in_arena, &asked->pad->scratch});
    for (const cJSON *item = table->child; item; item = item->next) {
        const value named = value_of_text(item->string, strlen(item->string));
        values_add(&priced, &named);
        mz_spend(&asked->pad->workspace, 16);
    }
    const bool *walls = fields->fields[FIELD_WALLS]
                            ? read_value_set_over(asked, FIELD_WALLS, false, &priced)
                            : NULL;
    /* In a batch, a query's own word on a value beats the shared one. */
    const field_set shared = fields->inherited & (WITH(WALLS) | WITH(COSTS));

    uint32_t number = 0;
    for (const cJSON *item = table->child; item; item = item->next, number++) {
        const value *named = values_at(&priced, number);
        const bool is_wall = walls && walls[number] && shared != WITH(WALLS);
        if (cJSON_IsNull(item) || (is_wall && shared == WITH(COSTS)))
            continue;
        if (is_wall || !is_price(cJSON_GetNumberValue(item)))
            refuse(INVALID_REQUEST,
                   pointer_to(query_pointer(fields, FIELD_COSTS).text, item->string).text,
                   is_wall
                       ? "The value %s has a price and is also in \"walls\". Take it out of one."
                       : "The price of %s must be a number from 1e-6 to 1e9. A wall goes in "
                         "\"walls\".",
                   value_shown(named).text);
        const uint32_t code = code_of_key(&asked->map->decoded.values, named, item->string);
        if (code != NO_CODE)
            prices[code] = item->valuedouble;
    }
}

/* These are more often left over from a file's syntax than meant as cells. */
static const char *syntax_hint(const value *held) {
    switch (held->kind == VALUE_TEXT && held->length == 1 ? held->text[0] : 0) {
    case '[':
        return " If the text is JSON, send it without the quotes around it.";
    case ',':
        return " If the text is CSV, split it into arrays: each character is a cell.";
    case '\n':
    case '\r':
        return " If it is a line end, strip it from each row.";
    default:
        return "";
    }
}

static _Noreturn void refuse_unknown(call *asked, uint32_t code, bool by_number) {
    const value *held = values_at(&asked->map->decoded.values, code);
    refuse(UNKNOWN_VALUE, "/grid", "The value %s, first at %s, %s%s", value_shown(held).text,
           first_cell_with(asked, code).text,
           by_number
               ? "is not a number, so \"costs\": \"values\" gives it no price. Name it in "
                 "\"walls\", or in \"open\" for a price of 1."
               : "is neither open (0, false, \".\", \" \") nor a wall (1, true, \"#\"). Say what "
                 "it is with \"open\", \"walls\" or \"costs\".",
           syntax_hint(held));
}

static _Noreturn void refuse_spaced_digits(call *asked) {
    const value space = value_of_text(" ", 1);
    refuse(
        UNKNOWN_VALUE, "/grid",
        "The text mixes digits with the value \" \", first at %s, and each space would be a cell. "
        "Remove the spaces, or say what they are with \"open\" or \"walls\".",
        first_cell_with(asked, values_find(&asked->map->decoded.values, &space)).text);
}

const double *read_prices(call *asked, const uint32_t markers[2]) {
    const cJSON *const *fields = asked->query.fields;
    const value_table *values = &asked->map->decoded.values;
    const bool *open = fields[FIELD_OPEN]    ? read_value_set(asked, FIELD_OPEN, false)
                       : fields[FIELD_WALLS] ? read_value_set(asked, FIELD_WALLS, true)
                                             : NULL;
    const char *costs = cJSON_GetStringValue(fields[FIELD_COSTS]);
    const bool by_number = costs && strcmp(costs, "values") == 0;
    double *prices = MZ_NEW(&asked->pad->scratch, double, values->count);
    if (by_number) {
        price_by_number(asked, open, prices);
    } else {
        for (uint32_t code = 0; code < values->count; code++)
            prices[code] = open ? open[code] : default_price(values_at(values, code));
        if (fields[FIELD_COSTS])
            price_by_table(asked, prices);
    }
    for (int i = 0; i < 2; i++)
        if (markers[i] != NO_CODE && prices[markers[i]] <= WALL)
            prices[markers[i]] = 1;

    if (!open && asked->map->decoded.spaced_digits)
        refuse_spaced_digits(asked);
    for (uint32_t code = 0; code < values->count; code++)
        if (prices[code] == UNKNOWN)
            refuse_unknown(asked, code, by_number);
    return prices;
}
