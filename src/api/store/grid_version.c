#include "api/store/grid_version.h"

#include "api/store/findings.h"
#include "base/bytes/hash.h"
#include "base/bytes/sha256.h"
#include "formats/decoder.h"

#include <nettle/base16.h>

enum { HASHED_AT_ONCE = 1 << 20 }; /* bytes: under a millisecond between looks at the clock */

grid_version *version_new(account *parent) {
    grid_version *version = account_new_object(parent, SIZE_MAX, sizeof *version);
    if (!version)
        return NULL;
    version->terrains = terrains_new(parent);
    if (!version->terrains) {
        account_free_object(version, sizeof *version);
        return NULL;
    }
    version->holders = 1;
    version->decoded = decoded_grid_new(account_allocator(&version->memory));
    return version;
}

void version_end(grid_version *version) {
    terrains_leave(version);
    version_release(version);
}

void version_release(grid_version *version) {
    if (--version->holders > 0)
        return;
    forget_findings(version);
    terrains_release(version->terrains);
    decoded_grid_free(&version->decoded);
    account_free_object(version, sizeof *version);
}

void version_shrink(grid_version *version) {
    decoded_grid *decoded = &version->decoded;
    buffer_resize(&decoded->codes, decoded->codes.length);
    decoded->grid.codes = decoded->codes.bytes;
    buffer_resize(&decoded->shut_sides, decoded->shut_sides.length);
    buffer_resize(&decoded->values.list, decoded->values.list.length);
}

size_t bucket_of_id(const char *id) {
    return keyed_hash(id, strlen(id), 0) % ID_BUCKETS;
}

static void hash_values(sha256 *hash, const value_table *values, mazed_workspace *workspace) {
    for (uint32_t code = 0; code < values->count; code++) {
        const value *held = values_at(values, code);
        const uint32_t form[] = {held->kind, held->quoted, held->length};
        sha256_add(hash, form, sizeof form);
        if (held->kind == VALUE_NUMBER)
            sha256_add(hash, &held->number, sizeof held->number);
        else if (held->kind == VALUE_TEXT)
            sha256_add(hash, held->text, held->length);
        else if (held->kind == VALUE_COLOUR)
            sha256_add(hash, held->rgba, sizeof held->rgba);
        mz_spend(workspace, 16);
    }
}

static void hash_buffer(sha256 *hash, const buffer *bytes, mazed_workspace *workspace) {
    for (size_t done = 0; done < bytes->length; done += HASHED_AT_ONCE) {
        const size_t length = MZ_MIN(bytes->length - done, HASHED_AT_ONCE);
        sha256_add(hash, bytes->bytes + done, length);
        mz_spend(workspace, length / 4);
    }
}

/* Adds nothing for bare cells, whose id is that of the cells alone. */
static void hash_source(sha256 *hash, const grid_version *version) {
    const decoded_grid *decoded = &version->decoded;
    const text_style *style = &decoded->style;
    if (!decoded->form && !decoded->object_cells && !decoded->is_picture && !decoded->hex &&
        !version->sides.letters[0])
        return;
    const phrase source =
        phrase_of("%s %d %d %d <%s> %d %d <%s> <%s> <%s> %d %d",
                  decoded->form ? file_form_names().names[decoded->form] : "grid",
                  decoded->object_cells, decoded->is_picture, decoded->hex, version->sides.letters,
                  version->sides.openings, (uint8_t)style->separator, style->post, style->across,
                  style->upright, style->cell_width, style->cell_height);
    sha256_add(hash, source.text, strlen(source.text));
}

void version_identify(grid_version *version, mazed_workspace *workspace) {
    const decoded_grid *decoded = &version->decoded;
    const uint32_t shape[] = {(uint32_t)decoded->grid.rows, (uint32_t)decoded->grid.cols,
                              decoded->values.count, decoded->spaced_digits};
    sha256 hash;
    sha256_start(&hash);
    sha256_add(&hash, shape, sizeof shape);
    hash_values(&hash, &decoded->values, workspace);
    hash_buffer(&hash, &decoded->codes, workspace);
    hash_source(&hash, version);
    hash_buffer(&hash, &decoded->shut_sides, workspace);
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_finish(&hash, digest);
    base16_encode_update(version->id, sizeof digest, digest);
}
