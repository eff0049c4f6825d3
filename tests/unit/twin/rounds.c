/*
 * Each round asks random questions about a random grid in three ways: one by one, as a batch, and
 * of the kept grid. MAZED_ROUNDS multiplies the rounds, and MAZED_SEED gives other ones.
 */
#include "unit/twin/judge.h"

enum { QUESTIONS = 10, STACK_BYTES = 256 << 20 };

typedef struct {
    const char *name;
    int rounds;
    int least_rows, most_rows, least_cols, most_cols; /* half of the grids are then turned */
    bool long_routes;
} shape;

static const shape shapes[] = {
    {"tiny", 500, 1, 5, 1, 5, false},          {"line", 60, 1, 1, 1, 300, false},
    {"byte_wide", 200, 2, 12, 7, 9, false},    {"word_wide", 40, 2, 20, 61, 67, false},
    {"oblong", 12, 3, 30, 120, 260, false},    {"medium", 40, 10, 60, 10, 60, false},
    {"large", 8, 100, 200, 100, 200, false},   {"vast", 1, 300, 400, 300, 400, false},
    {"small_routes", 200, 2, 30, 2, 30, true}, {"long_routes", 20, 50, 140, 50, 140, true},
};

typedef struct {
    world land;
    question questions[QUESTIONS];
    cJSON *posted[QUESTIONS];
} round_state;

static cJSON *post(round_state *round, const char *route_name, const char *fields) {
    on_trial = (evidence){route_name, round->land.json, fields, 0};
    return ask(route_name, "{'grid':%s%s}", round->land.json, fields);
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as a reply */
static bool is_identical(const cJSON *one, const cJSON *other) {
    if (!one || !other || one->type != other->type || one->valuedouble != other->valuedouble ||
        (one->string && other->string && strcmp(one->string, other->string) != 0) ||
        (one->valuestring && strcmp(one->valuestring, other->valuestring) != 0))
        return false;
    for (one = one->child, other = other->child; one || other; one = one->next, other = other->next)
        if (!one || !other || !is_identical(one, other))
            return false;
    return true;
}

/* A reply that equals the one already judged needs no second opinion. */
static void judge_again(const round_state *round, int number, cJSON *reply) {
    cJSON_DeleteItemFromObjectCaseSensitive(reply, "op");
    if (!is_identical(reply, round->posted[number]))
        judge(&round->questions[number], reply);
}

static void ask_as_batch(round_state *round) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int i = 0; i < QUESTIONS; i++)
        fprintf(out, "%s{'op':'%s'%s}", i ? "," : ",'queries':[",
                route_names[round->questions[i].route], round->questions[i].fields);
    fputc(']', out);
    char *fields = draft_end(&text);
    cJSON *reply = post(round, "batch", fields);
    for (int i = 0; i < QUESTIONS; i++) {
        on_trial.query = i;
        judge_again(round, i, cJSON_GetArrayItem(member(reply, "results"), i));
    }
    cJSON_Delete(reply);
    free(fields);
}

static void ask_of_kept_grid(round_state *round) {
    cJSON *kept = post(round, "batch", ",'keep':true,'queries':[]");
    for (int i = 0; i < QUESTIONS; i++) {
        const question *asked = &round->questions[i];
        char *fields = format_text(",'keep':true%s", asked->fields);
        on_trial = (evidence){route_names[asked->route], round->land.json, fields, 0};
        cJSON *reply =
            ask(on_trial.route, "{'grid_id':'%s'%s}", text_at(kept, "grid_id"), asked->fields);
        judge_again(round, i, reply);
        cJSON_Delete(reply);
        free(fields);
    }
    cJSON_Delete(kept);
}

static void play_round(const shape *form, rng *source) {
    static const route mix[] = {PATHS,     PATHS, PATHS,   PATHS,     PATHS,
                                ALL_PATHS, FLOOD, REGIONS, DISTANCES, DISTANCES};
    const int sides[] = {random_between(source, form->least_rows, form->most_rows),
                         random_between(source, form->least_cols, form->most_cols)};
    const bool turned = random_chance(source, 50);
    const bool plain = random_chance(source, form->long_routes ? 70 : 30);
    round_state round = {.land = random_world(source, sides[turned], sides[!turned], plain)};
    caller.try_quickly = random_chance(source, 30);
    uint64_t terrain_seed = random_bits(source);
    for (int i = 0; i < QUESTIONS; i++) {
        terrain_seed += !form->long_routes && random_chance(source, 50);
        question *asked = &round.questions[i];
        *asked = random_question(source, &round.land, form->long_routes ? PATHS : PICK(source, mix),
                                 terrain_seed, form->long_routes);
        round.posted[i] = post(&round, route_names[asked->route], asked->fields);
        judge(asked, round.posted[i]);
    }
    ask_as_batch(&round);
    ask_of_kept_grid(&round);
    for (int i = 0; i < QUESTIONS; i++) {
        cJSON_Delete(round.posted[i]);
        free(round.questions[i].fields);
    }
    world_free(&round.land);
}

static void *play_rounds(void *context) {
    const shape *form = context;
    const char *seed = getenv("MAZED_SEED");
    rng source = {(seed ? strtoull(seed, NULL, 10) << 8 : 0) + (uint64_t)(form - shapes)};
    limits bounds = roomy_limits();
    bounds.max_kept = 64 << 20;
    client_start(bounds);
    for (int left = scaled_rounds(form->rounds); left > 0; left--)
        play_round(form, &source);
    client_stop();
    return NULL;
}

/* The twin recurses once for each cell of a path, hence a thread with a large stack. */
START_TEST(replies_agree_with_the_twin) {
    ck_assert(run_with_stack(play_rounds, (void *)&shapes[_i], STACK_BYTES));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("twin");
    for (int i = 0; i < COUNT_OF(shapes); i++)
        tcase_add_loop_test(add_group(suite, shapes[i].name), replies_agree_with_the_twin, i,
                            i + 1);
    return suite;
}
