#include "formats/text/line_forms.h"

#include "formats/text/captions.h"
#include "formats/text/characters.h"
#include "formats/text/paired.h"
#include "formats/text/posts.h"
#include "formats/text/prose.h"
#include "formats/text/row_numbers.h"
#include "formats/text/separator.h"
#include "formats/text/spaced.h"
#include "formats/text/table.h"

static bool may_be(const file_reading *file, file_form form) {
    return file->form == FORM_NONE || file->form == form;
}

static bool try_posts(const file_reading *file, captioned_rows found) {
    lattice drawing;
    if (!find_lattice(file, found.rows, &drawing)) {
        if (file->form == FORM_POSTS)
            REFUSE_FILE(
                "No walls between posts, such as +--+--+, begin at line %zu. Leave \"form\" "
                "out to have the file's form worked out.",
                lines_trimmed(found.rows).items[0].number);
        return false;
    }
    file->cells->out->form = FORM_POSTS;
    skip_captions(file, found);
    decode_posts(file, &drawing);
    return true;
}

static bool try_table(const file_reading *file, text_lines lines, captioned_rows found,
                      char separator) {
    decoded_grid *out = file->cells->out;
    if ((!separator || separator == ' ') && close_up_spaced_rows(file, &found.rows)) {
        out->form = FORM_TABLE;
        out->style.separator = ' ';
        skip_captions(file, found);
        decode_characters(file, found.rows);
        return true;
    }
    if (!separator && file->form != FORM_TABLE)
        return false;
    out->form = FORM_TABLE;
    decode_table(file, lines, found.rows,
                 (char)(separator ? separator : likeliest_separator(found.rows)));
    return true;
}

void decode_lines(const file_reading *file, text_lines lines) {
    const text_lines written = lines_trimmed(lines);
    char separator = 0;
    if (written.count > 0 && may_be(file, FORM_TABLE))
        separator = separator_declared(written.items[0]);
    if (separator)
        lines = lines_between(written, 1, written.count);
    if (lines_trimmed(lines).count == 0)
        REFUSE_FILE("The file is empty. Send one that holds a grid.");
    lines = lines_single_spaced(file, lines);
    captioned_rows found = find_rows(lines);
    if (!separator && may_be(file, FORM_TABLE))
        separator = separator_of(found.rows);

    /* Spaces part the strokes of "+ - +" too, but any other separator settles it. */
    if (may_be(file, FORM_POSTS) && (!separator || separator == ' ') && try_posts(file, found))
        return;
    if (!separator && file->form == FORM_NONE)
        found.rows = without_row_numbers(file, found.rows);
    if (may_be(file, FORM_TABLE) && try_table(file, lines, found, separator))
        return;
    file->cells->out->form = FORM_CHARACTERS;
    if (file->form == FORM_NONE) {
        refuse_prose(found.rows);
        refuse_uneven_spacing(found.rows);
        found.rows = halve_paired_rows(file, found.rows);
    }
    skip_captions(file, found);
    decode_characters(file, found.rows);
}
