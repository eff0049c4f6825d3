/* Grids of 10,000 by 10,000, as 200 MB of plain JSON, within the default limits. */
#include "http/support/client.h"
#include "support/random.h"

#include <nettle/base64.h>
#include <stdlib.h>

enum { SIDE = 10000, LAST_ROOM = SIDE - 2, ROW_BYTES = 2 * SIDE + 2 };

/* Rows of digits, as they stand between the brackets of "grid". */
static char *rows;

static char *cell_at(int row, int col) {
    return rows + (size_t)row * ROW_BYTES + 1 + 2 * (size_t)col;
}

static void fill_with_walls(void) {
    rows = (char *)repeated(TEXT("[%s]", repeated("1", ",", SIDE)), ",", SIDE);
}

/* A perfect maze with its rooms on even cells, dug row by row. Returns the open cells' count. */
static size_t dig_maze(void) {
    rng source = {1};
    fill_with_walls();
    for (int row = 0; row < SIDE; row += 2) {
        for (int col = 0, run = 1; col < SIDE; col += 2, run++) {
            *cell_at(row, col) = '0';
            if (col < LAST_ROOM && (row == 0 || random_chance(&source, 60))) {
                *cell_at(row, col + 1) = '0';
            } else if (row > 0) {
                *cell_at(row - 1, col - 2 * random_below(&source, run)) = '0';
                run = 0;
            }
        }
    }
    return 2 * (size_t)(SIDE / 2) * (SIDE / 2) - 1;
}

static reply post_grid(const char *route, const char *fields) {
    const char *parts[] = {"{\"grid\": [", rows, TEXT("], %s}", fields)};
    const int socket = connect_to_server();
    send_text(socket, post_head(route, "", strlen(parts[0]) + strlen(rows) + strlen(parts[2])));
    for (size_t i = 0; i < MZ_COUNT(parts); i++)
        send_text(socket, parts[i]);
    return read_and_close(socket);
}

static const char *cross_maze(const char *search) {
    const reply answer = post_grid("paths", TEXT("\"entry\": [0, 0], \"exits\": [[%d, %d]], "
                                                 "\"format\": \"moves\", \"search\": \"%s\"",
                                                 LAST_ROOM, LAST_ROOM, search));
    expect_answer(answer, "{\"paths\": [{}]}");
    const cJSON *path = cJSON_GetObjectItem(parsed(answer.body), "paths")->child;
    return cJSON_GetStringValue(cJSON_GetObjectItem(path, "moves"));
}

START_TEST(a_maze_is_solved) {
    start_server("");
    dig_maze();
    const char *moves = cross_maze("shortest");
    int row = 0;
    int col = 0;
    for (const char *move = moves; *move; move++) {
        row += (*move == 'D') - (*move == 'U');
        col += (*move == 'R') - (*move == 'L');
        REQUIRE(row >= 0 && col >= 0 && *cell_at(row, col) == '0', "a wall at %d, %d", row, col);
    }
    ck_assert(row == LAST_ROOM && col == LAST_ROOM);
    if (!SANITIZED)
        ck_assert_uint_le(server_memory("VmHWM"), 3 * (size_t)SIDE * SIDE);
    ck_assert(strcmp(cross_maze("dfs"), moves) == 0); /* there is only one way */
}

START_TEST(a_maze_is_flooded) {
    start_server("");
    const size_t open_cells = dig_maze();
    const reply answer = post_grid("flood", "\"entry\": [0, 0], \"format\": \"mask\"");
    expect_answer(answer, TEXT("{\"size\": %zu, \"mask\": {\"bits\": 1}}", open_cells));
    const cJSON *mask = cJSON_GetObjectItem(parsed(answer.body), "mask");
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(mask, "data"));
    size_t length = strlen(text);
    uint8_t *bits = owned(malloc(length));
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    ck_assert(base64_decode_update(&decoder, &length, bits, strlen(text), text));
    ck_assert_uint_eq(length, SIDE / 8 * SIDE);
    for (int row = 0; row < SIDE; row++)
        for (int col = 0; col < SIDE; col++)
            REQUIRE((bits[(row * SIDE + col) / 8] >> (7 - col % 8) & 1) ==
                        (*cell_at(row, col) == '0'),
                    "the mask is wrong at %d, %d", row, col);
}

START_TEST(a_checkerboard_is_counted) {
    start_server("");
    fill_with_walls();
    for (int row = 0; row < SIDE; row++)
        for (int col = row % 2; col < SIDE; col += 2)
            *cell_at(row, col) = '0';
    expect_answer(post_grid("regions", "\"neighbors\": 4"),
                  "{\"count\": 100000000, \"truncated\": true}");
    expect_answer(post_grid("regions", "\"neighbors\": 8, \"format\": \"none\""),
                  "{\"regions\": [{\"size\": 50000000}, {\"size\": 50000000}]}");
}

Suite *test_suite(void) {
    return SERVER_SUITE("huge", a_maze_is_solved, a_maze_is_flooded, a_checkerboard_is_counted);
}
