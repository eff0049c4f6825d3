/* Maps from games and robots, as their tools save them. */
#include "unit/client.h"

#include <math.h>
#include <nettle/base64.h>
#include <unistd.h>
#include <zlib.h>

enum { BATCH_SIZE = 2000, POSTED_ALONE = 12, MOST_SCENARIOS = 12000 };

static char *read_data(const char *folder, const char *name, const char *suffix, size_t *length) {
    char *path = format_text(DATA_DIR "/%s/%s%s", folder, name, suffix);
    char *bytes = read_file(path, length);
    free(path);
    return bytes;
}

static char *after_lines(char *text, int count) {
    for (; count > 0; count--)
        text += strcspn(text, "\n") + 1;
    return text;
}

/* N. Sturtevant, "Benchmarks for Grid-Based Pathfinding", IEEE TCIAIG 4(2), 2012. */
static const char *const benchmarks[] = {"8room_000",     "Berlin_0_256", "brc202d",
                                         "maze512-1-0",   "maze512-32-0", "random512-10-0",
                                         "random512-40-0"};

#define BENCHMARK_RULES "'neighbors':8,'axes':'xy'"

typedef struct {
    char fields[80];
    double length;
} scenario;

static int read_scenarios(const char *name, scenario *scenarios) {
    char *text = read_data("movingai", name, ".map.scen", NULL);
    char *rest;
    int count = 0;
    for (char *line = strtok_r(after_lines(text, 1), "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest), count++) {
        char ends[4][8];
        char length[24];
        REQUIRE(count < MOST_SCENARIOS && sscanf(line, "%*s %*s %*s %*s %7s %7s %7s %7s %23s",
                                                 ends[0], ends[1], ends[2], ends[3], length) == 5,
                "cannot read %s", line);
        snprintf(scenarios[count].fields, sizeof scenarios[count].fields,
                 "'entry':[%s,%s],'exits':[[%s,%s]],'format':'none'", ends[0], ends[1], ends[2],
                 ends[3]);
        scenarios[count].length = strtod(length, NULL);
    }
    free(text);
    return count;
}

/* The field that sends a file as it was saved. */
static char *as_file_field(const char *text) {
    cJSON *string = cJSON_CreateString(text);
    char *json = cJSON_PrintUnformatted(string);
    char *source = format_text("\"file\":%s", json);
    free(json);
    cJSON_Delete(string);
    return source;
}

static char *read_benchmark_grid(const char *name) {
    char *text = read_data("movingai", name, ".map", NULL);
    char *source = as_file_field(text);
    free(text);
    return source;
}

/* Most lengths are given to 6 digits. */
static void check_length(const scenario *known, const cJSON *reply) {
    const double cost = number_at(cJSON_GetArrayItem(member(reply, "paths"), 0), "cost");
    REQUIRE(fabs(cost - known->length) <= 6e-6 * known->length, "%s costs %.9g, not %.9g",
            known->fields, cost, known->length);
}

static void check_batch(const char *grid, const scenario *scenarios, int count) {
    draft text;
    FILE *out = draft_begin(&text);
    for (int i = 0; i < count; i++)
        fprintf(out, "%s{'op':'paths',%s}", i ? "," : "", scenarios[i].fields);
    char *queries = draft_end(&text);
    cJSON *reply = ask("batch", "{%s," BENCHMARK_RULES ",'queries':[%s]}", grid, queries);
    ck_assert_int_eq(cJSON_GetArraySize(member(reply, "results")), count);
    for (const cJSON *result = member(reply, "results")->child; result; result = result->next)
        check_length(scenarios++, result);
    cJSON_Delete(reply);
    free(queries);
}

static void check_alone(const char *grid, const scenario *known) {
    cJSON *reply = ask("paths", "{%s," BENCHMARK_RULES ",%s}", grid, known->fields);
    check_length(known, reply);
    cJSON_Delete(reply);
}

START_TEST(benchmark_routes_have_their_published_lengths) {
    static scenario scenarios[MOST_SCENARIOS];
    const int count = read_scenarios(benchmarks[_i], scenarios);
    ck_assert_int_gt(count, 900);
    char *grid = read_benchmark_grid(benchmarks[_i]);
    for (int first = 0; first < count; first += BATCH_SIZE)
        check_batch(grid, scenarios + first, MZ_MIN(BATCH_SIZE, count - first));
    for (int i = count - 1; i >= 0; i -= count / scaled_rounds(POSTED_ALONE) + 1)
        check_alone(grid, &scenarios[i]);

    cJSON *kept = ask("batch", "{%s,'keep':true,'queries':[]}", grid);
    char *kept_grid = format_text("'grid_id':'%s'", text_at(kept, "grid_id"));
    for (int i = 0; i < count; i++)
        check_alone(kept_grid, &scenarios[i]);
    free(kept_grid);
    cJSON_Delete(kept);
    free(grid);
}
END_TEST

/* The runs of all regions must spell out exactly these cells. */
static void check_cells(const char *source, const double *cells, int count) {
    char *sent = format_text("{%s,\"format\":\"runs\",\"max_regions\":%d}", source, count);
    char *text = client_post("regions", sent);
    cJSON *reply = cJSON_Parse(text);
    REQUIRE(number_at(reply, "rows") * number_at(reply, "cols") == count, "%.900s", text);
    const cJSON **values = values_by_cell(reply);
    for (int i = 0; i < count; i++)
        REQUIRE(cJSON_GetNumberValue(values[i]) == cells[i], "cell %d is not %g", i, cells[i]);
    free(values);
    cJSON_Delete(reply);
    free(text);
    free(sent);
}

static void check_grid(const char *grid, const double *cells, int count) {
    char *source = format_text("\"grid\":%s", grid);
    check_cells(source, cells, count);
    free(source);
}

static void read_tiles(const cJSON *data, uint32_t *tiles, int count) {
    for (const cJSON *tile = data->child; tile; tile = tile->next)
        *tiles++ = (uint32_t)tile->valuedouble;
    if (!cJSON_IsString(data))
        return;
    static uint8_t packed[4096];
    size_t length;
    uLongf size = (uLongf)count * sizeof *tiles;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    ck_assert_uint_lt(strlen(data->valuestring), sizeof packed);
    ck_assert(base64_decode_update(&decoder, &length, packed, strlen(data->valuestring),
                                   data->valuestring));
    ck_assert_int_eq(uncompress((Bytef *)tiles, &size, packed, length), Z_OK);
}

START_TEST(tiled_layers_are_read_as_saved) {
    static uint32_t tiles[1000];
    static double cells[1000];
    char *text = read_data("tiled", _i ? "level_1" : "map_with_ladders", ".json", NULL);
    cJSON *saved = cJSON_Parse(text);
    int checked = 0;
    for (const cJSON *layer = member(saved, "layers")->child; layer; layer = layer->next) {
        char *grid = cJSON_Print(layer);
        if (member(layer, "data")) {
            const int count = (int)(number_at(layer, "width") * number_at(layer, "height"));
            ck_assert_int_le(count, COUNT_OF(tiles));
            read_tiles(member(layer, "data"), tiles, count);
            for (int i = 0; i < count; i++)
                cells[i] = tiles[i] & 0x0FFFFFFF;
            check_grid(grid, cells, count);
            checked++;
        } else {
            expect_problem(ask("regions", "{'grid':%s}", grid), "invalid_grid", "/grid/type",
                           "tile");
        }
        free(grid);
    }
    ck_assert_int_ge(checked, 3);
    cJSON_Delete(saved);
    free(text);
}
END_TEST

START_TEST(a_robot_map_is_read_from_its_pixels) {
    enum { SIDE = 384, PIXELS = SIDE * SIDE };
    static double cells[PIXELS];
    size_t length;
    char *image = read_data("ros", "tb3_sandbox", ".pgm", &length);
    const uint8_t *pixels = (const uint8_t *)image + length - PIXELS;
    for (int i = 0; i < PIXELS; i++)
        cells[i] = pixels[i];
    char *data = base64_of(pixels, PIXELS);
    char *grid =
        format_text("{\"width\":%d,\"height\":%d,\"bits\":8,\"data\":\"%s\"}", SIDE, SIDE, data);
    check_grid(grid, cells, PIXELS);

    /* The arena is walled in, so all that a robot can reach is the room it starts in. */
    cJSON *room = ask("flood", "{'grid':%s,'entry':[190,190],'format':'none'}", grid);
    ck_assert_double_gt(number_at(room, "size"), 7000);
    expect(
        ask("distances", "{'grid':%s,'open':{'min':250},'entry':[190,190],'format':'none'}", grid),
        "{'reached':%g}", number_at(room, "size"));
    expect(ask("paths", "{'grid':%s,'open':{'min':250},'entry':[190,190]}", grid), "{'paths':[]}");
    cJSON_Delete(room);
    free(grid);
    free(data);
    free(image);
}
END_TEST

START_TEST(tables_are_read_as_saved) {
    static double cells[4000];
    char *text = read_data("csv", _i ? "testmap.csv" : "pathfinding_map.txt", "", NULL);
    int count = 0;
    for (char *end, *at = text; *at && count < COUNT_OF(cells); at = end + 1)
        cells[count++] = strtod(at, &end);
    char *source = as_file_field(text);
    check_cells(source, cells, count);
    free(source);
    free(text);
}
END_TEST

Suite *test_suite(void) {
    if (access(DATA_DIR, R_OK) != 0)
        return NULL;
    Suite *suite = suite_create("public data");
    TCase *group = add_client_group(suite, "public_data");
    tcase_add_loop_test(group, benchmark_routes_have_their_published_lengths, 0,
                        COUNT_OF(benchmarks));
    tcase_add_loop_test(group, tiled_layers_are_read_as_saved, 0, 2);
    tcase_add_test(group, a_robot_map_is_read_from_its_pixels);
    tcase_add_loop_test(group, tables_are_read_as_saved, 0, 2);
    return suite;
}
