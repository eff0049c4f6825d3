/* Telling writing from cells. */
#ifndef MAZED_FORMATS_TEXT_PROSE_H
#define MAZED_FORMATS_TEXT_PROSE_H

#include "formats/text/lines.h"

enum {
    WORD_LETTERS = 3, /* different ones: "XXXO" is no word */
    GLANCE = 200,     /* bytes of a line that are looked at; writing shows itself sooner */
};

/* Whether it holds what could be a word. Rows of letters do too. */
bool is_wordy(byte_span text);

/* The length of the word like "This" that it begins with. */
size_t count_capitalised(byte_span text);

/* Refuses a letter, a program or a list of names. */
void refuse_prose(text_lines rows);

#endif
