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
    static void (*const kinds[])(rng *, size_t) = {send_good, send_kept_batch, send_damaged,
                                                   send_refused, send_and_leave};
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
