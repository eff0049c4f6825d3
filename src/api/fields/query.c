#include "api/fields/query.h"

#include "base/basics.h"
#include "base/bytes/hash.h"

#include <math.h>
#include <string.h>

static const char *const field_names[FIELD_COUNT] = {
    [FIELD_OPEN] = "open",
    [FIELD_WALLS] = "walls",
    [FIELD_COSTS] = "costs",
    [FIELD_SIDES] = "sides",
    [FIELD_HEX] = "hex",
    [FIELD_WRAP] = "wrap",
    [FIELD_LINKS] = "links",
    [FIELD_ONE_WAY] = "one_way",
    [FIELD_DIAGONAL_COST] = "diagonal_cost",
    [FIELD_RADIUS] = "radius",
    [FIELD_KEEP_AWAY] = "keep_away",
    [FIELD_OP] = "op",
    [FIELD_ENTRY] = "entry",
    [FIELD_EXITS] = "exits",
    [FIELD_GRID] = "grid",
    [FIELD_GRID_ID] = "grid_id",
    [FIELD_FILE] = "file",
    [FIELD_FORM] = "form",
    [FIELD_LAYER] = "layer",
    [FIELD_KEEP] = "keep",
    [FIELD_SET] = "set",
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
    [FIELD_DRAW] = "draw",
    [FIELD_CLOSEST] = "closest",
    [FIELD_WITHIN] = "within",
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

static void inherit(query *asked, field_set inheritable) {
    const query *shared = asked->shared;
    if (asked->given & (WITH(OPEN) | WITH(WALLS)))
        inheritable &= ~(WITH(OPEN) | WITH(WALLS));
    asked->inherited = inheritable & shared->given & ~asked->given;
    asked->given |= asked->inherited;
    for (field_set left = asked->inherited; left; left &= left - 1) {
        const int which = mz_lowest_bit(left);
        asked->fields[which] = shared->fields[which];
        if (which < HASHED_FIELDS)
            asked->hashes[which] = shared->hashes[which];
    }
}

static _Noreturn void refuse_key(const query *asked, const char *key, name_list allowed) {
    const int which = names_find(ALL_NAMES(field_names), key);
    if (which < 0)
        refuse_unknown_key(INVALID_REQUEST, own_pointer(asked).text, key, allowed);
    const bool is_batch = allowed.allowed & WITH(QUERIES);
    const char *cure = "This route does not take it; leave it out";
    if (which == FIELD_DRAW)
        cure = "A batch cannot be drawn; send the query to its own route";
    else if (is_batch)
        cure = "It cannot be shared; put it in each query that needs it";
    else if (asked->shared && SOURCE_FIELDS >> which & 1)
        cure = "It belongs beside \"queries\"";
    refuse(INVALID_REQUEST, query_pointer(asked, (field)which).text,
           "There is no field \"%s\" here. %s.", key, cure);
}

void query_collect(query *asked, const cJSON *object, field_set allowed, field_set inheritable) {
    static const char *const axes[] = {"rc", "xy"};
    const name_list names = {field_names, FIELD_COUNT, allowed};
    for (const cJSON *item = object->child; item; item = item->next) {
        if (cJSON_IsNull(item))
            continue;
        const int which = names_find(names, item->string);
        if (which < 0)
            refuse_key(asked, item->string, names);
        asked->fields[which] = item;
        asked->given |= UINT64_C(1) << which;
        if (which < HASHED_FIELDS)
            asked->hashes[which] = hash_item(item, 0);
    }
    if (asked->shared)
        inherit(asked, inheritable & allowed);
    refuse_together(asked, FIELD_OPEN, FIELD_WALLS);
    asked->xy = read_choice(asked, FIELD_AXES, ALL_NAMES(axes));
    /* The same links join other cells under other axes. */
    if (asked->given & ~asked->inherited & WITH(LINKS))
        asked->hashes[FIELD_LINKS] += asked->xy;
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

const char *quotes_hint(const cJSON *item) {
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

void check_keys(const cJSON *object, const char *pointer, name_list keys) {
    for (const cJSON *item = object->child; item; item = item->next)
        if (!cJSON_IsNull(item) && names_find(keys, item->string) < 0)
            refuse_unknown_key(INVALID_REQUEST, pointer, item->string, keys);
}

const cJSON *member_of(const cJSON *object, const char *key) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}
