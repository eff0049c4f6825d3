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
    const int kind = land->kinds[cells[0]];
    if (is_letter(land, kind))
        DEMAND(text_at(region, "value")[0] == land->values[kind][1],
               "a region has the wrong value");
    else
        demand_number(region, "value", land->numbers[kind]);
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

/* The terrain as a region that holds this cell sees it. */
static terrain terrain_like(const terrain *ground, int cell) {
    terrain alike = *ground;
    alike.only_kind = groups_by_value(ground->asked) ? ground->land->kinds[cell] : -1;
    return alike;
}

/* The length of the long enough line that starts at a cell and goes right or down, or 0. */
static int line_from(const terrain *ground, int cell, int direction) {
    const terrain alike = terrain_like(ground, cell);
    const bool inside_a_run = step_back(&alike, cell, direction) >= 0;
    if (!is_open(ground, cell) ||
        (inside_a_run && !is_jump(ground->asked, cell, opposite(direction))))
        return 0;
    int length = 1;
    int at = step(&alike, cell, direction);
    for (; at >= 0 && at != cell; at = step(&alike, at, direction))
        length++;
    /* Only a line that goes all the way round starts at the seam with an equal before it. */
    return length >= ground->asked->min_line && (!inside_a_run || at == cell) ? length : 0;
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

/* The same terrain, with walls for the cells that are in no line. Its prices are to be freed. */
static terrain terrain_of_lines(const terrain *ground) {
    static const int directions[] = {MAZED_RIGHT, MAZED_DOWN};
    const int size = ground->land->size;
    terrain lines = *ground;
    lines.prices = new_array(size, sizeof(double));
    for (int cell = 0; cell < size; cell++)
        lines.prices[cell] = ground->asked->min_line ? INFINITY : ground->prices[cell];
    for (int cell = 0; cell < size && ground->asked->min_line; cell++)
        for (int i = 0; i < 2; i++)
            for (int left = line_from(ground, cell, directions[i]), at = cell; left > 0; left--) {
                lines.prices[at] = 1;
                at = neighbor(ground->asked, at, directions[i]);
            }
    return lines;
}

/* Lists and claims the region around `first`, and returns its size. */
static int claim_region(const terrain *ground, bool *claimed, int first, int *cells) {
    const terrain alike = terrain_like(ground, first);
    int count = 1;
    cells[0] = first;
    claimed[first] = true;
    for (int done = 0; done < count; done++) {
        for (int way = 0; way < way_count(ground->asked); way++) {
            const int next = step(&alike, cells[done], way);
            if (next >= 0 && !claimed[next]) {
                claimed[next] = true;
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
    const terrain members = terrain_of_lines(ground);
    bool *claimed = new_array(land->size, sizeof(bool));
    int *cells = new_array(land->size, sizeof(int));
    int *labels = new_array(land->size, sizeof(int));
    int count = 0;
    for (int first = 0; first < land->size; first++) {
        if (claimed[first] || !is_open(&members, first))
            continue;
        const int size = claim_region(&members, claimed, first, cells);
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
    free(claimed);
    free(members.prices);
}
