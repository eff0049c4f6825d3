/*
 * Posts may be missing where walls run straight or do not run at all, so the size of a cell is not
 * read off any one line: it is the greatest step that reaches every post.
 */
#include "formats/text/lattice.h"

#include "base/text/utf8.h"
#include "formats/text/strokes.h"

enum {
    LONGEST_STEP = 32, /* beyond which a "cell" is a frame round something else */
    MOST_OUTSIDE = 3,  /* lines above or below: a mark, and an arrow from it */
    LINE_START = 1024, /* bytes of a line that tell its kind */
    POST_SEARCH = 8,   /* lines from the top in which each kind of post has shown itself */
};

_Noreturn void refuse_drawing(size_t line, const char *fault) {
    REFUSE_FILE("The file looks like thin walls between posts, but line %zu %s. Mend the line or, "
                "if each character is a cell, send \"form\": \"characters\".",
                line, fault);
}

static size_t common_divisor(size_t a, size_t b) {
    while (b) {
        const size_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static void series_add(series *places, size_t place, size_t line) {
    if (!places->last_line) {
        *places = (series){.first = place, .last = place, .last_line = line};
        return;
    }
    const size_t distance = MZ_MAX(place, places->first) - MZ_MIN(place, places->first);
    if (distance && (!places->step || distance % places->step)) {
        places->step = common_divisor(places->step, distance);
        places->last_line = line;
    }
    places->first = MZ_MIN(places->first, place);
    places->last = MZ_MAX(places->last, place);
}

static bool could_be_post(uint32_t character) {
    return character < 0x80 ? is_one_of((char)character, "+.:'*oO#")
                            : character == U'·' || character == U'•';
}

typedef struct {
    size_t across, upright, posts, blanks, others;
} census;

static census census_of(byte_span line) {
    const byte_span text = span_up_to(span_trimmed(line), LINE_START);
    census found = {0};
    for (const char *at = text.bytes; at < span_end(text); at += text_character_length(*at)) {
        const uint32_t character = text_decode(at);
        const unsigned arms = arms_of(character);
        found.across += (arms & ARMS_ACROSS) != 0;
        found.upright += (arms & ARMS_UPRIGHT) != 0;
        found.posts += could_be_post(character);
        found.blanks += character == ' ';
        found.others += !arms && character != ' ' && !could_be_post(character);
    }
    return found;
}

/* The top or the bottom of a maze, doors and all. */
static bool is_outer_wall(text_line line) {
    const census found = census_of(line.text);
    const byte_span text = span_trimmed(line.text);
    if (found.across == 0)
        return span_starts_with(text, "+ ") && found.posts >= 2 && found.upright == 0;
    return 2 * found.across + 2 >= found.posts && found.across + found.posts > found.others;
}

static void learn_posts(lattice *drawing, text_lines walled) {
    size_t kinds = 0;
    for (size_t i = 0; i <= POST_SEARCH && kinds < MAX_POST_KINDS - 1; i++) {
        const text_line line =
            walled.items[i < POST_SEARCH ? MZ_MIN(i, walled.count - 1) : walled.count - 1];
        const uint32_t first =
            line_is_blank(line) ? ' ' : text_decode(span_trimmed(line.text).bytes);
        if (could_be_post(first) && !lattice_is_post(drawing, first) &&
            (first == ':' || is_outer_wall(line)))
            drawing->posts[kinds++] = first;
    }
    drawing->posts[kinds] = '+';
}

/* The places of posts, and those of strokes, which serve where there are no posts. */
typedef struct {
    lattice *drawing;
    size_t left, right; /* of the top and bottom, outside which a dash is part of an arrow */
    series post_cols, post_lines, stroke_cols, stroke_lines;
    size_t inner_others, inner_blanks;
} survey;

static void survey_line(survey *seen, text_line line, size_t index) {
    lattice *drawing = seen->drawing;
    const byte_span text = span_trimmed(line.text);
    const census kind = census_of(text);
    seen->inner_blanks += kind.blanks;
    seen->inner_others += kind.others + (kind.across ? 0 : kind.posts);
    /* On other lines an "o" or a dot is a mark. */
    const bool may_hold_posts =
        text.length > 0 &&
        (lattice_is_post(drawing, text_decode(text.bytes)) ||
         (kind.across > 0 && !arms_of(text_decode(text.bytes))) || span_holds(text, '+'));
    bool has_post = false;
    bool has_across = false;
    size_t col = span_indent(line.text);
    for (const char *at = text.bytes; at < span_end(text);
         at += text_character_length(*at), col++) {
        if (*at == ' ' || col + 1 < seen->left || col > seen->right + 1)
            continue;
        const uint32_t character = text_decode(at);
        const unsigned arms = arms_of(character);
        if (arms ? arms != ARMS_ACROSS && arms != ARMS_UPRIGHT
                 : may_hold_posts && lattice_is_post(drawing, character)) {
            series_add(&seen->post_cols, col, line.number);
            has_post = true;
        } else if (arms & ARMS_UPRIGHT) {
            series_add(&seen->stroke_cols, col, line.number);
            drawing->upright_stroke = character;
        } else if (arms && col >= seen->left && col <= seen->right) {
            has_across = true;
            drawing->across_stroke = character;
        }
    }
    if (has_post)
        series_add(&seen->post_lines, index, line.number);
    if (has_post || has_across)
        series_add(&seen->stroke_lines, index, line.number);
}

/* Posts set the step if there are any between the corners; else strokes have a say too. */
static series settle(series posts, series strokes) {
    if (posts.step && series_gaps(posts) > 1 &&
        (!strokes.last_line || (strokes.first >= posts.first && strokes.last <= posts.last)))
        return posts;
    if (posts.last_line) {
        series_add(&strokes, posts.first, posts.last_line);
        series_add(&strokes, posts.first + posts.step, posts.last_line);
        series_add(&strokes, posts.last, posts.last_line);
    }
    return strokes;
}

/* The lines from the top wall to the bottom one; none if the rows do not begin and end so. */
static text_lines between_outer_walls(text_lines rows) {
    size_t first = 0;
    size_t end = rows.count;
    while (first < MZ_MIN(end, MOST_OUTSIDE) && !is_outer_wall(rows.items[first]))
        first++;
    while (end > first && rows.count - end < MOST_OUTSIDE && !is_outer_wall(rows.items[end - 1]))
        end--;
    if (end - first < 2 || !is_outer_wall(rows.items[first]) || !is_outer_wall(rows.items[end - 1]))
        end = first;
    return lines_between(rows, first, end);
}

static survey survey_of(const file_reading *file, lattice *drawing, text_lines walled) {
    survey seen = {.drawing = drawing, .left = SIZE_MAX};
    const text_line ends[] = {walled.items[0], walled.items[walled.count - 1]};
    for (size_t i = 0; i < MZ_COUNT(ends); i++) {
        seen.left = MZ_MIN(seen.left, span_indent(ends[i].text));
        seen.right = MZ_MAX(seen.right, line_visible_width(ends[i]) - 1);
    }
    for (size_t i = 0; i < walled.count; i++) {
        survey_line(&seen, walled.items[i], (size_t)(walled.items + i - drawing->lines.items));
        mz_spend(file->workspace, 1 + walled.items[i].text.length);
    }
    return seen;
}

bool find_lattice(const file_reading *file, text_lines rows, lattice *drawing) {
    *drawing = (lattice){.lines = lines_trimmed(rows)};
    const text_lines walled = between_outer_walls(drawing->lines);
    if (walled.count == 0)
        return false;
    learn_posts(drawing, walled);
    const survey seen = survey_of(file, drawing, walled);
    drawing->has_underscores = drawing->across_stroke == '_';
    drawing->across = settle(seen.post_cols, seen.stroke_cols);
    drawing->down =
        drawing->has_underscores ? seen.stroke_lines : settle(seen.post_lines, seen.stroke_lines);
    const series across = drawing->across;
    const series down = drawing->down;
    if (!across.step || !down.step || MZ_MAX(across.step, down.step) > LONGEST_STEP)
        return false;
    /* "#_#" and "#-#" are walls and floor. */
    if (!drawing->across_stroke || (!drawing->upright_stroke && drawing->posts[0] != '+'))
        return false;

    /* Box drawing shows a post's walls by itself, and so needs no room between two. */
    const bool is_boxed = lattice_is_boxed(drawing);
    const bool is_forced = file->form == FORM_POSTS;
    if (across.step == 1 && is_boxed)
        return is_forced;
    const bool has_other_floor = seen.inner_others >= seen.inner_blanks;
    if (across.step == 1 || (down.step == 1 && !is_boxed && !drawing->has_underscores)) {
        if (!is_forced && (has_other_floor || !drawing->upright_stroke || !seen.post_cols.step))
            return false;
        refuse_drawing(across.step == 1 ? across.last_line : down.last_line,
                       "has a post or a wall that is out of step with the others");
    }
    /* One cell is a frame round something else, unless it holds a mark at most. */
    const bool is_frame = series_gaps(across) == 1 && series_gaps(down) == 1 &&
                          (seen.inner_others > 1 || !seen.post_cols.step);
    return is_forced || !is_frame;
}
