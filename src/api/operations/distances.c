/* POST /v1/distances */
#include "mazed/distances.h"

#include "api/fields/path_ends.h"
#include "api/fields/places.h"
#include "api/fields/rules.h"
#include "api/operations/drawn_reply.h"
#include "api/operations/packed_reply.h"
#include "api/store/lease.h"
#include "grid/geometry.h"

#include <math.h>

typedef enum { AS_MATRIX, AS_LIST, AS_NOTHING, AS_PACKED } distances_format;

static mazed_distances_query read_query(call *asked) {
    const query *fields = &asked->query;
    refuse_together(fields, FIELD_ENTRY, FIELD_EXITS);
    mazed_distances_query wanted = mazed_default_distances((mazed_cell){0});
    wanted.to_exits = fields->fields[FIELD_EXITS];
    wanted.max_cost = read_number(fields, FIELD_MAX_COST, 0, INFINITY, wanted.max_cost);
    wanted.flow = read_flag(fields, FIELD_FLOW);
    wanted.in_patches = true;
    if (wanted.to_exits)
        wanted.exits = read_exits(asked);
    else if (!fields->fields[FIELD_ENTRY])
        refuse_field(fields, FIELD_ENTRY,
                     "or \"exits\" is needed: costs are from the one, or to the other");
    else if (wanted.flow)
        refuse_field(fields, FIELD_FLOW, "needs \"exits\" to lead to, in place of \"entry\"");
    else
        wanted.entry = read_entry(asked);
    if (wanted.to_exits)
        check_border(asked, &wanted.exits);
    wanted.blocked = read_blocked(asked);
    return wanted;
}

/* The patches that lie across one row of the grid, from left to right. */
typedef struct {
    const mazed_patch *first, *end;
} band;

/* Rows are taken in order, each with the band of the one before; at first, with none. */
static band band_at(const mazed_distances *found, band before, int row) {
    if (before.first < before.end && row < before.first->rect.top + before.first->rect.rows)
        return before;
    band next = {before.end, before.end};
    while (next.end < found->patches + found->patch_count && next.end->rect.top == row)
        next.end++;
    return next;
}

static band no_band(const mazed_distances *found) {
    return (band){found->patches, found->patches};
}

/* Where a row of the grid begins in a patch's arrays. */
static size_t row_start(const mazed_patch *patch, int row) {
    return (size_t)(row - patch->rect.top) * MAZED_PATCH_SIDE;
}

static char *put_nulls(char *out, int count) {
    for (int i = 0; i < count; i++)
        out = put_raw(out, "null,");
    return out;
}

static char *put_costs(char *out, const double *costs, int count) {
    for (int i = 0; i < count; i++) {
        out = costs[i] < INFINITY ? put_cost(out, costs[i]) : put_raw(out, "null");
        *out++ = ',';
    }
    return out;
}

static void write_matrix(writer *json, const mazed_grid *grid, const mazed_distances *found) {
    writer_expect(json, 5 * mazed_grid_size(grid) - 3 * found->reached);
    write_raw(json, "\"distances\":[");
    band across = no_band(found);
    for (int row = 0; row < grid->rows; row++) {
        across = band_at(found, across, row);
        char *out = writer_open(json, (size_t)grid->cols * (COST_SIZE + 1));
        *out++ = '[';
        int col = 0;
        for (const mazed_patch *patch = across.first; patch < across.end; patch++) {
            out = put_nulls(out, patch->rect.left - col);
            out = put_costs(out, patch->costs + row_start(patch, row), patch->rect.cols);
            col = patch->rect.left + patch->rect.cols;
        }
        writer_close(json, put_nulls(out, grid->cols - col));
        write_end(json, ']');
    }
    write_end(json, ']');
}

static void write_reached(writer *json, const mazed_patch *patch, int row) {
    const double *costs = patch->costs + row_start(patch, row);
    char *out = writer_open(json, (size_t)MAZED_PATCH_SIDE * (CELL_SIZE + COST_SIZE));
    for (int i = 0; i < patch->rect.cols; i++) {
        if (costs[i] == INFINITY)
            continue;
        out = put_cell_start(out, mz_cell(row, patch->rect.left + i), json->xy);
        *out++ = ',';
        out = put_item_end(put_cost(out, costs[i]));
    }
    writer_close(json, out);
}

static void write_list(writer *json, const mazed_distances *found) {
    writer_expect(json, found->reached * (SMALLEST_CELL + 2));
    write_raw(json, "\"list\":[");
    /* Band by band, so that a small range on a vast grid costs little. */
    for (band across = no_band(found); across.end < found->patches + found->patch_count;) {
        const mazed_rect rows = across.end->rect;
        across = band_at(found, across, rows.top);
        for (int row = rows.top; row < rows.top + rows.rows; row++)
            for (const mazed_patch *patch = across.first; patch < across.end; patch++)
                write_reached(json, patch, row);
    }
    write_end(json, ']');
}

static void write_floats(call *asked, const mazed_distances *found) {
    const mazed_rect whole = mz_whole(asked->grid);
    float *costs = MZ_NEW(&asked->pad->scratch, float, mz_area(whole));
    band across = no_band(found);
    for (int row = 0; row < whole.rows; row++) {
        float *out = costs + mz_index_in(whole, mz_cell(row, 0));
        for (int col = 0; col < whole.cols; col++)
            out[col] = NAN;
        across = band_at(found, across, row);
        for (const mazed_patch *patch = across.first; patch < across.end; patch++) {
            const double *known = patch->costs + row_start(patch, row);
            for (int i = 0; i < patch->rect.cols; i++)
                out[patch->rect.left + i] = known[i] < INFINITY ? (float)known[i] : NAN;
        }
        mz_spend(&asked->pad->workspace, (size_t)whole.cols / 2);
    }
    write_packed(asked, "\"distances\":", "\"bits\":32,\"float\":true,", costs,
                 mz_area(whole) * sizeof *costs);
}

static void write_flow(writer *json, const mazed_grid *grid, const mazed_distances *found) {
    write_raw(json, "\"flow\":[");
    band across = no_band(found);
    for (int row = 0; row < grid->rows; row++) {
        char *out = writer_open(json, (size_t)grid->cols);
        *out++ = '"';
        memset(out, '.', (size_t)grid->cols);
        across = band_at(found, across, row);
        for (const mazed_patch *patch = across.first; patch < across.end; patch++)
            memcpy(out + patch->rect.left, patch->flow + row_start(patch, row),
                   (size_t)patch->rect.cols);
        writer_close(json, put_raw(out + grid->cols, "\","));
    }
    write_end(json, ']');
}

static void write_distances(call *asked, distances_format format, const mazed_distances *found) {
    writer *json = &asked->json;
    write_count(json, "\"reached\":", found->reached);
    if (found->reached) {
        write_cell(json, "\"farthest\":{\"cell\":", found->farthest);
        write_cost(json, "\"cost\":", found->farthest_cost);
        write_end(json, '}');
    } else {
        write_raw(json, "\"farthest\":null,");
    }
    if (format == AS_MATRIX)
        write_matrix(json, asked->grid, found);
    else if (format == AS_LIST)
        write_list(json, found);
    else if (format == AS_PACKED)
        write_floats(asked, found);
}

static void show_distances(call *asked, const mazed_distances_query *wanted,
                           const mazed_distances *found) {
    show_places(asked, wanted->to_exits ? NULL : &wanted->entry, wanted->exits.cells,
                wanted->blocked);
    asked->scene->distances = mz_alloc_copy(&asked->pad->scratch, found, 1, sizeof *found);
    *asked->summary = found->reached
                          ? phrase_of("%zu cell%s reached, the farthest %s at a cost of %g",
                                      found->reached, found->reached == 1 ? "" : "s",
                                      cell_shown(asked, found->farthest).text, found->farthest_cost)
                          : phrase_of("No cell reached");
}

static void answer(call *asked) {
    static const char *const formats[] = {"matrix", "list", "none", "packed"};
    static const char *const smaller[] = {"\"format\": \"list\" with a \"max_cost\", or \"none\"",
                                          "a lower \"max_cost\" or \"format\": \"none\"",
                                          "no \"flow\"",
                                          "\"format\": \"list\" with a \"max_cost\", or \"none\""};
    const distances_format format =
        (distances_format)read_choice(&asked->query, FIELD_FORMAT, ALL_NAMES(formats));
    const mazed_distances_query wanted = read_query(asked);
    const size_t size = mazed_grid_size(asked->grid);
    asked->smaller = smaller[format];

    stopwatch_switch(asked->watch, PHASE_SOLVE);
    const mazed_terrain *terrain = lease_terrain(asked, 0);
    if (wanted.exits.doors)
        check_any_door(asked, terrain);
    if (asked->scene) {
        show_terrain(asked);
    } else {
        writer_expect(&asked->json, ((format == AS_MATRIX ? 2U : 0U) + wanted.flow) * size);
        expect_packed(asked, format == AS_PACKED ? size * sizeof(float) : 0);
    }
    mazed_distances found;
    check_solved(asked, mazed_find_distances(&asked->pad->workspace, terrain, &wanted, &found),
                 wanted.entry);

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    if (asked->scene) {
        show_distances(asked, &wanted, &found);
        return;
    }
    write_distances(asked, format, &found);
    if (wanted.flow)
        write_flow(&asked->json, asked->grid, &found);
}

const operation distances_operation = {
    .name = "distances",
    .fields = COMMON_FIELDS | TERRAIN_FIELDS | WITH(ENTRY) | WITH(MAX_COST) | WITH(FLOW) |
              WITH(FORMAT) | WITH(DRAW),
    .answer = answer,
    .uses_terrain = true,
    .entry_or_exits = true,
};
