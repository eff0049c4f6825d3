#include "api/fields/query.h"

#include "base/bytes/hash.h"
#include "base/text/number.h"

#include <math.h>

static const char *const field_names[FIELD_COUNT] = {
    [FIELD_OPEN] = "open",
    [FIELD_WALLS] = "walls",
    [FIELD_COSTS] = "costs",
    [FIELD_OP] = "op",
    [FIELD_ENTRY] = "entry",
    [FIELD_EXITS] = "exits",
    [FIELD_GRID] = "grid",
    [FIELD_GRID_ID] = "grid_id",
    [FIELD_KEEP] = "keep",
    [FIELD_AXES] = "axes",
    [FIELD_TIME_LIMIT_MS] = "time_limit_ms",
    [FIELD_QUERIES] = "queries",
    [FIELD_BLOCKED] = "blocked",
    [FIELD_NEIGHBORS] = "neighbors",
    [FIELD_CORNERS] = "corners",
    [FIELD_AGENT_SIZE] = "agent_size",
    [FIELD_SEARCH] = "search",
    [FIELD_DIRECTIONS] = "directions",
    [FIELD_TRACE] = "trace",
    [FIELD_MAX_PATHS] = "max_paths",
    [FIELD_FORMAT] = "format",
    [FIELD_CLOSEST] = "closest",
    [FIELD_TURN_COST] = "turn_cost",
    [FIELD_SMOOTH] = "smooth",
    [FIELD_ORDER] = "order",
    [FIELD_MAX_STEPS] = "max_steps",
    [FIELD_TOLERANCE] = "tolerance",
    [FIELD_VALUES] = "values",
    [FIELD_IGNORE] = "ignore",
    [FIELD_MIN_SIZE] = "min_size",
    [FIELD_MIN_LINE] = "min_line",
    [FIELD_MAX_REGIONS] = "max_regions",
    [FIELD_LABELS] = "labels",
    [FIELD_MAX_COST] = "max_cost",
    [FIELD_FLOW] = "flow",
};

const char *field_name(field which) {
    return field_names[which];
}

static phrase own_pointer(const query *asked) {
    return asked->shared ? phrase_of("/queries/%zu", asked->number) : (phrase){""};
}

phrase query_pointer(const query *asked, field which) {
    return pointer_to(asked->inherited >> which & 1 ? "" : own_pointer(asked).text,
                      field_names[which]);
}

/* NOLINTNEXTLINE(misc-no-recursion): no deeper than MAX_DEPTH */
static uint64_t hash_item(const cJSON *item, uint64_t hash) {
    hash = keyed_hash(&item->valuedouble, sizeof item->valuedouble, hash + (uint64_t)item->type);
    if (item->string)
        hash = keyed_hash(item->string, strlen(item->string), hash);
    if (item->valuestring)
        hash = keyed_hash(item->valuestring, strlen(item->valuestring), hash);
    for (const cJSON *child = item->child; child; child = child->next)
        hash = hash_item(child, hash);
    return ~hash;
}

static void inherit(query *asked, field_set allowed) {
    field_set wanted = allowed & (WITH(AXES) | WITH(NEIGHBORS));
    if (allowed & WITH(COSTS))
        wanted |= TERRAIN_FIELDS & ~WITH(BLOCKED);
    if (asked->fields[FIELD_OPEN] || asked->fields[FIELD_WALLS])
        wanted &= ~(WITH(OPEN) | WITH(WALLS));
    if (asked->fields[FIELD_ENTRY] && (allowed & WITH(FLOW)))
        wanted &= ~WITH(EXITS); /* distances takes one or the other */
    for (; wanted; wanted &= wanted - 1) {
        const int which = mz_lowest_bit(wanted);
        if (asked->fields[which] || !asked->shared->fields[which])
            continue;
        asked->fields[which] = asked->shared->fields[which];
        asked->inherited |= UINT64_C(1) << which;
        if (which < MEANING_FIELDS)
            asked->meaning_hashes[which] = asked->shared->meaning_hashes[which];
    }
}

static _Noreturn void refuse_key(const query *asked, const char *key, name_list allowed) {
    const int which = names_find(ALL_NAMES(field_names), key);
    if (which < 0)
        refuse_unknown_key(INVALID_REQUEST, own_pointer(asked).text, key, allowed);
    const char *cure = "This route does not take it; leave it out";
    if (allowed.allowed & WITH(QUERIES))
        cure = "It cannot be shared; put it in each query that needs it";
    else if (asked->shared && GRID_FIELDS >> which & 1)
        cure = "It belongs beside \"queries\"";
    refuse(INVALID_REQUEST, query_pointer(asked, (field)which).text,
           "There is no field \"%s\" here. %s.", key, cure);
}

void query_collect(query *asked, const cJSON *object, field_set allowed) {
    static const char *const axes[] = {"rc", "xy"};
    const name_list names = {field_names, FIELD_COUNT, allowed};
    for (const cJSON *item = object->child; item; item = item->next) {
        if (cJSON_IsNull(item))
            continue;
        const int which = names_find(names, item->string);
        if (which < 0)
            refuse_key(asked, item->string, names);
        asked->fields[which] = item;
        if (which < MEANING_FIELDS)
            asked->meaning_hashes[which] = hash_item(item, 0);
    }
    if (asked->shared)
        inherit(asked, allowed);
    refuse_together(asked, FIELD_OPEN, FIELD_WALLS);
    asked->xy = read_choice(asked, FIELD_AXES, ALL_NAMES(axes));
}

_Noreturn void refuse_field(const query *asked, field which, const char *complaint) {
    refuse(INVALID_REQUEST, query_pointer(asked, which).text, "\"%s\" %s.", field_names[which],
           complaint);
}

void refuse_together(const query *asked, field one, field other) {
    if (asked->fields[one] && asked->fields[other])
        refuse_field(
            asked, other,
            phrase_of("cannot stand with \"%s\". Give one of them", field_names[one]).text);
}

bool read_flag(const query *asked, field which) {
    const cJSON *item = asked->fields[which];
    if (item && !cJSON_IsBool(item))
        refuse_field(asked, which, "must be true or false");
    return item && cJSON_IsTrue(item);
}

static const char *quotes_hint(const cJSON *item) {
    return cJSON_IsString(item) ? ", without quotes" : "";
}

double read_number(const query *asked, field which, double least, double most, double fallback) {
    const cJSON *item = asked->fields[which];
    if (!item)
        return fallback;
    if (!cJSON_IsNumber(item) || item->valuedouble < least || item->valuedouble > most)
        refuse_field(asked, which,
                     phrase_of("must be a number from %g%s%s", least,
                               most < INFINITY ? phrase_of(" to %g", most).text : "",
                               quotes_hint(item))
                         .text);
    return item->valuedouble;
}

size_t read_count(const query *asked, field which, size_t least, size_t cap, size_t fallback) {
    const cJSON *item = asked->fields[which];
    if (!item)
        return fallback;
    const double number = cJSON_GetNumberValue(item);
    if (!(number >= (double)least) || number != floor(number))
        refuse_field(asked, which,
                     phrase_of("must be a whole number from %zu%s", least, quotes_hint(item)).text);
    return number >= (double)cap ? cap : (size_t)number;
}

int read_choice(const query *asked, field which, name_list choices) {
    if (!asked->fields[which])
        return 0;
    const char *text = cJSON_GetStringValue(asked->fields[which]);
    const int choice = text ? names_find(choices, text) : -1;
    if (choice < 0)
        refuse_field(asked, which, phrase_of("must be %s", names_listed(choices).text).text);
    return choice;
}

int read_neighbors(const query *asked) {
    const cJSON *item = asked->fields[FIELD_NEIGHBORS];
    const double number = item ? cJSON_GetNumberValue(item) : 4;
    if (number != 4 && number != 8)
        refuse_field(asked, FIELD_NEIGHBORS, phrase_of("must be 4 or 8%s", quotes_hint(item)).text);
    return (int)number;
}

mazed_directions read_directions(const query *asked) {
    static const char letters[] = MAZED_DIRECTION_LETTERS;
    mazed_directions directions = MAZED_DEFAULT_DIRECTIONS;
    if (!asked->fields[FIELD_DIRECTIONS])
        return directions;
    const char *text = cJSON_GetStringValue(asked->fields[FIELD_DIRECTIONS]);
    const size_t length = text ? strlen(text) : 0;
    bool valid = length == 4 || length == 8;
    for (size_t direction = 0; valid && direction < length; direction++) {
        const char *place = strchr(text, letters[direction]);
        valid = place;
        if (place)
            directions.order[place - text] = (uint8_t)direction;
    }
    if (!valid)
        refuse_field(asked, FIELD_DIRECTIONS,
                     "must hold each letter of \"UDLR\" once, or each of \"UDLRQEZC\"");
    return directions;
}

void forbid_directions(const query *asked, const char *when) {
    const mazed_directions given = read_directions(asked);
    if (memcmp(&given, &MAZED_DEFAULT_DIRECTIONS, sizeof given) != 0)
        refuse_field(asked, FIELD_DIRECTIONS, phrase_of("has no effect %s", when).text);
}

bool read_value(const query *asked, field which, const cJSON *item, value *out) {
    if (cJSON_IsNumber(item) && fabs(item->valuedouble) > LARGEST_EXACT)
        refuse_field(asked, which,
                     "has a number past 2^53, which cannot be held exactly. Send it as a string");
    if (cJSON_IsNumber(item))
        *out = value_of_number(item->valuedouble);
    else if (cJSON_IsString(item))
        *out = value_of_text(item->valuestring, strlen(item->valuestring));
    else
        *out = (value){.kind = cJSON_IsTrue(item)    ? VALUE_TRUE
                               : cJSON_IsFalse(item) ? VALUE_FALSE
                                                     : VALUE_HOLE};
    return !cJSON_IsArray(item) && !cJSON_IsObject(item);
}
