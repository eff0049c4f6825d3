/*
 * Each round asks random questions about a random grid in three ways: one by one, as a batch, and
 * of the kept grid. At times it then edits the kept grid and goes on with that.
 * MAZED_ROUNDS multiplies the rounds, and MAZED_SEED gives other ones.
 */
#include "search/engines.h"
#include "search/spread.h"
#include "unit/twin/chains.h"
#include "unit/twin/judge.h"

enum { QUESTIONS = 10, MOST_SERIES = 12, STACK_BYTES = 256 << 20 };

typedef struct {
    const char *name;
    int rounds;
    int least_rows, most_rows, least_cols, most_cols; /* half of the grids are then turned */
    bool long_routes;
    bool low_thresholds; /* so that small grids meet the methods for vast ones */
} shape;

static const shape shapes[] = {
    {"tiny", 500, 1, 5, 1, 5, false, false},
    {"line", 60, 1, 1, 1, 300, false, false},
    {"byte_wide", 200, 2, 12, 7, 9, false, false},
    {"word_wide", 40, 2, 20, 61, 67, false, false},
    {"oblong", 12, 3, 30, 120, 260, false, false},
    {"medium", 40, 10, 60, 10, 60, false, false},
    {"large", 6, 100, 200, 100, 200, false, false},
    {"vast", 1, 300, 400, 300, 400, false, false},
    {"small_routes", 200, 2, 30, 2, 30, true, false},
    {"long_routes", 20, 50, 140, 50, 140, true, false},
    {"low_thresholds", 40, 2, 40, 2, 90, false, true},
    {"low_threshold_routes", 40, 2, 40, 2, 90, true, true},
};

static const shape for_one_engine[] = {
    {"any", 40, 2, 40, 2, 80, false, false},
    {"routes", 40, 2, 40, 2, 80, true, false},
};

typedef struct {
    const shape *form;
    rng *source;
    uint64_t terrain_seed;
    world land;
    char *grid_id;
    world edited[QUESTIONS]; /* for the questions with `set` */
    question questions[QUESTIONS];
    char *fields[QUESTIONS]; /* all that each one sends */
    cJSON *posted[QUESTIONS];
} round_state;

static const char *sides_of(const world *land) {
    return land->sides ? land->sides : "";
}

static cJSON *post(const world *land, const char *route_name, const char *fields) {
    put_on_trial(route_name, format_text("{'grid':%s%s%s}", land->json, sides_of(land), fields));
    return ask(route_name, "%s", on_trial.sent);
}

/* The evidence holds the grid in place of its id, so that it can be sent again. */
static cJSON *post_to_kept(const round_state *round, const char *route_name, const char *fields) {
    const char *sides = sides_of(&round->land);
    put_on_trial(route_name,
                 format_text("{'grid':%s,'keep':true%s%s}", round->land.json, sides, fields));
    return ask(route_name, "{'grid_id':'%s'%s%s}", round->grid_id, sides, fields);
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

static const char *edits_of(const round_state *round, int number) {
    const question *asked = &round->questions[number];
    return asked->land == &round->land ? "" : asked->land->edits[asked->xy];
}

static void ask_one_by_one(round_state *round) {
    static const route mix[] = {PATHS,     PATHS, PATHS,   PATHS,     PATHS,
                                ALL_PATHS, FLOOD, REGIONS, DISTANCES, DISTANCES};
    rng *source = round->source;
    const bool long_routes = round->form->long_routes;
    for (int i = 0; i < QUESTIONS; i++) {
        const bool edits = random_chance(source, 12);
        round->edited[i] = edits ? edited_world(source, &round->land) : (world){0};
        round->terrain_seed += !long_routes && random_chance(source, 50);
        question *asked = &round->questions[i];
        *asked = random_question(source, edits ? &round->edited[i] : &round->land,
                                 long_routes ? PATHS : PICK(source, mix), round->terrain_seed,
                                 long_routes);
        round->fields[i] =
            format_text("%s%s%s", edits_of(round, i), asked->shared_fields, asked->own_fields);
        round->posted[i] = post(&round->land, route_names[asked->route], round->fields[i]);
        judge(asked, round->posted[i]);
    }
}

static void ask_as_batch(const round_state *round) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int i = 0; i < QUESTIONS; i++)
        fprintf(out, "%s{'op':'%s'%s}", i ? "," : ",'queries':[",
                route_names[round->questions[i].route], round->fields[i]);
    fputc(']', out);
    char *fields = draft_end(&text);
    cJSON *reply = random_chance(round->source, 70) ? post(&round->land, "batch", fields)
                                                    : post_to_kept(round, "batch", fields);
    for (int i = 0; i < QUESTIONS; i++) {
        on_trial.query = i;
        judge_again(round, i, cJSON_GetArrayItem(member(reply, "results"), i));
    }
    cJSON_Delete(reply);
    free(fields);
}

static void ask_with_shared_fields(const round_state *round, int number) {
    const question *asked = &round->questions[number];
    char *fields = format_text("%s%s,'queries':[{'op':'%s'%s}]", edits_of(round, number),
                               asked->shared_fields, route_names[asked->route], asked->own_fields);
    cJSON *reply = post(&round->land, "batch", fields);
    judge_again(round, number, cJSON_GetArrayItem(member(reply, "results"), 0));
    cJSON_Delete(reply);
    free(fields);
}

static void ask_questions(round_state *round) {
    ask_one_by_one(round);
    ask_as_batch(round);
    ask_with_shared_fields(round, random_below(round->source, QUESTIONS));
    for (int i = 0; i < QUESTIONS; i++) {
        cJSON *reply =
            post_to_kept(round, route_names[round->questions[i].route], round->fields[i]);
        judge_again(round, i, reply);
        cJSON_Delete(reply);
        cJSON_Delete(round->posted[i]);
        free(round->fields[i]);
        question_free(&round->questions[i]);
        world_free(&round->edited[i]);
    }
}

static char *id_from(cJSON *reply) {
    char *id = format_text("%s", text_at(reply, "grid_id"));
    DEMAND(*id, "the grid was not kept: %s", text_at(reply, "detail"));
    cJSON_Delete(reply);
    return id;
}

#define ONLY_KEEP ",'keep':true,'queries':[]"

/* The edit is kept before the whole, so that the questions meet what the edit made. */
static void edit_kept_grid(round_state *round) {
    const world edited = edited_world(round->source, &round->land);
    char *sent = format_text("{'grid_id':'%s'%s%s" ONLY_KEEP "}", round->grid_id, sides_of(&edited),
                             edited.edits[0]);
    put_on_trial("batch", sent);
    free(round->grid_id);
    round->grid_id = id_from(ask("batch", "%s", sent));
    char *whole = id_from(post(&edited, "batch", ONLY_KEEP));
    DEMAND(strcmp(whole, round->grid_id) == 0, "the id differs when this comes of %.200s",
           edited.edits[0]);
    free(whole);
    world_free(&round->land);
    round->land = edited;
}

static void play_round(const shape *form, rng *source) {
    const int sides[] = {random_between(source, form->least_rows, form->most_rows),
                         random_between(source, form->least_cols, form->most_cols)};
    const bool turned = random_chance(source, 50);
    const bool plain = random_chance(source, form->long_routes ? 50 : 25);
    round_state round = {.form = form, .source = source, .terrain_seed = random_bits(source)};
    round.land = random_world(source, sides[turned], sides[!turned], plain);
    caller.try_quickly = random_chance(source, 30);
    mz_threshold_shift = form->low_thresholds ? random_between(source, 4, 24) : 0;
    round.grid_id = id_from(post(&round.land, "batch", ONLY_KEEP));
    ask_questions(&round);
    while (random_chance(source, form->long_routes ? 40 : 15)) {
        edit_kept_grid(&round);
        ask_questions(&round);
    }
    free(round.grid_id);
    world_free(&round.land);
}

typedef struct {
    const shape *form;
    unsigned number;      /* of the series, for its seed */
    uint32_t engines_run; /* a bit for each */
} series;

static void *play_rounds(void *context) {
    series *played = context;
    const char *seed = getenv("MAZED_SEED");
    rng source = {(seed ? strtoull(seed, NULL, 10) << 8 : 0) + played->number};
    limits bounds = roomy_limits();
    bounds.max_kept = 64 << 20;
    client_start(bounds);
    for (int left = scaled_rounds(played->form->rounds); left > 0; left--)
        play_round(played->form, &source);
    played->engines_run = mz_take_engines_run(&caller.pad.workspace);
    put_on_trial(NULL, NULL);
    client_stop();
    return NULL;
}

/* The twin recurses once for each cell of a path, hence a thread with a large stack. */
static uint32_t play_series(const shape *form, int number) {
    series played = {form, (unsigned)number, 0};
    ck_assert(run_with_stack(play_rounds, &played, STACK_BYTES));
    return played.engines_run;
}

START_TEST(replies_agree_with_the_twin) {
    play_series(&shapes[_i], _i);
}
END_TEST

START_TEST(an_engine_that_goes_first_agrees_too) {
    uint32_t engines_run = 0;
    mz_forced_engine = &mz_engines[_i];
    /* Few questions meet the needs of some engines, so those get more series. */
    for (int i = 0; i < COUNT_OF(for_one_engine) || (i < MOST_SERIES && !(engines_run >> _i & 1));
         i++)
        engines_run |= play_series(&for_one_engine[i % COUNT_OF(for_one_engine)],
                                   COUNT_OF(shapes) + MOST_SERIES * _i + i);
    ck_assert_msg(engines_run >> _i & 1, "%s never ran", mz_forced_engine->name);
    mz_forced_engine = NULL;
}
END_TEST

START_TEST(a_spread_engine_that_goes_first_agrees_too) {
    mz_forced_spread_engine = &mz_spread_engines[_i];
    const uint32_t engines_run = play_series(&for_one_engine[0], UINT8_MAX - _i);
    ck_assert_msg(engines_run >> (MZ_FIRST_SPREAD_ENGINE + _i) & 1, "%s never ran",
                  mz_forced_spread_engine->name);
    mz_forced_spread_engine = NULL;
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("twin");
    for (int i = 0; i < COUNT_OF(shapes); i++)
        tcase_add_loop_test(add_group(suite, shapes[i].name), replies_agree_with_the_twin, i,
                            i + 1);
    tcase_add_loop_test(add_group(suite, "engines"), an_engine_that_goes_first_agrees_too, 0,
                        (int)mz_engine_count);
    add_chains_of_edits(suite);
    tcase_add_loop_test(add_group(suite, "spread_engines"),
                        a_spread_engine_that_goes_first_agrees_too, 0, (int)mz_spread_engine_count);
    return suite;
}
