#include "formats/picture/body.h"

#include "formats/picture/outer_wall.h"

#include <math.h>

enum { SAMPLED_ROWS = 256 };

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

/* The fewer gaps a border has, the less else it takes to tell a maze from a heap of obstacles. */
static bool is_maze(const candidates *list) {
    const maze_body *body = list->body;
    /* More than an empty room or a U, and less solid than a row of shelves. */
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
    /* Specks and gravel are no maze, and many of them would take long to try. */
    const int longer_side = MZ_MAX(survey->grid->rows, survey->grid->cols);
    if (largest == 0 || piece_length(&body->walls.items[body->widest]) < longer_side / 50)
        return false;
    const candidates list = find_candidates(survey, body, left_out);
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
    const double pitch = pitch_of(maze);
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
