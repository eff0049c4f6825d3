#include "formats/picture/survey.h"

#include "formats/picture/marks.h"

typedef struct {
    surveyor survey;
    mz_arena *results;
    const value_table *values;
    palette colours;
    picture_survey found;
} survey_job;

static uint8_t brightness_of(const value *pixel) {
    if (pixel->kind == VALUE_COLOUR)
        return (uint8_t)colour_brightness(pixel->rgba);
    /* An edit may have put any value among the pixels. */
    return pixel->kind == VALUE_NUMBER ? (uint8_t)MZ_MIN(MZ_MAX(pixel->number, 0), 255) : 0;
}

static void count_codes(const surveyor *survey, uint32_t *counts) {
    const mazed_grid grid = *survey->grid;
    /* Neighbours are mostly alike, and one counter would make each wait for the last. */
    enum { LANES = 8 };
    uint32_t narrow[LANES][256] = {{0}};
    for (size_t row = 0, at = 0; row < (size_t)grid.rows; row++) {
        const size_t end = at + (size_t)grid.cols;
        for (; !grid.wide && at + LANES <= end; at += LANES)
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++)
                narrow[lane][((const uint8_t *)grid.codes)[at + lane]]++;
        for (; at < end; at++)
            counts[mazed_grid_code(&grid, at)]++;
        mz_spend(survey->workspace, (size_t)grid.cols);
    }
    for (size_t lane = 0; lane < LANES; lane++)
        for (size_t code = 0; code < MZ_MIN(grid.code_count, 256); code++)
            counts[code] += narrow[lane][code];
}

static palette read_palette(const surveyor *survey, const value_table *values) {
    const mazed_grid *grid = survey->grid;
    const palette colours = {MZ_NEW(survey->arena, uint8_t, grid->code_count),
                             MZ_ZEROED(survey->arena, uint32_t, grid->code_count),
                             MZ_ZEROED(survey->arena, bool, grid->code_count)};
    for (uint32_t code = 0; code < grid->code_count; code++)
        colours.brightness[code] = brightness_of(values_at(values, code));
    count_codes(survey, colours.pixels);
    return colours;
}

static const char *keep_text(const survey_job *job, const char *text) {
    return mz_alloc_copy(job->results, text, strlen(text) + 1, 1);
}

/* Corridors are one piece with many gaps in its rim; an outer wall has a door for each piece. */
static bool has_outer_wall(const maze_body *body) {
    return body->bare <= 2 * body->corridor * body->outer_pieces;
}

/* Whether the light cells make a maze, and not the corridors of one. */
static bool has_light_walls(const surveyor *survey, const mz_plane *dark) {
    const double dark_edge = share_of_edge(dark);
    const double dark_share = (double)count_pixels(dark) / (double)mazed_grid_size(survey->grid);
    /* An edge that is all light is paper, and one that is nearly all dark is a wall with doors. */
    const bool looks_usual = dark_edge == 0 || (dark_edge > 0.75 && dark_edge < 1);
    if (dark_share < (looks_usual ? 0.7 : 0.35))
        return false;
    maze_body light;
    const bool is_maze = find_body(survey, inverse_of(survey, dark), &light);
    if (light.wall_share < 0.25) /* thin lines, with or without an outer wall */
        return light.intricacy >= (is_maze ? 2.5 : 3.5);
    /* Walls as thick as their corridors, or thicker, are told from them only if two doors part
     * them. */
    const double thickest = light.outer_pieces == 1 ? 0.45 : dark_edge == 1 ? 0.8 : 0.65;
    if (!is_maze || light.intricacy < 2.5 || !has_outer_wall(&light) || dark_edge == 0 ||
        light.wall_share >= thickest)
        return false;
    maze_body usual;
    return dark_edge > 0.75 || !find_body(survey, *dark, &usual) || !has_outer_wall(&usual);
}

static const char *doubt_tones(const survey_job *job, tones seen) {
    /* Thin light lines would be as faint as thin dark ones. */
    const mz_plane dark =
        select_walls(&job->survey, &job->colours, seen.dark + (seen.light - seen.dark) / 4 + 1);
    problem doubt;
    if (seen.third != NO_TONE)
        doubt = problem_of(UNKNOWN_VALUE, "",
                           "The picture has three tones: dark (%d), light (%d), and solid areas of "
                           "%d. Send \"open\": {\"min\": %d} if those are wall, or \"open\": "
                           "{\"min\": %d} if they are floor.",
                           seen.dark, seen.light, seen.third, (seen.third + seen.light + 1) / 2,
                           (seen.dark + seen.third + 1) / 2);
    else if (seen.dark != seen.light && has_light_walls(&job->survey, &dark))
        doubt = problem_of(UNKNOWN_VALUE, "",
                           "The picture seems to have light walls (%d) on dark paper (%d). Send "
                           "\"open\": {\"max\": %d} if so, or \"walls\": {\"max\": %d} if dark is "
                           "wall.",
                           seen.light, seen.dark, (seen.dark + seen.light) / 2,
                           (seen.dark + seen.light) / 2);
    else if (seen.light < seen.threshold)
        doubt = problem_of(UNKNOWN_VALUE, "",
                           "The picture is dark (%d) all over. Name the floor with `open`.",
                           seen.light);
    else
        return NULL;
    return keep_text(job, doubt.detail);
}

static bool has_paper(const surveyor *survey, mz_plane walls, maze_body *body) {
    /* Thick walls that fill the picture to its corners leave no room for paper. */
    const int last_row = walls.rows - 1;
    const int last_col = walls.cols - 1;
    if (mz_plane_get(&walls, 0, 0) && mz_plane_get(&walls, 0, last_col) &&
        mz_plane_get(&walls, last_row, 0) && mz_plane_get(&walls, last_row, last_col) &&
        share_of_edge(&walls) > 0.9 && count_pixels(&walls) > mazed_grid_size(survey->grid) * 2 / 5)
        return false;
    if (!find_body(survey, walls, body))
        return false;
    /* A pixel for each cell, from edge to edge: an open corner is then a door like any other. */
    return body->reach > 0 ||
           piece_box_area(&body->shape.bounds) < (double)mazed_grid_size(survey->grid);
}

static void keep_outline(survey_job *job, const maze_body *body, const maze_border *border) {
    const mz_numbered notches = mz_number_by_rows(job->survey.arena, border->notches);
    if (notches.count == 0 && body->shape.bounds.size == mazed_grid_size(job->survey.grid))
        return;
    job->found.outline = mz_alloc_copy(job->results, body->shape.spans, (size_t)body->shape.rows,
                                       sizeof(mazed_span));
    job->found.notches = mz_numbered_cells(job->results, &notches);
}

static void set_marked(const survey_job *job, const blob_set *blobs, bool is_mark) {
    for (uint32_t code = 0; code < job->survey.grid->code_count; code++)
        if (blobs->members[code])
            job->colours.is_mark[code] = is_mark;
}

static picture_mark doubt_mark(const survey_job *job, const blob_set *blobs, hue which) {
    const phrase doubt =
        phrase_of("The picture has %zu %s blobs, the first two at [%d, %d] and [%d, %d], where one "
                  "would mark "
                  "the %s. Send `%s`.",
                  blobs->count, which == GREEN ? "green" : "red", blobs->middles[0].row,
                  blobs->middles[0].col, blobs->middles[1].row, blobs->middles[1].col,
                  which == GREEN ? "entry" : "exit", which == GREEN ? "entry" : "exits");
    return (picture_mark){.doubt = keep_text(job, doubt.text)};
}

static void survey_all(void *context) {
    survey_job *job = context;
    const surveyor *survey = &job->survey;
    const palette *colours = &job->colours;
    job->colours = read_palette(survey, job->values);
    blob_set blobs[HUE_COUNT];
    mz_cell_list middles = {0};
    for (hue which = GREEN; which < HUE_COUNT; which++) {
        blobs[which] = find_blobs(survey, job->values, colours, which);
        set_marked(job, &blobs[which], blobs[which].count > 0);
        for (size_t i = 0; i < blobs[which].count; i++)
            MZ_PUSH(survey->arena, middles, blobs[which].middles[i]);
    }
    const tones seen = find_tones(survey, colours);
    const mz_plane walls = select_walls(survey, colours, seen.threshold);
    const mz_mark undoubted = mz_arena_mark(survey->arena);
    job->found.doubt = doubt_tones(job, seen);
    mz_arena_release(survey->arena, undoubted);

    maze_body walled;
    maze_border border = {0};
    const maze_body *body = !job->found.doubt && has_paper(survey, walls, &walled) ? &walled : NULL;
    if (body) {
        border = find_doors(survey, body, (mazed_cells){middles.items, middles.count});
        keep_outline(job, body, &border);
    }
    for (hue which = GREEN; which < HUE_COUNT; which++) {
        picture_mark *mark = which == GREEN ? &job->found.entry : &job->found.exit;
        if (count_blobs_inside(&blobs[which], body) > 1) {
            *mark = doubt_mark(job, &blobs[which], which);
            set_marked(job, &blobs[which], false); /* they may be obstacles */
        } else {
            *mark = place_mark(&blobs[which], body, &border);
        }
    }
    /* The first door is the entry then, and a red arrow there says no more than "go in here". */
    if (body && !job->found.entry.found && is_in_first_door(job->found.exit, body, &border))
        job->found.exit.found = false;
    bool *floor = MZ_NEW(job->results, bool, survey->grid->code_count);
    for (uint32_t code = 0; code < survey->grid->code_count; code++)
        floor[code] = colours->is_mark[code] || colours->brightness[code] >= seen.threshold;
    job->found.floor = floor;
}

static void survey_paper(void *context) {
    survey_job *job = context;
    const mz_plane walls = select_pixels(&job->survey, job->found.floor);
    mz_plane_invert(&walls);
    maze_body body;
    if (has_paper(&job->survey, walls, &body)) {
        const maze_border border = find_doors(&job->survey, &body, (mazed_cells){0});
        keep_outline(job, &body, &border);
    }
}

static picture_survey run_survey(void (*work)(void *job), survey_job job) {
    mz_arena scratch = {.allocator = job.results->allocator};
    job.survey.arena = &scratch;
    const mazed_status status = mz_try(work, &job);
    mz_arena_clear(&scratch, 0);
    mz_check(status);
    return job.found;
}

picture_survey survey_picture(mazed_workspace *workspace, mz_arena *arena,
                              const decoded_grid *picture) {
    return run_survey(survey_all, (survey_job){.survey = {workspace, NULL, &picture->grid},
                                               .results = arena,
                                               .values = &picture->values});
}

picture_survey survey_outline(mazed_workspace *workspace, mz_arena *arena, const mazed_grid *grid,
                              const bool *floor) {
    return run_survey(
        survey_paper,
        (survey_job){.survey = {workspace, NULL, grid}, .results = arena, .found.floor = floor});
}
