#include "formats/picture/tones.h"

#include <math.h>

enum {
    LEVELS = 256,
    NOISE = 10,        /* how far a flat area strays from its tone */
    MIN_CONTRAST = 40, /* between two tones that are meant to differ */
    SOLID_SIDE = 4,    /* a square of one tone that smoothing does not make */
    SPECK_PIXELS = 6,  /* a piece smaller than this is noise */
};

typedef struct {
    double pixels[LEVELS];
} histogram;

static double pixels_between(const histogram *levels, int first, int last) {
    double sum = 0;
    for (int level = MZ_MAX(first, 0); level <= MZ_MIN(last, LEVELS - 1); level++)
        sum += levels->pixels[level];
    return sum;
}

/* The level at which a count from `start`, in steps of 1 or -1, passes a number of pixels. */
static int level_after(const histogram *levels, int start, int step, double pixels) {
    int level = start;
    for (; level + step >= 0 && level + step < LEVELS; level += step) {
        pixels -= levels->pixels[level];
        if (pixels < 0)
            break;
    }
    return level;
}

static int commonest(const histogram *levels, int first, int last) {
    int best = MZ_MAX(first, 0);
    for (int level = best; level <= MZ_MIN(last, LEVELS - 1); level++)
        if (levels->pixels[level] > levels->pixels[best])
            best = level;
    return best;
}

static int part_way(int from, int to, double share) {
    return (int)lround(from + (to - from) * share);
}

static mz_plane select_levels(const surveyor *survey, const palette *colours, int first, int last) {
    bool *members = MZ_NEW(survey->arena, bool, survey->grid->code_count);
    for (uint32_t code = 0; code < survey->grid->code_count; code++)
        members[code] = !colours->is_mark[code] && colours->brightness[code] >= first &&
                        colours->brightness[code] <= last;
    return select_pixels(survey, members);
}

mz_plane select_walls(const surveyor *survey, const palette *colours, int threshold) {
    return select_levels(survey, colours, 0, threshold - 1);
}

static size_t count_solid_pixels(const surveyor *survey, const palette *colours, int first,
                                 int last) {
    const mz_mark mark = mz_arena_mark(survey->arena);
    mz_plane plane = select_levels(survey, colours, first, last);
    mz_plane_erode(&plane, MAZED_RIGHT, SOLID_SIDE);
    mz_plane_erode(&plane, MAZED_DOWN, SOLID_SIDE);
    mz_plane_dilate(&plane, MAZED_RIGHT, SOLID_SIDE);
    mz_plane_dilate(&plane, MAZED_DOWN, SOLID_SIDE);
    const size_t count = count_pixels(&plane);
    mz_arena_release(survey->arena, mark);
    return count;
}

static int find_third_tone(const surveyor *survey, const palette *colours, histogram levels,
                           int darkest, int light) {
    /* A robot's "unknown" lies at 0.81 of the way. What is lighter is a watermark or a shadow. */
    const int first = part_way(darkest, light, 0.3);
    const int last = MZ_MIN(part_way(darkest, light, 0.82), light - MIN_CONTRAST);
    if (last < first)
        return NO_TONE;
    const double enough = (double)mazed_grid_size(survey->grid) / 100;
    for (;;) {
        const int tone = commonest(&levels, first, last);
        if (levels.pixels[tone] == 0)
            return NO_TONE;
        const int from = MZ_MAX(tone - NOISE, first);
        const int to = MZ_MIN(tone + NOISE, last);
        if (pixels_between(&levels, from, to) > enough &&
            (double)count_solid_pixels(survey, colours, from, to) > enough)
            return tone;
        for (int level = from; level <= to; level++)
            levels.pixels[level] = 0;
    }
}

static uint32_t count_specks(const piece_set *pieces) {
    uint32_t specks = 0;
    for (uint32_t i = 0; i < pieces->count; i++)
        specks += pieces->items[i].size < SPECK_PIXELS;
    return specks;
}

/* A hole in a wall, which makes one more piece, is worse than 30 specks. */
static double weigh_pieces(const piece_set *pieces) {
    const uint32_t specks = count_specks(pieces);
    return pieces->count - specks + sqrt(specks) / 6;
}

typedef struct {
    int threshold;
    double disorder;
    double crossings; /* of a wall by a row: the walls' length, whatever their thickness */
} trial;

/*
 * A maze is a few pieces of wall and one of floor. Too dark a threshold breaks thin lines into
 * many; too light a one adds noise and watermarks, and cuts the floor up, which counts double.
 */
static trial try_threshold(const surveyor *survey, const palette *colours, int threshold) {
    const mz_mark mark = mz_arena_mark(survey->arena);
    const piece_set walls = find_pieces(survey, select_walls(survey, colours, threshold), 8);
    const piece_set floor = find_pieces(survey, inverse_of(survey, &walls.plane), 4);
    const trial result = {threshold, weigh_pieces(&walls) + 2 * weigh_pieces(&floor),
                          walls.runs.starts.count - count_specks(&walls)};
    mz_arena_release(survey->arena, mark);
    return result;
}

/* Walls that vanish leave no disorder either. Only much of it marks them as graph paper. */
static bool is_better(trial darker, trial lighter) {
    if (darker.crossings < 0.7 * lighter.crossings)
        return darker.disorder < lighter.disorder / 2 - 2;
    return darker.disorder < lighter.disorder;
}

/* Of equally good ones the lightest is taken, since a wall that is missed is the worse fault. */
static int choose_threshold(const surveyor *survey, const palette *colours, const histogram *levels,
                            int dark, int light) {
    static const double shares[] = {0.85, 0.75, 0.65, 0.55, 0.42};
    trial best = {part_way(dark, light, shares[0]), NAN, NAN}; /* tried only if there is a choice */
    for (size_t i = 1; i < MZ_COUNT(shares); i++) {
        const int threshold = part_way(dark, light, shares[i]);
        if (pixels_between(levels, threshold, part_way(dark, light, shares[i - 1]) - 1) == 0)
            continue;
        if (isnan(best.disorder))
            best = try_threshold(survey, colours, best.threshold);
        const trial darker = try_threshold(survey, colours, threshold);
        if (is_better(darker, best))
            best = darker;
    }
    return best.threshold;
}

tones find_tones(const surveyor *survey, const palette *colours) {
    histogram levels = {{0}};
    for (uint32_t code = 0; code < survey->grid->code_count; code++)
        if (!colours->is_mark[code])
            levels.pixels[colours->brightness[code]] += colours->pixels[code];
    /* Noise overshoots both tones, so the outermost pixels do not count. */
    const double strays = pixels_between(&levels, 0, LEVELS - 1) / 2000;
    const int darkest = level_after(&levels, 0, 1, strays);
    const int lightest = level_after(&levels, LEVELS - 1, -1, strays);
    const int light = commonest(&levels, part_way(darkest, lightest, 0.86), lightest);
    if (light - darkest < MIN_CONTRAST)
        return (tones){light, light, NO_TONE, LEVELS / 2};

    /* Thin smoothed lines are never as dark as their ink, nor as a caption beside them. */
    const double inked = pixels_between(&levels, 0, part_way(darkest, light, 0.75));
    const int dark = level_after(&levels, 0, 1, inked / 4);
    const int third = find_third_tone(survey, colours, levels, darkest, light);
    if (third != NO_TONE)
        return (tones){darkest, light, third, (darkest + light) / 2};
    return (tones){dark, light, NO_TONE, choose_threshold(survey, colours, &levels, dark, light)};
}
