/* POST /v1/grid */
#include "api/fields/board.h"
#include "api/fields/marks.h"
#include "api/fields/path_ends.h"
#include "api/operations/drawn_reply.h"
#include "api/operations/grid_reply.h"
#include "api/store/lease.h"

#include <stdlib.h>

enum {
    MOST_VALUES = 256,
    TALLIES = 4, /* for narrow codes, so that equal neighbours do not wait for one counter */
};

typedef struct {
    uint32_t code, count;
} tally;

static void count_narrow(const uint8_t *codes, size_t size, uint32_t counts[][UINT8_MAX + 1]) {
    for (size_t i = 0; i < size; i++)
        counts[i % TALLIES][codes[i]]++;
}

static tally *count_values(call *asked) {
    const mazed_grid *grid = asked->grid;
    const size_t cols = (size_t)grid->cols;
    tally *tallies = MZ_ZEROED(&asked->pad->scratch, tally, grid->code_count);
    uint32_t narrow[TALLIES][UINT8_MAX + 1] = {0};
    for (size_t start = 0; start < mazed_grid_size(grid); start += cols) {
        if (!grid->wide)
            count_narrow((const uint8_t *)grid->codes + start, cols, narrow);
        for (size_t i = start; grid->wide && i < start + cols; i++)
            tallies[mazed_grid_code(grid, i)].count++;
        mz_spend(&asked->pad->workspace, cols);
    }
    for (uint32_t code = 0; code < grid->code_count; code++) {
        tallies[code].code = code;
        for (int i = 0; i < TALLIES && !grid->wide; i++)
            tallies[code].count += narrow[i][code];
    }
    return tallies;
}

static int compare_commonest_first(const void *a, const void *b) {
    const tally *one = a;
    const tally *other = b;
    const int order = MZ_COMPARE(other->count, one->count);
    return order ? order : MZ_COMPARE(one->code, other->code);
}

/* Moves the commonest to the front, in order, without sorting the millions that a photo has. */
static size_t select_commonest(tally *tallies, size_t count, mazed_workspace *workspace) {
    size_t held = 0;
    uint32_t to_beat = 0;
    for (size_t i = 0; i < count; i++) {
        if (tallies[i].count > to_beat)
            tallies[held++] = tallies[i];
        if (held < (size_t)2 * MOST_VALUES && i + 1 < count)
            continue;
        qsort(tallies, held, sizeof *tallies, compare_commonest_first);
        mz_spend(workspace, 16 * held);
        held = MZ_MIN(held, MOST_VALUES);
        to_beat = tallies[held - 1].count;
    }
    return held;
}

static void write_values(call *asked) {
    writer *json = &asked->json;
    tally *tallies = count_values(asked);
    const size_t count = select_commonest(tallies, asked->grid->code_count, json->workspace);
    write_raw(json, "\"values\":[");
    for (const tally *next = tallies; next < tallies + count; next++) {
        write_value(json, "{\"value\":", values_at(&call_source(asked)->values, next->code));
        write_count(json, "\"count\":", next->count);
        write_end(json, '}');
    }
    write_end(json, ']');
}

typedef struct {
    call *asked;
    const mazed_terrain *terrain;
    path_ends ends;
    mazed_cells exits;
} search;

static void find_terrain(void *context) {
    search *job = context;
    job->terrain = lease_terrain(job->asked, 0);
}

static void find_entry(void *context) {
    search *job = context;
    job->ends.has_entry = find_entry_mark(job->asked, &job->ends.entry);
    if (!job->ends.has_entry)
        find_door_ends(job->asked, job->terrain, &job->ends);
}

static void find_exits(void *context) {
    search *job = context;
    job->exits = find_exit_marks(job->asked);
    job->ends.exits.doors = job->exits.count == 0;
    if (job->ends.exits.doors && job->ends.has_entry)
        job->exits = find_door_ends(job->asked, job->terrain, &job->ends);
}

/* What a path request would be refused for is no fault here; a field that is wrong still is. */
static bool succeeds(void (*step)(void *context), search *job, problem_code tolerated) {
    const mazed_status status = mz_try(step, job);
    mz_require(status == MAZED_OK || (status == MZ_REFUSED && last_refusal()->code == tolerated),
               status);
    return status == MAZED_OK;
}

static void answer(call *asked) {
    static const char *const formats[] = {"grid", "none", "walls"};
    enum { AS_GRID, AS_NOTHING, AS_WALLS };
    writer *json = &asked->json;
    const int format = read_choice(&asked->query, FIELD_FORMAT, ALL_NAMES(formats));
    asked->smaller = "\"format\": \"none\"";
    stopwatch_switch(asked->watch, PHASE_SOLVE);
    search job = {.asked = asked};
    if (succeeds(find_terrain, &job, UNKNOWN_VALUE)) {
        succeeds(find_entry, &job, INVALID_REQUEST);
        succeeds(find_exits, &job, INVALID_REQUEST);
    }

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    if (asked->scene) {
        if (job.terrain)
            show_terrain(asked);
        else
            asked->scene->board = read_board(asked);
        show_places(asked, job.ends.has_entry ? &job.ends.entry : NULL, job.exits,
                    (mazed_cells){0});
        *asked->summary = phrase_of("%d rows and %d columns", asked->grid->rows, asked->grid->cols);
        return;
    }
    write_values(asked);
    if (job.ends.has_entry)
        write_cell(json, "\"entry\":", job.ends.entry);
    if (job.exits.count) {
        write_raw(json, phrase_of("\"exit_rule\":\"%s\",", exit_rule_name(&job.ends.exits)).text);
        write_cells(json, "\"exits\":", job.exits.items, job.exits.count);
    }
    write_description(asked);
    if (format == AS_GRID)
        write_grid(asked);
    else if (format == AS_WALLS)
        write_wall_bits(asked);
}

const operation grid_operation = {
    .name = "grid",
    .fields = (COMMON_FIELDS & ~WITH(BLOCKED)) | (TERRAIN_FIELDS & ~WITH(EXITS)) | WITH(FORMAT) |
              WITH(DRAW),
    .answer = answer,
    .uses_terrain = true,
    .finds_entry = true,
    .keeps_hex = true,
    .stands_alone = true,
};
