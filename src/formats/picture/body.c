/*
 * Doors cut a maze's outer wall into pieces, and a caption is pieces too. But the hull of half a
 * maze has a long stretch that no wall lines, and so has the hull of a maze with its caption. So
 * the maze is the choice of pieces whose hull has the least of that.
 */
#include "formats/picture/body.h"

/* The longest pieces that are tried. An outer wall has about as many as it has doors. */
enum { MAX_CANDIDATES = 32 };

typedef uint32_t choice; /* a bit for each candidate */

typedef struct {
    const surveyor *survey;
    maze_body *body;
    int count;
    uint32_t pieces[MAX_CANDIDATES];   /* the first is the widest, and always chosen */
    mazed_span *spans[MAX_CANDIDATES]; /* of each, by row */
} candidates;

typedef struct {
    double walls; /* pixels */
    double faces; /* sides between a wall and the floor */
} contents;

static contents measure_contents(const maze_body *body, const hull *shape) {
    const mz_plane *walls = &body->walls.plane;
    size_t pixels = 0;
    size_t faces = 0;
    for (int row = shape->bounds.top; row <= shape->bounds.bottom; row++) {
        const mazed_span span = shape->spans[row];
        for (int col = span.first; col < span.end; col += 64) {
            const uint64_t inside = mz_bits_through(MZ_MIN(span.end - col, 64) - 1);
            const uint64_t here = mz_bits_from(mz_plane_row(walls, row), col) & inside;
            pixels += mz_count_bits(here);
            faces += mz_count_bits(here & ~mz_bits_from(mz_plane_row(walls, row), col - 1)) +
                     mz_count_bits(here & ~mz_bits_from(mz_plane_row(walls, row - 1), col));
        }
    }
    return (contents){(double)pixels, 2 * (double)faces}; /* each face has an opposite one */
}

/* 1 for a solid convex shape, 2 for an empty room, and about n for a maze of 2n cells a side. */
static double intricacy_of(contents inside, const hull *shape) {
    return inside.faces / (2.0 * (piece_rows(&shape->bounds) + piece_cols(&shape->bounds)));
}

static void list_candidates(candidates *list, uint32_t widest, uint32_t left_out) {
    const piece_set *walls = &list->body->walls;
    list->pieces[0] = widest;
    list->count = 1;
    for (uint32_t part = 0; part < walls->count; part++) {
        if (part == widest || part == left_out)
            continue;
        const int length = piece_length(&walls->items[part]);
        int at = list->count;
        for (; at > 1 && piece_length(&walls->items[list->pieces[at - 1]]) < length; at--)
            if (at < MAX_CANDIDATES)
                list->pieces[at] = list->pieces[at - 1];
        if (at < MAX_CANDIDATES)
            list->pieces[at] = part;
        list->count = MZ_MIN(list->count + 1, MAX_CANDIDATES);
    }
}

static void trace_candidates(candidates *list) {
    const surveyor *survey = list->survey;
    const piece_set *walls = &list->body->walls;
    mazed_span **spans_of = MZ_ZEROED(survey->arena, mazed_span *, walls->count);
    for (int i = 0; i < list->count; i++)
        spans_of[list->pieces[i]] = list->spans[i] =
            MZ_ZEROED(survey->arena, mazed_span, survey->grid->rows);
    for (int row = 0; row < survey->grid->rows; row++) {
        run_cursor run = {.row = row};
        while (next_run(walls, &run)) {
            mazed_span *spans = spans_of[run.piece];
            if (spans && !spans[row].end)
                spans[row].first = (uint16_t)run.first;
            if (spans)
                spans[row].end = (uint16_t)run.end;
        }
        mz_spend(survey->workspace, (size_t)walls->plane.words + run.seen);
    }
}

static hull hull_of(const candidates *list, choice chosen) {
    const surveyor *survey = list->survey;
    mazed_span *spans = MZ_ZEROED(survey->arena, mazed_span, survey->grid->rows);
    for (; chosen; chosen &= chosen - 1) {
        const int i = mz_lowest_bit(chosen);
        const piece *part = &list->body->walls.items[list->pieces[i]];
        for (int row = part->top; row <= part->bottom; row++)
            spans[row] = span_union(spans[row], list->spans[i][row]);
    }
    return hull_around(survey, spans);
}

typedef struct {
    double cells, bare; /* on a border, and those of them that no wall lines */
} lining;

static lining lining_of(const candidates *list, choice chosen) {
    const surveyor *survey = list->survey;
    const mz_mark mark = mz_arena_mark(survey->arena);
    const hull shape = hull_of(list, chosen);
    const mazed_cells border = hull_border(survey, &shape);
    size_t bare = 0;
    for (size_t i = 0; i < border.count; i++)
        bare +=
            !meets_wall(&shape, &list->body->walls.plane, border.items[i], list->body->reach, NULL);
    mz_spend(survey->workspace, border.count * 8 + bare * (size_t)list->body->reach);
    mz_arena_release(survey->arena, mark);
    return (lining){(double)border.count, (double)bare};
}

typedef struct {
    choice chosen;
    double bare_share;
} verdict;

static void consider(const candidates *list, choice chosen, double margin, verdict *best) {
    const lining border = lining_of(list, chosen);
    if ((border.bare + margin) / border.cells <= best->bare_share)
        *best = (verdict){chosen, border.bare / border.cells};
}

static verdict choose_pieces(const candidates *list) {
    /* A piece must line more than this to be worth having. An arrow in a door does not. */
    const double worth = list->body->reach + 0.5;
    verdict best = {1, 1};
    consider(list, 1, 0, &best);
    /* Two quarters of a maze are no better than one, so pieces are first tried together. */
    for (int last = 1; last < list->count; last++)
        consider(list, (choice)mz_bits_through(last), worth, &best);
    for (int i = 1; i < list->count; i++)
        if (!(best.chosen >> i & 1))
            consider(list, best.chosen | (choice)1 << i, worth, &best);
    for (int i = list->count - 1; i > 0; i--)
        if (best.chosen >> i & 1)
            consider(list, best.chosen & ~((choice)1 << i), 0, &best);
    return best;
}

static contents take_shape(maze_body *body, hull shape) {
    const contents inside = measure_contents(body, &shape);
    body->shape = shape;
    body->wall_share = inside.walls / shape.bounds.size;
    body->corridor = 2 * (shape.bounds.size - inside.walls) / inside.faces;
    /* Behind a door lies a corridor's width of floor, so a wall at half of that shuts none. */
    const double half = MZ_MIN(body->corridor / 2, piece_length(&shape.bounds) / 16.0);
    body->reach = (int)MZ_MIN(half, MAX_REACH);
    return inside;
}

/* The fewer gaps a border has, the less else it takes to tell a maze from a heap of obstacles. */
static bool is_maze(const maze_body *body, contents inside) {
    const double intricacy = intricacy_of(inside, &body->shape);
    const double share_of_ink = inside.walls / (double)count_pixels(&body->walls.plane);
    if (intricacy < 2.2 || share_of_ink < 0.3)
        return false;
    if (body->lined >= 0.9)
        return true;
    const bool is_compact = body->outer_pieces <= 4 && share_of_ink >= 0.7;
    return is_compact && body->lined >= (intricacy >= 4 ? 0.5 : 0.75);
}

static bool find_body_without(const surveyor *survey, maze_body *body, uint32_t left_out,
                              uint32_t *widest) {
    double largest = 0;
    for (uint32_t part = 0; part < body->walls.count; part++) {
        if (part != left_out && piece_box_area(&body->walls.items[part]) > largest) {
            largest = piece_box_area(&body->walls.items[part]);
            *widest = part;
        }
    }
    if (largest == 0)
        return false;
    candidates list = {.survey = survey, .body = body};
    list_candidates(&list, *widest, left_out);
    trace_candidates(&list);
    take_shape(body, hull_of(&list, 1));
    const verdict best = choose_pieces(&list);
    body->lined = 1 - best.bare_share;
    body->outer_pieces = (int)mz_count_bits(best.chosen);
    return is_maze(body, take_shape(body, hull_of(&list, best.chosen)));
}

/* A thin, shut line with no walls attached to it. */
static bool is_frame(const maze_body *body, uint32_t widest) {
    const piece *line = &body->walls.items[widest];
    if (body->lined < 1 || line->size > 0.15 * piece_box_area(line))
        return false;
    int runs = 0;
    for (int row = line->top; row <= line->bottom; row++)
        for (run_cursor run = {.row = row}; next_run(&body->walls, &run);)
            runs += run.piece == widest;
    return runs <= 2 * piece_rows(line);
}

bool find_body(const surveyor *survey, mz_plane walls, maze_body *body) {
    *body = (maze_body){.walls = find_pieces(survey, walls, 8)};
    uint32_t widest = 0;
    if (!find_body_without(survey, body, UINT32_MAX, &widest))
        return false;
    /* A page's frame holds a maze with doors. A ring round a maze with one door is a corridor. */
    maze_body framed = *body;
    if (is_frame(body, widest) && find_body_without(survey, &framed, widest, &widest) &&
        framed.lined >= 0.9 && framed.lined < 1 && framed.outer_pieces > 1)
        *body = framed;
    return true;
}
