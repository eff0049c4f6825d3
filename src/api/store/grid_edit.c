/*
 * Values are numbered in the order in which they first appear, and each has a cell: the id and the
 * readers of fields rely on both. So the edits are made in a copy, which is renumbered if they have
 * upset that. Mostly they have not.
 */
#include "api/store/grid_edit.h"

#include "grid/geometry.h"

enum { CELLS_AT_ONCE = 1 << 12 }; /* looked at together: few enough to look at again one by one */

static void copy_cells(cell_sink *cells, const decoded_grid *old, mazed_workspace *workspace) {
    decoded_grid *out = cells->out;
    for (uint32_t code = 0; code < old->values.count; code++) {
        values_add(&out->values, values_at(&old->values, code));
        mz_spend(workspace, 16);
    }
    buffer_resize(&out->codes, old->codes.length + 1);
    buffer_append(&out->codes, old->codes.bytes, old->codes.length);
    mz_spend(workspace, old->codes.length / 8);
    out->grid = old->grid;
    cells->count = mazed_grid_size(&old->grid);
    cells->flat = true;
}

static void apply(cell_sink *cells, cell_edits edits, scratchpad *pad) {
    uint32_t *codes = MZ_NEW(&pad->scratch, uint32_t, edits.count + 1);
    for (size_t i = 0; i < edits.count; i++) {
        codes[i] = cells_code_of(cells, edits.items[i].put);
        mz_spend(&pad->workspace, 16);
    }
    cells_add_codes(cells, codes, 0); /* widens the cells, if the new values call for it */
    const mazed_rect whole = mz_whole(&cells->out->grid);
    for (size_t i = 0; i < edits.count; i++)
        cells_replace(cells, mz_index_in(whole, edits.items[i].cell), codes[i]);
}

static uint32_t highest_code(const mazed_grid *grid, size_t start, size_t end) {
    uint8_t narrow = 0;
    uint32_t wide = 0;
    if (grid->wide)
        for (const uint32_t *codes = grid->codes; start < end; start++)
            wide = MZ_MAX(wide, codes[start]);
    else
        for (const uint8_t *codes = grid->codes; start < end; start++)
            narrow = MZ_MAX(narrow, codes[start]);
    return wide | narrow;
}

static bool is_numbered_in_order(const decoded_grid *out, mazed_workspace *workspace) {
    mazed_grid grid = out->grid;
    grid.codes = out->codes.bytes;
    const size_t size = mazed_grid_size(&grid);
    uint32_t seen = 0;
    for (size_t start = 0; start < size && seen < out->values.count; start += CELLS_AT_ONCE) {
        const size_t end = MZ_MIN(start + CELLS_AT_ONCE, size);
        mz_spend(workspace, CELLS_AT_ONCE / 8);
        if (highest_code(&grid, start, end) < seen)
            continue;
        for (size_t i = start; i < end; i++) {
            const uint32_t code = mazed_grid_code(&grid, i);
            if (code > seen)
                return false;
            seen += code == seen;
        }
    }
    return seen == out->values.count;
}

static bool has_digit_and_space(const value_table *values) {
    bool has_digit = false;
    for (int digit = 0; digit <= 9; digit++) {
        const value number = value_of_number(digit);
        has_digit |= values_find(values, &number) != NO_CODE;
    }
    const value space = value_of_text(" ", 1);
    return has_digit && values_find(values, &space) != NO_CODE;
}

void version_copy_source(grid_version *fresh, const grid_version *model) {
    decoded_grid *out = &fresh->decoded;
    const decoded_grid *old = &model->decoded;
    fresh->sides = model->sides;
    out->form = old->form;
    out->object_cells = old->object_cells;
    out->is_picture = old->is_picture;
    out->hex = old->hex;
    out->style = old->style;
    memcpy(out->skipped, old->skipped, sizeof out->skipped);
    if (old->shut_sides.length)
        buffer_append(&out->shut_sides, old->shut_sides.bytes, old->shut_sides.length);
}

void version_derive(grid_version *fresh, const grid_version *old, cell_edits edits,
                    scratchpad *pad) {
    decoded_grid *out = &fresh->decoded;
    cell_sink cells;
    cells_start(&cells, out, MAZED_MAX_CELLS);
    copy_cells(&cells, &old->decoded, &pad->workspace);
    apply(&cells, edits, pad);
    if (!is_numbered_in_order(out, &pad->workspace))
        cells_renumber(&cells, NULL, &pad->workspace, &pad->scratch);
    cells_seal(&cells);
    out->spaced_digits = old->decoded.spaced_digits && has_digit_and_space(&out->values);
    version_copy_source(fresh, old);
}
