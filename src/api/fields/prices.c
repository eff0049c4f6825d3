#include "api/fields/prices.h"

#include "api/fields/marks.h"
#include "api/fields/places.h"
#include "api/fields/thin_walls.h"
#include "api/fields/value_sets.h"
#include "api/store/findings.h"
#include "base/text/utf8.h"

#define WALL 0.0
#define UNKNOWN (-1.0)

static bool is_one_of(const value *held, const char *characters) {
    return held->kind == VALUE_TEXT && held->length > 0 &&
           held->length == text_character_length(held->text[0]) &&
           memmem(characters, strlen(characters), held->text, held->length);
}

bool is_wall_in_form(file_form form, const value *held) {
    if (form == FORM_MOVINGAI)
        return !is_one_of(held, ".GS");
    return form != FORM_NONE && is_one_of(held, "█▓■⬛🧱");
}

double usual_price(file_form form, const value *held) {
    if (is_wall_in_form(form, held))
        return WALL;
    if (form == FORM_MOVINGAI || (form != FORM_NONE && is_one_of(held, "⬜")))
        return 1;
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

static const char *source_pointer(const call *asked) {
    return call_source(asked)->form ? "/file" : "/grid";
}

static bool is_price(double price) {
    return price >= MAZED_MIN_PRICE && price <= MAZED_MAX_PRICE;
}

static void price_by_tone(call *asked, double *prices) {
    call_defer_pass_over(asked, mazed_grid_size(asked->grid));
    const picture_survey survey = find_survey(asked->version, asked->pad);
    if (survey.doubt && !asked->query.fields[FIELD_COSTS])
        refuse(UNKNOWN_VALUE, source_pointer(asked), "%s", survey.doubt);
    for (uint32_t code = 0; code < asked->grid->code_count; code++)
        prices[code] = survey.floor[code];
}

static void price_by_default(call *asked, double *prices) {
    const decoded_grid *source = call_source(asked);
    const bool all_open = has_thin_walls(asked);
    if (source->is_picture && !all_open) {
        price_by_tone(asked, prices);
        return;
    }
    for (uint32_t code = 0; code < source->values.count; code++) {
        const value *held = values_at(&source->values, code);
        prices[code] = all_open ? held->kind != VALUE_HOLE : usual_price(source->form, held);
    }
}

/* Whether `open` means 0 to be floor. A range with no lower end takes it in without meaning to. */
static bool names_zero(call *asked) {
    const cJSON *set = asked->query.fields[FIELD_OPEN];
    const bool is_list = set && cJSON_IsArray(set);
    for (const cJSON *item = is_list ? set->child : set; item; item = is_list ? item->next : NULL) {
        value named;
        if (read_value(asked, FIELD_OPEN, item, &named)
                ? named.kind == VALUE_NUMBER && named.number == 0
                : cJSON_GetNumberValue(member_of(item, "min")) <= 0 &&
                      !(cJSON_GetNumberValue(member_of(item, "max")) < 0))
            return true;
    }
    return false;
}

static void price_by_number(call *asked, const bool *open, double *prices) {
    const value_table *values = &call_source(asked)->values;
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        if ((open && !open[code]) || held->kind == VALUE_HOLE)
            prices[code] = WALL;
        else if (held->kind != VALUE_NUMBER)
            prices[code] = asked->query.fields[FIELD_OPEN] ? 1 : UNKNOWN;
        else if (held->number == 0)
            prices[code] = names_zero(asked) ? MAZED_FREE : WALL;
        else if (held->number < 0 || is_price(held->number))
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

static void price_by_table(call *asked, double *prices) {
    const query *fields = &asked->query;
    const cJSON *table = fields->fields[FIELD_COSTS];
    if (!cJSON_IsObject(table))
        refuse_field(fields, FIELD_COSTS,
                     "must be \"values\" or prices by value, such as {\"~\": 3}");
    value_table priced = values_new((mazed_allocator){resize_in_arena, &asked->pad->scratch});
    for (const cJSON *item = table->child; item; item = item->next) {
        const value named = read_key(asked, item->string);
        values_add(&priced, &named);
        mz_spend(&asked->pad->workspace, 16);
    }
    const bool *walls = fields->fields[FIELD_WALLS]
                            ? read_value_set_over(asked, FIELD_WALLS, false, &priced)
                            : NULL;
    /* In a batch, a query's own word on a value beats the shared one. */
    const field_set shared = fields->inherited & (WITH(WALLS) | WITH(COSTS));

    for (const cJSON *item = table->child; item; item = item->next) {
        const value named = read_key(asked, item->string);
        const double price = cJSON_GetNumberValue(item);
        const bool is_wall = walls && walls[values_find(&priced, &named)] && shared != WITH(WALLS);
        if (cJSON_IsNull(item) || (is_wall && shared == WITH(COSTS)))
            continue;
        if (is_wall || (price != 0 && !is_price(price)))
            refuse(INVALID_REQUEST,
                   pointer_to(query_pointer(fields, FIELD_COSTS).text, item->string).text,
                   is_wall
                       ? "The value %s has a price and is also in \"walls\". Take it out of one."
                       : "The price of %s must be 0 or a number from 1e-6 to 1e9. A wall goes in "
                         "\"walls\".",
                   value_shown(&named).text);
        const uint32_t code = values_find(&call_source(asked)->values, &named);
        if (code != NO_CODE)
            prices[code] = price == 0 ? MAZED_FREE : price;
    }
}

/* These are more often left over from a file's syntax than meant as cells. */
static const char *syntax_hint(const value *held) {
    switch (held->kind == VALUE_TEXT && held->length == 1 ? held->text[0] : 0) {
    case '[':
        return " If the text is JSON, send it without the quotes around it.";
    case ',':
        return " If the text is CSV, send it as \"file\": here each character is a cell.";
    case '\n':
    case '\r':
        return " If it is a line end, strip it from each row.";
    default:
        return "";
    }
}

static _Noreturn void refuse_unknown(call *asked, uint32_t code, bool by_number) {
    const value *held = values_at(&call_source(asked)->values, code);
    refuse(UNKNOWN_VALUE, source_pointer(asked), "The value %s, first at %s, %s%s",
           value_shown(held).text, first_cell_with(asked, code).text,
           by_number
               ? "is not a number, so \"costs\": \"values\" gives it no price. Name it in "
                 "\"walls\", or in \"open\" for a price of 1."
               : "is neither open (0, false, \".\", \" \") nor a wall (1, true, \"#\"). Say what "
                 "it is with \"open\", \"walls\" or \"costs\".",
           call_source(asked)->form ? "" : syntax_hint(held));
}

static _Noreturn void refuse_spaced_digits(call *asked) {
    const value space = value_of_text(" ", 1);
    refuse(
        UNKNOWN_VALUE, source_pointer(asked),
        "The text mixes digits with the value \" \", first at %s, and each space would be a cell. "
        "Remove the spaces, or say what they are with \"open\" or \"walls\".",
        first_cell_with(asked, values_find(&call_source(asked)->values, &space)).text);
}

static void make_floor(double *price) {
    if (*price <= WALL)
        *price = 1;
}

static void open_one_way_cells(call *asked, const bool *open, double *prices) {
    const query *fields = &asked->query;
    /* In a batch, a query's own word on a value beats the shared one. */
    const field_set shared = fields->inherited & (WITH(WALLS) | WITH(ONE_WAY));
    for (const cJSON *item = fields->fields[FIELD_ONE_WAY]->child; item; item = item->next) {
        const value named = read_key(asked, item->string);
        const uint32_t code = values_find(&call_source(asked)->values, &named);
        if (cJSON_IsNull(item) || code == NO_CODE)
            continue;
        if (!open || open[code] || !fields->fields[FIELD_WALLS] || shared == WITH(WALLS))
            make_floor(&prices[code]);
        else if (shared != WITH(ONE_WAY))
            refuse(INVALID_REQUEST,
                   part_pointer(asked, (field_part){FIELD_ONE_WAY, -1, item->string}).text,
                   "The value %s is in \"one_way\" and also in \"walls\". Take it out of one.",
                   value_shown(&named).text);
    }
}

/* Exits that `walls` names are only arrived at. An entry is one cell, and no path returns to it. */
static const bool *open_markers(call *asked, double *prices) {
    const uint32_t entry = read_marker(asked, FIELD_ENTRY);
    const uint32_t exit = read_marker(asked, FIELD_EXITS);
    bool *terminals = NULL;
    if (exit != NO_CODE && prices[exit] == WALL && asked->query.fields[FIELD_WALLS] &&
        read_value_set(asked, FIELD_WALLS, false)[exit]) {
        terminals = MZ_ZEROED(&asked->pad->scratch, bool, asked->grid->code_count);
        terminals[exit] = true;
    }
    if (entry != NO_CODE)
        make_floor(&prices[entry]);
    if (exit != NO_CODE)
        make_floor(&prices[exit]);
    return terminals;
}

void read_prices(call *asked, mazed_rules *rules) {
    const cJSON *const *fields = asked->query.fields;
    const uint32_t count = asked->grid->code_count;
    const bool *open = read_open_values(asked);
    const char *costs = cJSON_GetStringValue(fields[FIELD_COSTS]);
    const bool by_number = costs && strcmp(costs, "values") == 0;
    double *prices = MZ_NEW(&asked->pad->scratch, double, count);
    if (by_number)
        price_by_number(asked, open, prices);
    else if (!open)
        price_by_default(asked, prices);
    else
        for (uint32_t code = 0; code < count; code++)
            prices[code] = open[code];
    if (fields[FIELD_COSTS] && !by_number)
        price_by_table(asked, prices);
    if (fields[FIELD_ONE_WAY])
        open_one_way_cells(asked, open, prices);
    rules->terminals = open_markers(asked, prices);

    if (!open && call_source(asked)->spaced_digits)
        refuse_spaced_digits(asked);
    const bool *marked = find_marked_values(asked);
    for (uint32_t code = 0; code < count; code++) {
        if (marked && marked[code])
            make_floor(&prices[code]);
        if (prices[code] == UNKNOWN)
            refuse_unknown(asked, code, by_number);
    }
    rules->prices = prices;
}
