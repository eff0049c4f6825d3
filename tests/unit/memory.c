/* Running out of memory at any point gives an error, leaks nothing and spoils nothing. */
#include "unit/client.h"

#include "mazed/mazed.h"

#include <math.h>

enum { SIDE = 150, LAST = SIDE - 1 };

static char rubble(int row, int col) {
    rng place = {(uint64_t)(row * SIDE + col)};
    const int lot = row % LAST < 2 || col % LAST < 2 || row == col || row == col + 1
                        ? 9
                        : random_below(&place, 10);
    return "##~~......"[lot];
}

typedef struct {
    size_t held;
    int granted, allowed;
    bool once; /* only one call is refused */
    bool refused;
} ration;

static void *resize_rationed(void *context, void *block, size_t old_size, size_t size) {
    ration *supply = context;
    if (size > 0 && supply->granted++ >= supply->allowed && !(supply->once && supply->refused)) {
        supply->refused = true;
        return NULL;
    }
    supply->held += size - old_size;
    return mazed_system_allocator().resize(NULL, block, old_size, size);
}

typedef enum { PATHS, INDEXED_PATHS, ALL_PATHS, DISTANCES, FLOOD, REGIONS } job_kind;

typedef struct {
    job_kind kind;
    int neighbors, agent_size;
    double mud; /* the price of ~ */
    mazed_order order;
    bool thorough; /* with the costly options */
} job;

static const job jobs[] = {
    {PATHS, 4, 1, 1, MAZED_ANY_ORDER, false},
    {PATHS, 8, 1, 1, MAZED_ANY_ORDER, false},
    {PATHS, 8, 2, 3, MAZED_ANY_ORDER, true},
    {PATHS, 8, 1, 1e6, MAZED_ANY_ORDER, false},
    {PATHS, 4, 1, 1, MAZED_BFS, true},
    {PATHS, 8, 1, 3, MAZED_DFS, true},
    {INDEXED_PATHS, 4, 1, 1, MAZED_ANY_ORDER, false},
    {INDEXED_PATHS, 8, 1, 1, MAZED_ANY_ORDER, false},
    {INDEXED_PATHS, 8, 1, 3, MAZED_ANY_ORDER, false},
    {ALL_PATHS, 4, 1, 1, MAZED_DFS, false},
    {ALL_PATHS, 4, 1, 3, MAZED_ANY_ORDER, false},
    {DISTANCES, 8, 1, 3, MAZED_ANY_ORDER, true},
    {DISTANCES, 4, 1, 1, MAZED_ANY_ORDER, false},
    {FLOOD, 4, 1, 1, MAZED_ANY_ORDER, true},
    {FLOOD, 8, 1, 1, MAZED_BFS, false},
    {REGIONS, 8, 1, 1, MAZED_ANY_ORDER, true},
};

typedef struct {
    const job *task;
    mazed_grid grid;
    mazed_allocator allocator;
    mazed_workspace *workspace;
    mazed_terrain *terrain;
    double digest; /* of the result */
} trial;

static bool add_cost(void *digest, const mazed_path *path) {
    *(double *)digest += path->cost;
    return true;
}

static mazed_status search(trial *run) {
    static const mazed_cell exits[] = {{LAST - 1, LAST - 1}, {9, 0}, {70, 20}};
    const job *task = run->task;
    const bool ordered = task->order != MAZED_ANY_ORDER;
    mazed_journey journey = mazed_default_journey((mazed_cell){0, 0});
    journey.exits =
        (mazed_exits){.cells = {exits + (task->kind == ALL_PATHS), task->thorough ? 3 : 1}};
    journey.blocked = (mazed_cells){&exits[2], task->thorough};
    journey.max_paths = 3;
    const mazed_path_sink sink = {add_cost, &run->digest};
    mazed_paths_result result;
    if (task->kind == DISTANCES) {
        mazed_distances found = {0};
        const mazed_distances_query wanted = {.to_exits = task->thorough,
                                              .entry = journey.entry,
                                              .exits = journey.exits,
                                              .blocked = journey.blocked,
                                              .max_cost = 1e9,
                                              .flow = task->thorough};
        const mazed_status status =
            mazed_find_distances(run->workspace, run->terrain, &wanted, &found);
        run->digest = (double)found.reached + found.farthest_cost;
        return status;
    }
    if (task->kind == ALL_PATHS)
        return mazed_all_paths(run->workspace, run->terrain,
                               &(mazed_all_paths_query){journey, !ordered, MAZED_ANY_LENGTH}, sink,
                               &result);
    const mazed_paths_query wanted = {.journey = journey,
                                      .order = task->order,
                                      .turn_cost = task->thorough && !ordered,
                                      .closest = task->thorough,
                                      .smooth = task->thorough,
                                      .max_trace = ordered ? SIZE_MAX : 0};
    return mazed_find_paths(run->workspace, run->terrain, &wanted, sink, &result);
}

static mazed_status measure(trial *run) {
    const job *task = run->task;
    mazed_flood_result flood = {0};
    mazed_regions_result regions = {0};
    const mazed_flood_query one = {.neighbors = task->neighbors,
                                   .order = task->order,
                                   .directions = MAZED_DEFAULT_DIRECTIONS,
                                   .max_trace = task->thorough ? 0 : SIZE_MAX,
                                   .max_runs = SIZE_MAX,
                                   .mask = true};
    const mazed_regions_query all = {.neighbors = task->neighbors,
                                     .min_size = 2,
                                     .min_line = 3,
                                     .max_regions = SIZE_MAX,
                                     .max_runs = SIZE_MAX,
                                     .labels = true};
    const mazed_status status =
        task->kind == FLOOD ? mazed_flood(run->workspace, &run->grid, &one, &flood)
                            : mazed_find_regions(run->workspace, &run->grid, &all, &regions);
    run->digest = flood.region.size + (double)regions.count;
    return status;
}

/* Carries on with whatever an earlier attempt has built. */
static mazed_status attempt(trial *run) {
    const job *task = run->task;
    const mazed_rules rules = {.prices = (const double[]){1, 0, task->mud},
                               .neighbors = task->neighbors,
                               .agent_size = task->agent_size};
    run->digest = 0;
    if (!run->workspace)
        run->workspace = mazed_workspace_create(run->allocator);
    if (!run->workspace)
        return MAZED_NO_MEMORY;
    if (task->kind >= FLOOD)
        return measure(run);
    if (run->terrain)
        return search(run);
    mazed_status status =
        mazed_terrain_create(run->workspace, run->allocator, &run->grid, &rules, &run->terrain);
    if (status == MAZED_OK && task->kind == INDEXED_PATHS)
        status = mazed_terrain_index(run->workspace, run->terrain, SIZE_MAX);
    return status == MAZED_OK ? search(run) : status;
}

static double digest_on(ration *supply, const job *task, const uint8_t *codes) {
    trial run = {.task = task,
                 .grid = {SIDE, SIDE, codes, false, 3},
                 .allocator = {resize_rationed, supply}};
    const mazed_status status = attempt(&run);
    if (status != MAZED_OK) {
        REQUIRE(status == MAZED_NO_MEMORY && supply->refused, "%s", mazed_status_text(status));
        supply->once = true;
        REQUIRE(attempt(&run) == MAZED_OK, "no recovery from refusal %d", supply->allowed);
    }
    mazed_terrain_destroy(run.terrain);
    mazed_workspace_destroy(run.workspace);
    REQUIRE(supply->held == 0, "refusal %d leaks %zu bytes", supply->allowed, supply->held);
    return run.digest;
}

START_TEST(the_library_survives_each_refused_allocation) {
    static uint8_t codes[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        codes[i] = (uint8_t)strcspn(".#~", (char[]){rubble(i / SIDE, i % SIDE), 0});
    ration plenty = {.allowed = INT32_MAX};
    const double expected = digest_on(&plenty, &jobs[_i], codes);
    ck_assert_double_gt(expected, 0);
    for (int i = 0; i < 2 * plenty.granted; i++)
        REQUIRE(fabs(digest_on(&(ration){.allowed = i / 2, .once = i % 2}, &jobs[_i], codes) -
                     expected) < 1e-6,
                "refusal %d changes the result", i / 2);
}
END_TEST

#define MUDDY "'costs':{'~':3},"
#define FAR_ROUTE "{'op':'paths','entry':[0,0],'exits':[[149,149]],'format':'none'}"

static const char *const requests[][2] = {
    {"paths", MUDDY "'entry':[0,0],'exits':[[149,149],[70,20]],'closest':true,'smooth':true"},
    {"paths", "'walls':['#'],'entry':[0,0],'exits':[[149,149]],'format':'none','keep':true"},
    {"paths/all", MUDDY "'entry':[9,9],'max_paths':3"},
    {"flood", "'entry':[0,0],'search':'bfs','trace':true"},
    {"regions", "'labels':true,'min_line':2,'keep':true"},
    {"distances", MUDDY "'exits':{'value':'~'},'flow':true"},
    {"batch", "'walls':['#'],'neighbors':8,'queries':[{'op':'regions'},{}," FAR_ROUTE "," FAR_ROUTE
              "," FAR_ROUTE "," FAR_ROUTE "," FAR_ROUTE "," FAR_ROUTE "," FAR_ROUTE "]"},
};

/* Returns NULL when the request could not even begin. */
static char *post_with_budget(const char *route, const char *sent, size_t budget, bool crowded) {
    /* When crowded, the rest of a large budget is as if held by other requests. */
    const size_t others = crowded ? 1 << 30 : 0;
    START_WITH(max_memory, others + budget);
    caller.service.budget.held = caller.held_by_others = others;
    caller.try_quickly = budget % 2;
    problem failure;
    request *asked = request_new(&caller.service, operation_named(route), &failure);
    char *reply = NULL;
    if (asked) {
        client_feed(asked, sent, strlen(sent));
        reply = client_finish(asked);
    }
    caller.service.budget.held -= others;
    return reply;
}

START_TEST(a_small_budget_gives_the_reply_or_says_why_not) {
    const char *route = requests[_i / 2][0];
    const bool crowded = _i % 2;
    char *grid = text_rows(SIDE, SIDE, rubble);
    char *fields = requoted(requests[_i / 2][1]);
    char *sent = format_text("{\"grid\":%s,%s}", grid, fields);
    char *expected = client_post(route, sent);
    ck_assert_msg(strstr(expected, "\"rows\""), "%s", expected);
    int answered = 0;
    for (size_t budget = 1000; answered < 5; budget += budget / 25 + 1) {
        ck_assert_uint_lt(budget, 64 << 20);
        char *reply = post_with_budget(route, sent, budget, crowded);
        const bool whole = reply && strcmp(reply, expected) == 0;
        const char *code = crowded ? "\"busy\"" : "\"grid_too_large\"";
        if (reply && !crowded && strstr(reply, "\"results\"") && !strstr(reply, code))
            code = "\"response_too_large\""; /* a batch's reply may take a third of the budget */
        REQUIRE(!reply || whole || (strstr(reply, code) && strstr(reply, "--max-memory")),
                "%zu bytes give %.900s", budget, reply);
        answered += whole;
        free(reply);
    }
    free(expected);
    free(sent);
    free(fields);
    free(grid);
}
END_TEST

START_TEST(an_abandoned_upload_gives_its_memory_back) {
    static const char sent[] = "{\"open\":[0],\"grid\":{\"data\":[\"a\",0.5,null],\"width\":3}}";
    for (size_t length = 0; length < sizeof sent; length++) {
        request *asked = client_begin("paths");
        client_feed(asked, sent, length);
        ck_assert_uint_gt(caller.service.budget.held, 0);
        request_free(asked);
        ck_assert_uint_eq(caller.service.budget.held, 0);
    }
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("memory");
    tcase_add_loop_test(add_group(suite, "library"), the_library_survives_each_refused_allocation,
                        0, COUNT_OF(jobs));
    TCase *budget = add_client_group(suite, "budget");
    tcase_add_loop_test(budget, a_small_budget_gives_the_reply_or_says_why_not, 0,
                        2 * COUNT_OF(requests));
    tcase_add_test(budget, an_abandoned_upload_gives_its_memory_back);
    return suite;
}
