#include "formats/text/line_forms.h"

#include "formats/text/captions.h"
#include "formats/text/characters.h"

void decode_lines(const file_reading *file, text_lines lines) {
    if (lines_trimmed(lines).count == 0)
        REFUSE_FILE("The file is empty. Send one that holds a grid.");
    const captioned_rows found = find_rows(lines_single_spaced(file, lines));
    file->cells->out->form = FORM_CHARACTERS;
    skip_captions(file, found);
    decode_characters(file, found.rows);
}
