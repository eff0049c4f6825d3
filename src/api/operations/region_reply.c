#include "api/operations/region_reply.h"

#include "api/fields/board.h"
#include "api/fields/marks.h"
#include "api/fields/places.h"
#include "api/fields/value_sets.h"

region_format read_region_format(call *asked, bool allow_mask) {
    static const char *const formats[] = {"cells", "runs", "none", "mask"};
    const name_list allowed = {formats, allow_mask ? 4 : 3, UINT64_MAX};
    const region_format format = (region_format)read_choice(&asked->query, FIELD_FORMAT, allowed);
    if (asked->scene)
        return REGION_NONE;
    if (format == REGION_CELLS)
        asked->smaller = allow_mask ? "\"format\": \"runs\", \"mask\" or \"none\""
                                    : "\"format\": \"runs\" or \"none\"";
    else
        asked->smaller = format == REGION_RUNS && allow_mask ? "\"format\": \"mask\" or \"none\""
                                                             : "\"format\": \"none\"";
    return format;
}

mazed_joining read_joining(call *asked) {
    static const int cells_beside[] = {
        [MAZED_CORNERS_AVOID] = 2, [MAZED_CORNERS_CUT] = 1, [MAZED_CORNERS_SQUEEZE] = 0};
    mazed_joining joining = {.board = read_board(asked)};
    joining.cells_beside = cells_beside[read_corners(asked, MAZED_CORNERS_SQUEEZE)];
    joining.blocked = read_blocked(asked);
    return joining;
}

bool *read_open_ground(call *asked) {
    bool *open = read_open_values(asked);
    const bool *marked = open ? find_marked_values(asked) : NULL;
    for (uint32_t code = 0; marked && code < asked->grid->code_count; code++)
        open[code] |= marked[code];
    return open;
}

void show_ground(call *asked, const mazed_joining *joining, const bool *members) {
    asked->scene->board = joining->board;
    asked->scene->blocked = joining->blocked;
    if (asked->query.given & (WITH(OPEN) | WITH(WALLS)))
        asked->scene->members = members;
}

size_t most_runs(const call *asked, region_format format) {
    return format <= REGION_RUNS ? asked->limits->max_response / SMALLEST_CELL + 1 : 0;
}

void write_region_summary(call *asked, const mazed_region *region, mazed_cell sample) {
    writer *json = &asked->json;
    write_value(json, "\"value\":",
                values_at(&call_source(asked)->values, mazed_grid_at(asked->grid, sample)));
    write_count(json, "\"size\":", region->size);
    write_cells(json, "\"bounds\":", (mazed_cell[]){region->top_left, region->bottom_right}, 2);
}

void write_region_cells(writer *json, const mazed_region *region, region_format format) {
    if (format > REGION_RUNS)
        return;
    const bool xy = json->xy;
    writer_expect(json, (size_t)(format == REGION_CELLS ? region->size : region->run_count) *
                            SMALLEST_CELL);
    write_raw(json, format == REGION_CELLS ? "\"cells\":[" : "\"runs\":[");
    for (const mazed_run *run = region->runs; run < region->runs + region->run_count; run++) {
        if (format == REGION_CELLS) {
            char *out = writer_open(json, (size_t)run->length * CELL_SIZE);
            for (int i = 0; i < run->length; i++)
                out = put_cell(out, mazed_advance(run->first, MAZED_RIGHT, i), xy);
            writer_close(json, out);
        } else {
            char *out = put_cell_start(writer_open(json, CELL_SIZE + COUNT_SIZE), run->first, xy);
            *out++ = ',';
            writer_close(json, put_item_end(put_count(out, run->length)));
        }
    }
    write_end(json, ']');
}
