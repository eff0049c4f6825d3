/* Any bytes, read as any form, give a sound grid or a refusal that names the file. */
#include "fuzz/pieces.h"

#include "formats/decoder.h"

enum { MOST_CELLS = 1 << 14 };

static void decode(void *file) {
    decode_file(file);
}

static bool is_shut(const decoded_grid *decoded, size_t index, int side) {
    return decoded->shut_sides.bytes[index] >> side & 1;
}

static void check_grid(const decoded_grid *decoded) {
    const mazed_grid *grid = &decoded->grid;
    const size_t size = mazed_grid_size(grid);
    const size_t cols = (size_t)grid->cols;
    INSIST(decoded->form != FORM_NONE && size > 0 && size <= MOST_CELLS &&
               decoded->codes.length == size * (grid->wide ? sizeof(uint32_t) : 1),
           "the grid's size is wrong\n");
    for (size_t i = 0; i < size; i++)
        INSIST(mazed_grid_code(grid, i) < grid->code_count, "cell %zu has no value\n", i);
    INSIST(decoded->shut_sides.length == (decoded->form == FORM_POSTS ? size : 0),
           "thin walls do not go with the form\n");
    for (size_t i = 0; i < decoded->shut_sides.length; i++)
        INSIST((i % cols == 0 ||
                is_shut(decoded, i, MAZED_LEFT) == is_shut(decoded, i - 1, MAZED_RIGHT)) &&
                   (i < cols ||
                    is_shut(decoded, i, MAZED_UP) == is_shut(decoded, i - cols, MAZED_DOWN)),
               "cell %zu and a neighbour disagree on a wall\n", i);
}

static void read_as(byte_span bytes, file_form form) {
    const mazed_allocator allocator = mazed_system_allocator();
    mazed_workspace workspace = mz_empty_workspace(allocator);
    mz_arena arena = {.allocator = allocator};
    decoded_grid decoded = decoded_grid_new(allocator);
    cell_sink cells;
    cells_start(&cells, &decoded, MOST_CELLS);
    file_reading file = {bytes, form, NULL, &cells, &workspace, &arena};
    const mazed_status status = mz_try(decode, &file);
    if (status == MAZED_OK) {
        check_grid(&decoded);
    } else {
        const problem *cause = last_refusal();
        INSIST(status == MZ_REFUSED, "%s\n", mazed_status_text(status));
        INSIST(!strcmp(cause->pointer, "/file") || !strcmp(cause->pointer, "/layer"), "%s: %s\n",
               cause->pointer, cause->detail);
    }
    decoded_grid_free(&decoded);
    mz_arena_clear(&arena, 0);
    mazed_workspace_trim(&workspace, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const byte_span input = {(const char *)data, size};
    rng choice = random_for(input);
    read_as(input, FORM_NONE);
    read_as(input, (file_form)(1 + random_below(&choice, FORM_COUNT - 1)));
    return 0;
}
