#include "api/fields/value_sets.h"

#include "base/text/utf8.h"

#include <math.h>

static void add_range(call *asked, field which, const cJSON *range, const value_table *values,
                      bool *members) {
    double least = -INFINITY;
    double most = INFINITY;
    for (const cJSON *end = range->child; end; end = end->next) {
        if (cJSON_IsNull(end))
            continue;
        const bool is_min = strcmp(end->string, "min") == 0;
        if (!cJSON_IsNumber(end) || (!is_min && strcmp(end->string, "max") != 0))
            refuse_field(&asked->query, which,
                         "has a range that is not {\"min\": number, \"max\": number}");
        *(is_min ? &least : &most) = end->valuedouble;
    }
    if (least > most)
        refuse_field(&asked->query, which, "has a range whose \"min\" is above its \"max\"");
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        members[code] |=
            held->kind == VALUE_NUMBER && held->number >= least && held->number <= most;
    }
    mz_spend(&asked->pad->workspace, values->count);
}

/* "#X" in place of "#", "X", or an emoji of several code points, would silently match nothing. */
static void refuse_joined_cells(const call *asked, field which, const value *named) {
    if (named->kind != VALUE_TEXT || named->length == 0)
        return;
    const value_table *values = &asked->map->decoded.values;
    for (size_t at = 0, size; at < named->length; at += size) {
        size = text_character_length(named->text[at]);
        const value part = value_of_text(named->text + at, size);
        const uint32_t code = values_find(values, &part);
        if (code == NO_CODE || !values_at(values, code)->quoted || size == named->length)
            return;
    }
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        if (!held->quoted ||
            (held->kind == VALUE_TEXT &&
             (held->length == 0 || held->length != text_character_length(held->text[0]))))
            return;
    }
    refuse_field(
        &asked->query, which,
        phrase_of("lists %s, which is several cells: each code point is one. List them apart",
                  value_shown(named).text)
            .text);
}

bool *read_value_set_over(call *asked, field which, bool complement, const value_table *values) {
    const cJSON *set = asked->query.fields[which];
    const bool is_list = cJSON_IsArray(set);
    bool *members = MZ_ZEROED(&asked->pad->scratch, bool, values->count);
    for (const cJSON *item = is_list ? set->child : set; item; item = is_list ? item->next : NULL) {
        value named;
        if (cJSON_IsObject(item)) {
            add_range(asked, which, item, values, members);
        } else if (is_list && read_value(&asked->query, which, item, &named)) {
            const uint32_t code = values_find(values, &named);
            if (code != NO_CODE)
                members[code] = true;
            else if (values == &asked->map->decoded.values)
                refuse_joined_cells(asked, which, &named);
            mz_spend(&asked->pad->workspace, 8);
        } else if (is_list && which == FIELD_WALLS) {
            refuse_field(&asked->query, which,
                         "lists values, such as [1, \"#\"], not cells. Cells go in \"blocked\"");
        } else {
            refuse_field(&asked->query, which,
                         "must be a list of values, such as [0, \".\"], or a range, such as "
                         "{\"min\": 0, \"max\": 49}");
        }
    }
    for (uint32_t code = 0; code < values->count; code++)
        members[code] = members[code] != complement && values_at(values, code)->kind != VALUE_HOLE;
    return members;
}

bool *read_value_set(call *asked, field which, bool complement) {
    return read_value_set_over(asked, which, complement, &asked->map->decoded.values);
}
