/* POST /v1/distances */
#include "mazed/distances.h"

#include "api/fields/places.h"
#include "api/store/lease.h"

#include <math.h>

typedef enum { AS_MATRIX, AS_LIST, AS_NOTHING } distances_format;

static mazed_distances_query read_query(call *asked) {
    const query *fields = &asked->query;
    refuse_together(fields, FIELD_ENTRY, FIELD_EXITS);
    mazed_distances_query wanted = {
        .to_exits = fields->fields[FIELD_EXITS],
        .max_cost = read_number(fields, FIELD_MAX_COST, 0, INFINITY, INFINITY),
        .flow = read_flag(fields, FIELD_FLOW),
    };
    if (wanted.to_exits)
        wanted.exits = read_exits(asked);
    else if (!fields->fields[FIELD_ENTRY])
        refuse_field(fields, FIELD_ENTRY,
                     "or \"exits\" is needed: costs are from the one, or to the other");
    else if (wanted.flow)
        refuse_field(fields, FIELD_FLOW, "needs \"exits\" to lead to, in place of \"entry\"");
    else
        wanted.entry = read_entry(asked);
    wanted.blocked = read_blocked(asked);
    return wanted;
}

/* Where a row of the grid begins in the window's arrays, and how many of its cells they hold. */
static int window_row(mazed_rect window, int row, size_t *start) {
    const bool inside = row >= window.top && row < window.top + window.rows;
    *start = inside ? (size_t)(row - window.top) * (size_t)window.cols : 0;
    return inside ? window.cols : 0;
}

static char *put_nulls(char *out, int count) {
    for (int i = 0; i < count; i++)
        out = mempcpy(out, "null,", 5);
    return out;
}

static void write_matrix(writer *json, const mazed_grid *grid, const mazed_distances *found) {
    writer_expect(json, 5 * mazed_grid_size(grid) - 3 * found->reached);
    write_raw(json, "\"distances\":[");
    for (int row = 0; row < grid->rows; row++) {
        size_t start;
        const int known = window_row(found->window, row, &start);
        char *out = writer_open(json, (size_t)grid->cols * (COST_SIZE + 1));
        *out++ = '[';
        out = put_nulls(out, found->window.left);
        for (size_t i = start; i < start + (size_t)known; i++) {
            out = found->costs[i] < INFINITY ? put_cost(out, found->costs[i])
                                             : mempcpy(out, "null", 4);
            *out++ = ',';
        }
        writer_close(json, put_nulls(out, grid->cols - found->window.left - known));
        write_end(json, ']');
    }
    write_end(json, ']');
}

static void write_list(writer *json, const mazed_distances *found) {
    const mazed_rect window = found->window;
    const double *cost = found->costs;
    writer_expect(json, found->reached * (SMALLEST_CELL + 2));
    write_raw(json, "\"list\":[");
    for (int row = window.top; row < window.top + window.rows; row++) {
        char *out = writer_open(json, (size_t)window.cols * (CELL_SIZE + COST_SIZE));
        for (int col = window.left; col < window.left + window.cols; col++, cost++) {
            if (*cost == INFINITY)
                continue;
            out = put_cell_start(out, (mazed_cell){(uint16_t)row, (uint16_t)col}, json->xy);
            *out++ = ',';
            out = put_item_end(put_cost(out, *cost));
        }
        writer_close(json, out);
    }
    write_end(json, ']');
}

static void write_flow(writer *json, const mazed_grid *grid, const mazed_distances *found) {
    write_raw(json, "\"flow\":[");
    for (int row = 0; row < grid->rows; row++) {
        char *out = writer_open(json, (size_t)grid->cols);
        *out++ = '"';
        memset(out, '.', (size_t)grid->cols);
        size_t start;
        if (window_row(found->window, row, &start))
            memcpy(out + found->window.left, found->flow + start, (size_t)found->window.cols);
        writer_close(json, mempcpy(out + grid->cols, "\",", 2));
    }
    write_end(json, ']');
}

static void answer(call *asked) {
    static const char *const formats[] = {"matrix", "list", "none"};
    static const char *const smaller[] = {"\"format\": \"list\" with a \"max_cost\", or \"none\"",
                                          "a lower \"max_cost\" or \"format\": \"none\"",
                                          "no \"flow\""};
    writer *json = &asked->json;
    const distances_format format =
        (distances_format)read_choice(&asked->query, FIELD_FORMAT, ALL_NAMES(formats));
    const mazed_distances_query wanted = read_query(asked);
    asked->smaller = smaller[format];

    stopwatch_switch(asked->watch, PHASE_SOLVE);
    const mazed_terrain *terrain = lease_terrain(asked, 0);
    const size_t least_per_cell = (format == AS_MATRIX ? 2U : 0U) + wanted.flow;
    writer_expect(json, least_per_cell * mazed_grid_size(asked->grid));
    mazed_distances found;
    check_solved(asked, mazed_find_distances(&asked->pad->workspace, terrain, &wanted, &found),
                 wanted.entry);

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    write_count(json, "\"reached\":", found.reached);
    if (found.reached) {
        write_cell(json, "\"farthest\":{\"cell\":", found.farthest);
        write_cost(json, "\"cost\":", found.farthest_cost);
        write_end(json, '}');
    } else {
        write_raw(json, "\"farthest\":null,");
    }
    if (format == AS_MATRIX)
        write_matrix(json, asked->grid, &found);
    else if (format == AS_LIST)
        write_list(json, &found);
    if (wanted.flow)
        write_flow(json, asked->grid, &found);
}

const operation distances_operation = {
    .name = "distances",
    .fields =
        COMMON_FIELDS | TERRAIN_FIELDS | WITH(ENTRY) | WITH(MAX_COST) | WITH(FLOW) | WITH(FORMAT),
    .answer = answer,
    .uses_terrain = true,
    .entry_or_exits = true,
};
