/* POST /v1/regions */
#include "api/fields/board.h"
#include "api/fields/thin_walls.h"
#include "api/fields/value_sets.h"
#include "api/operations/packed_reply.h"
#include "api/operations/region_reply.h"

enum { DEFAULT_MAX_REGIONS = 1000, SMALLEST_REGION = 50 /* bytes of JSON */ };

typedef enum { NO_LABELS, LABELS_AS_ROWS, LABELS_PACKED } labels_format;

static labels_format read_labels_format(const query *fields) {
    const cJSON *item = fields->fields[FIELD_LABELS];
    if (cJSON_IsString(item) && strcmp(item->valuestring, "packed") == 0)
        return LABELS_PACKED;
    if (item && !cJSON_IsBool(item))
        refuse_field(fields, FIELD_LABELS, "must be true or false, or \"packed\"");
    return cJSON_IsTrue(item) ? LABELS_AS_ROWS : NO_LABELS;
}

static void read_members(call *asked, mazed_regions_query *wanted) {
    const query *fields = &asked->query;
    const field named = fields->fields[FIELD_VALUES] ? FIELD_VALUES : FIELD_IGNORE;
    refuse_together(fields, FIELD_VALUES, FIELD_IGNORE);
    refuse_together(fields, FIELD_OPEN, named);
    refuse_together(fields, FIELD_WALLS, named);
    const bool *open = read_open_ground(asked);
    wanted->members = open ? open : read_value_set(asked, named, named == FIELD_IGNORE);
    wanted->mixed = open || has_thin_walls(asked);
}

static mazed_regions_query read_query(call *asked, region_format format, labels_format labels) {
    const query *fields = &asked->query;
    /* Listing any more than this is sure to pass the limit. */
    const size_t most_regions = asked->limits->max_response / SMALLEST_REGION + 1;
    mazed_regions_query wanted = mazed_default_regions();
    wanted.neighbors = read_neighbors(asked);
    wanted.min_size = (uint32_t)read_count(fields, FIELD_MIN_SIZE, 0, UINT32_MAX, wanted.min_size);
    wanted.min_line = (uint32_t)read_count(fields, FIELD_MIN_LINE, 1, UINT32_MAX, wanted.min_line);
    wanted.max_regions =
        read_count(fields, FIELD_MAX_REGIONS, 0, most_regions, DEFAULT_MAX_REGIONS);
    wanted.max_runs = most_runs(asked, format);
    wanted.labels = labels != NO_LABELS || asked->scene;
    refuse_on_hexes(asked, FIELD_MIN_LINE, wanted.min_line);
    refuse_with_thin_walls(asked, FIELD_MIN_LINE, wanted.min_line);
    wanted.joining = read_joining(asked);
    if (wanted.labels || format == REGION_NONE)
        asked->smaller = "\"format\": \"none\" with no \"labels\" and a lower \"max_regions\"";
    stopwatch_switch(asked->watch, PHASE_SOLVE);
    read_members(asked, &wanted);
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
    const labels_format labels_asked = read_labels_format(&asked->query);
    const labels_format labels = asked->scene ? NO_LABELS : labels_asked;
    const mazed_regions_query wanted = read_query(asked, format, labels);
    const size_t size = mazed_grid_size(asked->grid);
    writer_expect(json, labels == LABELS_AS_ROWS ? 2 * size : 0);
    expect_packed(asked, labels == LABELS_PACKED ? size * sizeof(uint32_t) : 0);
    mazed_regions_result result;
    mz_check(mazed_find_regions(&asked->pad->workspace, asked->grid, &wanted, &result));

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    if (asked->scene) {
        show_ground(asked, &wanted.joining, wanted.members);
        asked->scene->labels = result.labels;
        *asked->summary = phrase_of("%zu region%s", result.count, result.count == 1 ? "" : "s");
        return;
    }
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
    if (labels == LABELS_AS_ROWS)
        write_labels(json, asked->grid, result.labels);
    else if (labels == LABELS_PACKED)
        write_packed(asked, "\"labels\":", "\"bits\":32,", result.labels, size * sizeof(uint32_t));
}

const operation regions_operation = {
    .name = "regions",
    .fields = COMMON_FIELDS | WITH(FORMAT) | WITH(VALUES) | WITH(IGNORE) | WITH(MIN_SIZE) |
              WITH(MIN_LINE) | WITH(MAX_REGIONS) | WITH(LABELS) | WITH(DRAW),
    .answer = answer,
};
