#include "api/form_fields.h"

#include "base/text/utf8.h"

/* More than any route takes, and few enough to search one by one. */
enum { MOST_VALUES = 100 };

void form_fields_start(form_fields *form, request *asked) {
    const buffer empty = {.allocator = account_allocator(&asked->memory)};
    *form = (form_fields){asked, "{", .names = empty, .value = empty, .json = empty};
}

void form_fields_free(form_fields *form) {
    buffer_free(&form->names);
    buffer_free(&form->value);
    buffer_free(&form->json);
}

const char *form_fields_name(const form_fields *form) {
    return form->count ? form->names.bytes + form->last_name : NULL;
}

static bool is_in_file(const form_fields *form) {
    return strcmp(form_fields_name(form), "file") == 0;
}

static void read_to_end(void *context) {
    token next;
    do
        lexer_next(context, &next);
    while (next.kind != TOKEN_NONE);
}

static bool is_json(buffer *text) {
    *buffer_room(text, 1) = ' '; /* ends a bare word */
    lexer input = {.at = text->bytes, .end = text->bytes + text->length + 1};
    input.expects = EXPECT_VALUE;
    return mz_try(read_to_end, &input) == MAZED_OK && input.expects == EXPECT_END;
}

static void append_string(buffer *json, const char *text, size_t length) {
    char *room = buffer_room(json, TEXT_ESCAPED_SIZE(length));
    json->length += (size_t)(text_escape(room, text, length) - room);
}

static void feed_json(form_fields *form) {
    if (!request_is_over(form->request))
        request_feed(form->request, (byte_span){form->json.bytes, form->json.length});
    form->json.length = 0;
}

static void end_value(form_fields *form) {
    const char *name = form_fields_name(form);
    if (!name || is_in_file(form))
        return;
    buffer_append(&form->json, form->separator, strlen(form->separator));
    append_string(&form->json, name, strlen(name));
    buffer_append(&form->json, ":", 1);
    if (is_json(&form->value))
        buffer_append(&form->json, form->value.bytes, form->value.length);
    else
        append_string(&form->json, form->value.bytes, form->value.length);
    feed_json(form);
    form->separator = ",";
    form->value.length = 0;
}

void form_fields_begin(form_fields *form, byte_span name) {
    buffer *names = &form->names;
    end_value(form);
    if (form->count++ == MOST_VALUES)
        refuse(INVALID_REQUEST, NULL, "There are more than %d fields, which no route takes.",
               MOST_VALUES);
    form->last_name = names->length;
    buffer_append(names, name.bytes, name.length);
    buffer_append(names, "", 1);
    const char *added = form_fields_name(form);
    for (const char *earlier = names->bytes; earlier < added; earlier += strlen(earlier) + 1)
        if (strcmp(earlier, added) == 0)
            refuse(INVALID_REQUEST, pointer_to("", added).text, "%s is given twice. Give %s.",
                   quoted(name.bytes, name.length).text,
                   is_in_file(form) ? "one file to each request"
                                    : "it once, and several values as a list such as [1, 2]");
    form_fields_add(form, (byte_span){"", 0});
}

void form_fields_add(form_fields *form, byte_span piece) {
    const char *name = form_fields_name(form);
    if (request_is_over(form->request))
        return;
    if (is_in_file(form))
        request_feed_file(form->request, piece);
    else if (form->value.length + piece.length <= MAX_OUTSIDE_GRID)
        buffer_append(&form->value, piece.bytes, piece.length);
    else
        refuse(BODY_TOO_LARGE, pointer_to("", name).text,
               "%s has more than %d bytes (2 MiB), which only \"file\" may. Send the grid as "
               "\"file\".",
               quoted(name, strlen(name)).text, MAX_OUTSIDE_GRID);
}

void form_fields_finish(form_fields *form) {
    end_value(form);
    const char *end = *form->separator == '{' ? "{}" : "}";
    buffer_append(&form->json, end, strlen(end));
    feed_json(form);
}
