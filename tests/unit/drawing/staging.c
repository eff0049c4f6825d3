#include "unit/drawing/staging.h"

#include "formats/decoder.h"

#include <math.h>

decoded_grid staged_grid;
scene staged;
drawing_job staged_job;

static mz_arena arena;
static buffer drawn;
static cell_sink sink;

static void set_up(void) {
    const mazed_allocator heap = mazed_system_allocator();
    arena = (mz_arena){.allocator = heap};
    drawn = (buffer){.allocator = heap};
    staged_grid = decoded_grid_new(heap);
    staged_job = (drawing_job){&drawn, SIZE_MAX, &arena, mazed_workspace_create(heap)};
}

static void tear_down(void) {
    mazed_workspace_destroy(staged_job.workspace);
    decoded_grid_free(&staged_grid);
    buffer_free(&drawn);
    mz_arena_clear(&arena, 0);
    mz_threshold_shift = 0;
}

TCase *add_staged_group(Suite *suite, const char *name) {
    TCase *group = add_group(suite, name);
    tcase_add_checked_fixture(group, set_up, tear_down);
    return group;
}

static void start_grid(void) {
    decoded_grid_free(&staged_grid);
    staged_grid = decoded_grid_new(mazed_system_allocator());
    cells_start(&sink, &staged_grid, MAZED_MAX_CELLS);
    staged = (scene){.source = &staged_grid};
}

static void set_prices(double (*price_of)(const value *cell)) {
    double *prices = MZ_NEW(&arena, double, staged_grid.grid.code_count);
    for (uint32_t code = 0; code < staged_grid.grid.code_count; code++)
        prices[code] = price_of(scene_value(&staged, code));
    staged.prices = prices;
}

static double price_in_file(const value *cell) {
    if (cell->kind == VALUE_NUMBER)
        return cell->number == 1 ? 0 : fmax(cell->number, 1);
    return cell->kind != VALUE_TEXT || cell->text[0] != '#';
}

static double price_in_picture(const value *pixel) {
    return pixel->number >= 128;
}

static void set_thin_walls(mazed_grid masks, bool are_codes) {
    uint8_t *shut = MZ_NEW(&arena, uint8_t, masks.code_count);
    for (uint32_t code = 0; code < masks.code_count; code++)
        shut[code] = (uint8_t)(are_codes ? code : scene_value(&staged, code)->number);
    staged.board.thin_walls = (mazed_thin_walls){masks, shut};
}

void stage_file(const char *text) {
    start_grid();
    decode_file(&(file_reading){.bytes = {text, strlen(text)},
                                .cells = &sink,
                                .workspace = staged_job.workspace,
                                .arena = &arena});
    set_prices(price_in_file);
    const mazed_grid *grid = &staged_grid.grid;
    if (staged_grid.shut_sides.length)
        set_thin_walls(
            (mazed_grid){grid->rows, grid->cols, staged_grid.shut_sides.bytes, false, 16}, true);
}

static void stage_numbers(const uint8_t *numbers, int rows, int cols) {
    start_grid();
    for (int row = 0; row < rows; row++) {
        cells_add_bytes(&sink, numbers + row * cols, (size_t)cols, false);
        cells_end_row(&sink, NULL);
    }
    cells_seal(&sink);
}

void stage_greys(const uint8_t *greys, int rows, int cols) {
    stage_numbers(greys, rows, cols);
    staged_grid.is_picture = true;
    set_prices(price_in_picture);
}

void stage_masks(const uint8_t *masks, int rows, int cols) {
    stage_numbers(masks, rows, cols);
    set_thin_walls(staged_grid.grid, false);
}

void stage_path(const mazed_cell *cells, size_t count) {
    const mazed_cells path = {mz_alloc_copy(&arena, cells, count, sizeof *cells), count};
    MZ_PUSH(&arena, staged.paths, path);
}

void stage_distances(const double *costs, const char *flow) {
    static double patch_costs[MAZED_PATCH_SIDE * MAZED_PATCH_SIDE];
    static char patch_flow[MAZED_PATCH_SIDE * MAZED_PATCH_SIDE];
    static mazed_patch patch;
    static mazed_distances found;
    patch = (mazed_patch){mz_whole(&staged_grid.grid), patch_costs, flow ? patch_flow : NULL};
    found = (mazed_distances){.patches = &patch, .patch_count = 1};
    for (uint32_t i = 0; i < mz_area(patch.rect); i++) {
        const mazed_cell cell = mz_cell_in(patch.rect, i);
        patch_costs[place_in_patch(cell.row, cell.col)] = costs[i];
        if (flow)
            patch_flow[place_in_patch(cell.row, cell.col)] = flow[i];
        found.farthest_cost = fmax(found.farthest_cost, costs[i] < INFINITY ? costs[i] : 0);
    }
    staged.distances = &found;
}

typedef struct {
    void (*draw)(const scene *subject, const drawing_job *job);
} attempt;

static void draw_staged(void *context) {
    ((const attempt *)context)->draw(&staged, &staged_job);
    *buffer_room(&drawn, 1) = '\0';
}

mazed_status try_drawing(void (*draw)(const scene *subject, const drawing_job *job)) {
    drawn.length = 0;
    return mz_try(draw_staged, &(attempt){draw});
}

static void (*const drawers[])(const scene *subject, const drawing_job *job) = {draw_png,
                                                                                draw_text};

START_TEST(a_drawing_may_fill_its_limit_but_not_pass_it) {
    stage_file("#.#\n#..\n###\n");
    ck_assert_int_eq(try_drawing(drawers[_i]), MAZED_OK);
    staged_job.max_length = drawn.length;
    ck_assert_int_eq(try_drawing(drawers[_i]), MAZED_OK);
    staged_job.max_length--;
    ck_assert_int_eq(try_drawing(drawers[_i]), MAZED_TOO_LARGE);
}
END_TEST

START_TEST(drawing_ends_at_the_deadline) {
    static const uint8_t black[1000 * 1000];
    stage_greys(black, 1000, 1000);
    mazed_workspace_set_deadline(staged_job.workspace, mazed_now() - 1, NULL);
    ck_assert_int_eq(try_drawing(drawers[_i]), MAZED_TIME_LIMIT);
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("drawing");
    TCase *bounds = add_staged_group(suite, "limits");
    tcase_add_loop_test(bounds, a_drawing_may_fill_its_limit_but_not_pass_it, 0, COUNT_OF(drawers));
    tcase_add_loop_test(bounds, drawing_ends_at_the_deadline, 0, COUNT_OF(drawers));
    add_png_tests(suite);
    add_text_tests(suite);
    return suite;
}
