#include "formats/text/prose.h"

#include "formats/text/table_check.h"

enum { SAMPLE_LINES = 64 };

/* Alphabets and ideographs, but not the symbols that mazes are drawn with. */
static bool is_letter_of_any_script(uint32_t character) {
    return character < 0x80 ? is_letter((char)character)
                            : (character >= 0xC0 && character < 0x2000 && character != 0xD7) ||
                                  (character > 0x3040 && character < 0xD800);
}

/* Most rows have none, which a loop without branches tells far sooner. */
static bool may_hold_letters(byte_span text) {
    uint8_t found = 0;
    for (size_t i = 0; i < text.length; i++) {
        const uint8_t byte = (uint8_t)text.bytes[i];
        found |= ((uint8_t)((byte | 0x20) - 'a') < 26) | ((byte >= 0xC0) & (byte != 0xE2));
    }
    return found;
}

bool is_wordy(byte_span text) {
    if (!may_hold_letters(span_up_to(text, GLANCE)))
        return false;
    uint32_t seen[WORD_LETTERS - 1] = {0};
    const char *const end = span_end(span_up_to(text, GLANCE));
    for (const char *at = text.bytes; at < end; at += text_character_length(*at)) {
        const uint32_t character = text_decode(at);
        if (!is_letter_of_any_script(character))
            seen[0] = seen[1] = 0;
        else if (character == seen[0] || character == seen[1])
            continue;
        else if (seen[1])
            return true;
        else
            seen[seen[0] != 0] = character;
    }
    return false;
}

size_t count_capitalised(byte_span text) {
    size_t count = text.length > 0 && text.bytes[0] >= 'A' && text.bytes[0] <= 'Z';
    while (count > 0 && count < text.length && text.bytes[count] >= 'a' && text.bytes[count] <= 'z')
        count++;
    return count;
}

/* In place of a file come its name or address, or its base64 without the start of a data: URL. */
static void refuse_stand_in(text_lines rows) {
    enum { LONGEST_EXTENSION = 4 };
    const text_line line = rows.items[0];
    const byte_span text = span_trimmed(line.text);
    if (begins_as_base64_picture(text))
        REFUSE_FILE("From line %zu on, the file is a picture in base64. Put \"data:;base64,\" "
                    "before it, or send the picture itself.",
                    line.number);
    const char *dot = memrchr(text.bytes, '.', text.length);
    const byte_span extension = span_between(dot ? dot + 1 : span_end(text), span_end(text));
    if (rows.count == 1 && extension.length > 1 && extension.length <= LONGEST_EXTENSION &&
        is_letter(*extension.bytes) && is_wordy(text))
        REFUSE_FILE("Line %zu, %s, is a file's name and not a grid. Send what the file holds, as "
                    "curl -F file=@maze.txt does with its @.",
                    line.number, quoted(text.bytes, text.length).text);
}

/* Rows of letters are a grid only if they are even, unbroken, and not all names. */
void refuse_prose(text_lines rows) {
    refuse_stand_in(lines_trimmed(rows));
    const text_lines sample = lines_sample(lines_trimmed(rows), SAMPLE_LINES);
    const text_line *first_wordy = NULL;
    size_t written = 0;
    size_t wordy = 0;
    size_t names = 0;
    bool has_spaces = false;
    for (size_t i = 0; i < sample.count; i++) {
        const byte_span text = span_trimmed(sample.items[i].text);
        written += text.length > 0;
        if (!is_wordy(text))
            continue;
        first_wordy = wordy++ ? first_wordy : &sample.items[i];
        names += count_capitalised(text) == text.length;
        has_spaces |= span_holds(text, ' ');
    }
    if (first_wordy && 2 * wordy > written &&
        (!lines_are_equally_long(sample) ||
         (wordy == written && (has_spaces || names == wordy || wordy == 1))))
        REFUSE_FILE(
            "The file seems to be writing, not a grid: line %zu reads %s. If each character "
            "is a cell, send \"form\": \"characters\".",
            first_wordy->number, quoted(first_wordy->text.bytes, first_wordy->text.length).text);
}
