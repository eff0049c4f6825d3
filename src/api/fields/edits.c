#include "api/fields/edits.h"

#include "api/fields/places.h"
#include "api/fields/value_sets.h"

static cell_edit read_edit(call *asked, const cJSON *triple, field_part part) {
    cell_edit edit;
    if (!cJSON_IsArray(triple) || cJSON_GetArraySize(triple) != 3 || !starts_with_cell(triple) ||
        !read_value(asked, FIELD_SET, cJSON_GetArrayItem(triple, 2), &edit.put))
        refuse(INVALID_REQUEST, part_pointer(asked, part).text,
               "\"set\" must be a list of triples, each [%s, value], such as [[0, 1, \"#\"]].",
               asked->query.xy ? "x, y" : "row, col");
    edit.cell = read_leading_cell(asked, triple, part);
    if (edit.put.kind == VALUE_TEXT && edit.put.length > MAX_TEXT_BYTES)
        refuse(INVALID_REQUEST, part_pointer(asked, part).text,
               "A cell's string may have %d bytes at most. Send a shorter name for it.",
               MAX_TEXT_BYTES);
    const bool in_colour = is_in_colour(call_source(asked));
    if (call_source(asked)->is_picture &&
        !(in_colour ? edit.put.kind == VALUE_COLOUR : is_grey_level(&edit.put)))
        refuse(INVALID_REQUEST, part_pointer(asked, part).text,
               "\"set\" cannot put %s in this picture, whose pixels are %s. Send one of those.",
               value_shown(&edit.put).text,
               in_colour ? "colours such as \"#ff8000\"" : "greys from 0 to 255");
    return edit;
}

cell_edits read_edits(call *asked) {
    const cJSON *list = asked->query.fields[FIELD_SET];
    if (!list)
        return (cell_edits){0};
    if (!cJSON_IsArray(list))
        refuse_field(&asked->query, FIELD_SET,
                     "must be a list of triples, such as [[0, 1, \"#\"]]");
    cell_edit *edits = MZ_NEW(&asked->pad->scratch, cell_edit, cJSON_GetArraySize(list));
    ptrdiff_t count = 0;
    for (const cJSON *triple = list->child; triple; triple = triple->next, count++)
        edits[count] = read_edit(asked, triple, (field_part){FIELD_SET, count, NULL});
    return (cell_edits){edits, (size_t)count};
}
