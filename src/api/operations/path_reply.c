#include "api/operations/path_reply.h"

#include "api/fields/places.h"

enum { DEFAULT_MAX_PATHS = 100, CELLS_AT_ONCE = 1024 };

mazed_journey read_journey(call *asked, path_list *list) {
    static const char *const formats[] = {"cells", "moves", "waypoints", "none"};
    static const char *const smaller[] = {
        "\"format\": \"moves\" or \"none\"", "\"format\": \"none\"",
        "\"format\": \"moves\" or \"none\"", "fewer paths or exits"};
    const query *fields = &asked->query;
    const size_t most = asked->limits->max_paths;
    *list =
        (path_list){asked, (path_format)read_choice(fields, FIELD_FORMAT, ALL_NAMES(formats)), 0};
    asked->smaller = smaller[list->format];
    mazed_journey journey = {
        .directions = read_directions(fields),
        .max_paths =
            read_count(fields, FIELD_MAX_PATHS, 1, SIZE_MAX, MZ_MIN(DEFAULT_MAX_PATHS, most)),
        .skip_legs = list->format == PATH_NONE,
    };
    if (journey.max_paths > most)
        refuse(TOO_MANY_PATHS, query_pointer(fields, FIELD_MAX_PATHS).text,
               "\"max_paths\" may be %zu at most. Ask for fewer, or raise --max-paths.", most);
    journey.entry = read_entry(asked);
    journey.exits = read_exits(asked);
    journey.blocked = read_blocked(asked);
    return journey;
}

static void write_every_cell(writer *json, const mazed_path *path) {
    writer_expect(json, (size_t)path->steps * SMALLEST_CELL);
    write_raw(json, "\"cells\":[");
    mazed_cell at = path->entry;
    const bool xy = json->xy;
    const mazed_leg *leg = path->legs;
    /* One loop over all steps: legs in a maze are too short and uneven for a loop each. */
    for (size_t step = 0, leg_start = 0; step < path->steps;) {
        const size_t end = MZ_MIN(step + CELLS_AT_ONCE, path->steps);
        char *out = writer_open(json, (end - step) * CELL_SIZE);
        while (step < end) {
            out = put_item_end(put_cell_start(out, at, xy));
            at = mazed_advance(at, leg->direction, 1);
            const size_t turns = ++step - leg_start == leg->steps;
            leg_start += (step - leg_start) & -turns;
            leg += turns;
        }
        writer_close(json, out);
    }
    write_cell(json, "", at);
    write_end(json, ']');
}

static void write_moves(writer *json, const mazed_path *path) {
    writer_expect(json, path->steps);
    write_raw(json, "\"moves\":\"");
    char *out = writer_open(json, path->steps);
    for (size_t i = 0; i < path->leg_count; i++) {
        const mazed_leg leg = path->legs[i];
        const char letter = MAZED_DIRECTION_LETTERS[leg.direction];
        for (size_t done = 0; done < leg.steps; done += 16)
            memset(out + done, letter, 16);
        out += leg.steps;
    }
    writer_close(json, mempcpy(out, "\",", 2));
}

static void write_waypoints(writer *json, const mazed_path *path) {
    write_raw(json, "\"waypoints\":[");
    mazed_cell at = path->entry;
    write_cell(json, "", at);
    for (size_t i = 0; i < path->leg_count;) {
        const size_t end = MZ_MIN(i + CELLS_AT_ONCE, path->leg_count);
        char *out = writer_open(json, (end - i) * CELL_SIZE);
        for (; i < end; i++) {
            at = mazed_advance(at, path->legs[i].direction, path->legs[i].steps);
            out = put_item_end(put_cell_start(out, at, json->xy));
        }
        writer_close(json, out);
    }
    write_end(json, ']');
}

static bool write_path(void *context, const mazed_path *path) {
    static void (*const route_writers[])(writer *,
                                         const mazed_path *) = {[PATH_CELLS] = write_every_cell,
                                                                [PATH_MOVES] = write_moves,
                                                                [PATH_WAYPOINTS] = write_waypoints};
    path_list *list = context;
    writer *json = &list->asked->json;
    stopwatch_switch(list->asked->watch, PHASE_ENCODE);
    write_cell(json, "{\"exit\":", path->exit);
    if (path->partial)
        write_cell(json, "\"partial\":true,\"end\":", path->end);
    write_count(json, "\"steps\":", path->steps);
    write_cost(json, "\"cost\":", path->cost);
    if (list->format != PATH_NONE)
        route_writers[list->format](json, path);
    if (path->smoothed.count)
        write_cells(json, "\"smoothed\":", path->smoothed.items, path->smoothed.count);
    write_end(json, '}');
    list->whole_length = json->out->length;
    stopwatch_switch(list->asked->watch, PHASE_SOLVE);
    return true;
}

mazed_path_sink begin_paths(path_list *list, const mazed_journey *journey) {
    writer *json = &list->asked->json;
    write_raw(json, journey->exits.border ? "\"exit_rule\":\"border\",\"paths\":["
                                          : "\"exit_rule\":\"listed\",\"paths\":[");
    list->whole_length = json->out->length;
    return (mazed_path_sink){write_path, list};
}

void end_paths(path_list *list, const char *truncated_by) {
    writer *json = &list->asked->json;
    json->out->length = list->whole_length;
    write_end(json, ']');
    write_raw(json,
              truncated_by
                  ? phrase_of("\"truncated\":true,\"truncated_by\":\"%s\",", truncated_by).text
                  : "\"truncated\":false,");
}

void write_unreachable(writer *json, const mazed_paths_result *result) {
    write_raw(json, "\"unreachable\":[");
    for (size_t i = 0; i < result->unreachable_count; i++) {
        write_cell(json, "{\"exit\":", result->unreachable[i].exit);
        write_raw(json, result->unreachable[i].wall ? "\"reason\":\"wall\"},"
                                                    : "\"reason\":\"cut_off\"},");
    }
    write_end(json, ']');
}
