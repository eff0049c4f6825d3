/* POST /v1/flood */
#include "api/fields/board.h"
#include "api/fields/places.h"
#include "api/fields/rules.h"
#include "api/fields/thin_walls.h"
#include "api/fields/value_sets.h"
#include "api/operations/drawn_reply.h"
#include "api/operations/packed_reply.h"
#include "api/operations/region_reply.h"

#include <float.h>
#include <math.h>

/* 0.4 is within 0.1 of 0.3, though the nearest doubles are not. */
static bool is_within(double a, double b, double tolerance) {
    const bool exact = a == floor(a) && b == floor(b);
    const double rounding = exact ? 0 : 2 * DBL_EPSILON * MZ_MAX(fabs(a), fabs(b));
    return fabs(a - b) <= tolerance + rounding;
}

static const bool *values_near(call *asked, const value *centre, double tolerance) {
    const value_table *values = &call_source(asked)->values;
    if (centre->kind != VALUE_NUMBER && centre->kind != VALUE_COLOUR)
        refuse_field(&asked->query, FIELD_TOLERANCE,
                     phrase_of("needs a number or a pixel at the entry, which holds %s",
                               value_shown(centre).text)
                         .text);
    bool *members = MZ_NEW(&asked->pad->scratch, bool, values->count);
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        members[code] = held->kind == VALUE_NUMBER && centre->kind == VALUE_NUMBER
                            ? is_within(held->number, centre->number, tolerance)
                            : colours_are_near(held, centre, tolerance);
    }
    return members;
}

static const bool *read_members(call *asked, mazed_cell entry) {
    const query *fields = &asked->query;
    const uint32_t code = mazed_grid_at(asked->grid, entry);
    const value *held = values_at(&call_source(asked)->values, code);
    const double tolerance = read_number(fields, FIELD_TOLERANCE, 0, INFINITY, 0);
    if (held->kind == VALUE_HOLE)
        check_solved(asked, MAZED_ENTRY_BLOCKED, entry);
    refuse_with_thin_walls(asked, FIELD_TOLERANCE, tolerance > 0);
    if (tolerance > 0) {
        refuse_together(fields, FIELD_OPEN, FIELD_TOLERANCE);
        refuse_together(fields, FIELD_WALLS, FIELD_TOLERANCE);
        return values_near(asked, held, tolerance);
    }
    bool *members = read_open_ground(asked);
    if (!members)
        return has_thin_walls(asked) ? all_values(asked) : NULL;
    members[code] |= read_marker(asked, FIELD_ENTRY) == code;
    return members;
}

static size_t mask_bytes(const mazed_grid *grid) {
    return (size_t)grid->rows * (((size_t)grid->cols + 7) / 8);
}

static mazed_flood_query read_query(call *asked, region_format format, bool traced) {
    static const char *const searches[] = {"scan", "bfs", "dfs"};
    const query *fields = &asked->query;
    mazed_flood_query wanted = mazed_default_flood((mazed_cell){0});
    wanted.neighbors = read_neighbors(asked);
    wanted.order = (mazed_order)read_choice(fields, FIELD_SEARCH, ALL_NAMES(searches));
    wanted.directions = read_directions(asked);
    wanted.mask = format == REGION_MASK || asked->scene;
    if (wanted.order == MAZED_ANY_ORDER) {
        forbid_directions(asked, "unless \"search\" is \"bfs\" or \"dfs\"");
        if (traced)
            refuse_field(fields, FIELD_TRACE, "needs \"search\" to be \"bfs\" or \"dfs\"");
    }
    const bool lists_visits = wanted.order != MAZED_ANY_ORDER && format == REGION_CELLS;
    if (lists_visits || traced)
        wanted.max_trace = asked->limits->max_response / (lists_visits ? SMALLEST_CELL : 2) + 1;
    else if (wanted.order == MAZED_DFS)
        wanted.order = MAZED_ANY_ORDER; /* nothing in the reply shows it */
    wanted.max_runs = lists_visits ? 0 : most_runs(asked, format);
    wanted.entry = read_entry(asked);
    wanted.joining = read_joining(asked);
    stopwatch_switch(asked->watch, PHASE_SOLVE);
    wanted.members = read_members(asked, wanted.entry);
    return wanted;
}

static void show_flood(call *asked, const mazed_flood_query *wanted,
                       const mazed_flood_result *result) {
    const uint32_t size = result->region.size;
    show_ground(asked, &wanted->joining, wanted->members);
    show_places(asked, &wanted->entry, (mazed_cells){0}, wanted->joining.blocked);
    asked->scene->flooded = result->mask;
    *asked->summary = phrase_of("%u cell%s flooded from %s", size, size == 1 ? "" : "s",
                                cell_shown(asked, wanted->entry).text);
}

static void answer(call *asked) {
    writer *json = &asked->json;
    const region_format format = read_region_format(asked, true);
    const bool traced = read_flag(&asked->query, FIELD_TRACE);
    const mazed_flood_query wanted = read_query(asked, format, traced);
    expect_packed(asked, format == REGION_MASK ? mask_bytes(asked->grid) : 0);
    mazed_flood_result result;
    check_solved(asked, mazed_flood(&asked->pad->workspace, asked->grid, &wanted, &result),
                 wanted.entry);

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    if (asked->scene) {
        show_flood(asked, &wanted, &result);
        return;
    }
    write_region_summary(asked, &result.region, wanted.entry);
    if (format == REGION_CELLS && wanted.order != MAZED_ANY_ORDER)
        write_cells(json, "\"cells\":", result.trace.cells, result.trace.count);
    else
        write_region_cells(json, &result.region, format);
    if (wanted.mask)
        write_packed(asked, "\"mask\":", "\"bits\":1,", result.mask, mask_bytes(asked->grid));
    if (wanted.order == MAZED_BFS)
        write_counts(json, "\"waves\":", result.waves, result.wave_count);
    if (traced)
        write_indexes(json, "\"parents\":", result.trace.parents, result.trace.count);
}

const operation flood_operation = {
    .name = "flood",
    .fields = COMMON_FIELDS | WITH(ENTRY) | WITH(TOLERANCE) | WITH(SEARCH) | WITH(DIRECTIONS) |
              WITH(TRACE) | WITH(FORMAT) | WITH(DRAW),
    .answer = answer,
};
