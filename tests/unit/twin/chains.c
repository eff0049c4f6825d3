/*
 * Long chains of edits to a kept grid, with branches and old ids, and with indexes that are built
 * in the background and derived from one another.
 */
#include "unit/twin/chains.h"

#include "search/index/index.h"
#include "unit/lone_crew.h"
#include "unit/twin/judge.h"

enum { SERIES = 4, CHAINS = 10, VERSIONS = 50, MOST_ROUTES = 8, WALKERS = 2 };

typedef struct {
    world land;
    phrase id;
} known_grid;

typedef struct {
    rng *source;
    lone_crew idle;
    uint64_t walkers[WALKERS]; /* seeds of terrains */
    known_grid versions[VERSIONS];
    world edited[MOST_ROUTES]; /* for the questions with `set` */
    question questions[MOST_ROUTES];
    int count;
    int derived; /* times that a route met landmarks which had come through an edit */
} chain;

static const char *sides_of(const world *land) {
    return land->sides ? land->sides : "";
}

static void note_index(chain *play) {
    terrain_slot *slot = last_terrain();
    if (!slot)
        return;
    const mz_index *index = mz_index_of(slot->terrain);
    play->derived += index->landmarks && index->wear > 0;
    if (random_chance(play->source, index->landmarks ? 5 : 70))
        earn_index(slot);
}

/* The edits are for the whole batch, or for each query by itself, or there are none. */
static void ask_routes(chain *play, const known_grid *grid) {
    rng *source = play->source;
    const int count = random_chance(source, 50) ? 1 : random_between(source, 2, MOST_ROUTES);
    const bool edits_all = random_chance(source, 15);
    const bool edits_each = random_chance(source, 15);
    const uint64_t walker = play->walkers[random_chance(source, 15)];
    world all = edits_all ? edited_world(source, &grid->land) : (world){0};
    const world *land = edits_all ? &all : &grid->land;
    world *each = play->edited;
    question *questions = play->questions;
    draft text;
    FILE *out = draft_begin(&text);
    fprintf(out, "%s%s,'queries':[", sides_of(land), edits_all ? all.edits[0] : "");
    for (int i = 0; i < count; i++) {
        each[i] = edits_each ? edited_world(source, land) : (world){0};
        const question *asked = &questions[i];
        questions[i] = random_question(source, edits_each ? &each[i] : land, PATHS, walker, true);
        fprintf(out, "%s{'op':'paths'%s%s%s}", i ? "," : "",
                edits_each ? each[i].edits[asked->xy] : "", asked->shared_fields,
                asked->own_fields);
    }
    char *fields = draft_end(&text);
    put_on_trial("batch", format_text("{'grid':%s%s]}", grid->land.json, fields));
    cJSON *reply = ask("batch", "{'grid_id':'%s'%s]}", grid->id.text, fields);
    for (int i = 0; i < count; i++) {
        on_trial.query = i;
        judge(&questions[i], cJSON_GetArrayItem(member(reply, "results"), i));
        question_free(&questions[i]);
        world_free(&each[i]);
    }
    cJSON_Delete(reply);
    free(fields);
    world_free(&all);
    note_index(play);
}

static const known_grid *mostly_newest(const chain *play) {
    const bool is_old = random_chance(play->source, 10);
    return &play->versions[is_old ? random_below(play->source, play->count) : play->count - 1];
}

static void add_version(chain *play) {
    const known_grid *original = mostly_newest(play);
    known_grid *added = &play->versions[play->count++];
    added->land = edited_world(play->source, &original->land);
    added->id = id_in(ask("batch", "{'grid_id':'%s'%s%s,'keep':true,'queries':[]}",
                          original->id.text, sides_of(&added->land), added->land.edits[0]));
}

static void play_chain(chain *play) {
    rng *source = play->source;
    world *first = &play->versions[0].land;
    *first = random_world(source, random_between(source, 12, 40), random_between(source, 12, 70),
                          random_chance(source, 25));
    play->versions[0].id =
        id_in(ask("batch", "{'grid':%s%s,'keep':true,'queries':[]}", first->json, sides_of(first)));
    for (int i = 0; i < WALKERS; i++)
        play->walkers[i] = random_bits(source);
    for (play->count = 1; play->count < VERSIONS; add_version(play)) {
        for (int left = random_below(source, 3); left > 0; left--) {
            caller.try_quickly = random_chance(source, 30);
            ask_routes(play, mostly_newest(play));
        }
        for (int left = random_below(source, 4); left > 0; left--)
            run_one_chore(&play->idle, random_chance(source, 20));
    }
    for (int i = 0; i < VERSIONS; i++)
        world_free(&play->versions[i].land);
}

START_TEST(chains_of_edits_agree_with_the_twin) {
    const char *seed = getenv("MAZED_SEED");
    chain play = {.source = &(rng){(seed ? strtoull(seed, NULL, 10) << 8 : 0) + (unsigned)_i}};
    lone_crew_start(&play.idle);
    mz_threshold_shift = 4;
    const int chains = scaled_rounds(CHAINS);
    for (int i = 0; i < chains; i++)
        play_chain(&play);
    finish_chores(&play.idle);
    put_on_trial(NULL, NULL);
    ck_assert_int_ge(play.derived, chains / CHAINS * VERSIONS);
}
END_TEST

void add_chains_of_edits(Suite *suite) {
    tcase_add_loop_test(add_client_group(suite, "chains"), chains_of_edits_agree_with_the_twin, 0,
                        SERIES);
}
