/* Any bytes as a picture file, and the survey of whatever picture they hold. */
#include "formats/decoder.h"
#include "formats/picture/survey.h"

#include <stdlib.h>

enum { MAX_CELLS = 1 << 16 };

static bool is_inside(const picture_survey *survey, mazed_cell cell) {
    return !survey->outline || (cell.col >= survey->outline[cell.row].first &&
                                cell.col < survey->outline[cell.row].end);
}

static void decode_and_survey(void *context) {
    const file_reading *file = context;
    decode_file(file);
    const mazed_grid *grid = &file->cells->out->grid;
    const picture_survey survey = survey_picture(file->workspace, file->arena, file->cells->out);
    bool is_sound = survey.outline || survey.notches.count == 0;
    for (int row = 0; survey.outline && row < grid->rows; row++)
        is_sound &= survey.outline[row].first <= survey.outline[row].end &&
                    survey.outline[row].end <= grid->cols;
    for (size_t i = 0; i < survey.notches.count; i++)
        is_sound &= is_inside(&survey, survey.notches.items[i]);
    const picture_mark marks[] = {survey.entry, survey.exit};
    for (size_t i = 0; i < MZ_COUNT(marks); i++)
        is_sound &= !marks[i].found || (is_inside(&survey, marks[i].cell) &&
                                        survey.floor[mazed_grid_at(grid, marks[i].cell)]);
    if (!is_sound)
        abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const mazed_allocator allocator = mazed_system_allocator();
    decoded_grid decoded = decoded_grid_new(allocator);
    cell_sink cells;
    cells_start(&cells, &decoded, MAX_CELLS);
    mz_arena arena = {.allocator = allocator};
    file_reading file = {{(const char *)bytes, length},
                         FORM_PICTURE,
                         .cells = &cells,
                         .workspace = mazed_workspace_create(allocator),
                         .arena = &arena};
    const mazed_status status = mz_try(decode_and_survey, &file);
    if (status != MAZED_OK && status != MZ_REFUSED)
        abort();
    mazed_workspace_destroy(file.workspace);
    mz_arena_clear(&arena, 0);
    decoded_grid_free(&decoded);
    return 0;
}
