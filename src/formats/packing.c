#include "formats/packing.h"

#define TILE_NUMBER_BITS UINT32_C(0x0FFFFFFF)

name_list compression_names(void) {
    static const char *const names[] = {
        [UNCOMPRESSED] = "", [BY_ZLIB] = "zlib", [BY_GZIP] = "gzip", [BY_ZSTD] = "zstd"};
    return ALL_NAMES(names);
}

value tile_without_flips(value tile) {
    if (tile.kind == VALUE_NUMBER && tile.number > TILE_NUMBER_BITS && tile.number <= UINT32_MAX &&
        tile.number == floor(tile.number))
        tile.number = (uint32_t)tile.number & TILE_NUMBER_BITS;
    return tile;
}

typedef struct {
    unpacker *source;
    int rows, cols;
    size_t due, taken; /* bytes, uncompressed */
    bool first_bit, both_bits;
} rectangle;

/* The first cell's bit gets code 0, as the first value always does. */
static void add_bits(rectangle *area, byte_span block) {
    cell_sink *cells = area->source->cells;
    const size_t cols = (size_t)area->cols;
    if (cells->count == 0)
        area->first_bit = (uint8_t)block.bytes[0] >> 7;
    const uint8_t flip = area->first_bit ? 0xFF : 0;
    uint8_t *const room = cells_room(cells, 8 * block.length);
    uint8_t *out = room;
    size_t left = cols - cells->count % cols;
    for (size_t i = 0; i < block.length; i++) {
        const uint64_t byte = (uint8_t)block.bytes[i] ^ flip;
        /* The product holds eight copies, nine bits apart, so each byte gets the next bit on top.
         */
        const uint64_t codes = byte * 0x8040201008040201 >> 7 & 0x0101010101010101;
        memcpy(out, &codes, sizeof codes);
        out += MZ_MIN(left, 8);
        left = left > 8 ? left - 8 : cols;
    }
    area->both_bits = area->both_bits || memchr(room, 1, (size_t)(out - room));
    cells_commit(cells, (size_t)(out - room));
}

static value as_unsigned(uint32_t word) {
    return value_of_number(word);
}

static value as_signed(uint32_t word) {
    return value_of_number((int32_t)word);
}

static value as_signed_half(uint32_t word) {
    return value_of_number((int16_t)word);
}

static value as_float(uint32_t word) {
    float number;
    memcpy(&number, &word, sizeof number);
    return value_of_float(number);
}

static value as_tile(uint32_t word) {
    return value_of_number(word & TILE_NUMBER_BITS);
}

static void add_halves(cell_sink *cells, byte_span block, bool is_signed) {
    uint32_t words[512];
    const uint8_t *at = (const uint8_t *)block.bytes;
    for (size_t left = block.length / 2, count; left > 0; left -= count) {
        count = MZ_MIN(left, MZ_COUNT(words));
        for (size_t i = 0; i < count; i++, at += 2)
            words[i] = at[0] | (uint32_t)at[1] << 8;
        cells_add_words(cells, words, count, is_signed ? as_signed_half : as_unsigned);
    }
}

static void add_cells(rectangle *area, byte_span block) {
    static value (*const meanings[])(uint32_t) = {[AS_UNSIGNED] = as_unsigned,
                                                  [AS_SIGNED] = as_signed,
                                                  [AS_FLOAT] = as_float,
                                                  [AS_TILE] = as_tile};
    cell_sink *cells = area->source->cells;
    const packing *how = &area->source->packing;
    if (how->bits == 1)
        add_bits(area, block);
    else if (how->bits == 8)
        cells_add_bytes(cells, block.bytes, block.length, how->meaning == AS_SIGNED);
    else if (how->bits == 16)
        add_halves(cells, block, how->meaning == AS_SIGNED);
    else if (how->meaning == AS_COLOUR)
        cells_add_colours(cells, (const uint8_t *)block.bytes, block.length / 4);
    else
        cells_add_words(cells, block.bytes, block.length / 4, meanings[how->meaning]);
}

static _Noreturn void refuse_size(const rectangle *area, const char *found) {
    const packing *how = &area->source->packing;
    refuse(INVALID_GRID, cells_source(area->source->cells, "/grid/data"),
           "A grid of width %d and height %d at %d bits a cell takes %zu bytes%s, but \"data\" "
           "holds %s.",
           area->cols, area->rows, how->bits, area->due,
           how->bits == 1 ? " (each row starts on a new byte)" : "", found);
}

/* Only the last block may end within a cell, and then the size is wrong anyway. */
static void take_block(rectangle *area, byte_span block) {
    area->taken += block.length;
    if (area->taken > area->due)
        refuse_size(area, "more");
    add_cells(area, block);
    mz_spend(area->source->workspace, block.length);
}

static void heed_complaint(const unpacker *source, const char *complaint) {
    if (complaint)
        refuse(INVALID_GRID, cells_source(source->cells, "/grid/data"),
               "\"data\" cannot be decompressed: %s.", complaint);
}

static void take_plain(rectangle *area, byte_span data) {
    if (data.length != area->due)
        refuse_size(area, phrase_of("%zu", data.length).text);
    for (size_t done = 0; done < data.length; done += INFLATED_BLOCK)
        take_block(area,
                   (byte_span){data.bytes + done, MZ_MIN(data.length - done, INFLATED_BLOCK)});
}

static void take_deflated(rectangle *area, byte_span data) {
    unpacker *source = area->source;
    if (!source->zlib)
        source->zlib = inflater_new(source->arena);
    for (byte_span block;;) {
        heed_complaint(source, inflater_next(source->zlib, &data, &block));
        if (block.length == 0)
            break;
        take_block(area, block);
    }
    heed_complaint(source, inflater_is_complete(source->zlib) ? NULL : "it is cut short");
}

static void take_zstd(rectangle *area, byte_span data) {
    unpacker *source = area->source;
    if (!source->zstd)
        source->zstd = zstd_reader_new(source->arena);
    const size_t promised = zstd_reader_begin(source->zstd, data);
    if (promised / sizeof(uint32_t) > source->cells->max_cells)
        cells_refuse_count(source->cells);
    if (promised > area->due)
        refuse_size(area, phrase_of("%zu", promised).text);
    for (byte_span block;;) {
        heed_complaint(source, zstd_reader_next(source->zstd, &block));
        if (block.length == 0)
            break;
        take_block(area, block);
    }
}

void unpack(unpacker *source, byte_span data, int rows, int cols) {
    const packing *how = &source->packing;
    assert(how->bits > 1 || source->cells->count == 0);
    rectangle area = {.source = source,
                      .rows = rows,
                      .cols = cols,
                      .due = (size_t)rows * (((size_t)cols * (size_t)how->bits + 7) / 8)};
    if (data.length == area.due || how->compression != UNCOMPRESSED)
        cells_room(source->cells, (size_t)rows * (size_t)cols + SKIM_OVERRUN);
    if (how->compression == UNCOMPRESSED)
        take_plain(&area, data);
    else if (how->compression == BY_ZSTD)
        take_zstd(&area, data);
    else
        take_deflated(&area, data);
    if (area.taken != area.due)
        refuse_size(&area, phrase_of("%zu", area.taken).text);
    for (int i = 0; how->bits == 1 && i <= area.both_bits; i++)
        cells_code_of(source->cells, value_of_number(area.first_bit ^ i));
}
