#include "api/fields/places.h"

#include "api/fields/value_sets.h"
#include "api/store/findings.h"
#include "grid/geometry.h"

#include <math.h>

static const char *cell_form(const call *asked) {
    return asked->query.xy ? "[x, y]" : "[row, col]";
}

phrase cell_shown(const call *asked, mazed_cell cell) {
    return asked->query.xy ? phrase_of("[%d, %d]", cell.col, cell.row)
                           : phrase_of("[%d, %d]", cell.row, cell.col);
}

phrase first_cell_with(call *asked, uint32_t code) {
    return cell_shown(asked, find_cells_with(asked->version, code, 1, asked->pad).items[0]);
}

phrase part_pointer(const call *asked, field_part part) {
    phrase pointer = query_pointer(&asked->query, part.which);
    if (part.index >= 0)
        pointer = phrase_of("%s/%td", pointer.text, part.index);
    return part.key ? pointer_to(pointer.text, part.key) : pointer;
}

static bool is_whole(const cJSON *item) {
    return cJSON_IsNumber(item) && item->valuedouble == floor(item->valuedouble);
}

static bool fits(const mazed_grid *grid, double row, double col) {
    return row >= 0 && row < grid->rows && col >= 0 && col < grid->cols;
}

bool starts_with_cell(const cJSON *list) {
    return cJSON_IsArray(list) && is_whole(list->child) && is_whole(list->child->next);
}

mazed_cell read_leading_cell(const call *asked, const cJSON *list, field_part part) {
    const cJSON *first = list->child;
    const cJSON *second = first->next;
    const bool xy = asked->query.xy;
    const double row = (xy ? second : first)->valuedouble;
    const double col = (xy ? first : second)->valuedouble;
    if (!fits(asked->grid, row, col)) {
        const char *hint = xy ? " The swapped pair would fit: for [row, col], leave \"axes\" out."
                              : " The swapped pair would fit: for [x, y], add \"axes\": \"xy\".";
        refuse(
            OUT_OF_BOUNDS, part_pointer(asked, part).text,
            "The cell [%.16g, %.16g] is outside the grid of %d rows and %d columns; a cell is %s, "
            "counted from 0.%s",
            first->valuedouble, second->valuedouble, asked->grid->rows, asked->grid->cols,
            cell_form(asked), fits(asked->grid, col, row) ? hint : "");
    }
    return mz_cell((int)row, (int)col);
}

mazed_cell read_cell(const call *asked, const cJSON *item, field_part part) {
    if (starts_with_cell(item) && !item->child->next->next)
        return read_leading_cell(asked, item, part);
    const phrase pointer = part_pointer(asked, part);
    if (part.key)
        refuse(INVALID_REQUEST, pointer.text,
               "Each of \"%s\" needs \"%s\": a cell, %s in whole numbers.", field_name(part.which),
               part.key, cell_form(asked));
    refuse(INVALID_REQUEST, pointer.text,
           part.index < 0
               ? "\"%s\" must be a cell, %s in whole numbers, or {\"value\": ...}."
               : "\"%s\" must be a list of cells, each %s in whole numbers, such as [[0, 1]].",
           field_name(part.which), cell_form(asked));
}

mazed_cells read_cell_list(call *asked, field which) {
    const cJSON *list = asked->query.fields[which];
    if (!list)
        return (mazed_cells){0};
    if (!cJSON_IsArray(list))
        refuse_field(&asked->query, which,
                     which == FIELD_EXITS
                         ? "must be a list of cells, {\"value\": ...}, \"border\" or \"doors\""
                         : "must be a list of cells");
    mz_arena *scratch = &asked->pad->scratch;
    mazed_cell *cells = MZ_NEW(scratch, mazed_cell, cJSON_GetArraySize(list));
    ptrdiff_t count = 0;
    for (const cJSON *item = list->child; item; item = item->next, count++)
        cells[count] = read_cell(asked, item, (field_part){which, count, NULL});
    return mz_sorted_cells(scratch, (mazed_cells){cells, (size_t)count});
}

uint32_t read_marker(const call *asked, field which) {
    const cJSON *object = asked->query.fields[which];
    if (!cJSON_IsObject(object))
        return NO_CODE;
    value named = {.kind = VALUE_HOLE};
    bool valid = true;
    for (const cJSON *item = object->child; item; item = item->next)
        valid &= cJSON_IsNull(item) ||
                 (strcmp(item->string, "value") == 0 && read_value(asked, which, item, &named));
    if (!valid || named.kind == VALUE_HOLE)
        refuse_field(
            &asked->query, which,
            phrase_of("as an object has one field, \"value\": a number, string or boolean. A "
                      "cell is written %s",
                      cell_form(asked))
                .text);
    const uint32_t code = values_find(&call_source(asked)->values, &named);
    if (code == NO_CODE)
        refuse(INVALID_REQUEST, query_pointer(&asked->query, which).text,
               "No cell holds the value %s that \"%s\" names. Check its spelling, or give cells.",
               value_shown(&named).text, field_name(which));
    return code;
}

static mazed_cells cells_with(call *asked, uint32_t code, size_t most) {
    stopwatch_switch(asked->watch, PHASE_SOLVE);
    return find_cells_with(asked->version, code, most, asked->pad);
}

mazed_cell read_entry(call *asked) {
    const cJSON *item = asked->query.fields[FIELD_ENTRY];
    if (!item)
        refuse_field(
            &asked->query, FIELD_ENTRY,
            phrase_of("is missing. Give the cell to start from, %s", cell_form(asked)).text);
    const uint32_t code = read_marker(asked, FIELD_ENTRY);
    if (code == NO_CODE)
        return read_cell(asked, item, (field_part){FIELD_ENTRY, -1, NULL});
    const mazed_cells holders = cells_with(asked, code, 2);
    if (holders.count > 1)
        refuse(INVALID_REQUEST, query_pointer(&asked->query, FIELD_ENTRY).text,
               "More than one cell holds %s, first %s and %s. Give the entry as a cell.",
               value_shown(values_at(&call_source(asked)->values, code)).text,
               cell_shown(asked, holders.items[0]).text, cell_shown(asked, holders.items[1]).text);
    return holders.items[0];
}

mazed_exits read_exits(call *asked) {
    const query *fields = &asked->query;
    const cJSON *item = fields->fields[FIELD_EXITS];
    const char *rule = cJSON_GetStringValue(item);
    if (rule && strcmp(rule, "border") == 0)
        return (mazed_exits){.border = true};
    if (rule && strcmp(rule, "doors") == 0)
        return (mazed_exits){.doors = true};
    const uint32_t code = read_marker(asked, FIELD_EXITS);
    if (code != NO_CODE)
        return (mazed_exits){.cells = cells_with(asked, code, SIZE_MAX)};
    const bool read_already = (fields->inherited & WITH(EXITS)) && cJSON_IsArray(item);
    return (mazed_exits){.cells = read_already ? fields->shared->exits
                                               : read_cell_list(asked, FIELD_EXITS)};
}

mazed_cells read_blocked(call *asked) {
    const mazed_cells own = read_cell_list(asked, FIELD_BLOCKED);
    const mazed_cells shared =
        asked->query.shared ? asked->query.shared->blocked : (mazed_cells){0};
    if (own.count == 0 || shared.count == 0)
        return own.count ? own : shared;

    /* Merging keeps the order, which spares the solver a sort. */
    mazed_cell *merged = MZ_NEW(&asked->pad->scratch, mazed_cell, own.count + shared.count);
    size_t count = 0;
    for (size_t i = 0, j = 0; i < own.count || j < shared.count; count++) {
        const int order = i == own.count      ? 1
                          : j == shared.count ? -1
                                              : mz_compare_cells(&own.items[i], &shared.items[j]);
        merged[count] = order < 0 ? own.items[i] : shared.items[j];
        i += order <= 0;
        j += order >= 0;
    }
    return (mazed_cells){merged, count};
}
