#include "reading.h"

#include "base/text/number.h"
#include "base/text/utf8.h"

static phrase spelled(const decoded_grid *decoded, size_t index) {
    const value *cell = values_at(&decoded->values, mazed_grid_code(&decoded->grid, index));
    if (cell->kind == VALUE_TEXT)
        return phrase_of("%.*s", (int)cell->length, cell->text);
    value bare = *cell;
    bare.quoted = false;
    return value_shown(&bare);
}

static void describe(FILE *out, const decoded_grid *decoded) {
    const size_t size = mazed_grid_size(&decoded->grid);
    const size_t cols = (size_t)decoded->grid.cols;
    bool needs_commas = false;
    for (size_t i = 0; i < size; i++) {
        const phrase cell = spelled(decoded, i);
        needs_commas |= text_count_characters(cell.text, strlen(cell.text)) != 1;
    }
    fprintf(out, "%s:", file_form_names().names[decoded->form]);
    for (size_t i = 0; i < size; i++)
        fprintf(out, "%s%s",
                i == 0          ? " "
                : i % cols == 0 ? "/"
                : needs_commas  ? ","
                                : "",
                spelled(decoded, i).text);
    for (size_t i = 0; i < decoded->shut_sides.length; i++)
        fprintf(out, "%s%X",
                i == 0          ? " sides "
                : i % cols == 0 ? "/"
                                : "",
                (unsigned)decoded->shut_sides.bytes[i]);
    for (size_t i = 0; i < MAX_SKIPPED && decoded->skipped[i]; i++)
        fprintf(out, " (%s)", decoded->skipped[i]);
}

static void decode(void *file) {
    decode_file(file);
}

char *reading_of(byte_span file, file_form form) {
    const mazed_allocator allocator = mazed_system_allocator();
    mazed_workspace workspace = mz_empty_workspace(allocator);
    mz_arena arena = {.allocator = allocator};
    decoded_grid decoded = decoded_grid_new(allocator);
    cell_sink cells;
    cells_start(&cells, &decoded, MOST_CELLS);
    /* With nothing after it, so that a sanitizer sees any look past the end. */
    char *exact = memcpy(malloc(MZ_MAX(file.length, 1)), file.bytes, file.length);
    file_reading job = {{exact, file.length}, form, NULL, &cells, &workspace, &arena};
    const mazed_status status = mz_try(decode, &job);

    draft text;
    FILE *out = draft_begin(&text);
    if (status == MAZED_OK)
        describe(out, &decoded);
    else
        fprintf(out, "%s: %s", problem_name(last_refusal()->code), last_refusal()->detail);
    free(exact);
    decoded_grid_free(&decoded);
    mz_arena_clear(&arena, 0);
    REQUIRE(status == MAZED_OK || status == MZ_REFUSED, "%s", mazed_status_text(status));
    return draft_end(&text);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("text files");
    add_examples(suite);
    add_round_trips(suite);
    return suite;
}
