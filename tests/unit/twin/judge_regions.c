/* Floods and regions. */
#include "unit/twin/judge.h"

static int compare_ints(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

static void judge_runs(const terrain *ground, const cJSON *runs, const int *cells, int count) {
    for (int start = 0, end = 1; start < count; start = end++) {
        while (end < count && cells[end] == cells[end - 1] + 1 && cells[end] % ground->land->cols)
            end++;
        const cJSON *run = next_item(&runs, "runs");
        DEMAND(cell_from(ground, run) == cells[start] &&
                   cJSON_GetNumberValue(cJSON_GetArrayItem(run, 2)) == end - start,
               "the run at cell %d is wrong", cells[start]);
    }
    DEMAND(!runs, "too many runs");
}

static void judge_mask(const world *land, const cJSON *mask, const int *cells, int count) {
    const int stride = (land->cols + 7) / 8;
    const int length = land->rows * stride;
    uint8_t *bits = new_array(length, 1);
    for (int i = 0; i < count; i++) {
        const int col = cells[i] % land->cols;
        bits[cells[i] / land->cols * stride + col / 8] |= (uint8_t)(0x80 >> col % 8);
    }
    char *text = base64_of(bits, (size_t)length);
    DEMAND(strcmp(text_at(mask, "data"), text) == 0, "the mask is wrong");
    demand_number(mask, "width", land->cols);
    demand_number(mask, "height", land->rows);
    demand_number(mask, "bits", 1);
    free(text);
    free(bits);
}

/* Sorts the cells. */
static void judge_region(const terrain *ground, const cJSON *region, int *cells, int count) {
    const world *land = ground->land;
    demand_number(region, "value", land->numbers[land->kinds[cells[0]]]);
    demand_number(region, "size", count);
    qsort(cells, (size_t)count, sizeof *cells, compare_ints);
    int left = land->cols;
    int right = 0;
    for (int i = 0; i < count; i++) {
        left = MZ_MIN(left, cells[i] % land->cols);
        right = MZ_MAX(right, cells[i] % land->cols);
    }
    const cJSON *bounds = items_of(region, "bounds");
    DEMAND(cell_from(ground, bounds) == cells[0] / land->cols * land->cols + left &&
               cell_from(ground, bounds->next) ==
                   cells[count - 1] / land->cols * land->cols + right,
           "the bounds of the region at cell %d are wrong", cells[0]);
    if (has_format(ground, "cells") && ground->asked->order == MAZED_ANY_ORDER)
        demand_cells(ground, region, cells, count);
    if (has_format(ground, "runs"))
        judge_runs(ground, items_of(region, "runs"), cells, count);
    if (has_format(ground, "mask"))
        judge_mask(land, member(region, "mask"), cells, count);
}

static void judge_waves(const cJSON *waves, const visits *seen) {
    for (int start = 0, end = 1; start < seen->count; start = end++) {
        const int depth = seen->depths[seen->cells[start]];
        while (end < seen->count && seen->depths[seen->cells[end]] == depth)
            end++;
        DEMAND(next_item(&waves, "waves")->valueint == end - start, "wave %d is wrong", depth);
    }
    DEMAND(!waves, "too many waves");
}

void judge_flood(const terrain *ground, const cJSON *reply) {
    const question *asked = ground->asked;
    visits seen = ordered_search(ground, asked->order);
    if (has_format(ground, "cells") && asked->order != MAZED_ANY_ORDER)
        demand_cells(ground, reply, seen.cells, seen.count);
    if (asked->order == MAZED_BFS)
        judge_waves(items_of(reply, "waves"), &seen);
    if (asked->trace)
        demand_parents(reply, &seen, seen.count);
    judge_region(ground, reply, seen.cells, seen.count);
    visits_free(&seen);
}

/* How many equal cells follow this one in a direction. */
static int equals_beyond(const terrain *ground, int cell, int direction) {
    const int *kinds = ground->land->kinds;
    int count = 0;
    for (int at = cell; (at = step(ground, at, direction)) >= 0 && kinds[at] == kinds[cell];)
        count++;
    return count;
}

/* The length of the long enough line that starts at a cell and goes right or down, or 0. */
static int line_from(const terrain *ground, int cell, int direction) {
    const int *kinds = ground->land->kinds;
    const int before = step(ground, cell, direction == MAZED_RIGHT ? MAZED_LEFT : MAZED_UP);
    if (ground->prices[cell] == 0 || (before >= 0 && kinds[before] == kinds[cell]))
        return 0;
    const int length = 1 + equals_beyond(ground, cell, direction);
    return length >= ground->asked->min_line ? length : 0;
}

static void judge_lines(const terrain *ground, const cJSON *lines, const int *cells, int count) {
    for (int i = 0; i < 2 * count; i++) {
        const int first = cells[i / 2];
        const int length = line_from(ground, first, i % 2 ? MAZED_DOWN : MAZED_RIGHT);
        if (length == 0)
            continue;
        const cJSON *line = next_item(&lines, "lines");
        DEMAND(cell_from(ground, member(line, "first")) == first &&
                   strcmp(text_at(line, "direction"), i % 2 ? "D" : "R") == 0,
               "a line from cell %d is missing", first);
        demand_number(line, "length", length);
    }
    DEMAND(!lines, "too many lines");
}

/* By cell: whether it may be in a region. */
static bool *cells_in_lines(const terrain *ground) {
    bool *kept = new_array(ground->land->size, sizeof(bool));
    for (int cell = 0; cell < ground->land->size; cell++) {
        for (int i = line_from(ground, cell, MAZED_RIGHT); i-- > 0;)
            kept[cell + i] = true;
        for (int i = line_from(ground, cell, MAZED_DOWN); i-- > 0;)
            kept[cell + i * ground->land->cols] = true;
    }
    return kept;
}

/* Moves the region around `first` from `unclaimed` to `cells`, and returns its size. */
static int claim_region(const terrain *ground, bool *unclaimed, int first, int *cells) {
    const int *kinds = ground->land->kinds;
    int count = 1;
    cells[0] = first;
    unclaimed[first] = false;
    for (int done = 0; done < count; done++) {
        for (int direction = 0; direction < 8; direction++) {
            const int next = step(ground, cells[done], direction);
            if (next >= 0 && unclaimed[next] && kinds[next] == kinds[first]) {
                unclaimed[next] = false;
                cells[count++] = next;
            }
        }
    }
    return count;
}

static void judge_labels(const world *land, const cJSON *rows, const int *labels) {
    for (int cell = 0; cell < land->size;) {
        const cJSON *items = next_item(&rows, "rows")->child;
        for (int col = 0; col < land->cols; col++, cell++)
            DEMAND(next_item(&items, "labels")->valueint == labels[cell],
                   "the label of cell %d is not %d", cell, labels[cell]);
    }
}

void judge_regions(const terrain *ground, const cJSON *reply) {
    const question *asked = ground->asked;
    const world *land = ground->land;
    const cJSON *regions = items_of(reply, "regions");
    bool *unclaimed = cells_in_lines(ground);
    int *cells = new_array(land->size, sizeof(int));
    int *labels = new_array(land->size, sizeof(int));
    int count = 0;
    for (int first = 0; first < land->size; first++) {
        const int size = unclaimed[first] ? claim_region(ground, unclaimed, first, cells) : 0;
        if (size < asked->min_size)
            continue;
        count++;
        for (int i = 0; i < size; i++)
            labels[cells[i]] = count;
        if (count > asked->max_regions)
            continue;
        const cJSON *region = next_item(&regions, "regions");
        DEMAND(cell_from(ground, member(region, "first")) == first, "no region at cell %d", first);
        judge_region(ground, region, cells, size);
        if (asked->min_line)
            judge_lines(ground, items_of(region, "lines"), cells, size);
    }
    DEMAND(!regions, "too many regions");
    demand_number(reply, "count", count);
    demand_flag(reply, "truncated", count > asked->max_regions);
    if (asked->labels)
        judge_labels(land, items_of(reply, "labels"), labels);
    free(labels);
    free(cells);
    free(unclaimed);
}
