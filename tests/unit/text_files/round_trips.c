/* Random grids, written in random styles, must come back as they were. */
#include "reading.h"

enum { LARGEST_SIDE = 40, WALL = 1, ROUNDS = 1500 };

typedef struct {
    rng random;
    int rows, cols;
    int cells[LARGEST_SIDE][LARGEST_SIDE]; /* for thin walls: 1 shuts the top, 2 the left */
    FILE *file, *reading;
    const char *line_end, *indent;
} sample;

static const char *one_of(sample *made, const char *const *choices, int count) {
    return choices[random_below(&made->random, count)];
}

#define ONE_OF(made, ...)                                                                          \
    one_of(made, (const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})))

/* Walls all round but for a door, and floor in the corners within. */
static void make_blocks(sample *made) {
    for (int row = 0; row < made->rows; row++)
        for (int col = 0; col < made->cols; col++)
            made->cells[row][col] = row == 0 || row == made->rows - 1 || col == 0 ||
                                    col == made->cols - 1 ||
                                    (row % 2 + col % 2 < 2 && random_chance(&made->random, 50));
    made->cells[0][1] = !WALL;
}

static void expect_blocks(sample *made, const char *form, const char *const values[2]) {
    fprintf(made->reading, "%s: ", form);
    for (int row = 0; row < made->rows; row++)
        for (int col = 0; col < made->cols; col++)
            fprintf(made->reading, "%s%s", row && !col ? "/" : "", values[made->cells[row][col]]);
}

static void write_row(sample *made, int row, const char *between, const char *const spellings[2]) {
    for (int col = 0; col < made->cols; col++)
        fprintf(made->file, "%s%s", col ? between : "", spellings[made->cells[row][col]]);
}

static bool write_title(sample *made) {
    const bool has_title = random_chance(&made->random, 30);
    if (has_title)
        fprintf(made->file, "%s%s%s", ONE_OF(made, "Level one", "# made by hand", "// Maze 12"),
                made->line_end, ONE_OF(made, "", made->line_end));
    return has_title;
}

static void write_characters(sample *made) {
    const char *const values[] = {ONE_OF(made, " ", ".", "0", "░"),
                                  ONE_OF(made, "#", "X", "█", "*")};
    const bool is_spaced = random_chance(&made->random, 30);
    make_blocks(made);
    expect_blocks(made, is_spaced ? "table" : "characters", values);
    if (write_title(made))
        fputs(" (text above the grid)", made->reading);
    for (int row = 0; row < made->rows; row++) {
        fputs(made->indent, made->file);
        write_row(made, row, is_spaced ? " " : "", values);
        fprintf(made->file, "%s%s", ONE_OF(made, "", "", " ", "  "), made->line_end);
    }
}

static void write_table(sample *made) {
    static const char *const spellings[][2] = {
        {"0", "1"}, {"0.0", "1.0"}, {"\"0\"", "\"1\""}, {"0.000e+00", "1.000e+00"}, {"", "1"}};
    const char *between = ONE_OF(made, ",", ";", "\t", ", ", " ");
    const int spelling = random_below(&made->random, COUNT_OF(spellings) - (*between == ' '));
    make_blocks(made);
    expect_blocks(made, "table", (const char *const[]){*spellings[spelling][0] ? "0" : " ", "1"});
    if (write_title(made))
        fputs(" (text above the grid)", made->reading);
    const bool has_header = random_chance(&made->random, 40);
    const bool has_index = has_header && random_chance(&made->random, 50);
    const char *stem = ONE_OF(made, "", "V", "col_");
    for (int col = 0; col < made->cols && has_header; col++)
        fprintf(made->file, "%s%s%d%s", col || has_index ? between : "", stem, col,
                col + 1 == made->cols ? made->line_end : "");
    fprintf(made->reading, "%s%s", has_header ? " (a header row)" : "",
            has_index ? " (an index column)" : "");
    const char *row_end = has_header ? "" : ONE_OF(made, "", between);
    for (int row = 0; row < made->rows; row++) {
        if (has_index)
            fprintf(made->file, "%d%s", row, between);
        write_row(made, row, between, spellings[spelling]);
        fprintf(made->file, "%s%s", row + 1 < made->rows ? row_end : "", made->line_end);
    }
}

static void write_array(sample *made) {
    static const struct {
        const char *before, *open, *between, *close, *after, *spellings[2];
    } styles[] = {
        {"static int[][] maze = {", "{", ", ", "},", "};", {"0", "1"}},
        {"maze = np.array([", "[", ",", "],  # a row", "], dtype=int)", {"0.", "1."}},
        {"const maze = [ /* [1, 2] */", "['", "', '", "'], // it's a row", "];", {"0", "1"}},
        {"char *maze[] = {", "\"", "", "\",", "};", {"0", "1"}},
        {"maze:\t[", "[", " ", "]", "]", {"0", "1"}},
    };
    const int style = random_below(&made->random, COUNT_OF(styles));
    make_blocks(made);
    expect_blocks(made, "array", (const char *const[]){"0", "1"});
    fputs(" (text around the array)", made->reading);
    fprintf(made->file, "%s%s", styles[style].before, made->line_end);
    for (int row = 0; row < made->rows; row++) {
        fprintf(made->file, "%s%s", made->indent, styles[style].open);
        write_row(made, row, styles[style].between, styles[style].spellings);
        fprintf(made->file, "%s%s", styles[style].close, made->line_end);
    }
    fputs(styles[style].after, made->file);
}

static bool shut_above(const sample *made, int row, int col) {
    return col >= 0 && col < made->cols && made->cells[row][col] & 1;
}

static bool shut_left(const sample *made, int row, int col) {
    return row >= 0 && row < made->rows && made->cells[row][col] & 2;
}

static void make_thin_walls(sample *made) {
    for (int row = 0; row <= made->rows; row++)
        for (int col = 0; col <= made->cols; col++)
            made->cells[row][col] = random_below(&made->random, 4) | (row % made->rows == 0) |
                                    (col % made->cols == 0) << 1;
    made->cells[0][0] = 2; /* a door */
    made->cells[1][1] = 3; /* so that some post shows how large a cell is */
    fputs("posts: ", made->reading);
    for (int row = 0; row < made->rows; row++)
        fprintf(made->reading, "%s%*s", row ? "/" : "", made->cols, "");
    for (int row = 0; row < made->rows; row++)
        for (int col = 0; col < made->cols; col++)
            fprintf(made->reading, "%s%X",
                    col   ? ""
                    : row ? "/"
                          : " sides ",
                    shut_above(made, row, col) | shut_above(made, row + 1, col) << 1 |
                        shut_left(made, row, col) << 2 | shut_left(made, row, col + 1) << 3);
}

static void write_posts(sample *made) {
    /* By the walls that meet: up 1, down 2, left 4, right 8. */
    static const char *const styles[][16] = {
        {"+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+", "+"},
        {"o", "o", "o", "o", "o", "o", "o", "o", "o", "o", "o", "o", "o", "o", "o", "o"},
        {" ", "+", "+", "|", "+", "+", "+", "+", "+", "+", "+", "+", "-", "+", "+", "+"},
        {" ", "╵", "╷", "│", "╴", "┘", "┐", "┤", "╶", "└", "┌", "├", "─", "┴", "┬", "┼"}};
    const int style = random_below(&made->random, COUNT_OF(styles));
    const bool is_boxed = style == COUNT_OF(styles) - 1;
    const int width = 1 + random_below(&made->random, 5);
    const int height = !is_boxed + random_below(&made->random, 3);
    make_thin_walls(made);
    if (write_title(made))
        fputs(" (text above the grid)", made->reading);
    for (int line = 0; line <= made->rows * (height + 1); line++) {
        const int row = line / (height + 1);
        const bool has_posts = line % (height + 1) == 0;
        fputs(made->indent, made->file);
        for (int col = 0; col <= made->cols; col++) {
            const int arms = shut_left(made, row - 1, col) | shut_left(made, row, col) << 1 |
                             shut_above(made, row, col - 1) << 2 | shut_above(made, row, col) << 3;
            fputs(has_posts     ? styles[style][arms]
                  : !(arms & 2) ? " "
                  : is_boxed    ? "│"
                                : "|",
                  made->file);
            for (int i = 0; i < width && col < made->cols; i++)
                fputs(!has_posts || !(arms & 8) ? " " : is_boxed ? "─" : "-", made->file);
        }
        fputs(made->line_end, made->file);
    }
}

START_TEST(a_grid_comes_back_however_it_is_written) {
    static void (*const writers[])(sample *) = {write_characters, write_table, write_array,
                                                write_posts};
    for (int seed = 0; seed < scaled_rounds(ROUNDS); seed++) {
        draft file;
        draft wanted;
        sample made = {.random = {(uint64_t)seed},
                       .file = draft_begin(&file),
                       .reading = draft_begin(&wanted)};
        const int spread = seed % 8 ? 6 : LARGEST_SIDE - 4;
        made.rows = 4 + random_below(&made.random, spread);
        made.cols = 4 + random_below(&made.random, spread);
        made.line_end = ONE_OF(&made, "\n", "\r\n", "\r");
        made.indent = ONE_OF(&made, "", "", "   ", "\t");
        fprintf(made.file, "%s%s", ONE_OF(&made, "", "\xEF\xBB\xBF"),
                ONE_OF(&made, "", made.line_end));
        writers[_i](&made);
        char *text = draft_end(&file);
        char *expected = draft_end(&wanted);
        char *found = reading_of((byte_span){text, strlen(text)}, FORM_NONE);
        REQUIRE(strcmp(found, expected) == 0, "seed %d:\n%.900s\ngives %.400s\nnot   %.400s", seed,
                text, found, expected);
        free(text);
        free(expected);
        free(found);
    }
}

void add_round_trips(Suite *suite) {
    tcase_add_loop_test(add_group(suite, "round trips"), a_grid_comes_back_however_it_is_written, 0,
                        4);
}
