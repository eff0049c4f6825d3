#include "api/value_sets.h"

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
    mz_spend(&asked->solver->workspace, values->count);
}

bool *read_value_set_over(call *asked, field which, bool complement, const value_table *values) {
    const cJSON *set = asked->query.fields[which];
    const bool is_list = cJSON_IsArray(set);
    bool *members = MZ_ZEROED(&asked->solver->scratch, bool, values->count);
    for (const cJSON *item = is_list ? set->child : set; item; item = is_list ? item->next : NULL) {
        value named;
        if (cJSON_IsObject(item)) {
            add_range(asked, which, item, values, members);
        } else if (is_list && read_value(&asked->query, which, item, &named)) {
            const uint32_t code = values_find(values, &named);
            if (code != NO_CODE)
                members[code] = true;
            mz_spend(&asked->solver->workspace, 8);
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
