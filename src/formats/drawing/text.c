/* Sets a scene's glyphs in lines: as rows, as hexes, between posts, or shrunk from a picture. */
#include "formats/drawing/glyphs.h"

enum {
    SCREEN_COLUMNS = 120,
    /* A picture may overflow the screen this far to keep its corridors. Past it, it is an overview.
     */
    MAX_PICTURE_COLUMNS = 400,
};

typedef struct {
    const drawing_job *job;
    const scene *subject;
    const mazed_grid *grid;
    glyphs chosen;
} typesetter;

static void put(const typesetter *at, glyph shown) {
    drawing_append(at->job, shown.text, shown.length);
}

static void repeat(const typesetter *at, const char *text, int times) {
    for (int i = 0; i < times; i++)
        drawing_append(at->job, text, strlen(text));
}

static void end_line(const typesetter *at) {
    drawing_append(at->job, "\n", 1);
    mz_spend(at->job->workspace, 4 * (size_t)at->grid->cols);
}

/* Columns are lined up, unless they are the fields of a table. */
static void put_cell(typesetter *at, glyph shown, int col) {
    const char separator = at->chosen.separator;
    if (separator && col > 0)
        drawing_append(at->job, &separator, 1);
    if (!separator || separator == ' ')
        repeat(at, " ", at->chosen.width - shown.width);
    put(at, shown);
}

static void set_rows(typesetter *at) {
    const bool in_hex_rows = scene_has_hex_rows(at->subject);
    if (in_hex_rows)
        at->chosen.width |= 1; /* so that with its space, a cell can be halved */
    for (int row = 0; row < at->grid->rows; row++) {
        if (in_hex_rows && scene_is_shifted(at->subject, row))
            repeat(at, " ", (at->chosen.width + 1) / 2);
        for (int col = 0; col < at->grid->cols; col++)
            put_cell(at, glyph_at(&at->chosen, row, col), col);
        end_line(at);
    }
}

/* A row takes two lines, with the lower columns on the second. */
static void set_hex_columns(typesetter *at) {
    for (int line = 0; line < 2 * at->grid->rows; line++) {
        for (int col = 0; col < at->grid->cols; col++) {
            if (scene_is_shifted(at->subject, col) == line % 2)
                put_cell(at, glyph_at(&at->chosen, line / 2, col), col);
            else if (col + 1 < at->grid->cols)
                put_cell(at, (glyph){"", 0, 0}, col);
        }
        end_line(at);
    }
}

static const glyph space = {" ", 1, 1};

static void put_between(const typesetter *at, glyph before, glyph shown, glyph after, int width) {
    const int spare = MZ_MAX(width - shown.width, 0);
    for (int i = 0; i < spare / 2; i++)
        put(at, before);
    put(at, shown);
    for (int i = spare / 2; i < spare; i++)
        put(at, after);
}

/* A trail where a path crosses this side of the cell, and a space elsewhere. */
static glyph crossing(const typesetter *at, int row, int col, int side) {
    const bool crossed =
        row < at->grid->rows && col < at->grid->cols &&
        at->chosen.overlay[mz_index_in(mz_whole(at->grid), mz_cell(row, col))] & side;
    return crossed ? at->chosen.trail : space;
}

static void set_posts_line(const typesetter *at, const text_style *style, const uint8_t *sides,
                           int row) {
    for (int col = 0; col < at->grid->cols; col++) {
        repeat(at, style->post, 1);
        if (sides[col] & SIDE_ABOVE)
            repeat(at, style->across, style->cell_width);
        else
            put_between(at, space, crossing(at, row, col, SIDE_ABOVE), space, style->cell_width);
    }
    repeat(at, style->post, 1);
    end_line(at);
}

static void set_cells_line(typesetter *at, const text_style *style, const uint8_t *sides, int row,
                           bool is_middle) {
    /* Signs in the middles and the gaps alone would be unevenly spaced in cells of even width. */
    const bool joined = is_middle && style->cell_width % 2 == 0;
    for (int col = 0; col <= at->grid->cols; col++) {
        if (sides[col] & SIDE_LEFT)
            repeat(at, style->upright, 1);
        else
            put(at, is_middle ? crossing(at, row, col, SIDE_LEFT) : space);
        if (col < at->grid->cols)
            put_between(at, joined ? crossing(at, row, col, SIDE_LEFT) : space,
                        is_middle ? glyph_at(&at->chosen, row, col) : space,
                        joined ? crossing(at, row, col + 1, SIDE_LEFT) : space, style->cell_width);
    }
    end_line(at);
}

static void set_between_posts(typesetter *at) {
    const text_style *style = &at->chosen.style;
    uint8_t *sides = MZ_NEW(at->job->arena, uint8_t, at->grid->cols + 1);
    for (int row = 0; row <= at->grid->rows; row++) {
        scene_shut_sides(at->subject, row, sides);
        set_posts_line(at, style, sides, row);
        for (int line = 0; row < at->grid->rows && line < style->cell_height; line++)
            set_cells_line(at, style, sides, row, line == (style->cell_height - 1) / 2);
    }
}

/* Paths and ends show wherever they are. Then walls do, and then whatever the floor bears. */
static glyph glyph_of_block(typesetter *at, mazed_rect block, bool keeps_corridors) {
    size_t walls = 0;
    glyph floor = space;
    for (int row = block.top; row < block.top + block.rows; row++) {
        for (int col = block.left; col < block.left + block.cols; col++) {
            const glyph shown = glyph_at(&at->chosen, row, col);
            if (at->chosen.overlay[mz_index_in(mz_whole(at->grid), mz_cell(row, col))])
                return shown;
            walls += shown.text[0] == '#';
            floor = shown.text[0] == '#' || shown.text[0] == ' ' ? floor : shown;
        }
    }
    if (keeps_corridors)
        return walls * 8 > mz_area(block) ? (glyph){"#", 1, 1} : floor;
    const char *shade = &" .:#"[(walls * 3 + mz_area(block) / 2) / mz_area(block)];
    return *shade == '#' || floor.text[0] == ' ' ? (glyph){shade, 1, 1} : floor;
}

/*
 * A character is twice as tall as wide, and stands for a block of pixels. One no larger than half a
 * corridor leaves every corridor open.
 */
static void set_shrunk(typesetter *at) {
    const int cols = at->grid->cols,
              half_corridor = MZ_MAX(scene_corridor_width(at->subject) / 2, 1);
    const int on_screen = (cols + SCREEN_COLUMNS - 1) / SCREEN_COLUMNS;
    const int faithful = MZ_MIN(on_screen, half_corridor);
    const bool keeps_corridors = cols <= faithful * MAX_PICTURE_COLUMNS;
    const int wide = keeps_corridors ? faithful : on_screen;
    const int tall = keeps_corridors ? MZ_MIN(2 * wide, half_corridor) : 2 * wide;
    for (int top = 0; top < at->grid->rows; top += tall) {
        mz_spend(at->job->workspace, (size_t)tall * (size_t)cols);
        for (int left = 0; left < cols; left += wide) {
            const mazed_rect block = {top, left, MZ_MIN(tall, at->grid->rows - top),
                                      MZ_MIN(wide, cols - left)};
            put(at, glyph_of_block(at, block, keeps_corridors));
        }
        end_line(at);
    }
}

void draw_text(const scene *subject, const drawing_job *job) {
    const mz_mark mark = mz_arena_mark(job->arena);
    typesetter at = {job, subject, scene_grid(subject), choose_glyphs(subject, job)};
    if (scene_has_thin_walls(subject))
        set_between_posts(&at);
    else if (subject->board.hex && !scene_has_hex_rows(subject))
        set_hex_columns(&at);
    else if (subject->source->is_picture && !subject->board.hex && at.grid->cols > SCREEN_COLUMNS)
        set_shrunk(&at);
    else
        set_rows(&at);
    mz_arena_release(job->arena, mark);
}
