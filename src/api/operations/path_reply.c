#include "api/operations/path_reply.h"

#include "api/fields/board.h"
#include "api/fields/places.h"
#include "api/operations/drawn_reply.h"

enum { DEFAULT_MAX_PATHS = 100, CELLS_AT_ONCE = 1024 };

mazed_journey read_path_fields(call *asked, path_list *list) {
    static const char *const formats[] = {"cells", "moves", "waypoints", "none"};
    static const char *const smaller[] = {
        "\"format\": \"moves\" or \"none\"", "\"format\": \"none\"",
        "\"format\": \"moves\" or \"none\"", "fewer paths or exits"};
    const query *fields = &asked->query;
    const size_t most = asked->limits->max_paths;
    *list =
        (path_list){.asked = asked,
                    .format = (path_format)read_choice(fields, FIELD_FORMAT, ALL_NAMES(formats))};
    asked->smaller = smaller[list->format];
    mazed_journey journey = mazed_default_journey((mazed_cell){0});
    journey.directions = read_directions(asked);
    journey.max_paths =
        read_count(fields, FIELD_MAX_PATHS, 1, SIZE_MAX, MZ_MIN(DEFAULT_MAX_PATHS, most));
    journey.skip_legs = list->format == PATH_NONE && !asked->scene;
    journey.has_max_cost = fields->fields[FIELD_MAX_COST];
    journey.max_cost = read_number(fields, FIELD_MAX_COST, 0, INFINITY, journey.max_cost);
    if (journey.max_paths > most)
        refuse(TOO_MANY_PATHS, query_pointer(fields, FIELD_MAX_PATHS).text,
               "\"max_paths\" may be %zu at most. Ask for fewer, or raise --max-paths.", most);
    list->ends = read_path_ends(asked);
    journey.entry = list->ends.entry;
    journey.exits = list->ends.exits;
    journey.blocked = read_blocked(asked);
    return journey;
}

/* Where a step is only an offset, taking and writing it at once saves a third of the time. */
static void write_plain_cells(writer *json, const mazed_path *path) {
    write_raw(json, "\"cells\":[");
    mazed_cell at = path->entry;
    const bool xy = json->xy;
    const mazed_leg *leg = path->legs;
    /* One loop over all steps: legs in a maze are too short and uneven for a loop each. */
    for (size_t step = 0, leg_start = 0; step < path->steps;) {
        const size_t end = MZ_MIN(step + CELLS_AT_ONCE, path->steps);
        char *out = writer_open(json, (end - step) * CELL_SIZE);
        while (step < end) {
            out = put_cell(out, at, xy);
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

static void write_route(call *asked, path_format format, const mazed_path *path) {
    writer *json = &asked->json;
    const size_t count = (size_t)path->steps + 1;
    writer_expect(json, format == PATH_CELLS ? count * SMALLEST_CELL : 0);
    if (format == PATH_CELLS && !(asked->query.given & (WITH(WRAP) | WITH(LINKS))) &&
        !read_hex(asked)) {
        write_plain_cells(json, path);
        return;
    }
    mz_arena *scratch = &asked->pad->scratch;
    const mz_mark mark = mz_arena_mark(scratch);
    mazed_cell *cells = MZ_NEW(scratch, mazed_cell, count);
    if (format == PATH_CELLS) {
        mazed_path_cells(path, cells);
        write_cells(json, "\"cells\":", cells, count);
    } else {
        write_cells(json, "\"waypoints\":", cells, mazed_path_waypoints(path, cells));
    }
    mz_arena_release(scratch, mark);
}

static void write_moves(writer *json, const mazed_path *path) {
    writer_expect(json, path->steps);
    write_raw(json, "\"moves\":\"");
    char *out = writer_open(json, path->steps);
    for (size_t i = 0; i < path->leg_count; i++) {
        const mazed_leg leg = path->legs[i];
        const char letter = (MAZED_DIRECTION_LETTERS "@")[MZ_MIN(leg.direction, MAZED_BY_LINK)];
        for (size_t done = 0; done < leg.steps; done += 16)
            memset(out + done, letter, 16);
        out += leg.steps;
    }
    writer_close(json, put_raw(out, "\","));
}

static bool write_path(void *context, const mazed_path *path) {
    path_list *list = context;
    call *asked = list->asked;
    writer *json = &asked->json;
    stopwatch_switch(asked->watch, PHASE_ENCODE);
    write_cell(json, "{\"exit\":", path->exit);
    if (path->partial)
        write_raw(json, "\"partial\":true,");
    if (path->partial || asked->query.fields[FIELD_WITHIN])
        write_cell(json, "\"end\":", path->end);
    write_count(json, "\"steps\":", path->steps);
    write_cost(json, "\"cost\":", path->cost);
    if (list->format == PATH_MOVES)
        write_moves(json, path);
    else if (list->format != PATH_NONE)
        write_route(asked, list->format, path);
    if (path->smoothed.count)
        write_cells(json, "\"smoothed\":", path->smoothed.items, path->smoothed.count);
    write_end(json, '}');
    list->whole_length = json->out->length;
    stopwatch_switch(asked->watch, PHASE_SOLVE);
    return true;
}

static bool draw_path(void *context, const mazed_path *path) {
    path_list *list = context;
    call *asked = list->asked;
    if (asked->scene->paths.count == 0)
        *asked->summary = phrase_of(
            "%u step%s from %s to %s%s", path->steps, path->steps == 1 ? "" : "s",
            cell_shown(asked, path->entry).text, cell_shown(asked, path->end).text,
            path->cost == path->steps ? "" : phrase_of(", at a cost of %g", path->cost).text);
    scene_add_path(asked->scene, &asked->pad->scratch, path);
    mz_spend(&asked->pad->workspace, path->steps);
    return true;
}

mazed_path_sink begin_paths(path_list *list, const mazed_terrain *terrain, mazed_journey *journey) {
    call *asked = list->asked;
    writer *json = &asked->json;
    complete_path_ends(asked, terrain, &list->ends);
    journey->entry = list->ends.entry;
    if (asked->scene) {
        show_terrain(asked);
        show_places(asked, &journey->entry, journey->exits.cells, journey->blocked);
        *asked->summary = phrase_of("No path from %s", cell_shown(asked, journey->entry).text);
    }
    if (!asked->query.fields[FIELD_ENTRY])
        write_cell(json, "\"entry\":", journey->entry);
    write_raw(json, "\"exit_rule\":\"");
    write_raw(json, exit_rule_name(&journey->exits));
    write_raw(json, "\",\"paths\":[");
    list->whole_length = json->out->length;
    return (mazed_path_sink){asked->scene ? draw_path : write_path, list};
}

void end_paths(path_list *list, const char *truncated_by) {
    call *asked = list->asked;
    writer *json = &asked->json;
    if (asked->scene && asked->scene->paths.count > 1)
        *asked->summary = phrase_of("%s, the first of %s%zu paths", asked->summary->text,
                                    truncated_by ? "more than " : "", asked->scene->paths.count);
    json->out->length = list->whole_length;
    write_end(json, ']');
    write_raw(json,
              truncated_by
                  ? phrase_of("\"truncated\":true,\"truncated_by\":\"%s\",", truncated_by).text
                  : "\"truncated\":false,");
}

void write_unreachable(const path_list *list, const mazed_paths_result *result) {
    if (!exits_are_listed(&list->ends.exits) || result->truncated)
        return;
    writer *json = &list->asked->json;
    const char *not_reached = list->asked->query.fields[FIELD_MAX_COST]
                                  ? "\"reason\":\"too_far\"},"
                                  : "\"reason\":\"cut_off\"},";
    write_raw(json, "\"unreachable\":[");
    for (size_t i = 0; i < result->unreachable_count; i++) {
        write_cell(json, "{\"exit\":", result->unreachable[i].exit);
        write_raw(json, result->unreachable[i].wall ? "\"reason\":\"wall\"}," : not_reached);
    }
    write_end(json, ']');
}
