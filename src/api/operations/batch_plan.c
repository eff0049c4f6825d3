#include "api/operations/batch.h"

#include "api/store/lease.h"

#include <stdlib.h>

call batch_call(const batch *job, scratchpad *pad, stopwatch *watch) {
    call single = *job->whole;
    single.pad = pad;
    single.watch = watch;
    single.json.workspace = &pad->workspace;
    single.lease = job->lease;
    return single;
}

static _Noreturn void refuse_op(const batch_item *item) {
    refuse(INVALID_REQUEST,
           phrase_of(cJSON_IsObject(item->source) ? "/queries/%u/op" : "/queries/%u", item->number)
               .text,
           "Each query must be an object whose \"op\" is %s.", operation_names(false).text);
}

void batch_open_query(call *single, const batch *job, batch_item *item) {
    if (!item->op)
        refuse_op(item);
    single->query = (query){.shared = &job->whole->query, .number = item->number};
    single->smaller = NULL;
    call_collect(single, item->op, item->source);
}

static size_t count_queries(const call *whole) {
    const cJSON *list = whole->query.fields[FIELD_QUERIES];
    if (!cJSON_IsArray(list))
        refuse_field(&whole->query, FIELD_QUERIES,
                     "must be a list, such as [{\"op\": \"paths\", \"entry\": [0, 0]}]");
    const size_t count = (size_t)cJSON_GetArraySize(list);
    if (count > whole->limits->max_queries)
        refuse(TOO_MANY_QUERIES, "/queries",
               "The batch has %zu queries and may have %zu. Split it, or raise --max-queries.",
               count, whole->limits->max_queries);
    return count;
}

typedef struct {
    const batch *job;
    batch_item *item;
    call single;
} survey;

static void survey_item(void *context) {
    survey *look = context;
    batch_item *item = look->item;
    batch_open_query(&look->single, look->job, item);
    if (!item->op->uses_terrain)
        return;
    item->terrain = terrain_hash(&look->single);
    if (item->op->expected_routes)
        item->routes = item->op->expected_routes(&look->single);
}

static int compare_terrains(const void *a, const void *b) {
    const batch_item *one = *(batch_item *const *)a;
    const batch_item *other = *(batch_item *const *)b;
    const int order = MZ_COMPARE(one->terrain, other->terrain);
    return order ? order : MZ_COMPARE(one->number, other->number);
}

/* Hashes differ from process to process, so groups go by their first queries. */
static void order_by_terrain(batch *job, mz_arena *scratch) {
    batch_item **sorted = MZ_NEW(scratch, batch_item *, job->count);
    size_t *group_starts = MZ_NEW(scratch, size_t, job->count);
    for (size_t i = 0; i < job->count; i++) {
        sorted[i] = &job->items[i];
        group_starts[i] = job->count;
    }
    qsort(sorted, job->count, sizeof(batch_item *), compare_terrains);
    for (size_t i = 0; i < job->count; i++)
        if (i == 0 || sorted[i]->terrain != sorted[i - 1]->terrain)
            group_starts[sorted[i]->number] = i;
    size_t placed = 0;
    for (size_t first = 0; first < job->count; first++)
        for (size_t i = group_starts[first];
             i < job->count && sorted[i]->terrain == job->items[first].terrain; i++)
            job->order[placed++] = sorted[i];
}

void batch_plan(batch *job) {
    call *whole = job->whole;
    mz_arena *scratch = &whole->pad->scratch;
    job->count = count_queries(whole);
    call_read_shared(whole);
    job->items = MZ_ZEROED(scratch, batch_item, job->count);
    job->order = MZ_NEW(scratch, batch_item *, job->count);

    /* A bad query is left to fail again, and be reported, when it is run. */
    survey look = {job, job->items, batch_call(job, whole->pad, whole->watch)};
    const mz_mark mark = mz_arena_mark(scratch);
    bool in_time = true;
    for (const cJSON *source = whole->query.fields[FIELD_QUERIES]->child; source;
         source = source->next) {
        const char *name =
            cJSON_IsObject(source)
                ? cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(source, "op"))
                : NULL;
        const operation *op = name ? operation_named(name) : NULL;
        *look.item = (batch_item){.source = source,
                                  .op = op && !op->stands_alone ? op : NULL,
                                  .number = (uint32_t)(look.item - job->items)};
        const mazed_status status = in_time ? mz_try(survey_item, &look) : MAZED_TIME_LIMIT;
        mz_require(!call_is_deferred(whole, status), MZ_DEFERRED);
        in_time = status != MAZED_TIME_LIMIT;
        mz_arena_release(scratch, mark);
        look.item++;
    }
    order_by_terrain(job, scratch);
}
