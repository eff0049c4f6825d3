#include "cli/input.h"

#include "api/form_fields.h"
#include "base/text/utf8.h"
#include "server/routes.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { PIECE = 128 << 10 };

typedef struct {
    const question *wanted;
    request *request;
    form_fields form;
    int descriptor, error;
    bool ended;
    size_t total;
    buffer held; /* read, and not yet fed */
    bool draws;  /* the question's `draw` is to be sent */
} source;

/* A key with its value, by offsets. */
typedef struct {
    size_t start, end; /* at the key's quote; at the comma or brace after the value, or the end */
    byte_span key;
} member;

static void read_piece(source *input) {
    const size_t most = input->request->service->limits.max_body;
    const ssize_t length = read(input->descriptor, buffer_room(&input->held, PIECE), PIECE);
    input->error = length < 0 ? errno : 0;
    mz_require(length >= 0, MAZED_INVALID);
    input->ended = length == 0;
    input->held.length += (size_t)length;
    if ((input->total += (size_t)length) > most)
        refuse(BODY_TOO_LARGE, NULL, "%s", body_too_large(most).detail);
}

/* The byte at an offset, which is read if need be; EOF past the end. */
static int byte_at(source *input, size_t offset) {
    while (offset >= input->held.length && !input->ended)
        read_piece(input);
    return offset < input->held.length ? (uint8_t)input->held.bytes[offset] : EOF;
}

static size_t past_blanks(source *input, size_t at) {
    for (int byte; (byte = byte_at(input, at)) > 0 && strchr(" \t\r\n", byte);)
        at++;
    return at;
}

static size_t closing_quote(source *input, size_t at) {
    for (int byte; (byte = byte_at(input, ++at)) != EOF && byte != '"';)
        at += byte == '\\';
    return at;
}

/* Only strings and brackets are followed: judging the JSON is the request's job. */
static size_t member_end(source *input, size_t at) {
    size_t depth = 0;
    for (int byte; (byte = byte_at(input, at)) != EOF; at++) {
        if (byte == '"')
            at = closing_quote(input, at);
        else if (depth == 0 && (byte == ',' || byte == '}' || byte == ']'))
            break;
        else
            depth += (size_t)((byte == '[' || byte == '{') - (byte == ']' || byte == '}'));
    }
    return at;
}

/* Reads the key after the brace or comma at `found->end`. Its text lasts until more is read. */
static bool next_key(source *input, member *found) {
    found->start = past_blanks(input, found->end + 1);
    if (byte_at(input, found->start) != '"')
        return false;
    const size_t close = closing_quote(input, found->start);
    const bool is_whole = byte_at(input, close) != EOF;
    found->key = (byte_span){input->held.bytes + found->start + 1, close - found->start - 1};
    return is_whole;
}

static size_t opening(source *input) {
    const size_t mark = strlen(TEXT_BYTE_ORDER_MARK);
    const bool has_mark =
        byte_at(input, mark) != EOF && memcmp(input->held.bytes, TEXT_BYTE_ORDER_MARK, mark) == 0;
    return past_blanks(input, has_mark ? mark : 0);
}

static bool is_request(source *input) {
    member found = {.end = opening(input)};
    for (int before = '{'; byte_at(input, found.end) == before && next_key(input, &found);
         before = ',') {
        if (names_a_source(found.key))
            return true;
        found.end = member_end(input, found.start);
    }
    return false;
}

static bool is_overridden(source *input, byte_span key) {
    const bool is_draw = key.length == strlen("draw") && !memcmp(key.bytes, "draw", key.length);
    input->draws &= !(is_draw && input->wanted->draw_is_weak);
    return (is_draw && input->draws) || question_field(input->wanted, key);
}

/*
 * Blanks what the command line overrides, and turns the closing brace into a comma, so that an
 * error still names the file's own byte. Returns whether fields are to follow.
 */
static bool make_room_for_fields(source *input) {
    member found = {.end = opening(input)};
    while (next_key(input, &found)) {
        const bool goes = is_overridden(input, found.key);
        found.end = member_end(input, found.start);
        const int after = byte_at(input, found.end);
        const bool is_last =
            after == '}' && byte_at(input, past_blanks(input, found.end + 1)) == EOF;
        if ((after != ',' && !is_last) || (is_last && !input->draws && !*input->wanted->fields))
            return false;
        input->held.bytes[found.end] = ',';
        if (goes)
            memset(input->held.bytes + found.start, ' ', found.end + 1 - found.start);
        if (is_last)
            return true;
    }
    return false;
}

static void feed_rest(source *input, bool as_file) {
    for (; !request_is_over(input->request); read_piece(input)) {
        const byte_span piece = {input->held.bytes, input->held.length};
        if (as_file)
            form_fields_add(&input->form, piece);
        else
            request_feed(input->request, piece);
        input->held.length = 0;
        if (input->ended)
            return;
    }
}

static void add_field(source *input, byte_span name, const char *text) {
    form_fields_begin(&input->form, name);
    form_fields_add(&input->form, span_of(text));
}

static void feed(void *context) {
    source *input = context;
    const question *wanted = input->wanted;
    if (wanted->path && is_request(input)) {
        const bool has_more = (input->draws || *wanted->fields) && make_room_for_fields(input);
        feed_rest(input, false);
        if (!has_more)
            return;
        form_fields_go_on(&input->form);
    } else if (wanted->path) {
        form_fields_begin(&input->form, span_of("file"));
        feed_rest(input, true);
    }
    for (char **word = wanted->fields; *word; word++)
        add_field(input, (byte_span){*word, strcspn(*word, "=")}, strchr(*word, '=') + 1);
    if (input->draws)
        add_field(input, span_of("draw"), wanted->draw);
    form_fields_finish(&input->form);
}

static bool ask_for_file(void) {
    return complain("solve needs a file, as in: mazed solve maze.png -o solved.png\n"
                    "A route may come before it: %s.",
                    operation_routes("").text);
}

bool feed_question(request *asked, const question *wanted) {
    const bool is_named = wanted->path && strcmp(wanted->path, "-") != 0;
    const bool awaits_file = wanted->path && !is_named && !wanted->has_route;
    if (awaits_file && isatty(STDIN_FILENO))
        return ask_for_file();
    source input = {wanted, asked, .held.allocator = mazed_system_allocator(),
                    .draws = wanted->draw};
    input.descriptor = is_named ? open(wanted->path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (input.descriptor < 0 && errno == ENOENT && !wanted->has_route && !strchr(wanted->path, '.'))
        return complain("%s is neither a file nor a route (%s).", wanted->path,
                        operation_routes("").text);
    input.error = input.descriptor < 0 ? errno : 0;
    form_fields_start(&input.form, asked);
    if (!input.error)
        request_guard(asked, feed, &input);
    form_fields_free(&input.form);
    buffer_free(&input.held);
    if (input.error)
        return complain("cannot read %s: %s.", is_named ? wanted->path : "standard input",
                        strerror(input.error));
    return awaits_file && input.total == 0 ? ask_for_file() : true;
}
