/* Decodes a <layer>. However its tiles are written, they are first gathered as packed data. */
#include "base/bytes/base64.h"
#include "base/text/utf8.h"
#include "formats/tiled/chunks.h"
#include "formats/tiled/outline.h"
#include "formats/tiled/xml.h"

typedef enum { AS_ELEMENTS, AS_CSV, AS_BASE64 } tile_encoding;
typedef enum { BEFORE_NUMBER, IN_NUMBER, AFTER_NUMBER } csv_state;

typedef struct {
    const file_reading *file;
    byte_span text;
    unpacker tiles;
    tile_encoding encoding;
    int depth; /* of elements: the layer's is 1 */
    bool in_data, has_data;

    chunk whole; /* the layer of a finite map is its only chunk */
    buffer chunks, data;
    base64_reader base64;
    csv_state csv;
    uint64_t number;
} layer_reader;

static _Noreturn void refuse_layer(const char *fault) {
    refuse(INVALID_GRID, "/file", "The layer %s. Save the map again in Tiled.", fault);
}

static double number_at(const char **attributes, const char *name, double otherwise) {
    const char *text = xml_attribute(attributes, name);
    double number = otherwise;
    return !text || number_parse(text, strlen(text), &number) ? number : NAN;
}

static chunk chunk_at(const layer_reader *reader, const char **attributes) {
    return (chunk){.width = number_at(attributes, "width", NAN),
                   .height = number_at(attributes, "height", NAN),
                   .start = reader->data.length};
}

static void add_tile(layer_reader *reader, double number) {
    if (!(number >= 0 && number <= UINT32_MAX) || number != floor(number))
        refuse_layer("has a tile that is no whole number of 32 bits");
    buffer_append(&reader->data, &(uint32_t){(uint32_t)number}, sizeof(uint32_t));
}

static void end_number(layer_reader *reader) {
    add_tile(reader, (double)reader->number);
    reader->number = 0;
    reader->csv = BEFORE_NUMBER;
}

static void read_csv(layer_reader *reader, const char *at, const char *end) {
    for (; at < end; at++) {
        if (text_is_digit(*at)) {
            /* Some tools end a row with no comma. */
            if (reader->csv == AFTER_NUMBER)
                end_number(reader);
            reader->number = MZ_MIN(reader->number * 10 + (uint64_t)(*at - '0'), UINT64_C(1) << 32);
            reader->csv = IN_NUMBER;
        } else if (*at == ',' && reader->csv != BEFORE_NUMBER) {
            end_number(reader);
        } else if ((uint8_t)*at > ' ') {
            refuse_layer("has CSV that is not whole numbers from 0 between commas");
        } else if (reader->csv == IN_NUMBER) {
            reader->csv = AFTER_NUMBER;
        }
    }
}

static void read_text(void *context, const char *text, int length) {
    layer_reader *reader = context;
    if (reader->in_data && reader->encoding == AS_CSV)
        read_csv(reader, text, text + length);
    else if (reader->in_data && reader->encoding == AS_BASE64 &&
             !base64_read(&reader->base64, text, (size_t)length, &reader->data))
        refuse_layer("has data that is not base64");
    if (reader->data.length > most_packed_bytes(reader->file->cells))
        cells_refuse_count(reader->file->cells);
}

static void end_text(layer_reader *reader) {
    if (reader->csv != BEFORE_NUMBER)
        end_number(reader);
    if (!base64_finish(&reader->base64, &reader->data))
        refuse_layer("has base64 that is cut short");
    reader->base64 = (base64_reader){0};
}

static int choice_at(const char **attributes, const char *name, name_list choices) {
    const char *text = xml_attribute(attributes, name);
    const int choice = names_find(choices, text ? text : "");
    choices.allowed--; /* the first is to have none */
    if (choice < 0 && text)
        refuse(INVALID_GRID, "/file", "The layer's %s %s is not supported. Use %s.", name,
               quoted(text, strlen(text)).text, names_listed(choices).text);
    return choice;
}

static void start_data(layer_reader *reader, const char **attributes) {
    static const char *const encodings[] = {
        [AS_ELEMENTS] = "", [AS_CSV] = "csv", [AS_BASE64] = "base64"};
    if (reader->has_data)
        refuse_layer("has more than one <data>");
    reader->in_data = reader->has_data = true;
    reader->encoding = (tile_encoding)choice_at(attributes, "encoding", ALL_NAMES(encodings));
    if (reader->encoding == AS_BASE64)
        reader->tiles.packing.compression =
            (compressor)choice_at(attributes, "compression", compression_names());
}

static void start_element(void *context, const char *name, const char **attributes, byte_span tag) {
    (void)tag;
    layer_reader *reader = context;
    if (++reader->depth == 1) {
        reader->whole = chunk_at(reader, attributes);
        cells_check_size(reader->file->cells, reader->whole.height, reader->whole.width);
    } else if (reader->depth == 2 && strcmp(name, "data") == 0) {
        start_data(reader, attributes);
    } else if (reader->in_data && strcmp(name, "chunk") == 0) {
        chunk part = chunk_at(reader, attributes);
        part.x = number_at(attributes, "x", NAN);
        part.y = number_at(attributes, "y", NAN);
        buffer_append(&reader->chunks, &part, sizeof part);
    } else if (reader->in_data && reader->encoding == AS_ELEMENTS && strcmp(name, "tile") == 0) {
        add_tile(reader, number_at(attributes, "gid", 0));
    }
}

static void end_element(void *context, byte_span tag) {
    (void)tag;
    layer_reader *reader = context;
    end_text(reader);
    reader->in_data &= --reader->depth >= 2;
}

static void check_tile_count(const layer_reader *reader, chunk_list chunks) {
    double due = 0;
    for (size_t i = 0; i < chunks.count; i++)
        due += chunks.items[i].width * chunks.items[i].height;
    const size_t found = reader->data.length / sizeof(uint32_t);
    if (due >= 1 && due <= (double)reader->file->cells->max_cells && due != (double)found)
        refuse_layer(phrase_of("should have %.0f tiles, but has %zu", due, found).text);
}

static void decode(void *context) {
    layer_reader *reader = context;
    buffer_room(&reader->data, 0);
    /* The whole file was well formed. What counts here is ASCII, and any byte is valid Latin-1. */
    xml_read(reader->file, reader->text, "ISO-8859-1",
             (xml_handlers){start_element, end_element, read_text, reader});
    chunk_list chunks = {(const chunk *)(void *)reader->chunks.bytes,
                         reader->chunks.length / sizeof(chunk)};
    if (chunks.count == 0)
        chunks = (chunk_list){&reader->whole, reader->data.length > 0};
    if (reader->tiles.packing.compression == UNCOMPRESSED)
        check_tile_count(reader, chunks);
    unpack_chunks(&reader->tiles, chunks, (byte_span){reader->data.bytes, reader->data.length});
}

void decode_tmx_layer(const file_reading *file, byte_span text) {
    layer_reader reader = {
        .file = file,
        .text = text,
        .tiles = {file->cells, file->workspace, file->arena,
                  .packing = {32, AS_TILE, UNCOMPRESSED}},
        .chunks.allocator = file->arena->allocator,
        .data.allocator = file->arena->allocator,
    };
    file->cells->flat = true;
    const mazed_status status = mz_try(decode, &reader);
    buffer_free(&reader.chunks);
    buffer_free(&reader.data);
    mz_check(status);
}
