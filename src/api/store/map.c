#include "api/store/map.h"

#include "api/stopwatch.h"
#include "grid/geometry.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <wchar.h>

enum {
    MAX_MARKERS = 256,
    USES_TO_FORGET = 24,          /* lookups of terrains; a miss takes up to three */
    WORTH_REMEMBERING = 16 << 10, /* cells; a smaller grid is simply searched again */
    STRETCH = 1 << 20,
};

struct marker {
    marker *next;
    uint32_t code;
    size_t count;
    mazed_cell cells[];
};

static size_t marker_size(size_t count) {
    return sizeof(marker) + count * sizeof(mazed_cell);
}

map *map_new(account *parent) {
    map *subject = account_new_object(parent, SIZE_MAX, sizeof *subject);
    if (subject) {
        subject->decoded = decoded_grid_new(account_allocator(&subject->memory));
        pthread_mutex_init(&subject->lock, NULL);
    }
    return subject;
}

void map_free(map *subject) {
    const mazed_allocator allocator = account_allocator(&subject->memory);
    for (marker *next, *known = subject->markers; known; known = next) {
        next = known->next;
        allocator.resize(allocator.context, known, marker_size(known->count), 0);
    }
    for (int i = 0; i < MAP_TERRAINS; i++)
        mazed_terrain_destroy(subject->slots[i].terrain);
    decoded_grid_free(&subject->decoded);
    pthread_mutex_destroy(&subject->lock);
    account_free_object(subject, sizeof *subject);
}

static void hash_bytes(struct sha256_ctx *hash, const void *bytes, size_t length) {
    sha256_update(hash, length, bytes);
}

void map_identify(map *subject, mazed_workspace *workspace) {
    const decoded_grid *decoded = &subject->decoded;
    const uint32_t shape[] = {(uint32_t)decoded->grid.rows, (uint32_t)decoded->grid.cols,
                              decoded->values.count, decoded->spaced_digits};
    struct sha256_ctx hash;
    sha256_init(&hash);
    hash_bytes(&hash, shape, sizeof shape);
    for (uint32_t code = 0; code < decoded->values.count; code++) {
        const value *meaning = values_at(&decoded->values, code);
        const uint32_t form[] = {meaning->kind, meaning->quoted, meaning->length};
        hash_bytes(&hash, form, sizeof form);
        if (meaning->kind == VALUE_NUMBER)
            hash_bytes(&hash, &meaning->number, sizeof meaning->number);
        else if (meaning->kind == VALUE_TEXT)
            hash_bytes(&hash, meaning->text, meaning->length);
        mz_spend(workspace, 16);
    }
    for (size_t done = 0; done < decoded->codes.length; done += STRETCH) {
        const size_t length = MZ_MIN(decoded->codes.length - done, STRETCH);
        hash_bytes(&hash, decoded->codes.bytes + done, length);
        mz_spend(workspace, length / 4);
    }
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_digest(&hash, sizeof digest, digest);
    base16_encode_update(subject->id, sizeof digest, digest);
}

/* The index of the first cell with a code from `start` on, or `end`. */
static size_t find_code(const mazed_grid *grid, uint32_t code, size_t start, size_t end) {
    _Static_assert(sizeof(wchar_t) == sizeof code, "wmemchr searches wide codes");
    if (grid->wide) {
        const wchar_t *codes = grid->codes;
        const wchar_t *found = wmemchr(codes + start, (wchar_t)code, end - start);
        return found ? (size_t)(found - codes) : end;
    }
    const uint8_t *codes = grid->codes;
    const uint8_t *found = memchr(codes + start, (int)code, end - start);
    return found ? (size_t)(found - codes) : end;
}

static const marker *recall_marker(map *subject, uint32_t code, size_t *known_count) {
    pthread_mutex_lock(&subject->lock);
    const marker *known = subject->markers;
    pthread_mutex_unlock(&subject->lock);
    for (*known_count = 0; known && known->code != code; known = known->next)
        ++*known_count;
    return known;
}

static void remember_marker(map *subject, uint32_t code, mazed_cells cells) {
    const mazed_allocator allocator = account_allocator(&subject->memory);
    marker *added = allocator.resize(allocator.context, NULL, 0, marker_size(cells.count));
    if (!added)
        return;
    *added = (marker){.code = code, .count = cells.count};
    memcpy(added->cells, cells.items, cells.count * sizeof *cells.items);
    pthread_mutex_lock(&subject->lock);
    added->next = subject->markers;
    subject->markers = added;
    pthread_mutex_unlock(&subject->lock);
}

mazed_cells map_cells_with(map *subject, uint32_t code, size_t most, mazed_workspace *workspace,
                           mz_arena *scratch) {
    size_t known_count;
    const marker *known = recall_marker(subject, code, &known_count);
    if (known)
        return (mazed_cells){known->cells, MZ_MIN(known->count, most)};

    const mazed_grid *grid = &subject->decoded.grid;
    const size_t size = mazed_grid_size(grid);
    mz_cell_list found = {0};
    for (size_t at = 0; at < size && found.count < most;) {
        const size_t end = MZ_MIN(at + STRETCH, size);
        const size_t next = find_code(grid, code, at, end);
        if (next < end)
            MZ_PUSH(scratch, found, mz_cell_in(mz_whole(grid), (uint32_t)next));
        mz_spend(workspace, (next - at) / 64 + 4);
        at = next + (next < end);
    }
    const mazed_cells cells = {found.items, found.count};
    if (found.count > 0 && found.count < MZ_MIN(most, size / 16) && size >= WORTH_REMEMBERING &&
        known_count < MAX_MARKERS)
        remember_marker(subject, code, cells);
    return cells;
}

static terrain_slot *lend(map *subject, terrain_slot *slot, terrain_key key) {
    subject->uses++;
    if (slot) {
        slot->key.asked = key.asked;
        slot->users++;
        slot->last_use = subject->uses;
    }
    return slot;
}

static terrain_slot *find_slot(map *subject, terrain_key key) {
    for (terrain_slot *slot = subject->slots; slot < subject->slots + MAP_TERRAINS; slot++)
        if (slot->terrain && (slot->key.asked == key.asked || slot->key.resolved == key.resolved))
            return slot;
    return NULL;
}

terrain_slot *map_borrow_terrain(map *subject, terrain_key key) {
    pthread_mutex_lock(&subject->lock);
    terrain_slot *slot = lend(subject, find_slot(subject, key), key);
    pthread_mutex_unlock(&subject->lock);
    return slot;
}

/* On a kept grid an index that is still in demand stays, or terrains in rotation would all be
 * rebuilt. */
static terrain_slot *least_used_slot(map *subject, bool must_be_filled) {
    terrain_slot *least = NULL;
    for (terrain_slot *slot = subject->slots; slot < subject->slots + MAP_TERRAINS; slot++) {
        const bool in_demand =
            subject->kept && slot->indexed && subject->uses - slot->last_use < USES_TO_FORGET;
        if (slot->users == 0 && !in_demand && (slot->terrain || !must_be_filled) &&
            (!least || slot->last_use < least->last_use))
            least = slot;
    }
    return least;
}

bool map_drop_terrain(map *subject) {
    pthread_mutex_lock(&subject->lock);
    terrain_slot *slot = least_used_slot(subject, true);
    mazed_terrain *unwanted = slot ? slot->terrain : NULL;
    if (slot)
        *slot = (terrain_slot){0};
    pthread_mutex_unlock(&subject->lock);
    mazed_terrain_destroy(unwanted);
    return slot;
}

terrain_slot *map_add_terrain(map *subject, terrain_key key, mazed_terrain *terrain) {
    pthread_mutex_lock(&subject->lock);
    terrain_slot *slot = find_slot(subject, key); /* another thread may have been quicker */
    mazed_terrain *unwanted = slot ? terrain : NULL;
    if (!slot && (slot = least_used_slot(subject, false))) {
        unwanted = slot->terrain;
        *slot = (terrain_slot){.terrain = terrain, .key = key};
    }
    lend(subject, slot, key);
    pthread_mutex_unlock(&subject->lock);
    mazed_terrain_destroy(unwanted);
    return slot;
}

void map_return_terrain(map *subject, terrain_slot *slot) {
    pthread_mutex_lock(&subject->lock);
    slot->users--;
    pthread_mutex_unlock(&subject->lock);
}

bool map_begin_index(map *subject, terrain_slot *slot, int64_t allowance) {
    pthread_mutex_lock(&subject->lock);
    const bool begins = !slot->indexing && !slot->indexed && allowance > 2 * slot->too_short &&
                        mazed_now() >= slot->retry_after;
    slot->indexing |= begins;
    pthread_mutex_unlock(&subject->lock);
    return begins;
}

void map_end_index(map *subject, terrain_slot *slot, int64_t allowance, mazed_status status) {
    pthread_mutex_lock(&subject->lock);
    slot->indexing = false;
    slot->indexed = status == MAZED_OK;
    if (status == MAZED_TIME_LIMIT)
        slot->too_short = MZ_MAX(slot->too_short, allowance);
    else if (status == MAZED_NO_MEMORY)
        slot->retry_after = mazed_now() + (last_refusal_was_final() ? 3600 : 60) * SECOND;
    pthread_mutex_unlock(&subject->lock);
}
