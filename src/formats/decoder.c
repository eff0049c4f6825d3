#include "formats/decoder.h"

#include "formats/text/line_forms.h"
#include "formats/text/movingai.h"
#include "formats/text/plain_text.h"

/* The forms that a file's start declares, in the order in which they are asked. */
static const struct {
    file_form form;
    const file_decoder *decoder;
} declared_forms[] = {
    {FORM_MOVINGAI, &movingai_decoder},
};

name_list file_form_names(void) {
    static const char *const names[FORM_COUNT] = {
        [FORM_NONE] = "",       [FORM_CHARACTERS] = "characters", [FORM_TABLE] = "table",
        [FORM_ARRAY] = "array", [FORM_POSTS] = "posts",           [FORM_MOVINGAI] = "movingai",
        [FORM_TILED] = "tiled", [FORM_PICTURE] = "picture"};
    return (name_list){names, FORM_COUNT, ~(UINT64_C(1) << FORM_NONE)};
}

static void decode_cells(file_reading file) {
    file.bytes = plain_text_of(&file);
    for (size_t i = 0; i < MZ_COUNT(declared_forms); i++) {
        const file_decoder *decoder = declared_forms[i].decoder;
        if (file.form == FORM_NONE ? decoder->recognizes(file.bytes)
                                   : file.form == declared_forms[i].form) {
            file.cells->out->form = declared_forms[i].form;
            decoder->decode(&file);
            return;
        }
    }
    file.cells->out->form = FORM_CHARACTERS;
    decode_lines(&file, lines_of(&file, file.bytes, 1));
}

void decode_file(const file_reading *file) {
    if (file->bytes.length == 0)
        REFUSE_FILE("The file is empty. Send one that holds a grid.");
    decode_cells(*file);
    cells_seal(file->cells);
}
