#include "api/fields/value_sets.h"

#include "base/text/utf8.h"

#include <math.h>
#include <stdlib.h>

/* JavaScript writes larger numbers with an exponent, so none of them is meant to be exact. */
#define LARGEST_WRITTEN_OUT 1e21

bool is_in_colour(const decoded_grid *source) {
    if (!source->is_picture)
        return false;
    const bool after_hole =
        source->values.count > 1 && values_at(&source->values, 0)->kind == VALUE_HOLE;
    return values_at(&source->values, after_hole)->kind == VALUE_COLOUR;
}

bool is_grey_level(const value *subject) {
    return subject->kind == VALUE_NUMBER && subject->number >= 0 && subject->number <= UINT8_MAX &&
           subject->number == floor(subject->number);
}

/* In a picture, a grey level and the colour that it is name the same pixel. */
static value as_held(const decoded_grid *source, value named) {
    named = decoded_grid_meaning(source, named);
    if (!is_in_colour(source) || !is_grey_level(&named))
        return named;
    const uint8_t level = (uint8_t)named.number;
    return value_of_colour((const uint8_t[]){level, level, level, UINT8_MAX});
}

static value read_exact_number(const call *asked, field which, double number) {
    value named = value_of_number(number);
    named.rounded = fabs(number) > LARGEST_EXACT;
    if (!isfinite(number) || (fabs(number) > LARGEST_EXACT && fabs(number) < LARGEST_WRITTEN_OUT &&
                              values_find(&call_source(asked)->values, &named) == NO_CODE))
        refuse_field(&asked->query, which,
                     "has a number past 2^53, which cannot be held exactly. Send it as a string");
    return named;
}

bool read_value(const call *asked, field which, const cJSON *item, value *out) {
    if (cJSON_IsNumber(item))
        *out = read_exact_number(asked, which, item->valuedouble);
    else if (cJSON_IsString(item))
        *out = value_of_text(item->valuestring, strlen(item->valuestring));
    else
        *out = (value){.kind = cJSON_IsTrue(item)    ? VALUE_TRUE
                               : cJSON_IsFalse(item) ? VALUE_FALSE
                                                     : VALUE_HOLE};
    *out = as_held(call_source(asked), *out);
    return !cJSON_IsArray(item) && !cJSON_IsObject(item);
}

/* A key is always a string, so "true" and "false" stand for the booleans too. */
value read_key(const call *asked, const char *key) {
    const decoded_grid *source = call_source(asked);
    const value named = as_held(source, value_of_text(key, strlen(key)));
    const bool is_true = strcmp(key, "true") == 0;
    if (!is_true && strcmp(key, "false") != 0)
        return named;
    const value flag = {.kind = is_true ? VALUE_TRUE : VALUE_FALSE};
    return values_find(&source->values, &named) == NO_CODE ? flag : named;
}

/* What a range is held against; NAN for a value that lies in none. */
static double magnitude(const value *held) {
    if (held->kind == VALUE_COLOUR)
        return colour_brightness(held->rgba);
    return held->kind == VALUE_NUMBER ? held->number : NAN;
}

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
        const double held = magnitude(values_at(values, code));
        members[code] |= held >= least && held <= most;
    }
    mz_spend(&asked->pad->workspace, values->count);
}

/* "#X" in place of "#", "X", or an emoji of several code points, would silently match nothing. */
static void refuse_joined_cells(const call *asked, field which, const value *named) {
    if (named->kind != VALUE_TEXT || named->length == 0)
        return;
    const value_table *values = &call_source(asked)->values;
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
        } else if (is_list && read_value(asked, which, item, &named)) {
            const uint32_t code = values_find(values, &named);
            if (code != NO_CODE)
                members[code] = true;
            else if (values == &call_source(asked)->values)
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
    return read_value_set_over(asked, which, complement, &call_source(asked)->values);
}

bool *all_values(call *asked) {
    const value_table *values = &call_source(asked)->values;
    bool *members = MZ_NEW(&asked->pad->scratch, bool, values->count);
    for (uint32_t code = 0; code < values->count; code++)
        members[code] = values_at(values, code)->kind != VALUE_HOLE;
    return members;
}

bool *read_open_values(call *asked) {
    if (asked->query.fields[FIELD_OPEN])
        return read_value_set(asked, FIELD_OPEN, false);
    return asked->query.fields[FIELD_WALLS] ? read_value_set(asked, FIELD_WALLS, true) : NULL;
}

bool colours_are_near(const value *one, const value *other, double tolerance) {
    bool near = one->kind == VALUE_COLOUR && other->kind == VALUE_COLOUR;
    for (size_t i = 0; near && i < sizeof one->rgba; i++)
        near = abs(one->rgba[i] - other->rgba[i]) <= tolerance;
    return near;
}
