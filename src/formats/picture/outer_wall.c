/*
 * Doors cut a maze's outer wall into pieces, and a caption is pieces too. But the hull of half a
 * maze has a long stretch that no wall lines, and so has the hull of a maze with its caption. So
 * the maze is the choice of pieces whose hull has the least of that.
 */
#include "formats/picture/outer_wall.h"

#include <stdlib.h>

static void list_candidates(candidates *list, uint32_t left_out) {
    const uint32_t widest = list->body->widest;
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

candidates find_candidates(const surveyor *survey, const maze_body *body, uint32_t left_out) {
    candidates list = {.survey = survey, .body = body};
    list_candidates(&list, left_out);
    trace_candidates(&list);
    return list;
}

hull hull_of(const candidates *list, choice chosen) {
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
    return (lining){chosen, outer, (double)border.count, (double)bare, shape.bounds};
}

/* A bare cell takes away twice what a lined one adds. A caption brings both kinds. */
enum { BARE_WEIGHT = 3 };

static double merit_of(lining border) {
    return border.cells - BARE_WEIGHT * border.bare;
}

/* Each piece of the outer wall may bring one more door, of up to three corridors' width. */
static double cost_of_door(const maze_body *body) {
    return BARE_WEIGHT * 3 * body->corridor;
}

/* Large both ways, and no more solid than the maze: a part of it with corridors, and no word. */
static bool is_broad(const candidates *list, int i) {
    const piece *parts = list->body->walls.items;
    const piece *part = &parts[list->pieces[i]];
    return 5 * piece_length(part) > piece_length(&parts[list->body->widest]) &&
           MZ_MIN(piece_rows(part), piece_cols(part)) > list->body->corridor &&
           part->size < 1.4 * list->body->wall_share * piece_box_area(part);
}

/* One cell's length of a square maze's outer wall, in line with the rest. */
static bool lies_along_side(const maze_body *body, const piece *part, const piece *bounds) {
    const bool is_in_line = piece_cols(part) > piece_rows(part)
                                ? part->top == bounds->top || part->bottom == bounds->bottom
                                : part->left == bounds->left || part->right == bounds->right;
    return is_in_line && piece_length(part) >= body->corridor &&
           part->size > 0.8 * piece_box_area(part);
}

/* From corner to corner, to the pixel: the wall of a corridor with a door at each end. */
static bool spans_side(const piece *part, const piece *bounds) {
    return (abs(part->top - bounds->top) <= 1 && abs(part->bottom - bounds->bottom) <= 1) ||
           (abs(part->left - bounds->left) <= 1 && abs(part->right - bounds->right) <= 1);
}

static bool belongs(const candidates *list, int i, lining without, lining with) {
    if (!(with.outer & ONE(i)))
        return false;
    const maze_body *body = list->body;
    const double pitch = pitch_of(body);
    const piece *part = &body->walls.items[list->pieces[i]];
    const int length = piece_length(part);
    const double gain = merit_of(with) - merit_of(without);
    const double taken_in = (double)with.bounds.size - without.bounds.size;
    /* A post between two doors takes in a corner at most. An arrow in a door gains too little. */
    if (length < 1.8 * body->corridor)
        return taken_in < 2.5 * pitch * pitch && overhang(part, &without.bounds) <= body->reach &&
               (gain > body->reach + 0.5 || lies_along_side(body, part, &without.bounds));
    /* The parts of a maze reach into each other, or lie a corridor apart, whatever its shape. */
    const double own_area = lining_of(list, ONE(i)).bounds.size;
    if (is_broad(list, i))
        return gain > -cost_of_door(body) || taken_in < 0.8 * own_area + length * pitch;
    if (gain < 0 && overhang(part, &without.bounds) > 0.7 * length)
        return false; /* it points away, as an arrow at a door does */
    /* Other walls take in a strip. A long one may be the rule under a title, and must do better. */
    const bool may_be_rule = 3 * length > piece_length(&body->walls.items[body->widest]) &&
                             !spans_side(part, &without.bounds);
    return taken_in < own_area + 1.7 * pitch * (length + 4 * pitch) &&
           gain > -cost_of_door(body) / (may_be_rule ? 2 : 1);
}

/* Walls keep a corridor apart. The strokes of a word crowd each other, on most of its rows. */
static bool is_lettering(const candidates *list, int i) {
    enum { LOWEST_LETTER = 4 };
    const piece_set *walls = &list->body->walls;
    const piece *part = &walls->items[list->pieces[i]];
    const double near = list->body->corridor / 2;
    int runs = 0;
    int crowded = 0;
    for (int row = part->top; row <= part->bottom; row++) {
        run_cursor run = {.row = row};
        for (run_cursor last = run; next_run(walls, &run); last = run) {
            const int own =
                (run.piece == list->pieces[i]) + (last.end && last.piece == list->pieces[i]);
            runs += run.piece == list->pieces[i];
            crowded += last.end && run.first - last.end < near ? own : 0;
        }
        mz_spend(list->survey->workspace, run.seen);
    }
    return piece_rows(part) >= LOWEST_LETTER && crowded > runs;
}

static lining add_pieces(const candidates *list, lining best, bool broad) {
    for (int i = 1; i < list->count; i++) {
        if (best.chosen & ONE(i) || is_broad(list, i) != broad || (!broad && is_lettering(list, i)))
            continue;
        const lining more = lining_of(list, best.chosen | ONE(i));
        if (belongs(list, i, best, more))
            best = more;
    }
    return best;
}

lining choose_pieces(const candidates *list) {
    assert(list->count >= 1 && list->count <= MAX_CANDIDATES);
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

bool has_rival(const candidates *list) {
    const hull *shape = &list->body->shape;
    for (int i = 1; i < list->count; i++) {
        const piece *part = &list->body->walls.items[list->pieces[i]];
        if (!hull_holds(shape, part->top, list->spans[i][part->top].first) &&
            piece_box_area(part) > shape->bounds.size / 2.0)
            return true;
    }
    return false;
}
