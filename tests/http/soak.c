/* Good and bad requests for ten seconds, or SOAK_SECONDS, after which no memory is missing. */
#include "http/support/client.h"
#include "support/random.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_SECONDS = 10, CLIENTS = 4 };

static double round_end;
static _Atomic uint64_t next_seed;

static void send_good(rng *source, size_t side) {
    expect_answer(post("paths", SMALL_MAZE), SMALL_MAZE_SOLVED);
    const bool compress = random_chance(source, 50);
    const int socket = connect_to_server();
    send_chunked(socket, "flood", compress ? GZIP : "",
                 (compress ? gzipped : plain)(flood_of(side)),
                 100 + (size_t)random_below(source, 5000));
    expect_answer(read_and_close(socket), flooded(side));
}

static void send_kept_batch(rng *source, size_t side) {
    const char *fields =
        TEXT("\"keep\": true, \"queries\": [{\"op\": \"regions\", \"format\": \"none\"}, "
             "{\"op\": \"paths\", \"entry\": [0, 0], \"exits\": [[0, 9]], \"neighbors\": %d}, {}]",
             random_chance(source, 50) ? 4 : 8);
    const reply answer = post("batch", open_square(side, fields));
    if (answer.status == 503)
        expect_busy(answer, "--max-kept");
    else
        expect_answer(answer, "{\"results\": [{\"count\": 1}, {\"paths\": [{\"steps\": 9}]}, "
                              "{\"error\": {\"status\": 422}}]}");
}

/* A saved maze, whole or damaged, to be solved or drawn. */
static void send_file(rng *source, size_t side) {
    static const char *const names[] = {"hashes.txt",   "titled.csv", "java.txt",  "posts.txt",
                                        "objects.json", "marks.png",  "round.png", "lines.jpg"};
    static const char *const endings[] = {"\r\n" FORM_END, "\r\n" FORM_PART("draw", "png") FORM_END,
                                          "\r\n" FORM_PART("draw", "text") FORM_END};
    static const char start[] = FORM_PART_HEAD("file");
    size_t length;
    char *file = owned(
        read_file(TEXT(SOURCE_DIR "/tests/mazes/%s", names[side % MZ_COUNT(names)]), &length));
    const bool is_damaged = random_chance(source, 40);
    if (is_damaged && random_chance(source, 50))
        length = (size_t)random_below(source, (int)length);
    else if (is_damaged)
        file[random_below(source, (int)length)] = (char)random_below(source, 256);
    char *form = owned(malloc(length + 1000));
    const char *end = stpcpy(mempcpy(stpcpy(form, start), file, length),
                             endings[random_below(source, MZ_COUNT(endings))]);
    const reply answer = post_with("paths", FORM, (byte_span){form, (size_t)(end - form)});
    REQUIRE(answer.status == 200 || (is_damaged && answer.status / 100 == 4), "%s: got %d %.300s",
            names[side % MZ_COUNT(names)], answer.status, answer.body);
}

/* A wall grows down the second column of a kept grid, one kept version after another. */
static void send_edits(rng *source, size_t side) {
    static const char route[] = "\"walls\": [1], \"entry\": [0, 0], \"exits\": [[0, 2]]";
    reply answer = post("paths", open_square(side, TEXT("\"keep\": true, %s", route)));
    for (int row = 0; row < 5 && answer.status == 200; row++) {
        const char *id = text_field(answer.body, "grid_id");
        const char *edit = TEXT("\"set\": [[%d, 1, 1]], %s", row, route);
        const char *result = TEXT("{\"paths\": [{\"steps\": %d}]}", 2 * row + 4);
        if (random_chance(source, 50)) {
            const reply trial =
                post("batch", TEXT("{\"grid_id\": \"%s\", \"queries\": [{\"op\": \"paths\", %s}]}",
                                   id, edit));
            if (trial.status != 404)
                expect_answer(trial, TEXT("{\"results\": [%s]}", result));
        }
        answer = post("paths", TEXT("{\"grid_id\": \"%s\", \"keep\": true, %s}", id, edit));
        if (answer.status == 200)
            expect_answer(answer, result);
    }
    if (answer.status != 200 && answer.status != 404)
        expect_busy(answer, "--max-kept");
}

/* Routes that earn a priced grid its index, then edits, and now and then an id that is old. */
static void send_ticks(rng *source, size_t side) {
    const size_t last = 30 + side / 8;
    const char *route = TEXT("\"costs\": {\"0\": 2, \"7\": 7, \"1\": 1}, \"keep\": true, "
                             "\"entry\": [0, 0], \"exits\": [[%zu, %zu]]",
                             last, last);
    reply answer = post("paths", open_square(last + 1, TEXT("\"set\": [[1, 1, 1]], %s", route)));
    const char *id = "";
    for (int tick = 0; tick < 30 && answer.status == 200; tick++) {
        expect_answer(answer, TEXT("{\"paths\": [{\"cost\": %zu}]}", 4 * last - 1));
        if (tick == 0 || random_chance(source, 80))
            id = text_field(answer.body, "grid_id");
        const int row = 2 + random_below(source, 20);
        answer = post("paths", TEXT("{\"grid_id\": \"%s\", \"set\": [[%d, %d, %d]], %s}", id, row,
                                    2 + random_below(source, 20), row % 2 * 7, route));
    }
    if (answer.status != 200 && answer.status != 404)
        expect_busy(answer, "--max-kept");
}

static void send_damaged(rng *source, size_t side) {
    char *body = owned(strdup(flood_of(side)));
    body[random_below(source, (int)strlen(body))] = '\x01';
    expect_problem(post("flood", body), 400, "invalid_json", "byte");
}

static void send_refused(rng *source, size_t side) {
    if (random_chance(source, 50))
        expect_problem(post("flood", flood_of(side + 1000)), 413, "grid_too_large", "");
    else
        expect_problem(post("paths", open_square(side, "\"entry\": [9999, 0]")), 422,
                       "out_of_bounds", "");
}

/* Leaves in the middle of the upload, or without reading the reply. */
static void send_and_leave(rng *source, size_t side) {
    byte_span body = plain(open_square(side, "\"entry\": [0, 0]"));
    const int socket = connect_to_server();
    send_text(socket, post_head("distances", "", body.length));
    body.length /= random_chance(source, 50) ? 1 : 2;
    send_bytes(socket, body);
    close(socket);
}

static void send_a_mix(int number) {
    static void (*const kinds[])(rng *, size_t) = {send_good,  send_kept_batch, send_file,
                                                   send_edits, send_damaged,    send_refused,
                                                   send_ticks, send_and_leave};
    (void)number;
    rng source = {next_seed++};
    do {
        const size_t side = 10 + (size_t)random_below(&source, 500);
        kinds[random_below(&source, MZ_COUNT(kinds))](&source, side);
        release_owned();
    } while (seconds_now() < round_end);
}

/* Returns the resident memory once all is quiet again. */
static size_t run_round(double seconds) {
    round_end = seconds_now() + seconds;
    run_clients(CLIENTS, send_a_mix);
    AWAIT(metric("connections") == 1);
    AWAIT(metric("memory_bytes") - metric("kept_bytes") < 3 * MIB);
    return server_memory("VmRSS");
}

START_TEST(memory_stays_flat) {
    const char *setting = getenv("SOAK_SECONDS");
    const double seconds = setting ? strtod(setting, NULL) : DEFAULT_SECONDS;
    start_server("--workers 2 --max-cells 1000000 --max-kept 4MiB --max-memory 64MiB "
                 "--time-limit-ms 600000 --log-level error");
    const size_t warm = run_round(seconds / 4);
    const size_t last = run_round(seconds * 3 / 4);
    if (!SANITIZED)
        ck_assert_uint_lt(last, warm + 16 * MIB);
}

Suite *test_suite(void) {
    return SERVER_SUITE("soak", memory_stays_flat);
}
