#include "api/operations/grid_reply.h"

#include "api/fields/board.h"
#include "api/fields/prices.h"
#include "api/fields/rules.h"
#include "api/fields/thin_walls.h"
#include "api/operations/packed_reply.h"
#include "base/text/utf8.h"
#include "formats/text/table_check.h"
#include "grid/geometry.h"

/* Only where the file's form made walls of values that `grid` does not know. */
static void write_walls(call *asked) {
    const decoded_grid *source = call_source(asked);
    bool needed = false;
    for (uint32_t code = 0; code < source->values.count; code++)
        needed |= is_wall_in_form(source->form, values_at(&source->values, code));
    if (!needed || asked->query.given & PRICE_FIELDS)
        return;
    write_raw(&asked->json, "\"walls\":[");
    for (uint32_t code = 0; code < source->values.count; code++)
        if (usual_price(source->form, values_at(&source->values, code)) == 0)
            write_value(&asked->json, "", values_at(&source->values, code));
    write_end(&asked->json, ']');
}

void write_description(call *asked) {
    const mazed_hex hex = read_hex(asked);
    if (hex)
        write_raw(&asked->json, phrase_of("\"hex\":\"%s\",", hex_name(hex)).text);
    if (!has_thin_walls(asked)) {
        write_walls(asked);
        return;
    }
    const side_bits sides = cells_are_masks(asked) ? read_sides(asked) : CLOCKWISE_WALLS;
    write_raw(&asked->json, phrase_of("\"sides\":{\"%s\":\"%s\"},",
                                      sides.openings ? "openings" : "walls", sides.letters)
                                .text);
}

static void write_pixels(call *asked) {
    const decoded_grid *source = call_source(asked);
    const size_t size = mazed_grid_size(asked->grid);
    expect_packed(asked, size * sizeof(uint32_t));
    uint32_t *palette = MZ_NEW(&asked->pad->scratch, uint32_t, source->values.count);
    for (uint32_t code = 0; code < source->values.count; code++) {
        const value *pixel = values_at(&source->values, code);
        const uint8_t level = pixel->kind == VALUE_NUMBER ? (uint8_t)pixel->number : 0;
        const uint8_t grey[] = {level, level, level, UINT8_MAX};
        memcpy(&palette[code], pixel->kind == VALUE_COLOUR ? pixel->rgba : grey, sizeof grey);
    }
    uint32_t *pixels = MZ_NEW(&asked->pad->scratch, uint32_t, size);
    for (size_t i = 0; i < size; i++)
        pixels[i] = palette[mazed_grid_code(asked->grid, i)];
    write_packed(asked, "\"grid\":", "\"bits\":32,\"channels\":\"rgba\",", pixels,
                 size * sizeof *pixels);
}

static void set_bit(uint8_t *row, int col) {
    row[col / 8] |= (uint8_t)(0x80 >> col % 8);
}

void write_wall_bits(call *asked) {
    const mazed_grid *grid = asked->grid;
    const mazed_rules rules = read_rules(asked);
    const size_t stride = ((size_t)grid->cols + 7) / 8;
    const size_t length = stride * (size_t)grid->rows;
    uint8_t *bits = MZ_ZEROED(&asked->pad->scratch, uint8_t, length);
    for (int row = 0; row < grid->rows; row++) {
        const mazed_span maze =
            rules.board.outline ? rules.board.outline[row] : (mazed_span){0, (uint16_t)grid->cols};
        for (int col = 0; col < grid->cols; col++)
            if (col < maze.first || col >= maze.end ||
                rules.prices[mazed_grid_at(grid, mz_cell(row, col))] == 0)
                set_bit(bits + (size_t)row * stride, col);
        mz_spend(&asked->pad->workspace, (size_t)grid->cols);
    }
    for (size_t i = 0; i < rules.board.notches.count; i++) {
        const mazed_cell paper = rules.board.notches.items[i];
        set_bit(bits + paper.row * stride, paper.col);
    }
    write_packed(asked, "\"grid\":", "\"bits\":1,", bits, length);
}

/* How each code is written: spelling i ends where i + 1 starts. */
typedef struct {
    MZ_LIST(char) text;
    MZ_LIST(size_t) starts;
    size_t longest;
    bool in_strings; /* rows are strings, not lists */
} spellings;

static void add_spelling(spellings *known, mz_arena *arena, const char *text, size_t length) {
    MZ_RESERVE(arena, known->text, length);
    memcpy(known->text.items + known->text.count, text, length);
    known->text.count += length;
    known->longest = MZ_MAX(known->longest, length);
    MZ_PUSH(arena, known->starts, known->text.count);
}

static bool is_one_character(const value *held) {
    if (held->kind == VALUE_NUMBER)
        return held->quoted && held->number >= 0 && held->number <= 9 &&
               held->number == floor(held->number);
    return held->kind == VALUE_TEXT && held->length == text_character_length(held->text[0]) &&
           (uint8_t)held->text[0] >= ' ' && !text_is_digit(held->text[0]);
}

/* Text with both digits and spaces, or that looks like a table, would be refused. */
static bool suits_text(const decoded_grid *source) {
    bool has_digit = false;
    bool has_space = false;
    for (uint32_t code = 0; code < source->values.count; code++) {
        const value *held = values_at(&source->values, code);
        if ((held->kind == VALUE_TEXT && held->length == 0) || !is_one_character(held))
            return false;
        has_digit |= held->kind == VALUE_NUMBER;
        has_space |= held->kind == VALUE_TEXT && held->text[0] == ' ';
    }
    return !(has_digit && has_space) && !is_mistaken_for_characters(source);
}

/* Each value is written where the grid will be, and taken back. */
static void spell_values(call *asked, spellings *known) {
    const decoded_grid *source = call_source(asked);
    buffer *out = asked->json.out;
    const size_t start = out->length;
    known->in_strings = suits_text(source);
    for (uint32_t code = 0; code < source->values.count; code++) {
        write_value(&asked->json, "", values_at(&source->values, code));
        const size_t quote = known->in_strings;
        const size_t around = known->in_strings ? strlen("\"\",") : 0;
        add_spelling(known, &asked->pad->scratch, out->bytes + start + quote,
                     out->length - start - around);
        out->length = start;
    }
}

static void spell_masks(spellings *known, mz_arena *arena, uint32_t count) {
    for (uint32_t shut = 0; shut < count; shut++) {
        unsigned mask = 0;
        while (sides_shut_by(CLOCKWISE_WALLS, mask) != shut)
            mask++;
        const phrase text = phrase_of("%u,", mask);
        add_spelling(known, arena, text.text, strlen(text.text));
    }
}

static void write_rows(writer *json, const mazed_grid *grid, const spellings *known) {
    writer_expect(json, mazed_grid_size(grid) * (known->in_strings ? 1 : 2));
    write_raw(json, "\"grid\":[");
    for (size_t at = 0; at < mazed_grid_size(grid);) {
        char *out = writer_open(json, (size_t)grid->cols * known->longest);
        *out++ = known->in_strings ? '"' : '[';
        for (const size_t end = at + (size_t)grid->cols; at < end; at++) {
            const size_t *start = &known->starts.items[mazed_grid_code(grid, at)];
            for (size_t i = start[0]; i < start[1]; i++)
                *out++ = known->text.items[i];
        }
        writer_close(json, known->in_strings ? mempcpy(out, "\",", 2) : put_item_end(out - 1));
    }
    write_end(json, ']');
}

void write_grid(call *asked) {
    if (call_source(asked)->is_picture && !cells_are_masks(asked)) {
        write_pixels(asked);
        return;
    }
    mz_arena *scratch = &asked->pad->scratch;
    mazed_grid grid = *asked->grid;
    spellings known = {0};
    MZ_RESERVE(scratch, known.text, 1);
    MZ_PUSH(scratch, known.starts, 0);
    if (call_source(asked)->shut_sides.length) {
        grid = read_board(asked).thin_walls.masks;
        spell_masks(&known, scratch, grid.code_count);
    } else {
        spell_values(asked, &known);
    }
    write_rows(&asked->json, &grid, &known);
}
