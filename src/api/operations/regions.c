/* POST /v1/regions */
#include "api/fields/value_sets.h"
#include "api/operations/region_reply.h"

enum { DEFAULT_MAX_REGIONS = 1000, SMALLEST_REGION = 50 };

static mazed_regions_query read_query(call *asked, region_format format) {
    const query *fields = &asked->query;
    refuse_together(fields, FIELD_VALUES, FIELD_IGNORE);
    /* Listing any more than this is sure to pass the limit. */
    const size_t most_regions = asked->limits->max_response / SMALLEST_REGION + 1;
    mazed_regions_query wanted = {
        .neighbors = read_neighbors(fields),
        .min_size = (uint32_t)read_count(fields, FIELD_MIN_SIZE, 0, UINT32_MAX, 1),
        .min_line = (uint32_t)read_count(fields, FIELD_MIN_LINE, 1, UINT32_MAX, 0),
        .max_regions = read_count(fields, FIELD_MAX_REGIONS, 0, most_regions, DEFAULT_MAX_REGIONS),
        .max_runs = most_runs(asked, format),
        .labels = read_flag(fields, FIELD_LABELS),
    };
    if (wanted.labels || format == REGION_NONE)
        asked->smaller = "\"format\": \"none\" with no \"labels\" and a lower \"max_regions\"";
    stopwatch_switch(asked->watch, PHASE_SOLVE);
    const bool only_listed = fields->fields[FIELD_VALUES];
    wanted.members = read_value_set(asked, only_listed ? FIELD_VALUES : FIELD_IGNORE, !only_listed);
    return wanted;
}

static void write_lines(writer *json, const mazed_region *region) {
    write_raw(json, "\"lines\":[");
    for (const mazed_line *line = region->lines; line < region->lines + region->line_count;
         line++) {
        write_cell(json, "{\"first\":", line->first);
        write_raw(json,
                  line->direction == MAZED_RIGHT ? "\"direction\":\"R\"," : "\"direction\":\"D\",");
        write_count(json, "\"length\":", line->length);
        write_end(json, '}');
    }
    write_end(json, ']');
}

static void write_labels(writer *json, const mazed_grid *grid, const uint32_t *labels) {
    write_raw(json, "\"labels\":[");
    for (int row = 0; row < grid->rows; row++, labels += grid->cols)
        write_counts(json, "", labels, (size_t)grid->cols);
    write_end(json, ']');
}

static void answer(call *asked) {
    writer *json = &asked->json;
    const region_format format = read_region_format(asked, false);
    const mazed_regions_query wanted = read_query(asked, format);
    writer_expect(json, wanted.labels ? 2 * mazed_grid_size(asked->grid) : 0);
    mazed_regions_result result;
    mz_check(mazed_find_regions(&asked->pad->workspace, asked->grid, &wanted, &result));

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    writer_expect(json, result.listed * SMALLEST_REGION);
    write_count(json, "\"count\":", result.count);
    write_raw(json, result.listed < result.count ? "\"truncated\":true," : "\"truncated\":false,");
    write_raw(json, "\"regions\":[");
    for (const mazed_region *region = result.regions; region < result.regions + result.listed;
         region++) {
        write_cell(json, "{\"first\":", region->first);
        write_region_summary(asked, region, region->first);
        write_region_cells(json, region, format);
        if (wanted.min_line)
            write_lines(json, region);
        write_end(json, '}');
    }
    write_end(json, ']');
    if (wanted.labels)
        write_labels(json, asked->grid, result.labels);
}

const operation regions_operation = {
    .name = "regions",
    .fields = COMMON_FIELDS | WITH(FORMAT) | WITH(VALUES) | WITH(IGNORE) | WITH(MIN_SIZE) |
              WITH(MIN_LINE) | WITH(MAX_REGIONS) | WITH(LABELS),
    .answer = answer,
};
