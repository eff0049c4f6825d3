#include "unit/decoder/direct.h"

#include "api/problem_reply.h"

#include "formats/decoder.h"
#include "formats/json/body.h"

#include <fnmatch.h>

static size_t held, peak, most = SIZE_MAX;

static void *resize_counted(void *context, void *block, size_t old_size, size_t size) {
    (void)context;
    if (held - old_size + size > most)
        return NULL;
    held = held - old_size + size;
    peak = MZ_MAX(peak, held);
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

size_t peak_memory(void) {
    return peak;
}

typedef struct {
    byte_span input;
    size_t cut;
    const char *layer;
    body reader;
    decoded_grid decoded;
    mazed_workspace workspace;
    mz_arena arena;
    FILE *out;
} run;

static void describe_grid(const run *job) {
    static const char *const hexes[] = {"", "odd-r: ", "even-r: ", "odd-q: ", "even-q: "};
    const decoded_grid *decoded = &job->decoded;
    const mazed_grid *grid = &decoded->grid;
    fprintf(job->out, "%s%s%s", decoded->is_picture ? "picture: " : "",
            decoded->object_cells ? "masks: " : "", hexes[decoded->hex]);
    uint32_t seen = 0;
    for (size_t i = 0; i < mazed_grid_size(grid); i++) {
        const uint32_t code = mazed_grid_code(grid, i);
        REQUIRE(code <= seen, "cell %zu has code %u after %u values", i, code, seen);
        seen += code == seen;
        fputs(i == 0 ? "" : i % (size_t)grid->cols ? " " : "/", job->out);
        fputs(value_shown(values_at(&decoded->values, code)).text, job->out);
    }
    REQUIRE(seen == grid->code_count && grid->wide == (seen > 256), "%u of %u values are used",
            seen, grid->code_count);
    for (const char *const *skipped = decoded->skipped; *skipped; skipped++)
        fprintf(job->out, " (%s)", *skipped);
}

static const cJSON *read_fields(run *job) {
    body_feed(&job->reader, (byte_span){job->input.bytes, job->cut});
    body_feed(&job->reader, (byte_span){job->input.bytes + job->cut, job->input.length - job->cut});
    return body_fields(&job->reader);
}

static void read_grid(void *context) {
    run *job = context;
    body_expect_bare_grid(&job->reader, 0);
    grid_reader_finish(&job->reader.grid, read_fields(job), &job->workspace);
    describe_grid(job);
}

static void read_file_string(void *context) {
    run *job = context;
    read_fields(job);
    const byte_span file = body_file(&job->reader);
    fputs(file.bytes ? "" : "absent", job->out);
    for (size_t i = 0; file.bytes && i < file.length; i++)
        fprintf(job->out, "%02x", (uint8_t)file.bytes[i]);
}

static void read_map(void *context) {
    run *job = context;
    cell_sink *cells = &job->reader.grid.cells;
    job->decoded.form = FORM_TILED;
    tiled_decoder.decode(&(file_reading){.bytes = job->input,
                                         .layer = job->layer,
                                         .cells = cells,
                                         .workspace = &job->workspace,
                                         .arena = &job->arena});
    cells_seal(cells);
    REQUIRE(tiled_decoder.recognizes(job->input), "a map is read but not recognized");
    describe_grid(job);
}

static char *describe(void (*work)(void *), byte_span input, size_t cut, const char *layer) {
    const mazed_allocator allocator = {resize_counted, NULL};
    char *exact = memcpy(malloc(input.length + !input.length), input.bytes, input.length);
    draft text;
    run job = {.input = {exact, input.length},
               .cut = cut,
               .layer = layer,
               .decoded = decoded_grid_new(allocator),
               .workspace = mz_empty_workspace(allocator),
               .arena.allocator = allocator,
               .out = draft_begin(&text)};
    peak = 0;
    body_start(&job.reader, (body_limits){DIRECT_MAX_CELLS, SIZE_MAX}, &job.decoded, allocator);
    const mazed_status status = mz_try(work, &job);
    if (status == MZ_REFUSED)
        fprintf(job.out, "%s %s %s", problem_name(last_refusal()->code), last_refusal()->pointer,
                last_refusal()->detail);
    else if (status != MAZED_OK)
        fputs(mazed_status_text(status), job.out);
    body_free(&job.reader);
    decoded_grid_free(&job.decoded);
    mz_arena_clear(&job.arena, 0);
    free(exact);
    REQUIRE(held == 0, "%zu bytes never came back", held);
    char *description = draft_end(&text);
    for (char *quote = description; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return description;
}

char *described_grid(const char *json, size_t cut) {
    return describe(read_grid, span_of(json), cut, NULL);
}

char *described_file(const char *json, size_t cut) {
    return describe(read_file_string, span_of(json), cut, NULL);
}

char *described_map(byte_span file, const char *layer) {
    return describe(read_map, file, 0, layer);
}

bool map_fits(byte_span file, size_t budget) {
    most = budget;
    char *description = described_map(file, NULL);
    most = SIZE_MAX;
    const bool fits = strcmp(description, mazed_status_text(MAZED_NO_MEMORY)) != 0;
    free(description);
    return fits;
}

void expect_description(char *description, const char *expected, const char *sent) {
    REQUIRE(strchr(expected, '*') ? fnmatch(expected, description, 0) == 0
                                  : strcmp(expected, description) == 0,
            "%.900s gave <%.600s>, not <%.600s>", sent, description, expected);
    free(description);
}
