#include "api/store/findings.h"

#include "grid/geometry.h"

#include <wchar.h>

enum {
    MAX_FINDINGS = 256,           /* they are looked through one by one */
    WORTH_REMEMBERING = 16 << 10, /* cells; a smaller grid is searched again in a microsecond */
    RAREST_SHARE = 16,            /* a commoner value's list would rival the grid in size */
    SEARCHED_AT_ONCE = 1 << 20,   /* cells between looks at the clock */
};

#define SURVEY_KEY NO_CODE

/* Findings are only ever added, at the front, so they are read without a lock. */
struct finding {
    finding *next;
    size_t size;
    uint32_t key; /* a code, or SURVEY_KEY */
    union {
        mazed_cells cells;
        picture_survey survey;
    };
    char tables[]; /* what those two point to */
};

static const finding *recall(grid_version *version, uint32_t key, size_t *passed) {
    const finding *known = version->findings;
    for (*passed = 0; known && known->key != key; known = known->next)
        ++*passed;
    return known;
}

/* Returns NULL when there is no room. */
static finding *new_finding(grid_version *version, uint32_t key, size_t table_bytes) {
    const mazed_allocator allocator = account_allocator(&version->memory);
    const size_t size = sizeof(finding) + table_bytes;
    finding *added = allocator.resize(allocator.context, NULL, 0, size);
    if (added)
        *added = (finding){.size = size, .key = key};
    return added;
}

static void publish(grid_version *version, finding *added) {
    added->next = version->findings;
    while (!atomic_compare_exchange_weak(&version->findings, &added->next, added))
        continue;
}

void forget_findings(grid_version *version) {
    const mazed_allocator allocator = account_allocator(&version->memory);
    for (finding *next, *known = version->findings; known; known = next) {
        next = known->next;
        allocator.resize(allocator.context, known, known->size, 0);
    }
    version->findings = NULL;
}

/* Copies to `*room` and moves it on. NULL stays NULL. */
static const void *copy_into(char **room, const void *table, size_t size) {
    if (!table)
        return NULL;
    const void *copy = memcpy(*room, table, size);
    *room += size;
    return copy;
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

static void remember_cells(grid_version *version, uint32_t code, mazed_cells cells) {
    const size_t size = cells.count * sizeof *cells.items;
    finding *added = new_finding(version, code, size);
    if (!added)
        return;
    added->cells = (mazed_cells){memcpy(added->tables, cells.items, size), cells.count};
    publish(version, added);
}

mazed_cells find_cells_with(grid_version *version, uint32_t code, size_t most, scratchpad *pad) {
    size_t known_count;
    const finding *known = recall(version, code, &known_count);
    if (known)
        return (mazed_cells){known->cells.items, MZ_MIN(known->cells.count, most)};

    const mazed_grid *grid = &version->decoded.grid;
    const size_t size = mazed_grid_size(grid);
    mz_cell_list found = {0};
    for (size_t at = 0; at < size && found.count < most;) {
        const size_t end = MZ_MIN(at + SEARCHED_AT_ONCE, size);
        const size_t next = find_code(grid, code, at, end);
        if (next < end)
            MZ_PUSH(&pad->scratch, found, mz_cell_in(mz_whole(grid), (uint32_t)next));
        mz_spend(&pad->workspace, (next - at) / 64 + 4);
        at = next + (next < end);
    }
    assert(found.count > 0); /* every value has a cell */
    const mazed_cells cells = {found.items, found.count};
    if (found.items && found.count < MZ_MIN(most, size / RAREST_SHARE) &&
        size >= MZ_THRESHOLD(WORTH_REMEMBERING) && known_count < MAX_FINDINGS)
        remember_cells(version, code, cells);
    return cells;
}

static size_t text_size(const char *text) {
    return text ? strlen(text) + 1 : 0;
}

static void remember_survey(grid_version *version, picture_survey survey) {
    const mazed_grid *grid = &version->decoded.grid;
    const char **doubts[] = {&survey.doubt, &survey.entry.doubt, &survey.exit.doubt};
    const size_t outline_size = (size_t)grid->rows * sizeof *survey.outline;
    const size_t notches_size = survey.notches.count * sizeof(mazed_cell);
    size_t size = outline_size + notches_size + grid->code_count;
    for (size_t i = 0; i < MZ_COUNT(doubts); i++)
        size += text_size(*doubts[i]);
    finding *added = new_finding(version, SURVEY_KEY, size);
    if (!added)
        return;
    char *room = added->tables;
    survey.outline = copy_into(&room, survey.outline, outline_size);
    survey.notches.items = copy_into(&room, survey.notches.items, notches_size);
    survey.floor = copy_into(&room, survey.floor, grid->code_count);
    for (size_t i = 0; i < MZ_COUNT(doubts); i++)
        *doubts[i] = copy_into(&room, *doubts[i], text_size(*doubts[i]));
    added->survey = survey;
    publish(version, added);
}

picture_survey find_survey(grid_version *version, scratchpad *pad) {
    assert(version->decoded.is_picture);
    size_t known_count;
    const finding *known = recall(version, SURVEY_KEY, &known_count);
    if (known)
        return known->survey;
    const picture_survey survey = survey_picture(&pad->workspace, &pad->scratch, &version->decoded);
    remember_survey(version, survey);
    return survey;
}
