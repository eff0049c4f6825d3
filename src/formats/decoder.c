#include "formats/decoder.h"

#include "formats/text/array.h"
#include "formats/text/line_forms.h"
#include "formats/text/movingai.h"
#include "formats/text/plain_text.h"

name_list file_form_names(void) {
    static const char *const names[FORM_COUNT] = {
        [FORM_NONE] = "",       [FORM_CHARACTERS] = "characters", [FORM_TABLE] = "table",
        [FORM_ARRAY] = "array", [FORM_POSTS] = "posts",           [FORM_MOVINGAI] = "movingai",
        [FORM_TILED] = "tiled", [FORM_PICTURE] = "picture"};
    return (name_list){names, FORM_COUNT, ~(UINT64_C(1) << FORM_NONE)};
}

/* Decodes the file if this is its form. */
static bool try_form(const file_reading *file, file_form form, const file_decoder *decoder) {
    if (file->form == FORM_NONE ? !decoder->recognizes(file->bytes) : file->form != form)
        return false;
    file->cells->out->form = form;
    decoder->decode(file);
    return true;
}

static void decode_text(file_reading file) {
    file.cells->out->form = FORM_CHARACTERS; /* until more is known */
    file.bytes = plain_text_of(&file);
    if (!try_form(&file, FORM_MOVINGAI, &movingai_decoder) &&
        !try_form(&file, FORM_ARRAY, &array_decoder))
        decode_lines(&file, lines_of(&file, file.bytes, 1));
}

void decode_file(const file_reading *file) {
    if (file->bytes.length == 0)
        REFUSE_FILE("The file is empty. Send one that holds a grid.");
    if (!try_form(file, FORM_PICTURE, &picture_decoder) &&
        !try_form(file, FORM_TILED, &tiled_decoder))
        decode_text(*file);
    cells_seal(file->cells);
}
