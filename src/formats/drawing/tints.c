#include "formats/drawing/tints.h"

#include <math.h>

enum {
    RULE = 0xE3E5EA,
    FLOOD = 0x4DA3F0,
    TERRAIN_SHADES = 24,
    HEAT_SHADES = 128,
    REGION_COLOURS = 61, /* a prime, so that the rows of a regular board do not repeat them */
};

/* Both darken steadily, so they also read when printed without colour. */
static const uint32_t heat_stops[] = {0xFDEAA0, 0xF9A870, 0xE06C8A, 0x9353B5, 0x4A45B0};
static const uint32_t price_stops[] = {0xFAF0D4, 0xE9CB8B, 0xB48A52};
static const uint32_t grey_stops[] = {0xEEF0F3, 0x596176};

/* Hues a golden angle apart, in three strengths: those that follow each other differ most. */
static uint32_t region_colour(int number) {
    const double hue = 0.1 + number * 2.39996, third_turn = 2.0944;
    const double middle = 180 - 24 * (number % 3 - 1), swing = MZ_MIN(255 - middle, 80);
    uint32_t colour = 0;
    for (int channel = 0; channel < 3; channel++)
        colour = colour << 8 | (uint32_t)(middle + swing * cos(hue - channel * third_turn));
    return colour;
}

static uint8_t add_answer_inks(const scene *subject, palette *inks) {
    const int first = inks->count;
    if (subject->distances)
        palette_add_ramp(inks, heat_stops, MZ_COUNT(heat_stops), HEAT_SHADES);
    else if (subject->flooded)
        palette_add(inks, FLOOD, false);
    for (int number = 0; subject->labels && number < REGION_COLOURS; number++)
        palette_add(inks, region_colour(number), false);
    return (uint8_t)first;
}

static void tint_by_pixel(tints *chosen, const drawing_job *job, palette *inks) {
    const scene *subject = chosen->subject;
    const uint32_t count = scene_grid(subject)->code_count;
    if (count <= (uint32_t)(MAX_INKS - inks->count)) {
        for (uint32_t code = 0; code < count; code++)
            chosen->by_code[code] = palette_add(inks, colour_of_pixel(scene_value(subject, code)),
                                                scene_is_wall(subject, code));
        return;
    }
    uint32_t *colours = MZ_NEW(job->arena, uint32_t, count);
    chosen->paper = palette_add(inks, WHITE, false);
    chosen->wall = palette_add(inks, DARK, true);
    for (uint32_t code = 0; code < count; code++) {
        colours[code] = colour_of_pixel(scene_value(subject, code));
        chosen->by_code[code] = scene_is_wall(subject, code) ? chosen->wall : chosen->paper;
    }
    chosen->true_colours = colours;
}

/* Paper for a share of 0, and the ramp's shades for the rest up to 1. */
static uint8_t shade(const tints *chosen, uint8_t ramp, double share) {
    return share > 0 ? (uint8_t)(ramp + (int)(MZ_MIN(share, 1) * (TERRAIN_SHADES - 1)))
                     : chosen->paper;
}

/* The cheapest floor is paper, and each doubling of the price darkens it as much. */
static void tint_by_price(tints *chosen, palette *inks) {
    const scene *subject = chosen->subject;
    const uint32_t count = scene_grid(subject)->code_count;
    double least = INFINITY, most = 0;
    for (uint32_t code = 0; subject->prices && code < count; code++) {
        const double price = subject->prices[code];
        least = price > 0 ? MZ_MIN(least, price) : least;
        most = MZ_MAX(most, price);
    }
    const bool varied = subject->prices && least < most;
    const uint8_t ramp =
        varied ? palette_add_ramp(inks, price_stops, MZ_COUNT(price_stops), TERRAIN_SHADES) : 0;
    const double base = MZ_MAX(least, most / 256); /* or free floor would leave one shade to all */
    for (uint32_t code = 0; code < count; code++) {
        if (scene_is_wall(subject, code))
            chosen->by_code[code] = chosen->wall;
        else if (!varied || subject->prices[code] == least)
            chosen->by_code[code] = chosen->paper;
        else
            chosen->by_code[code] = shade(
                chosen, ramp, fmax(log(subject->prices[code] / base) / log(most / base), 1e-9));
    }
}

static bool is_character(const value *cell, char character) {
    return cell->kind == VALUE_TEXT && cell->length == 1 && cell->text[0] == character;
}

/* From 0 for paper to 1; numbers count from the least to the most. */
static double darkness_of(const value *cell, uint32_t code, double least, double most) {
    switch (cell->kind) {
    case VALUE_NUMBER:
        return least < most ? (cell->number - least) / (most - least) : 0;
    case VALUE_COLOUR:
        return 1 - lightness_of(colour_of_pixel(cell));
    case VALUE_TEXT:
        return is_character(cell, ' ') || is_character(cell, '.') ? 0 : 0.05 + 0.12 * (code % 7);
    default:
        return cell->kind == VALUE_TRUE;
    }
}

/* Greys, which leave colour to the answer. */
static void tint_by_value(tints *chosen, palette *inks) {
    const scene *subject = chosen->subject;
    const uint32_t count = scene_grid(subject)->code_count;
    double least = INFINITY, most = -INFINITY;
    for (uint32_t code = 0; code < count; code++) {
        const value *cell = scene_value(subject, code);
        if (cell->kind == VALUE_NUMBER) {
            least = MZ_MIN(least, cell->number);
            most = MZ_MAX(most, cell->number);
        }
    }
    const uint8_t ramp = palette_add_ramp(inks, grey_stops, MZ_COUNT(grey_stops), TERRAIN_SHADES);
    for (uint32_t code = 0; code < count; code++) {
        const value *cell = scene_value(subject, code);
        chosen->by_code[code] = cell->kind == VALUE_HOLE || is_character(cell, '#')
                                    ? chosen->wall
                                    : shade(chosen, ramp, darkness_of(cell, code, least, most));
    }
}

tints choose_tints(const scene *subject, const drawing_job *job, palette *inks) {
    const uint32_t count = scene_grid(subject)->code_count;
    tints chosen = {.subject = subject,
                    .by_code = MZ_NEW(job->arena, uint8_t, count),
                    .patches = scene_patch_table(subject, job->arena)};
    chosen.answer = add_answer_inks(subject, inks);
    mz_spend(job->workspace, count);
    if (subject->source->is_picture) {
        tint_by_pixel(&chosen, job, inks);
        return chosen;
    }
    chosen.paper = palette_ink(inks, WHITE);
    chosen.rule = palette_ink(inks, RULE);
    chosen.wall = palette_add(inks, DARK, true);
    /* The numbers of a maze with thin walls are masks, whose size means nothing. */
    if (subject->prices || subject->members || scene_has_thin_walls(subject))
        tint_by_price(&chosen, inks);
    else
        tint_by_value(&chosen, inks);
    return chosen;
}

static void tint_heat(const tints *chosen, int row, uint8_t *out) {
    const double farthest = chosen->subject->distances->farthest_cost;
    const double per_cost = farthest > 0 ? (HEAT_SHADES - 1) / farthest : 0;
    for (int left = 0; left < scene_grid(chosen->subject)->cols; left += MAZED_PATCH_SIDE) {
        const mazed_patch *patch = patch_at(&chosen->patches, row, left);
        for (int i = 0; patch && i < patch->rect.cols; i++) {
            const double cost = patch->costs[place_in_patch(row, 0) + i];
            if (cost < INFINITY)
                out[left + i] = (uint8_t)(chosen->answer + (int)(cost * per_cost));
        }
    }
}

/* Eight cells at a time, as the mask has them. */
static void tint_flood(const tints *chosen, int row, uint8_t *out) {
    const scene *subject = chosen->subject;
    const int cols = scene_grid(subject)->cols;
    const uint8_t *mask = subject->flooded + (size_t)row * (size_t)((cols + 7) / 8);
    const uint64_t ones = UINT64_C(0x0101010101010101), answers = chosen->answer * ones;
    int col = 0;
    for (; col + 8 <= cols; col += 8) {
        /* The product has the first cell's bit at the top of its first byte, and so on. */
        const uint64_t flooded = (mask[col / 8] * UINT64_C(0x8040201008040201) >> 7 & ones) * 0xFF;
        uint64_t inks;
        memcpy(&inks, out + col, sizeof inks);
        inks = (inks & ~flooded) | (answers & flooded);
        memcpy(out + col, &inks, sizeof inks);
    }
    for (; col < cols; col++)
        out[col] = scene_is_flooded(subject, row, col) ? chosen->answer : out[col];
}

void tint_row(const tints *chosen, int row, uint8_t *out) {
    const scene *subject = chosen->subject;
    const mazed_grid grid = *scene_grid(subject);
    const size_t start = (size_t)row * (size_t)grid.cols;
    const uint8_t *by_code = chosen->by_code, answer = chosen->answer;
    for (int col = 0; col < grid.cols; col++)
        out[col] = by_code[mazed_grid_code(&grid, start + (size_t)col)];
    if (subject->distances)
        tint_heat(chosen, row, out);
    if (subject->flooded)
        tint_flood(chosen, row, out);
    for (int col = 0; subject->labels && col < grid.cols; col++) {
        const uint32_t label = subject->labels[start + (size_t)col];
        out[col] = label ? (uint8_t)(answer + (label - 1) % REGION_COLOURS) : out[col];
    }
}
