/* POST /v1/flood */
#include "api/fields/places.h"
#include "api/fields/value_sets.h"
#include "api/operations/region_reply.h"

#include <float.h>
#include <math.h>

/* 0.4 is within 0.1 of 0.3, though the nearest doubles are not. */
static bool is_within(double a, double b, double tolerance) {
    const bool exact = a == floor(a) && b == floor(b);
    const double rounding = exact ? 0 : 2 * DBL_EPSILON * MZ_MAX(fabs(a), fabs(b));
    return fabs(a - b) <= tolerance + rounding;
}

static const bool *numbers_near(call *asked, const value *centre, double tolerance) {
    const value_table *values = &asked->map->decoded.values;
    if (centre->kind != VALUE_NUMBER)
        refuse_field(
            &asked->query, FIELD_TOLERANCE,
            phrase_of("needs a number at the entry, which holds %s", value_shown(centre).text)
                .text);
    bool *members = MZ_NEW(&asked->pad->scratch, bool, values->count);
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        members[code] =
            held->kind == VALUE_NUMBER && is_within(held->number, centre->number, tolerance);
    }
    return members;
}

static const bool *read_members(call *asked, mazed_cell entry) {
    const query *fields = &asked->query;
    const uint32_t code = mazed_grid_at(asked->grid, entry);
    const value *held = values_at(&asked->map->decoded.values, code);
    const double tolerance = read_number(fields, FIELD_TOLERANCE, 0, INFINITY, 0);
    if (held->kind == VALUE_HOLE)
        check_solved(asked, MAZED_ENTRY_BLOCKED, entry);
    if (!fields->fields[FIELD_OPEN] && !fields->fields[FIELD_WALLS])
        return tolerance > 0 ? numbers_near(asked, held, tolerance) : NULL;

    const field which = fields->fields[FIELD_OPEN] ? FIELD_OPEN : FIELD_WALLS;
    if (tolerance > 0)
        refuse_together(fields, which, FIELD_TOLERANCE);
    bool *members = read_value_set(asked, which, which == FIELD_WALLS);
    members[code] |= read_marker(asked, FIELD_ENTRY) == code;
    return members;
}

static size_t mask_bytes(const mazed_grid *grid) {
    return (size_t)grid->rows * (((size_t)grid->cols + 7) / 8);
}

static mazed_flood_query read_query(call *asked, region_format format, bool traced) {
    static const char *const searches[] = {"scan", "bfs", "dfs"};
    const query *fields = &asked->query;
    mazed_flood_query wanted = {
        .neighbors = read_neighbors(fields),
        .order = (mazed_order)read_choice(fields, FIELD_SEARCH, ALL_NAMES(searches)),
        .directions = read_directions(fields),
        .mask = format == REGION_MASK,
    };
    if (wanted.order == MAZED_ANY_ORDER) {
        forbid_directions(fields, "unless \"search\" is \"bfs\" or \"dfs\"");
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
    stopwatch_switch(asked->watch, PHASE_SOLVE);
    wanted.members = read_members(asked, wanted.entry);
    return wanted;
}

static void answer(call *asked) {
    writer *json = &asked->json;
    const region_format format = read_region_format(asked, true);
    const bool traced = read_flag(&asked->query, FIELD_TRACE);
    const mazed_flood_query wanted = read_query(asked, format, traced);
    writer_expect(json, wanted.mask ? mask_bytes(asked->grid) / 3 * 4 : 0);
    mazed_flood_result result;
    check_solved(asked, mazed_flood(&asked->pad->workspace, asked->grid, &wanted, &result),
                 wanted.entry);

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    write_region_summary(asked, &result.region, wanted.entry);
    if (format == REGION_CELLS && wanted.order != MAZED_ANY_ORDER)
        write_cells(json, "\"cells\":", result.trace.cells, result.trace.count);
    else
        write_region_cells(json, &result.region, format);
    if (wanted.mask) {
        write_count(json, "\"mask\":{\"width\":", (size_t)asked->grid->cols);
        write_count(json, "\"height\":", (size_t)asked->grid->rows);
        write_base64(json, "\"bits\":1,\"data\":", result.mask, mask_bytes(asked->grid));
        write_end(json, '}');
    }
    if (wanted.order == MAZED_BFS)
        write_counts(json, "\"waves\":", result.waves, result.wave_count);
    if (traced)
        write_indexes(json, "\"parents\":", result.trace.parents, result.trace.count);
}

const operation flood_operation = {
    .name = "flood",
    .fields = COMMON_FIELDS | WITH(ENTRY) | WITH(OPEN) | WITH(WALLS) | WITH(TOLERANCE) |
              WITH(SEARCH) | WITH(DIRECTIONS) | WITH(TRACE) | WITH(FORMAT),
    .answer = answer,
};
