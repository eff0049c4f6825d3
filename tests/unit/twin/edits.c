#include "unit/twin/world.h"

/* The markers stay, so that a question may name them. */
static bool is_marker(const world *land, int kind) {
    return land->start >= 0 && (kind == START || kind == GOAL);
}

static int random_kind(rng *source, const world *land) {
    const int kind = random_below(source, random_chance(source, 50) ? HOLE : land->kind_count);
    if (land->sides || (kind != START && kind != GOAL))
        return kind;
    return land->start >= 0 ? GOAL : WALL;
}

static void print_edits(world *edited, const int *cells, const int *kinds, int count) {
    for (int xy = 0; xy < 2; xy++) {
        draft text;
        FILE *out = draft_begin(&text);
        fputs(",'set':[", out);
        for (int i = 0; i < count; i++) {
            const int place[] = {cells[i] / edited->cols, cells[i] % edited->cols};
            fprintf(out, "%s[%d,%d,%s]", i ? "," : "", place[xy], place[!xy],
                    edited->values[kinds[i]]);
        }
        fputc(']', out);
        edited->edits[xy] = draft_end(&text);
    }
}

world edited_world(rng *source, const world *land) {
    enum { MOST_EDITS = 60 };
    world edited = *land;
    edited.kinds = memcpy(no_cells(land->size), land->kinds, (size_t)land->size * sizeof(int));
    int cells[MOST_EDITS];
    int kinds[MOST_EDITS];
    int count = 0;
    int cell = land->focus;
    for (int left = random_between(source, 1, random_chance(source, 70) ? 4 : MOST_EDITS);
         left--;) {
        cell += random_below(source, random_chance(source, 50) ? 2 : land->size);
        cell %= land->size;
        if (is_marker(land, land->kinds[cell]))
            continue;
        cells[count] = cell;
        kinds[count++] = edited.kinds[cell] = random_kind(source, land);
    }
    edited.sides = land->sides ? format_text("%s", land->sides) : NULL;
    print_edits(&edited, cells, kinds, count);
    edited.json = grid_json(&edited);
    return edited;
}
