#include "api/operations/drawn_reply.h"

#include "api/fields/rules.h"

static const char *const styles[] = {"png", "text"};

static const struct {
    void (*draw)(const scene *subject, const drawing_job *job);
    const char *content_type;
} media[MZ_COUNT(styles)] = {{draw_png, "image/png"}, {draw_text, "text/plain; charset=utf-8"}};

const char *answer_drawn(call *asked, phrase *summary) {
    const int style = read_choice(&asked->query, FIELD_DRAW, ALL_NAMES(styles));
    scratchpad *pad = asked->pad;
    asked->scene = MZ_ZEROED(&pad->scratch, scene, 1);
    asked->scene->source = call_source(asked);
    asked->summary = summary;
    call_answer(asked, asked->op);

    stopwatch_switch(asked->watch, PHASE_ENCODE);
    writer *json = &asked->json;
    json->out->length = 0;
    asked->smaller = "JSON in place of \"draw\"";
    media[style].draw(asked->scene,
                      &(drawing_job){json->out, json->limit, &pad->scratch, &pad->workspace});
    return media[style].content_type;
}

void show_terrain(call *asked) {
    const mazed_rules rules = read_rules(asked);
    asked->scene->board = rules.board;
    asked->scene->prices = rules.prices;
    asked->scene->ways_out = rules.ways_out;
}

void show_places(call *asked, const mazed_cell *entry, mazed_cells exits, mazed_cells blocked) {
    if (entry)
        asked->scene->entries =
            (mazed_cells){mz_alloc_copy(&asked->pad->scratch, entry, 1, sizeof *entry), 1};
    asked->scene->exits = exits;
    asked->scene->blocked = blocked;
}
