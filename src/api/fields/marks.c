#include "api/fields/marks.h"

#include "api/fields/places.h"
#include "api/fields/thin_walls.h"
#include "api/fields/value_sets.h"
#include "api/store/findings.h"
#include "grid/geometry.h"

#include <stdlib.h>

#define ENTRY_LETTERS "Ss"
#define EXIT_LETTERS "EeGg"

/* In each channel. It takes in a blob's smoothed rim until that is as light or dark as the floor.
 */
enum { BLOB_TOLERANCE = 96 };

bool marks_count(const call *asked) {
    const decoded_grid *source = call_source(asked);
    return source->form || source->is_picture ||
           (asked->op->finds_entry && !asked->query.fields[FIELD_ENTRY]);
}

/* Whether the request gives this very value a meaning of its own. */
static bool is_spoken_for(const call *asked, const value *held) {
    static const field speakers[] = {FIELD_WALLS, FIELD_COSTS, FIELD_ONE_WAY};
    for (size_t i = 0; i < MZ_COUNT(speakers); i++) {
        const cJSON *names = asked->query.fields[speakers[i]];
        for (const cJSON *item = names ? names->child : NULL; item; item = item->next) {
            value named = {.kind = VALUE_HOLE};
            if (!item->string)
                read_value(asked, speakers[i], item, &named);
            else if (!cJSON_IsNull(item))
                named = read_key(asked, item->string);
            if (value_equals(&named, held))
                return true;
            mz_spend(&asked->pad->workspace, 8);
        }
    }
    return false;
}

/* The code of a letter that is a mark here, or NO_CODE. */
static uint32_t mark_code(const call *asked, const char *letter) {
    const decoded_grid *source = call_source(asked);
    if (source->form == FORM_MOVINGAI || cells_are_masks(asked))
        return NO_CODE;
    const value mark = value_of_text(letter, 1);
    const uint32_t code = values_find(&source->values, &mark);
    return code != NO_CODE && !is_spoken_for(asked, &mark) ? code : NO_CODE;
}

/* Row by row: all of them, or at least the first `most`. */
static mazed_cells find_letters(call *asked, const char *letters, size_t most) {
    mz_arena *scratch = &asked->pad->scratch;
    mz_cell_list all = {0};
    for (; *letters; letters++) {
        const uint32_t code = mark_code(asked, letters);
        if (code == NO_CODE)
            continue;
        const mazed_cells cells = find_cells_with(asked->version, code, most, asked->pad);
        for (size_t i = 0; i < cells.count; i++)
            MZ_PUSH(scratch, all, cells.items[i]);
    }
    return mz_sorted_cells(scratch, (mazed_cells){all.items, all.count});
}

static const value *value_at(const call *asked, mazed_cell cell) {
    return values_at(&call_source(asked)->values, mazed_grid_at(asked->grid, cell));
}

/* The green blob for FIELD_ENTRY, the red one for FIELD_EXITS. */
static picture_mark find_blob(call *asked, field which) {
    if (!is_in_colour(call_source(asked)))
        return (picture_mark){0};
    call_defer_pass_over(asked, mazed_grid_size(asked->grid));
    const picture_survey survey = find_survey(asked->version, asked->pad);
    picture_mark blob = which == FIELD_ENTRY ? survey.entry : survey.exit;
    blob.found = blob.found && !is_spoken_for(asked, value_at(asked, blob.cell));
    return blob;
}

static bool find_single_blob(call *asked, field which, mazed_cell *cell) {
    const picture_mark blob = find_blob(asked, which);
    if (blob.doubt)
        refuse(INVALID_REQUEST, query_pointer(&asked->query, which).text, "%s", blob.doubt);
    *cell = blob.cell;
    return blob.found;
}

static void add_blob(call *asked, field which, bool *marked) {
    const value_table *values = &call_source(asked)->values;
    const picture_mark blob = find_blob(asked, which);
    const value *middle = blob.found ? value_at(asked, blob.cell) : NULL;
    /* A blob on the paper stands for the door beside it, whose colour is no mark. */
    if (!middle || abs(middle->rgba[0] - middle->rgba[1]) < BLOB_TOLERANCE / 2)
        return;
    for (uint32_t code = 0; code < values->count; code++)
        marked[code] |= colours_are_near(values_at(values, code), middle, BLOB_TOLERANCE);
}

const bool *find_marked_values(call *asked) {
    if (!marks_count(asked))
        return NULL;
    bool *marked = MZ_ZEROED(&asked->pad->scratch, bool, asked->grid->code_count);
    if (!call_source(asked)->is_picture) {
        for (const char *letter = ENTRY_LETTERS EXIT_LETTERS; *letter; letter++) {
            const uint32_t code = mark_code(asked, letter);
            if (code != NO_CODE)
                marked[code] = true;
        }
    } else if (asked->op->uses_terrain && asked->query.given & (WITH(OPEN) | WITH(WALLS))) {
        /* Without those two, the survey's floor has the blobs already. */
        add_blob(asked, FIELD_ENTRY, marked);
        add_blob(asked, FIELD_EXITS, marked);
    }
    return marked;
}

bool find_entry_mark(call *asked, mazed_cell *entry) {
    if (call_source(asked)->is_picture)
        return find_single_blob(asked, FIELD_ENTRY, entry);
    const mazed_cells marks = find_letters(asked, ENTRY_LETTERS, 2);
    if (marks.count > 1)
        refuse(INVALID_REQUEST, query_pointer(&asked->query, FIELD_ENTRY).text,
               "More than one cell is marked S, first %s and %s. Give \"entry\" as a cell; or, if "
               "the letter is a kind of ground, name it in \"costs\" or \"walls\".",
               cell_shown(asked, marks.items[0]).text, cell_shown(asked, marks.items[1]).text);
    if (marks.count)
        *entry = marks.items[0];
    return marks.count;
}

mazed_cells find_exit_marks(call *asked) {
    if (!call_source(asked)->is_picture)
        return find_letters(asked, EXIT_LETTERS, SIZE_MAX);
    mazed_cell *exit = MZ_NEW(&asked->pad->scratch, mazed_cell, 1);
    return (mazed_cells){exit, find_single_blob(asked, FIELD_EXITS, exit)};
}
