#include "api/request_grid.h"

#include "api/fields/board.h"
#include "api/fields/thin_walls.h"
#include "formats/decoder.h"
#include "formats/text/table_check.h"

/* A kept grid and its terrains are paid for by the store, yet leave the request that much less. */
static void take_version(request *asked, grid_version *version) {
    const bool is_kept = version && version->kept;
    asked->version = version;
    asked->memory.borrowed = is_kept ? &version->terrains->memory : NULL;
    asked->memory.limit = asked->service->limits.max_memory - (is_kept ? version->memory.held : 0);
}

void request_replace_grid(request *asked, grid_version *next) {
    if (asked->version && asked->version->kept)
        store_return(&asked->service->kept, asked->version);
    else if (asked->version)
        store_discard(&asked->service->kept, asked->version);
    take_version(asked, next);
}

static void borrow_kept_grid(request *asked) {
    const char *id = cJSON_GetStringValue(asked->fields.fields[FIELD_GRID_ID]);
    if (!id)
        refuse_field(&asked->fields, FIELD_GRID_ID,
                     "must be the string that a reply to \"keep\": true gave");
    grid_version *kept = store_borrow(&asked->service->kept, id);
    asked->step = kept ? TO_EDIT : TO_RESTORE;
    if (kept)
        request_replace_grid(asked, kept);
}

static void refuse_any(const query *fields, field_set unwanted, const char *complaint) {
    if (fields->given & unwanted)
        refuse_field(fields, (field)mz_lowest_bit(fields->given & unwanted), complaint);
}

void request_choose_source(request *asked) {
    const query *fields = &asked->fields;
    refuse_together(fields, FIELD_GRID, FIELD_GRID_ID);
    if (asked->has_file)
        refuse_any(fields, WITH(FILE), "is given twice. Send one file");
    if (request_has_file(asked))
        refuse_any(fields, WITH(GRID) | WITH(GRID_ID),
                   "cannot stand with \"file\". Give one of them");
    else if (!(fields->given & (WITH(GRID) | WITH(GRID_ID))))
        refuse_field(fields, FIELD_GRID,
                     "is missing. Send rows of cells, such as [[0, 1], [0, 0]], a \"file\" or a "
                     "\"grid_id\"");
    else
        refuse_any(fields, WITH(FORM) | WITH(LAYER),
                   "says how to read a \"file\". Send the maze as one, or leave this out");
    asked->step = TO_DECODE;
    if (fields->fields[FIELD_GRID_ID])
        borrow_kept_grid(asked);
}

void request_finish_grid(request *asked, mazed_workspace *workspace) {
    const bool is_text = asked->body.grid.is_text;
    grid_reader_finish(&asked->body.grid, asked->fields.fields[FIELD_GRID], workspace);
    if (is_text)
        refuse_mistaken_characters(&asked->version->decoded, asked->body.grid.cells.count);
    asked->step = TO_EDIT;
}

static const char *read_layer(const query *fields, phrase *number) {
    const cJSON *item = fields->fields[FIELD_LAYER];
    /* A form's part that reads as a number comes as one. */
    if (cJSON_IsNumber(item)) {
        number_print(item->valuedouble, number->text);
        return number->text;
    }
    if (item && !cJSON_IsString(item))
        refuse_field(fields, FIELD_LAYER, "must be the name of a tile layer");
    return cJSON_GetStringValue(item);
}

/* An earlier try may have left cells in the request's version. */
static grid_version *start_afresh(request *asked) {
    grid_version *fresh = version_new(&asked->memory);
    mz_require(fresh, MAZED_NO_MEMORY);
    request_replace_grid(asked, fresh);
    return fresh;
}

static void decode(request *asked, scratchpad *pad) {
    buffer *sent = asked->has_file ? &asked->file : &asked->body.file.bytes;
    grid_version *fresh = start_afresh(asked);
    cell_sink cells;
    cells_start(&cells, &fresh->decoded, asked->service->limits.max_cells);
    phrase number;
    const file_reading file = {
        .bytes = {sent->bytes ? sent->bytes : "", sent->length},
        .form = (file_form)read_choice(&asked->fields, FIELD_FORM, file_form_names()),
        .layer = read_layer(&asked->fields, &number),
        .cells = &cells,
        .workspace = &pad->workspace,
        .arena = &pad->scratch,
    };
    const mz_mark mark = mz_arena_mark(&pad->scratch);
    decode_file(&file);
    mz_arena_release(&pad->scratch, mark);
    if (file.layer && fresh->decoded.form != FORM_TILED)
        refuse_field(&asked->fields, FIELD_LAYER, "is for a whole Tiled map. Leave it out");
    memcpy(asked->skipped, fresh->decoded.skipped, sizeof asked->skipped);
    buffer_free(sent);
}

static void keep_version(request *asked, call *whole) {
    const limits *bounds = &asked->service->limits;
    grid_version *version = asked->version;
    version_shrink(version);
    const size_t size = version->memory.held + version->terrains->memory.held;
    if (size > bounds->max_kept)
        refuse(
            GRID_TOO_LARGE, "/keep",
            "The grid takes %zu bytes, and kept grids may take %zu in all. Leave \"keep\" out, or "
            "raise --max-kept.",
            size, bounds->max_kept);
    grid_version *kept = store_keep(&asked->service->kept, version, whole->pad);
    if (!kept)
        refuse(BUSY, NULL, "Grids in use fill the %zu bytes of --max-kept. Try again shortly.",
               bounds->max_kept);
    take_version(asked, kept);
    call_use_version(whole, kept);
}

/* The id is of no grid that is held whole. */
static void restore(request *asked, call *whole) {
    store *kept = &asked->service->kept;
    const char *id = cJSON_GetStringValue(asked->fields.fields[FIELD_GRID_ID]);
    mz_require(!whole->hurried || whole->on_trial || !formers_have(&kept->formers, id),
               MZ_DEFERRED);
    if (!store_restore(kept, id, start_afresh(asked), &whole->pad->workspace))
        refuse(
            UNKNOWN_GRID, "/grid_id",
            "No grid with this id is kept here. Send the same request with \"grid\" and \"keep\": "
            "true in place of \"grid_id\".");
    keep_version(asked, whole);
}

/* Gives the request a version of its own, with the changes in `set`. A kept one stays borrowed. */
static void edit(request *asked, call *whole) {
    call_edit_grid(whole);
    whole->unedited = NULL;
    if (asked->version->kept) {
        asked->version = whole->version;
        return;
    }
    whole->version->original = NULL;
    request_replace_grid(asked, whole->version);
}

/* `sides` says how the cells are read, so it is kept with them; at an upload, so is `hex`. */
static void add_description(request *asked, call *whole) {
    const side_bits sides =
        asked->fields.fields[FIELD_SIDES] ? read_sides(whole) : asked->version->sides;
    const mazed_hex hex = asked->op->keeps_hex ? read_hex(whole) : call_source(whole)->hex;
    if (hex == call_source(whole)->hex && memcmp(&sides, &asked->version->sides, sizeof sides) == 0)
        return;
    if (asked->version->kept)
        edit(asked, whole);
    asked->version->sides = sides;
    asked->version->decoded.hex = hex;
}

static void keep(request *asked, call *whole) {
    add_description(asked, whole);
    if (asked->version->kept)
        return;
    call_defer_pass_over(whole, mazed_grid_size(whole->grid));
    version_identify(asked->version, &whole->pad->workspace);
    if (asked->service->keeps_grids)
        keep_version(asked, whole);
}

void request_prepare_grid(request *asked, call *whole) {
    if (asked->step == TO_DECODE)
        decode(asked, whole->pad);
    else if (asked->step == TO_RESTORE)
        restore(asked, whole);
    asked->step = MZ_MAX(asked->step, TO_EDIT);
    call_use_version(whole, asked->version);
    if (asked->step == TO_EDIT && asked->fields.fields[FIELD_SET])
        edit(asked, whole);
    asked->step = MZ_MAX(asked->step, TO_KEEP);
    if (asked->step == TO_KEEP && read_flag(&asked->fields, FIELD_KEEP))
        keep(asked, whole);
    asked->step = TO_ANSWER;
}
