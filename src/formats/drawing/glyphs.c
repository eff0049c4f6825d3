#include "formats/drawing/glyphs.h"

#include "base/text/utf8.h"

#include <math.h>
#include <stdlib.h>

/* A grid with no style of its own shows longer values, or more of them, as walls and floor. */
enum { WIDEST_SPELLED = 6, MOST_SPELLED = 1 << 12 };

static const char letters_and_digits[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

static glyph sign(const char *character) {
    return (glyph){character, (uint16_t)text_character_length(*character), 1};
}

static bool is_among(glyph shown, const char *characters) {
    return shown.length == 1 && strchr(characters, shown.text[0]);
}

/* Emoji, the large squares among them, and the scripts of East Asia take two columns. */
static int columns_of(const char *character) {
    const uint8_t lead = (uint8_t)*character;
    return 1 + ((lead >= 0xE3 && lead <= 0xED) || lead >= 0xF0 ||
                (lead == 0xE2 && (uint8_t)character[1] == 0xAC));
}

/* Control characters would break the rows, and a separator within a field its columns. */
static glyph spell_text(mz_arena *arena, const char *text, size_t length, char separator) {
    const bool quoted = separator && separator != ' ' && memchr(text, separator, length);
    char *out = MZ_NEW(arena, char, 2 * length + 2);
    size_t used = 0;
    int width = 0;
    if (quoted)
        out[used++] = '"';
    for (size_t i = 0; i < length; i += text_character_length(text[i])) {
        const bool is_control = (uint8_t)text[i] < ' ' || text[i] == 0x7F || text[i] == TEXT_NUL[0];
        const glyph character = sign(is_control ? "?" : text + i);
        if (quoted && text[i] == '"')
            out[used++] = '"';
        memcpy(out + used, character.text, character.length);
        used += character.length;
        width += columns_of(character.text);
    }
    if (quoted)
        out[used++] = '"';
    return (glyph){out, (uint16_t)used, (uint16_t)width};
}

static glyph spell(const glyphs *chosen, mz_arena *arena, uint32_t code) {
    const value *cell = scene_value(chosen->subject, code);
    const bool in_fields = chosen->separator && chosen->separator != ' ';
    char digits[NUMBER_TEXT_SIZE];
    switch (cell->kind) {
    case VALUE_TEXT:
        if (in_fields && cell->length == 1 && cell->text[0] == ' ')
            return (glyph){"", 0, 0};
        return spell_text(arena, cell->text, cell->length, chosen->separator);
    case VALUE_NUMBER:
        return spell_text(arena, digits, number_print(cell->number, digits), 0);
    case VALUE_TRUE:
    case VALUE_FALSE:
        return sign(cell->kind == VALUE_TRUE ? "1" : "0");
    default:
        return sign("#");
    }
}

static bool looks_like_wall(const scene *subject, uint32_t code) {
    const value *cell = scene_value(subject, code);
    if (subject->prices || subject->members)
        return scene_is_wall(subject, code);
    if (subject->source->is_picture || cell->kind == VALUE_COLOUR)
        return lightness_of(colour_of_pixel(cell)) < 0.5;
    return cell->kind == VALUE_HOLE;
}

/* Returns false if the values will not do. */
static bool spell_values(glyphs *chosen, const drawing_job *job) {
    const scene *subject = chosen->subject;
    const uint32_t count = scene_grid(subject)->code_count;
    const file_form form = subject->source->form;
    const bool styled = form == FORM_TABLE || form == FORM_CHARACTERS;
    const bool are_masks = scene_has_thin_walls(subject) && form != FORM_POSTS;
    if (subject->source->is_picture || are_masks || (!styled && count > MOST_SPELLED))
        return false;
    bool all_characters = true, any_text = false;
    for (uint32_t code = 0; code < count; code++) {
        const value *cell = scene_value(subject, code);
        const glyph shown = chosen->by_code[code] = spell(chosen, job->arena, code);
        mz_spend(job->workspace, 64);
        if (cell->kind == VALUE_COLOUR || (!styled && shown.width > WIDEST_SPELLED))
            return false;
        all_characters &= shown.length && shown.length == text_character_length(shown.text[0]);
        any_text |= cell->kind == VALUE_TEXT || cell->quoted;
    }
    if (!chosen->separator && !(all_characters && (any_text || styled)))
        chosen->separator = ' ';
    return true;
}

static void choose_terrain(glyphs *chosen, const drawing_job *job) {
    const scene *subject = chosen->subject;
    const bool spelled = spell_values(chosen, job);
    const bool airy = subject->source->is_picture || scene_has_thin_walls(subject);
    for (uint32_t code = 0; code < scene_grid(subject)->code_count; code++) {
        glyph *shown = &chosen->by_code[code];
        /* Regions are letters and distances are digits, so nothing else may be. */
        if (!spelled || ((subject->labels || subject->distances) && shown->length &&
                         (strchr(letters_and_digits, shown->text[0]) || shown->text[0] == '-')))
            *shown = sign(looks_like_wall(subject, code) ? "#" : airy ? " " : ".");
        chosen->width = MZ_MAX(chosen->width, shown->width);
    }
}

/* A star, unless the grid is drawn with stars. */
static glyph choose_trail(const glyphs *chosen) {
    static const char choices[] = "*o+~";
    bool taken[sizeof choices] = {false};
    for (uint32_t code = 0; code < scene_grid(chosen->subject)->code_count; code++)
        if (is_among(chosen->by_code[code], choices))
            taken[strchr(choices, chosen->by_code[code].text[0]) - choices] = true;
    for (size_t i = 0; choices[i]; i++)
        if (!taken[i])
            return sign(choices + i);
    return sign("•");
}

static void lay_over(glyphs *chosen, const mazed_cell *cells, size_t count, int bits) {
    const mazed_rect whole = mz_whole(scene_grid(chosen->subject));
    for (size_t i = 0; i < count; i++)
        chosen->overlay[mz_index_in(whole, cells[i])] |= (uint8_t)bits;
}

static void lay_path_over(glyphs *chosen, mazed_cells path) {
    lay_over(chosen, path.items, path.count, ON_PATH);
    for (size_t i = 1; i < path.count; i++) {
        const mazed_cell *from = &path.items[i - 1], *to = &path.items[i];
        if (abs(from->row - to->row) + abs(from->col - to->col) == 1)
            lay_over(chosen, mz_cell_key(*from) > mz_cell_key(*to) ? from : to, 1,
                     from->row == to->row ? SIDE_LEFT : SIDE_ABOVE);
    }
}

/* To a tenth. */
static glyph spell_cost(glyphs *chosen, double cost) {
    const size_t length = number_print(round(cost * 10) / 10, chosen->number);
    return (glyph){chosen->number, (uint16_t)length, (uint16_t)length};
}

static int widest_cost(glyphs *chosen) {
    const mazed_distances *found = chosen->subject->distances;
    bool whole = true;
    for (size_t i = 0; i < found->patch_count; i++) {
        const mazed_patch *patch = &found->patches[i];
        if (patch->flow)
            return 1;
        for (int row = 0; whole && row < patch->rect.rows; row++)
            for (int col = 0; col < patch->rect.cols; col++)
                whole &= patch->costs[place_in_patch(row, col)] ==
                         floor(patch->costs[place_in_patch(row, col)]);
    }
    return spell_cost(chosen, floor(found->farthest_cost)).width + (whole ? 0 : 2);
}

/* Costs are written out where cells are set apart, or have the room. */
static void choose_heat(glyphs *chosen) {
    const int widest = widest_cost(chosen);
    chosen->spells_costs = scene_has_thin_walls(chosen->subject)
                               ? widest <= chosen->style.cell_width
                               : chosen->separator != 0;
    if (chosen->spells_costs)
        chosen->width = MZ_MAX(chosen->width, widest);
}

glyphs choose_glyphs(const scene *subject, const drawing_job *job) {
    static const text_style usual = {
        .post = "+", .across = "-", .upright = "|", .cell_width = 3, .cell_height = 1};
    const mazed_grid *grid = scene_grid(subject);
    glyphs chosen = {.subject = subject,
                     .by_code = MZ_NEW(job->arena, glyph, grid->code_count),
                     .overlay = MZ_ZEROED(job->arena, uint8_t, mazed_grid_size(grid)),
                     .patches = scene_patch_table(subject, job->arena),
                     .width = 1,
                     .style = subject->source->form == FORM_POSTS ? subject->source->style : usual};
    if (subject->board.hex)
        chosen.separator = ' ';
    else if (subject->source->form == FORM_TABLE && !scene_has_thin_walls(subject))
        chosen.separator = subject->source->style.separator;
    choose_terrain(&chosen, job);
    chosen.trail = choose_trail(&chosen);
    if (subject->distances)
        choose_heat(&chosen);
    lay_over(&chosen, subject->blocked.items, subject->blocked.count, ON_BLOCKED);
    lay_over(&chosen, subject->entries.items, subject->entries.count, ON_ENTRY);
    lay_over(&chosen, subject->exits.items, subject->exits.count, ON_EXIT);
    for (size_t i = 0; i < subject->board.links.count; i++) {
        lay_over(&chosen, &subject->board.links.items[i].from, 1, ON_LINK);
        lay_over(&chosen, &subject->board.links.items[i].to, 1, ON_LINK);
    }
    for (size_t i = 0; i < subject->paths.count; i++) {
        const mazed_cells path = subject->paths.items[i];
        mz_spend(job->workspace, path.count);
        lay_path_over(&chosen, path);
        lay_over(&chosen, path.items, subject->entries.count == 0, ON_ENTRY);
        lay_over(&chosen, path.items + path.count - 1, subject->exits.count == 0, ON_EXIT);
    }
    return chosen;
}

/* An arrow of the flow; else the cost; else a digit from 0 to 9. */
static glyph heat_glyph(glyphs *chosen, int row, int col, double cost) {
    static const char *const arrows[] = {"↑", "↓", "←", "→", "↖", "↗", "↙", "↘"};
    const double farthest = chosen->subject->distances->farthest_cost;
    const mazed_patch *patch = patch_at(&chosen->patches, row, col);
    const int flow = flow_at(&chosen->patches, row, col);
    if (patch->flow)
        return sign(flow >= 0 ? arrows[flow] : &patch->flow[place_in_patch(row, col)]);
    if (chosen->spells_costs)
        return spell_cost(chosen, cost);
    return sign(&"0123456789"[(int)fmin(farthest > 9 ? cost * 10 / farthest : cost, 9)]);
}

glyph glyph_at(glyphs *chosen, int row, int col) {
    const scene *subject = chosen->subject;
    const size_t index = (size_t)row * (size_t)scene_grid(subject)->cols + (size_t)col;
    const glyph own = chosen->by_code[mazed_grid_code(scene_grid(subject), index)];
    const uint8_t over = chosen->overlay[index];
    const mazed_patch *patch = subject->distances ? patch_at(&chosen->patches, row, col) : NULL;
    if (patch && patch->costs[place_in_patch(row, col)] < INFINITY)
        return heat_glyph(chosen, row, col, patch->costs[place_in_patch(row, col)]);
    if (subject->labels && subject->labels[index])
        return sign(
            &letters_and_digits[(subject->labels[index] - 1) % (sizeof letters_and_digits - 1)]);
    if (over & (ON_ENTRY | ON_EXIT) && is_among(own, "SEGseg") && !subject->flooded)
        return own;
    if (over & ON_PATH || (subject->flooded && scene_is_flooded(subject, row, col)))
        return over & ON_LINK ? sign("@") : chosen->trail;
    if (!over)
        return own;
    return sign(over & ON_ENTRY ? "S" : over & ON_EXIT ? "E" : over & ON_BLOCKED ? "x" : "@");
}
