#include "formats/picture/marks.h"

#include <math.h>
#include <stdlib.h>

enum {
    MIN_CHROMA = 64, /* more than JPEG gives to a grey, less than pastel green has */
    CRUMB_RATIO = 8, /* a blob this many times smaller than the largest is noise */
};

static bool has_hue(const value *pixel, hue wanted) {
    if (pixel->kind != VALUE_COLOUR)
        return false;
    const int own = pixel->rgba[wanted == RED ? 0 : 1];
    const int other = pixel->rgba[wanted == RED ? 1 : 0];
    const int blue = pixel->rgba[2];
    const int chroma = own - MZ_MIN(other, blue);
    /* Green goes from lime to emerald, but red stops short of orange and magenta. */
    const double widest = wanted == RED ? 0.4 : 0.8;
    return chroma * pixel->rgba[3] >= MIN_CHROMA * 255 && abs(other - blue) <= widest * chroma;
}

/* JPEG smears a blob's colour over the wall beside it, which stays much darker than the blob. */
static bool select_hue(const surveyor *survey, const value_table *values, const palette *colours,
                       hue wanted, bool *members) {
    double pixels[256] = {0};
    double total = 0;
    for (uint32_t code = 0; code < survey->grid->code_count; code++) {
        members[code] = has_hue(values_at(values, code), wanted);
        pixels[colours->brightness[code]] += members[code] ? colours->pixels[code] : 0;
        total += members[code] ? colours->pixels[code] : 0;
    }
    int usual = 0; /* low, because the blob's rim fades into the paper */
    for (double darker = pixels[0]; darker < total / 3; darker += pixels[usual])
        usual++;
    for (uint32_t code = 0; code < survey->grid->code_count; code++)
        members[code] &= colours->brightness[code] >= 0.75 * usual;
    return total > 0;
}

blob_set find_blobs(const surveyor *survey, const value_table *values, const palette *colours,
                    hue wanted) {
    const mazed_grid *grid = survey->grid;
    blob_set blobs = {.members = MZ_NEW(survey->arena, bool, grid->code_count)};
    if (!select_hue(survey, values, colours, wanted, blobs.members))
        return blobs;
    const mz_mark mark = mz_arena_mark(survey->arena);
    const piece_set pieces = find_pieces(survey, select_pixels(survey, blobs.members), 8);
    uint32_t largest = 0;
    for (uint32_t i = 0; i < pieces.count; i++)
        largest = MZ_MAX(largest, pieces.items[i].size);
    for (uint32_t i = 0; i < pieces.count; i++) {
        const piece *blob = &pieces.items[i];
        if (blob->size < largest / CRUMB_RATIO)
            continue;
        const bool sprawls = piece_length(blob) > MZ_MAX(grid->rows, grid->cols) / 2 + 1;
        if (sprawls || blobs.count == MAX_BLOBS) {
            blobs.count = 0;
            break;
        }
        blobs.bounds[blobs.count] = *blob;
        blobs.middles[blobs.count++] = middle_of(&pieces, i);
    }
    mz_arena_release(survey->arena, mark);
    return blobs;
}

static bool is_inside(const maze_body *body, mazed_cell cell) {
    return !body || hull_holds(&body->shape, cell.row, cell.col);
}

size_t count_blobs_inside(const blob_set *blobs, const maze_body *body) {
    size_t count = 0;
    for (size_t i = 0; i < blobs->count; i++)
        count += is_inside(body, blobs->middles[i]);
    return count;
}

static double distance_between(const piece *a, const piece *b) {
    return hypot(MZ_MAX(0, MZ_MAX(a->top - b->bottom, b->top - a->bottom)),
                 MZ_MAX(0, MZ_MAX(a->left - b->right, b->left - a->right)));
}

static picture_mark nearest_door(const blob_set *blobs, const maze_body *body,
                                 const piece_set *doors) {
    /* A label or an arrow stands close to its door. A coloured title far from any means nothing. */
    double least = MZ_MAX(3 * body->corridor, piece_length(&body->shape.bounds) / 16.0);
    uint32_t nearest = doors->count;
    for (size_t i = 0; i < blobs->count; i++) {
        for (uint32_t door = 0; door < doors->count; door++) {
            const double distance = distance_between(&blobs->bounds[i], &doors->items[door]);
            if (distance < least) {
                least = distance;
                nearest = door;
            }
        }
    }
    if (nearest == doors->count)
        return (picture_mark){0};
    return (picture_mark){.found = true, .cell = middle_of(doors, nearest)};
}

picture_mark place_mark(const blob_set *blobs, const maze_body *body, const maze_border *border) {
    for (size_t i = 0; i < blobs->count; i++) {
        const mazed_cell middle = blobs->middles[i];
        if (is_inside(body, middle) &&
            !(body && mz_plane_get(&border->notches, middle.row, middle.col)))
            return (picture_mark){.found = true, .cell = middle};
    }
    return body ? nearest_door(blobs, body, &border->doors) : (picture_mark){0};
}
