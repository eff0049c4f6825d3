/* Every character must be a wall in a wall's place or a mark in a cell's. Nothing is guessed. */
#include "formats/text/posts.h"

#include "base/text/utf8.h"
#include "formats/text/strokes.h"
#include "formats/text/words.h"

/* What a line has at one post, and in the gap between it and the next. */
typedef struct {
    uint8_t arms;            /* at the post */
    uint8_t strokes, filled; /* characters in the gap: those of a wall, and all but blanks */
} bay;

typedef struct {
    const file_reading *file;
    const lattice *drawing;
    size_t rows, cols;
    uint8_t *sides;
    bay *bays, *bays_above; /* `cols + 1` of each */
    byte_span *marks;       /* of the row in hand */
    size_t wall_strokes;    /* in a whole wall, which is fewer than fit in "+ - +" */
    text_line line;
} reader;

static bool is_alphanumeric(char byte) {
    return is_letter(byte) || text_is_digit(byte);
}

static void add_mark(reader *in, size_t col, const char *at) {
    const byte_span mark = {at, text_character_length(*at)};
    byte_span *known = &in->marks[col];
    if (known->length == 0 || is_trail(text_decode(known->bytes)))
        *known = mark;
    else if (span_equals(*known, mark) && !text_is_digit(*at))
        return; /* drawn as wide as the cell */
    else if (span_end(*known) == at && is_alphanumeric(at[-1]) && is_alphanumeric(*at))
        known->length++;
    else if (!is_trail(text_decode(at)) && !span_equals(*known, mark))
        refuse_drawing(in->line.number, "has a second mark in one cell");
}

/* A mark at a door belongs to the cell inside it. Anything else out there is left out. */
static void read_outside(reader *in, size_t col, const char *at) {
    const byte_span text = in->line.text;
    const bool stands_alone = (at == text.bytes || !is_alphanumeric(at[-1])) &&
                              (at + 1 == span_end(text) || !is_alphanumeric(at[1]));
    if (is_mark(*at) && stands_alone)
        add_mark(in, MZ_MIN(col, in->cols - 1), at);
    else
        decoded_grid_skip(in->file->cells->out, "text beside the maze");
}

typedef enum { OUTSIDE, OUTER_WALL, INNER_WALL, CELLS } line_kind;

/* A character that is no stroke, where a wall or a post could be. */
static void read_in_opening(reader *in, size_t col, bool is_door, const char *at) {
    if (is_door && is_mark(*at))
        add_mark(in, MZ_MIN(col, in->cols - 1), at);
    else if (!is_trail(text_decode(at)))
        refuse_drawing(in->line.number, phrase_of("has %s where a wall or an opening should be",
                                                  quoted(at, text_character_length(*at)).text)
                                            .text);
}

static void read_character(reader *in, line_kind kind, size_t col, bool at_post, const char *at) {
    const uint32_t character = text_decode(at);
    const unsigned arms = arms_of(character);
    bay *here = &in->bays[col];
    if (at_post &&
        (kind == CELLS ? arms & ARMS_UPRIGHT : arms || lattice_is_post(in->drawing, character))) {
        here->arms = (uint8_t)arms;
    } else if (at_post) {
        read_in_opening(in, col, kind == OUTER_WALL || col == 0 || col == in->cols, at);
    } else if (kind != CELLS && arms && !(arms & ARMS_UPRIGHT)) {
        here->strokes++;
        here->filled++;
    } else if (arms) {
        refuse_drawing(in->line.number, "has a wall that is out of step with the posts");
    } else if (kind == CELLS || (in->drawing->has_underscores && kind == INNER_WALL)) {
        here->filled++;
        add_mark(in, col, at);
    } else {
        read_in_opening(in, col, kind == OUTER_WALL, at);
    }
}

static void read_line(reader *in, size_t index, line_kind kind) {
    const series across = in->drawing->across;
    in->line = in->drawing->lines.items[index];
    const byte_span text = in->line.text;
    if (line_is_blank(in->line) && kind != OUTSIDE && kind != CELLS)
        refuse_second_grid(in->line);
    if (span_holds(span_trimmed(text), '\t'))
        refuse_drawing(in->line.number, "has a tab, which may stand for any number of spaces");
    memset(in->bays, 0, (in->cols + 1) * sizeof *in->bays);
    size_t place = 0;
    size_t col = 0;
    size_t post = across.first;
    for (const char *at = text.bytes; at < span_end(text);
         at += text_character_length(*at), place++) {
        if (place == post + across.step && col < in->cols) {
            post = place;
            col++;
        }
        if (is_blank(*at))
            continue;
        const bool is_inside = place >= across.first && place <= across.last;
        if (kind != OUTSIDE && is_inside)
            read_character(in, kind, col, place == post, at);
        else if (arms_of(text_decode(at)) & ARMS_UPRIGHT && (place == post || !is_inside))
            refuse_drawing(in->line.number, "has a wall outside the maze, which may be cut short");
        else
            read_outside(in, col, at);
    }
    mz_spend(in->file->workspace, text.length + in->cols);
}

static _Noreturn void refuse_part_of_wall(const reader *in) {
    refuse_drawing(in->line.number, "has a wall that reaches only part of the way to its post");
}

static bool has_wall_across(reader *in, size_t col) {
    const bay gap = in->bays[col];
    const size_t width = in->drawing->across.step - 1;
    if (width == 0)
        return gap.arms & ARM_RIGHT && in->bays[col + 1].arms & ARM_LEFT;
    if (gap.strokes > 0 && gap.filled < width && gap.strokes != in->wall_strokes)
        refuse_part_of_wall(in);
    return gap.strokes > 0;
}

/* The line of posts above `row`, which may be one past the last. */
static void read_walls_across(reader *in, size_t row) {
    const lattice *drawing = in->drawing;
    const bool holds_cells = drawing->has_underscores && row > 0;
    const bool is_outer = row == 0 || row == in->rows;
    read_line(in, drawing->down.first + row * drawing->down.step,
              is_outer && !holds_cells ? OUTER_WALL : INNER_WALL);
    for (size_t col = 0; col < in->cols && in->wall_strokes < drawing->across.step - 1 && row == 0;
         col++)
        in->wall_strokes = MZ_MAX(in->wall_strokes, in->bays[col].strokes);
    for (size_t col = 0; col < in->cols; col++) {
        const bool is_shut = has_wall_across(in, col);
        if (row > 0)
            in->sides[(row - 1) * in->cols + col] |= is_shut * ARM_DOWN;
        if (row < in->rows)
            in->sides[row * in->cols + col] |= is_shut * ARM_UP;
    }
}

/* With no line between two lines of posts, a wall is where their arms meet. */
static void shut_upright_walls(reader *in, size_t row, bool arms_must_meet) {
    uint8_t *sides = in->sides + row * in->cols;
    for (size_t col = 0; col <= in->cols; col++) {
        const unsigned arms = in->bays[col].arms;
        const bool is_shut = arms_must_meet ? arms & ARM_UP && in->bays_above[col].arms & ARM_DOWN
                                            : arms & ARMS_UPRIGHT;
        if (col > 0)
            sides[col - 1] |= is_shut * ARM_RIGHT;
        if (col < in->cols)
            sides[col] |= is_shut * ARM_LEFT;
    }
}

/* Each line of a tall cell shows the same walls. */
static void check_upright_walls(const reader *in, size_t row) {
    for (size_t col = 1; col < in->cols; col++)
        if (!(in->bays[col].arms & ARMS_UPRIGHT) != !(in->sides[row * in->cols + col] & ARM_LEFT))
            refuse_part_of_wall(in);
}

static void read_row(reader *in, size_t row) {
    const series down = in->drawing->down;
    const size_t top = down.first + row * down.step;
    for (size_t index = top + 1; index < top + down.step; index++) {
        read_line(in, index, CELLS);
        if (index == top + 1)
            shut_upright_walls(in, row, false);
        else
            check_upright_walls(in, row);
    }
    memcpy(in->bays_above, in->bays, (in->cols + 1) * sizeof *in->bays);
    read_walls_across(in, row + 1);
    if (down.step == 1)
        shut_upright_walls(in, row, !in->drawing->has_underscores);
    else if (in->drawing->has_underscores && span_holds(in->line.text, '|'))
        check_upright_walls(in, row);
}

/* Whether a row has a wall on this side from end to end. */
static bool is_walled_off(const reader *in, size_t row, uint8_t side) {
    for (size_t col = 0; col < in->cols; col++)
        if (!(in->sides[row * in->cols + col] & side))
            return false;
    return true;
}

/* An inner blank line parts two mazes, unless it is a corridor that has the only doors. */
static void refuse_gaps(const reader *in) {
    const series down = in->drawing->down;
    const bool ends_are_shut =
        is_walled_off(in, 0, ARM_UP) && is_walled_off(in, in->rows - 1, ARM_DOWN);
    for (size_t row = 1; row + 1 < in->rows; row++) {
        const text_line line = in->drawing->lines.items[down.first + row * down.step + 1];
        if (line_is_blank(line) && (!ends_are_shut || (is_walled_off(in, row, ARM_UP) &&
                                                       is_walled_off(in, row, ARM_DOWN))))
            refuse_second_grid(line);
    }
}

static value value_of_mark(const void *context, byte_span mark) {
    (void)context;
    return value_of_word(mark);
}

static void set_character(char text[5], uint32_t character) {
    text[text_encode(character, text)] = '\0';
}

static void note_style(text_style *style, const lattice *drawing) {
    const bool is_boxed = lattice_is_boxed(drawing);
    const bool is_plain = !is_boxed && !drawing->has_underscores;
    set_character(style->post, is_boxed ? U'┼' : is_plain ? drawing->posts[0] : '+');
    set_character(style->across, is_boxed ? U'─' : is_plain ? drawing->across_stroke : '-');
    set_character(style->upright, is_boxed ? U'│' : '|');
    style->cell_width = (uint8_t)MZ_MAX(drawing->across.step - 1, 1);
    style->cell_height = (uint8_t)MZ_MAX(drawing->down.step - 1, 1);
}

void decode_posts(const file_reading *file, const lattice *drawing) {
    decoded_grid *out = file->cells->out;
    const size_t rows = series_gaps(drawing->down);
    const size_t cols = series_gaps(drawing->across);
    cells_check_size(file->cells, (double)rows, (double)cols);
    note_style(&out->style, drawing);
    buffer_resize(&out->shut_sides, rows * cols);
    out->shut_sides.length = rows * cols;
    reader in = {.file = file,
                 .drawing = drawing,
                 .rows = rows,
                 .cols = cols,
                 .sides = memset(out->shut_sides.bytes, 0, rows * cols),
                 .bays = MZ_NEW(file->arena, bay, cols + 1),
                 .bays_above = MZ_NEW(file->arena, bay, cols + 1),
                 .marks = MZ_ZEROED(file->arena, byte_span, cols)};
    word_sink words = words_start(file, value_of_mark, NULL);

    for (size_t index = 0; index < drawing->down.first; index++)
        read_line(&in, index, OUTSIDE);
    read_walls_across(&in, 0);
    for (size_t row = 0; row < rows; row++) {
        read_row(&in, row);
        for (size_t index = drawing->down.last + 1; row + 1 == rows && index < drawing->lines.count;
             index++)
            read_line(&in, index, OUTSIDE);
        for (size_t col = 0; col < cols; col++) {
            words_add(&words, in.marks[col].length ? in.marks[col] : (byte_span){"", 0});
            in.marks[col].length = 0;
        }
        words_end_row(&words);
    }
    if (file->form != FORM_POSTS)
        refuse_gaps(&in);
}
