/* Clients edit and search one kept map at once, while its indexes are built and passed on. */
#include "http/support/client.h"
#include "support/random.h"

#include <pthread.h>
#include <stdio.h>

enum { SIDE = 48, CLIENTS = 4, TICKS = 120, RECENT = 16, ROUTES = 8 };

typedef struct {
    char rows[SIDE][SIDE];
    char id[65];
} known_map;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static known_map recent[RECENT];
static int newest;

static const char *whole(const known_map *map) {
    const char *rows = "";
    for (int row = 0; row < SIDE; row++)
        rows = TEXT("%s%s\"%.*s\"", rows, row ? "," : "", SIDE, map->rows[row]);
    return TEXT("\"grid\": [%s]", rows);
}

static const char *random_edit(rng *source, known_map *map) {
    const int row = random_below(source, SIDE);
    const int col = random_below(source, SIDE);
    const int price = 1 + random_below(source, 9);
    map->rows[row][col] = (char)('0' + price);
    return TEXT("\"set\": [[%d, %d, %d]]", row, col, price);
}

static const char *random_routes(rng *source) {
    const char *queries = "";
    for (int left = random_chance(source, 50) ? 1 : ROUTES; left > 0; left--)
        queries = TEXT("%s{\"op\": \"paths\", \"format\": \"none\", \"entry\": [0, %d], "
                       "\"exits\": [[%d, %d]]}%s",
                       queries, random_below(source, SIDE), SIDE - 1, random_below(source, SIDE),
                       left > 1 ? "," : "");
    return TEXT("\"costs\": \"values\", \"queries\": [%s]", queries);
}

static void expect_same_costs(reply one, reply other) {
    static const char key[] = "\"cost\":";
    const char *ours = strstr(one.body, key);
    REQUIRE(ours, "got %d %.300s", one.status, one.body);
    for (const char *theirs = strstr(other.body, key); ours || theirs;
         ours = strstr(ours + 1, key), theirs = strstr(theirs + 1, key))
        REQUIRE(ours && theirs && strncmp(ours, theirs, strcspn(ours, ",}") + 1) == 0,
                "%.600s differs from %.600s", one.body, other.body);
}

static void play(int number) {
    rng source = {(uint64_t)number};
    for (int tick = 0; tick < TICKS; tick++) {
        const int age = random_chance(&source, 80) ? 0 : random_below(&source, RECENT);
        pthread_mutex_lock(&lock);
        known_map map = recent[(newest + RECENT - age) % RECENT];
        pthread_mutex_unlock(&lock);
        const bool keeps = random_chance(&source, 40);
        const char *edit =
            keeps || random_chance(&source, 30) ? random_edit(&source, &map) : "\"set\": null";
        const char *routes = random_routes(&source);
        const char *rest = TEXT("\"keep\": %s, %s", keeps ? "true" : "false", routes);
        reply answer = post("batch", TEXT("{\"grid_id\": \"%s\", %s, %s}", map.id, edit, rest));
        if (answer.status == 404)
            answer = post("batch", TEXT("{%s, %s}", whole(&map), rest));
        if (answer.status == 503)
            expect_busy(answer, "--max-kept");
        else
            expect_same_costs(answer, post("batch", TEXT("{%s, %s}", whole(&map), routes)));
        if (keeps && answer.status == 200) {
            snprintf(map.id, sizeof map.id, "%s", text_field(answer.body, "grid_id"));
            pthread_mutex_lock(&lock);
            recent[++newest % RECENT] = map;
            pthread_mutex_unlock(&lock);
        }
        release_owned();
    }
}

static void play_together(const char *max_kept) {
    start_server(TEXT("--workers 3 --time-limit-ms 600000 --max-kept %s", max_kept));
    rng source = {1};
    for (int i = 0; i < SIDE * SIDE; i++)
        recent[0].rows[i / SIDE][i % SIDE] = (char)('1' + random_below(&source, 9));
    for (int i = 1; i < RECENT; i++)
        recent[i] = recent[0];
    run_clients(CLIENTS, play);
    ck_assert(metric("kept_hits_total") > TICKS);
}

START_TEST(answers_are_those_of_the_posted_map) {
    play_together("64MiB");
}

START_TEST(so_they_are_in_a_store_that_is_too_small) {
    play_together("64KiB");
    ck_assert(metric("kept_evictions_total") > 0);
}

START_TEST(an_idle_worker_builds_the_index) {
    enum { LARGE = 600 };
    start_server("--workers 1");
    const reply first = post("paths", open_square(LARGE, "\"keep\": true, \"entry\": [0, 0], "
                                                         "\"exits\": [[0, 1]]"));
    expect_answer(first, "{\"paths\": [{\"steps\": 1}]}");
    /* The cells take a byte each and the terrain a bit; the planes for jumps take more. */
    AWAIT(metric("kept_bytes") > LARGE * LARGE * 1.4);
}

Suite *test_suite(void) {
    return SERVER_SUITE("edits", answers_are_those_of_the_posted_map,
                        so_they_are_in_a_store_that_is_too_small, an_idle_worker_builds_the_index);
}
