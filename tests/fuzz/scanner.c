/* Bodies and Tiled maps give the same result wherever they are cut, and the cells cJSON sees. */
#include "fuzz/pieces.h"

#include "base/failure.h"
#include "base/text/utf8.h"
#include "base/workspace.h"
#include "formats/decoder.h"
#include "formats/json/body.h"

static const body_limits small_limits = {.max_cells = 1 << 14, .max_body = 1 << 20};

typedef struct {
    pieces input;
    body reader;
    decoded_grid decoded;
    mazed_workspace workspace;
    const cJSON *fields;
    problem problem;
} scan;

static const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
}

static void decode_body(void *context) {
    scan *job = context;
    for (byte_span piece; (piece = next_piece(&job->input)).length;)
        body_feed(&job->reader, piece);
    job->fields = body_fields(&job->reader);
    const cJSON *grid = member(job->fields, "grid");
    if (!grid || cJSON_IsNull(grid))
        refuse(INVALID_REQUEST, NULL, "There is no grid.");
    grid_reader_finish(&job->reader.grid, grid, &job->workspace);
}

/* A map comes whole. It is the XML reader that cuts it, finely once thresholds are lowered. */
static void decode_map(void *context) {
    scan *job = context;
    mz_threshold_shift = job->input.cuts ? 14 + random_below(job->input.cuts, 7) : 0;
    job->decoded.form = FORM_TILED;
    tiled_decoder.decode(&(file_reading){.bytes = job->input.rest,
                                         .layer = job->input.rest.length % 2 ? "a/a" : NULL,
                                         .cells = &job->reader.grid.cells,
                                         .workspace = &job->workspace,
                                         .arena = &job->reader.arena});
    cells_seal(&job->reader.grid.cells);
}

static void scan_run(scan *job, pieces input) {
    const mazed_allocator allocator = mazed_system_allocator();
    *job = (scan){.input = input,
                  .decoded = decoded_grid_new(allocator),
                  .workspace = mz_empty_workspace(allocator)};
    body_start(&job->reader, small_limits, &job->decoded, allocator);
    const mazed_status status =
        mz_try(tiled_decoder.recognizes(input.rest) ? decode_map : decode_body, job);
    INSIST(status == MAZED_OK || status == MZ_REFUSED, "%s\n", mazed_status_text(status));
    if (status == MZ_REFUSED)
        job->problem = *last_refusal();
}

static void scan_free(scan *job) {
    free(job->input.block);
    body_free(&job->reader);
    decoded_grid_free(&job->decoded);
    mazed_workspace_trim(&job->workspace, 0);
}

static const value *cell_of(const scan *job, size_t index) {
    return values_at(&job->decoded.values, mazed_grid_code(&job->decoded.grid, index));
}

static void compare_grids(const scan *whole, const scan *cut) {
    const mazed_grid *a = &whole->decoded.grid;
    const mazed_grid *b = &cut->decoded.grid;
    INSIST(a->rows == b->rows && a->cols == b->cols && a->code_count == b->code_count &&
               whole->decoded.spaced_digits == cut->decoded.spaced_digits &&
               whole->decoded.object_cells == cut->decoded.object_cells &&
               whole->decoded.is_picture == cut->decoded.is_picture,
           "the cuts change the grid's size or values\n");
    for (size_t i = 0; i < mazed_grid_size(a); i++)
        INSIST(mazed_grid_code(a, i) == mazed_grid_code(b, i) &&
                   value_equals(cell_of(whole, i), cell_of(cut, i)) &&
                   cell_of(whole, i)->quoted == cell_of(cut, i)->quoted,
               "the cuts change cell %zu\n", i);
}

static bool same_bytes(const buffer *a, const buffer *b) {
    return a->length == b->length && (!a->length || memcmp(a->bytes, b->bytes, a->length) == 0);
}

static void compare_fields(const scan *whole, const scan *cut) {
    INSIST(same_bytes(&whole->reader.outside, &cut->reader.outside) &&
               same_bytes(&whole->reader.file.bytes, &cut->reader.file.bytes),
           "the cuts change the fields\n");
}

/* Sizes are checked after each piece, so that refusal can overtake another. */
static void compare_problems(const problem *whole, const problem *cut) {
    if (whole->code != NO_PROBLEM && cut->code == GRID_TOO_LARGE)
        return;
    INSIST(whole->code == cut->code && strcmp(whole->pointer, cut->pointer) == 0 &&
               strcmp(whole->detail, cut->detail) == 0,
           "whole: %s %s\ncut: %s %s\n", whole->pointer, whole->detail, cut->pointer, cut->detail);
}

/* Walks the decoded cells beside cJSON's. */
typedef struct {
    const scan *job;
    size_t index;
} cursor;

static void expect_cell(cursor *at, value expected) {
    INSIST(at->index < mazed_grid_size(&at->job->decoded.grid) &&
               value_equals(&expected, cell_of(at->job, at->index)),
           "cJSON has %s in cell %zu\n", value_shown(&expected).text, at->index);
    at->index++;
}

static value colour_of(const cJSON *channels) {
    uint8_t rgba[4] = {[3] = UINT8_MAX};
    INSIST(cJSON_GetArraySize(channels) <= 4, "a colour has too many channels\n");
    uint8_t *next = rgba;
    for (const cJSON *channel = channels->child; channel; channel = channel->next)
        *next++ = (uint8_t)channel->valueint;
    return value_of_colour(rgba);
}

static void expect_values(cursor *at, const cJSON *list) {
    for (const cJSON *item = list->child; item; item = item->next) {
        if (cJSON_IsString(item))
            expect_cell(at, value_of_text(item->valuestring, strlen(item->valuestring)));
        else if (cJSON_IsArray(item))
            expect_cell(at, colour_of(item));
        else if (cJSON_IsNumber(item))
            expect_cell(at, value_of_number(item->valuedouble));
        else
            expect_cell(at, (value){.kind = cJSON_IsNull(item)   ? VALUE_HOLE
                                            : cJSON_IsTrue(item) ? VALUE_TRUE
                                                                 : VALUE_FALSE});
    }
}

static void expect_letters(cursor *at, const char *text, bool has_lines) {
    for (; *text; text += text_character_length(*text)) {
        const bool ends_line = *text == '\n' || (*text == '\r' && (text[1] == '\n' || !text[1]));
        const bool is_mark = at->index == 0 && strncmp(text, TEXT_BYTE_ORDER_MARK, 3) == 0;
        if (!(has_lines && ends_line) && !is_mark)
            expect_cell(at, value_of_text(text, text_character_length(*text)));
    }
}

/* cJSON knows nothing of packed data, flipped tiles and sides. */
static void compare_with_cjson(const scan *job, const cJSON *grid) {
    const mazed_grid *decoded = &job->decoded.grid;
    cursor at = {job, 0};
    if (job->decoded.object_cells)
        return;
    if (cJSON_IsString(grid)) {
        expect_letters(&at, grid->valuestring, true);
    } else if (cJSON_IsArray(grid)) {
        INSIST(cJSON_GetArraySize(grid) == decoded->rows, "cJSON has other rows\n");
        for (const cJSON *row = grid->child; row; row = row->next) {
            if (cJSON_IsString(row))
                expect_letters(&at, row->valuestring, false);
            else
                expect_values(&at, row);
        }
    } else if (cJSON_IsArray(member(grid, "data")) && !member(grid, "type") &&
               !member(grid, "chunks")) {
        expect_values(&at, member(grid, "data"));
    } else {
        return;
    }
    INSIST(at.index == mazed_grid_size(decoded), "cJSON has only %zu cells\n", at.index);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static scan whole, cut;
    const byte_span input = {(const char *)data, size};
    rng cuts = random_for(input);
    scan_run(&whole, (pieces){.rest = input});
    scan_run(&cut, (pieces){.rest = input, .cuts = &cuts});
    if (whole.decoded.form == FORM_TILED) /* where expat notices a fault depends on the cuts */
        INSIST(!whole.problem.code == !cut.problem.code, "whole: %s\ncut: %s\n",
               whole.problem.detail, cut.problem.detail);
    else
        compare_problems(&whole.problem, &cut.problem);
    if (whole.fields && cut.fields)
        compare_fields(&whole, &cut);
    if (whole.problem.code == NO_PROBLEM) {
        compare_grids(&whole, &cut);
        cJSON *root = cJSON_ParseWithLength(input.bytes, size);
        if (root && whole.fields &&
            !memmem(data, size, "\\u0000", 6)) /* where cJSON cuts a string */
            compare_with_cjson(&whole, member(root, "grid"));
        cJSON_Delete(root);
    }
    scan_free(&whole);
    scan_free(&cut);
    return 0;
}
