#include "formats/picture/marks.h"

#include <math.h>
#include <stdlib.h>

enum {
    MIN_CHROMA = 64,   /* more than JPEG gives to a grey, less than pastel green has */
    MIN_TINT = 12,     /* a trace of a hue */
    PALEST_MARK = 215, /* a brightness; JPEG rings blue lines with a paler lime */
    MAX_RING = 48,     /* a hollow mark is no wider; what is, is a maze */
    MAX_INK = 200,     /* the brightness of the palest walls */
    CRUMB_RATIO = 8,   /* a blob this many times smaller than the largest is noise */
};

/* How strongly a pixel has a hue, from 0 to 255. */
static int chroma_of(const value *pixel, hue wanted) {
    if (pixel->kind != VALUE_COLOUR)
        return 0;
    const int own = pixel->rgba[wanted == RED ? 0 : 1];
    const int other = pixel->rgba[wanted == RED ? 1 : 0];
    const int blue = pixel->rgba[2];
    const int chroma = own - MZ_MIN(other, blue);
    /* Green goes from lime to emerald, but red stops short of orange and magenta. */
    const double widest = wanted == RED ? 0.4 : 0.8;
    if (abs(other - blue) > widest * chroma)
        return 0;
    const int most = colour_brightness(pixel->rgba) > PALEST_MARK ? MIN_CHROMA - 1 : 255;
    return MZ_MIN(chroma * pixel->rgba[3] / 255, most);
}

typedef struct {
    double strong;        /* pixels that have the hue */
    double tinted, plain; /* of the other dark ones, those with and without a trace of it */
    double chroma;        /* the strong ones' mean */
    int brightness;       /* of the strong ones, away from their rim, which fades into the paper */
} hue_census;

static hue_census count_hue(const surveyor *survey, const palette *colours, const uint8_t *chroma) {
    hue_census census = {0};
    double by_brightness[256] = {0};
    for (uint32_t code = 0; code < survey->grid->code_count; code++) {
        if (chroma[code] >= MIN_CHROMA) {
            census.strong += colours->pixels[code];
            census.chroma += (double)chroma[code] * colours->pixels[code];
            by_brightness[colours->brightness[code]] += colours->pixels[code];
        } else if (colours->brightness[code] <= MAX_INK) {
            *(chroma[code] >= MIN_TINT ? &census.tinted : &census.plain) += colours->pixels[code];
        }
    }
    census.chroma /= MZ_MAX(census.strong, 1);
    double darker = by_brightness[0];
    while (darker < census.strong / 3)
        darker += by_brightness[++census.brightness];
    return census;
}

static void list_blobs(const surveyor *survey, blob_set *blobs) {
    const mz_mark mark = mz_arena_mark(survey->arena);
    const piece_set pieces = find_pieces(survey, select_pixels(survey, blobs->members), 8);
    /* Among the many colours of a lossy file, a few pixels have any hue by chance. */
    uint32_t least = survey->grid->code_count > 256 ? 4 : 1;
    for (uint32_t i = 0; i < pieces.count; i++)
        least = MZ_MAX(least, pieces.items[i].size / CRUMB_RATIO);
    for (uint32_t i = 0; i < pieces.count; i++) {
        const piece *blob = &pieces.items[i];
        if (blob->size < least)
            continue;
        const bool is_line_work = MZ_MIN(piece_rows(blob), piece_cols(blob)) > MAX_RING &&
                                  blob->size < 0.3 * piece_box_area(blob);
        const bool sprawls =
            piece_length(blob) > MZ_MAX(survey->grid->rows, survey->grid->cols) / 2 + 1;
        if (is_line_work || sprawls || blobs->count == MAX_BLOBS) {
            blobs->count = 0;
            break;
        }
        blobs->bounds[blobs->count] = *blob;
        blobs->middles[blobs->count++] = middle_of(&pieces, i);
    }
    mz_arena_release(survey->arena, mark);
}

blob_set find_blobs(const surveyor *survey, const value_table *values, const palette *colours,
                    hue wanted) {
    const uint32_t code_count = survey->grid->code_count;
    blob_set blobs = {.members = MZ_ZEROED(survey->arena, bool, code_count)};
    uint8_t *chroma = MZ_NEW(survey->arena, uint8_t, code_count);
    for (uint32_t code = 0; code < code_count; code++)
        chroma[code] = (uint8_t)chroma_of(values_at(values, code), wanted);
    mz_spend(survey->workspace, code_count);
    const hue_census census = count_hue(survey, colours, chroma);
    if (census.strong == 0)
        return blobs;
    /*
     * JPEG smears a blob's colour over the wall beside it, which stays much darker and duller than
     * the blob. It also darkens a ring inside the blob, but that keeps its colour.
     */
    const double darkest = 0.75 * census.brightness;
    const double dullest = MZ_MAX(0.8 * census.chroma, 2 * MIN_CHROMA);
    for (uint32_t code = 0; code < code_count; code++)
        blobs.members[code] = chroma[code] >= MIN_CHROMA &&
                              (colours->brightness[code] >= darkest || chroma[code] >= dullest);
    list_blobs(survey, &blobs);

    /* Thin walls of this hue have its full strength only here and there. */
    if (census.tinted > census.plain && (blobs.count > 1 || census.tinted > census.strong))
        blobs.count = 0;
    /* A blob's pale rim must not wall it in. Dark green dims white by 1.4 times its chroma. */
    for (uint32_t code = 0; blobs.count > 0 && code < code_count; code++)
        if (!blobs.members[code] && chroma[code] >= MIN_TINT &&
            colours->brightness[code] >= darkest)
            colours->brightness[code] =
                (uint8_t)MZ_MIN(colours->brightness[code] + chroma[code] * 7 / 5, 255);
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

/* Its number, or the number of doors if none is near. */
static uint32_t door_beside(const piece *blob, const maze_body *body, const piece_set *doors) {
    /* A label or an arrow stands close to its door. A coloured title far from any means nothing. */
    double least = MZ_MAX(3 * body->corridor, piece_length(&body->shape.bounds) / 16.0);
    uint32_t nearest = doors->count;
    for (uint32_t door = 0; door < doors->count; door++) {
        const double distance = distance_between(blob, &doors->items[door]);
        if (distance < least) {
            least = distance;
            nearest = door;
        }
    }
    return nearest;
}

picture_mark place_mark(const blob_set *blobs, const maze_body *body, const maze_border *border) {
    for (size_t i = 0; i < blobs->count; i++) {
        const mazed_cell middle = blobs->middles[i];
        if (is_inside(body, middle) &&
            !(body && mz_plane_get(&border->notches, middle.row, middle.col)))
            return (picture_mark){.found = true, .cell = middle};
    }
    const uint32_t none = border->doors.count;
    uint32_t chosen = none;
    for (size_t i = 0; i < blobs->count; i++) {
        const uint32_t door = door_beside(&blobs->bounds[i], body, &border->doors);
        if (door != none && chosen != none && door != chosen)
            return (picture_mark){0}; /* arrows of one colour at both ends */
        chosen = MZ_MIN(chosen, door);
    }
    if (chosen == none)
        return (picture_mark){0};
    return (picture_mark){.found = true, .cell = middle_of(&border->doors, chosen)};
}

bool is_in_first_door(picture_mark mark, const maze_body *body, const maze_border *border) {
    const piece spot = {1, mark.cell.row, mark.cell.col, mark.cell.row, mark.cell.col};
    return mark.found && border->doors.count > 0 &&
           distance_between(&spot, &border->doors.items[0]) < body->corridor / 4;
}
