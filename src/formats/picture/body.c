/*
 * Doors cut a maze's outer wall into pieces, and a caption is pieces too. But the hull of half a
 * maze has a long stretch that no wall lines, and so has the hull of a maze with its caption. So
 * the maze is the choice of pieces whose hull has the least of that.
 */
#include "formats/picture/body.h"

#include <math.h>

/* The longest pieces that are tried. An outer wall has about as many as it has doors. */
enum { MAX_CANDIDATES = 32 };

enum { SAMPLED_ROWS = 256 };

typedef uint32_t choice; /* a bit for each candidate */

#define ONE(candidate) ((choice)1 << (candidate))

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
    choice chosen;
    choice outer;       /* those of them that touch the border of their hull */
    double cells, bare; /* on that border, and those of them that no wall lines */
    double area;
} lining;

static bool touches_border(const candidates *list, int i, const hull *shape) {
    const piece *part = &list->body->walls.items[list->pieces[i]];
    bool touches = part->top == shape->bounds.top || part->bottom == shape->bounds.bottom;
    for (int row = part->top; !touches && row <= part->bottom; row++)
        touches = list->spans[i][row].first == shape->spans[row].first ||
                  list->spans[i][row].end == shape->spans[row].end;
    return touches;
}

static lining lining_of(const candidates *list, choice chosen) {
    const surveyor *survey = list->survey;
    const maze_body *body = list->body;
    const mz_mark mark = mz_arena_mark(survey->arena);
    const hull shape = hull_of(list, chosen);
    const mazed_cells border = hull_border(survey, &shape);
    /* Further than notches reach, to the back of the pockets in a wall of hexagons. */
    const int reach = MZ_MIN(body->reach * 7 / 4, MAX_REACH);
    const size_t spacing = (size_t)reach / 12 + 1; /* long walks are taken from fewer cells */
    size_t bare = 0;
    for (size_t i = 0; i < border.count; i += spacing)
        bare += meets_wall(&shape, &body->walls, border.items[i], reach, NULL) ? 0 : spacing;
    mz_spend(survey->workspace, border.count * 16);
    choice outer = 0;
    for (int i = 0; i < list->count; i++)
        if (chosen & ONE(i) && touches_border(list, i, &shape))
            outer |= ONE(i);
    mz_arena_release(survey->arena, mark);
    return (lining){chosen, outer, (double)border.count, (double)bare, shape.bounds.size};
}

/* The lined length, less twice the bare one: a caption adds to both, the rest of a maze does not.
 */
static double merit_of(lining border) {
    return border.cells - 3 * border.bare;
}

/* Each piece of the outer wall may bring one more door, of up to three corridors' width. */
static double cost_of_door(const maze_body *body) {
    return 3 * 3 * body->corridor;
}

/* Large both ways, and no more solid than the maze: a part of it with corridors, and no word. */
static bool is_broad(const candidates *list, int i) {
    const piece *parts = list->body->walls.items;
    const piece *part = &parts[list->pieces[i]];
    return 5 * piece_length(part) > piece_length(&parts[list->body->widest]) &&
           MZ_MIN(piece_rows(part), piece_cols(part)) > list->body->corridor &&
           part->size < 2 * list->body->wall_share * piece_box_area(part);
}

static bool belongs(const candidates *list, int i, lining without, lining with) {
    const maze_body *body = list->body;
    const double corridor = body->corridor;
    const int length = piece_length(&body->walls.items[list->pieces[i]]);
    const double gain = merit_of(with) - merit_of(without);
    if (!(with.outer & ONE(i)))
        return false;
    /* A post between two doors takes in a corner at most. An arrow in a door gains too little. */
    if (length < 1.8 * corridor)
        return gain > body->reach + 0.5 && with.area < without.area + 4 * corridor * corridor;
    /* The parts of a maze reach into each other, or lie a corridor apart, whatever its shape. */
    if (is_broad(list, i) &&
        with.area < without.area + 0.8 * lining_of(list, ONE(i)).area + length * corridor)
        return true;
    /* A long thin line may be the rule under a title, so only a narrow door is allowed for. */
    const bool is_rule =
        3 * length > piece_length(&body->walls.items[body->widest]) && !is_broad(list, i);
    return gain > -cost_of_door(body) / (is_rule ? 2 : 1);
}

static lining add_pieces(const candidates *list, lining best, bool broad) {
    for (int i = 1; i < list->count; i++) {
        if (best.chosen & ONE(i) || is_broad(list, i) != broad)
            continue;
        const lining more = lining_of(list, best.chosen | ONE(i));
        if (belongs(list, i, best, more))
            best = more;
    }
    return best;
}

static lining choose_pieces(const candidates *list) {
    lining best = lining_of(list, ONE(0));
    /* Two quarters of a maze are no better than one, so broad pieces are first tried together. */
    choice together = ONE(0);
    for (int i = 1; i < list->count; i++) {
        if (!is_broad(list, i))
            continue;
        together |= ONE(i);
        const lining more = lining_of(list, together);
        const double added = mz_count_bits(more.outer & ~best.chosen);
        if (merit_of(more) + added * cost_of_door(list->body) >= merit_of(best))
            best = more;
    }
    best = add_pieces(list, add_pieces(list, best, true), false);
    /* What helped while a part was missing may be in the way now. */
    for (int i = list->count - 1; i > 0; i--) {
        if (!(best.outer & ONE(i)))
            continue;
        const lining fewer = lining_of(list, best.chosen & ~ONE(i));
        if (!belongs(list, i, fewer, best))
            best = fewer;
    }
    return best;
}

/* A third of the stretches of floor between two walls of a row are no longer than this. */
static int usual_crossing(const surveyor *survey, const piece_set *walls, const hull *shape) {
    uint32_t *counts = MZ_ZEROED(survey->arena, uint32_t, survey->grid->cols + 1);
    uint32_t total = 0;
    const int spacing = piece_rows(&shape->bounds) / SAMPLED_ROWS + 1;
    for (int row = shape->bounds.top; row <= shape->bounds.bottom; row += spacing | 1) {
        run_cursor run = {.row = row};
        for (int last_end = 0; next_run(walls, &run); last_end = run.end) {
            if (last_end > shape->spans[row].first && run.first < shape->spans[row].end) {
                counts[run.first - last_end]++;
                total++;
            }
        }
    }
    int length = 1;
    for (uint32_t shorter = 0; length < survey->grid->cols; length++) {
        shorter += counts[length];
        if (shorter > total / 3)
            break;
    }
    return length;
}

static void take_shape(const surveyor *survey, maze_body *body, hull shape) {
    const contents inside = measure_contents(body, &shape);
    body->shape = shape;
    body->wall_share = inside.walls / shape.bounds.size;
    body->intricacy =
        inside.faces / (2.0 * (piece_rows(&shape.bounds) + piece_cols(&shape.bounds)));
    /* Halls mislead the first measure, and corridors that all run across the second. */
    body->corridor = MZ_MIN(2 * (shape.bounds.size - inside.walls) / inside.faces,
                            usual_crossing(survey, &body->walls, &shape));
    /* Behind a door lies a corridor's width of floor, so a wall at half of that shuts none. */
    const double half = MZ_MIN(body->corridor / 2, piece_length(&shape.bounds) / 16.0);
    body->reach = (int)MZ_MIN(half, MAX_REACH);
}

/* Something outside that is too large for a letter or an ornament: a second maze, or an obstacle.
 */
static bool has_rival(const candidates *list) {
    const hull *shape = &list->body->shape;
    for (int i = 1; i < list->count; i++) {
        const piece *part = &list->body->walls.items[list->pieces[i]];
        if (!hull_holds(shape, part->top, list->spans[i][part->top].first) &&
            piece_box_area(part) > shape->bounds.size / 2.0)
            return true;
    }
    return false;
}

/* The fewer gaps a border has, the less else it takes to tell a maze from a heap of obstacles. */
static bool is_maze(const candidates *list) {
    const maze_body *body = list->body;
    const bool has_corridors = body->intricacy >= 2.2 && body->wall_share <= 0.8;
    if (!has_corridors || has_rival(list))
        return false;
    if (body->lined >= 0.9)
        return true;
    if (body->lined >= 0.8 && body->outer_pieces <= 4) /* a small maze's doors are much of it */
        return true;
    /* A star's hull is mostly bays, as is that of a maze with a label stuck to it. */
    const double spanned = piece_box_area(&body->walls.items[body->widest]);
    return body->intricacy >= (body->lined >= 0.55 ? 4 : 10) &&
           spanned >= 0.5 * piece_box_area(&body->shape.bounds) &&
           share_of_edge(&body->walls.plane) < 0.3;
}

static bool find_body_without(const surveyor *survey, maze_body *body, uint32_t left_out) {
    double largest = 0;
    for (uint32_t part = 0; part < body->walls.count; part++) {
        if (part != left_out && piece_box_area(&body->walls.items[part]) > largest) {
            largest = piece_box_area(&body->walls.items[part]);
            body->widest = part;
        }
    }
    if (largest == 0)
        return false;
    candidates list = {.survey = survey, .body = body};
    list_candidates(&list, body->widest, left_out);
    trace_candidates(&list);
    take_shape(survey, body, hull_of(&list, ONE(0)));
    const lining best = choose_pieces(&list);
    body->lined = 1 - best.bare / best.cells;
    body->bare = best.bare;
    body->outer_pieces = (int)mz_count_bits(best.outer);
    take_shape(survey, body, hull_of(&list, best.chosen));
    return is_maze(&list);
}

/* A thin, shut rectangle with next to no walls attached to it. */
static bool is_frame(const maze_body *body) {
    const piece *line = &body->walls.items[body->widest];
    const double box = piece_box_area(line);
    if (body->bare > 0 || line->size > 0.2 * box || body->shape.bounds.size < 0.97 * box)
        return false;
    int runs = 0;
    for (int row = line->top; row <= line->bottom; row++)
        for (run_cursor run = {.row = row}; next_run(&body->walls, &run);)
            runs += run.piece == body->widest;
    return runs <= 2.25 * piece_rows(line);
}

/* A maze has two doors if it stands in a frame. An even gap is a corridor, and no paper. */
static bool stands_in_frame(const maze_body *maze, const piece *frame) {
    const piece *own = &maze->shape.bounds;
    const int gaps =
        MZ_MAX(piece_rows(frame) - piece_rows(own), piece_cols(frame) - piece_cols(own));
    const double pitch = maze->corridor / (1 - maze->wall_share);
    return maze->outer_pieces > 1 && maze->intricacy >= 3 && fabs(gaps / 2.0 - pitch) > pitch / 4;
}

bool find_body(const surveyor *survey, mz_plane walls, maze_body *body) {
    *body = (maze_body){.walls = find_pieces(survey, walls, 8)};
    if (!find_body_without(survey, body, UINT32_MAX))
        return false;
    maze_body framed = *body;
    if (is_frame(body) && find_body_without(survey, &framed, body->widest) &&
        stands_in_frame(&framed, &body->shape.bounds))
        *body = framed;
    return true;
}
