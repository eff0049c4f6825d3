/*
 * No language is parsed. An innermost pair of brackets that holds only values is a list, lists side
 * by side are an array, and the grid is the array that is most like one. A string outside any list
 * is a list of characters.
 */
#include "formats/text/array_search.h"

#include "base/text/utf8.h"
#include "formats/text/prose.h"

/* Smaller arrays than these are directions, places and colours. */
enum { GRID_SIDE = 3, SURE_GRID_SIDE = 4 };

/* One so small is the grid only if it is at least an eighth of the file. */
enum { LEAST_SHARE = 8 };

/* Strings, taken as rows of characters. */
typedef struct {
    size_t count;
    size_t rows, wordy_rows, longest;
} strings;

typedef struct {
    source_reader start;
    size_t line;
    size_t values, lines;
    strings text;
    bool is_code;
} list;

typedef struct {
    source_reader reader;
    size_t depth;
    array_search found;

    /* The lists side by side so far. */
    found_array run;
    size_t values, lines;
    strings text;

    /* Since the last list, or the last opening bracket. */
    bool after_comma, after_word;
    size_t stray_line; /* of an item that was no list */
} searcher;

static size_t shorter_side(const found_array *array) {
    return MZ_MIN(array->rows, array->cols);
}

static bool is_better(const found_array *a, const found_array *b) {
    const size_t side_a = MZ_MIN(shorter_side(a), SURE_GRID_SIDE);
    const size_t side_b = MZ_MIN(shorter_side(b), SURE_GRID_SIDE);
    return side_a != side_b ? side_a > side_b : a->rows * a->cols > b->rows * b->cols;
}

static bool is_rival(const found_array *other, const found_array *best) {
    return shorter_side(other) >= SURE_GRID_SIDE ||
           (shorter_side(other) > 1 && other->rows == best->rows && other->cols == best->cols) ||
           (shorter_side(other) >= GRID_SIDE && shorter_side(best) < SURE_GRID_SIDE);
}

static void offer(array_search *found, found_array array) {
    if (found->best.kind == ARRAY_NONE || is_better(&array, &found->best)) {
        const found_array beaten = found->best;
        found->best = array;
        array = beaten;
    }
    if (array.kind != ARRAY_NONE && is_rival(&array, &found->best))
        found->rival_line = array.line;
}

static void end_run(searcher *search) {
    found_array run = search->run;
    const strings text = search->text;
    if (text.count == search->values && text.longest > 1 && shorter_side(&run) == 1) {
        run.kind = ARRAY_OF_STRINGS;
        run.rows = text.rows;
        /* Words are a program's messages, and the grid only where there is no other. */
        run.cols = 2 * text.wordy_rows > text.rows ? 1 : text.longest;
    } else if (run.rows == 1 && (search->lines > 1 || run.depth == 0)) {
        run.kind = ARRAY_FLAT;
        run.rows = search->lines;
        run.cols = (search->values + run.rows - 1) / run.rows;
    }
    if (search->values > 1 || run.kind == ARRAY_OF_STRINGS)
        offer(&search->found, run);
    search->run = (found_array){0};
    search->text = (strings){0};
    search->values = search->lines = 0;
}

static void add_strings(strings *sum, strings more) {
    *sum = (strings){sum->count + more.count, sum->rows + more.rows,
                     sum->wordy_rows + more.wordy_rows, MZ_MAX(sum->longest, more.longest)};
}

static void add_list(searcher *search, const list *row) {
    if (search->after_word && !search->after_comma)
        end_run(search);
    found_array *run = &search->run;
    if (run->rows == 0)
        *run = (found_array){
            .kind = ARRAY_OF_LISTS, .start = row->start, .line = row->line, .depth = search->depth};
    run->rows++;
    run->cols = MZ_MAX(run->cols, row->values);
    run->end = search->reader.at;
    run->broken_line = run->broken_line ? run->broken_line : search->stray_line;
    search->values += row->values;
    search->lines += row->lines;
    add_strings(&search->text, row->text);
    search->after_comma = search->after_word = false;
}

/* Roughly, as it leaves most escapes unread. */
static strings measure_string(source_token token) {
    const bool is_block = token.kind == SOURCE_BLOCK;
    const byte_span text =
        is_block ? token.text : (byte_span){token.text.bytes + 1, token.text.length - 2};
    if (span_width(text) <= 1 || (*text.bytes == '\\' && text.length <= sizeof "\\u2588"))
        return (strings){1, 1, 0, 1};
    size_t rows = 1;
    for (size_t i = 1; i + 2 < text.length; i++)
        rows += is_block ? is_line_break(text.bytes[i]) && !is_line_break(text.bytes[i - 1])
                         : text.bytes[i] == '\\' && text.bytes[i + 1] == 'n';
    return (strings){1, rows, is_wordy(text) * rows, span_width(text) / rows};
}

static bool is_value(source_kind kind) {
    return kind == SOURCE_WORD || kind == SOURCE_STRING || kind == SOURCE_BLOCK;
}

/* Reads on from an opening bracket, and returns the first token that a list cannot hold. */
static source_kind read_list(source_reader *reader, list *row) {
    size_t last_line = 0;
    bool has_comma = false;
    bool has_words_side_by_side = false;
    for (;;) {
        const source_kind last = reader->last;
        const source_token token = source_next(reader);
        has_comma |= token.kind == SOURCE_COMMA;
        if (token.kind == SOURCE_COMMA || token.kind == SOURCE_SEMICOLON ||
            (last == SOURCE_STRING && span_is(token.text, "+")))
            continue;
        if (!is_value(token.kind)) {
            row->is_code = has_comma && has_words_side_by_side;
            return token.kind;
        }
        has_words_side_by_side |=
            last == SOURCE_WORD && token.kind == SOURCE_WORD && token.line == last_line;
        row->values++;
        row->lines += token.line != last_line || last == SOURCE_SEMICOLON;
        last_line = token.line;
        if (token.kind != SOURCE_WORD)
            add_strings(&row->text, measure_string(token));
    }
}

static void break_run(searcher *search, size_t line) {
    if (search->run.rows > 0 && !search->run.broken_line)
        search->run.broken_line = line;
}

static void cross_bracket(searcher *search, bool opens) {
    end_run(search);
    search->depth = opens ? search->depth + 1 : search->depth - (search->depth > 0);
    search->after_comma = opens; /* an item may begin */
    search->after_word = false;
    search->stray_line = 0;
}

/* After "[": whether "[{key:" follows, or "[[" if the file is nothing else. */
static bool opens_nested_cells(source_reader reader, bool is_whole_file) {
    const source_token row = source_next(&reader);
    if (row.kind != SOURCE_OPEN || *row.text.bytes != '[')
        return false;
    const source_token cell = source_next(&reader);
    if (cell.kind != SOURCE_OPEN)
        return false;
    if (*cell.text.bytes != '{')
        return is_whole_file;
    return is_value(source_next(&reader).kind) && source_next(&reader).kind == SOURCE_BINDING;
}

static void take_nested_cells(searcher *search, source_reader start, size_t line) {
    size_t depth = 1;
    while (depth > 0 && source_next(&search->reader).kind != SOURCE_END)
        depth =
            depth + (search->reader.last == SOURCE_OPEN) - (search->reader.last == SOURCE_CLOSE);
    end_run(search);
    offer(&search->found, (found_array){.kind = ARRAY_OF_OBJECTS,
                                        .start = start,
                                        .end = search->reader.at,
                                        .rows = MAZED_MAX_SIDE,
                                        .cols = MAZED_MAX_SIDE,
                                        .line = line,
                                        .depth = 1});
}

static void take_brackets(searcher *search, source_reader before, source_token open) {
    if (*open.text.bytes == '[' && opens_nested_cells(search->reader, before.last == SOURCE_END)) {
        take_nested_cells(search, before, open.line);
        return;
    }
    list row = {.start = before, .line = open.line};
    const source_reader inside = search->reader;
    const source_kind stop = read_list(&search->reader, &row);
    if (stop == SOURCE_OPEN || stop == SOURCE_BINDING) {
        if (search->after_comma && search->depth > 0)
            break_run(search, open.line);
        search->reader = inside;
        cross_bracket(search, true);
        return;
    }
    if (row.is_code || stop == SOURCE_END)
        search->stray_line = search->depth > 0 || stop == SOURCE_END ? open.line : 0;
    if (row.is_code)
        search->after_word = true;
    else if (row.values > 0) /* else it is part of a type: "new int[]" */
        add_list(search, &row);
}

static void take_string(searcher *search, source_reader before, source_token token) {
    const list row = {.start = before,
                      .line = token.line,
                      .values = 1,
                      .lines = 1,
                      .text = measure_string(token)};
    source_reader ahead = search->reader;
    source_token next = source_next(&ahead);
    const bool is_key = next.kind == SOURCE_BINDING;
    if (next.kind == SOURCE_COMMA || next.kind == SOURCE_SEMICOLON || span_is(next.text, "+"))
        next = source_next(&ahead);
    if (before.last == SOURCE_WORD && before.at[-1] == '+')
        search->after_word = false;
    /* A string with more on its line, and no bracket round them, is a table's field. */
    const bool shares_line =
        (before.line == token.line && before.last != SOURCE_END && before.last != SOURCE_BINDING) ||
        (next.line == token.line && next.kind != SOURCE_END);
    if (is_key || (search->depth == 0 && shares_line))
        end_run(search);
    else
        add_list(search, &row);
}

static void take_token(searcher *search, source_reader before, source_token token) {
    const bool ends_stray_item = search->after_word && search->after_comma && search->depth > 0;
    if (token.kind == SOURCE_OPEN) {
        take_brackets(search, before, token);
    } else if (token.kind == SOURCE_STRING || token.kind == SOURCE_BLOCK) {
        take_string(search, before, token);
    } else if (token.kind == SOURCE_COMMA) {
        search->stray_line = ends_stray_item ? token.line : search->stray_line;
        search->after_comma = true;
        search->after_word = false;
    } else if (token.kind == SOURCE_WORD) {
        if (span_is(token.text, "..."))
            break_run(search, token.line);
        else
            search->after_word = true;
    } else if (token.kind == SOURCE_CLOSE) {
        if (search->stray_line || ends_stray_item)
            break_run(search, search->stray_line ? search->stray_line : token.line);
        cross_bracket(search, false);
    } else if (token.kind == SOURCE_BINDING) {
        end_run(search);
        search->after_comma = search->after_word = false;
        search->stray_line = 0;
    }
}

array_search search_arrays(source_reader reader) {
    searcher search = {.reader = reader};
    for (;;) {
        const source_reader before = search.reader;
        const source_token token = source_next(&search.reader);
        if (token.kind == SOURCE_END)
            break;
        take_token(&search, before, token);
    }
    if (search.depth > 0)
        break_run(&search, search.reader.line);
    end_run(&search);
    const found_array *best = &search.found.best;
    if (best->kind != ARRAY_NONE && shorter_side(best) < GRID_SIDE &&
        (best->end - best->start.at) * LEAST_SHARE < reader.end - reader.at)
        return (array_search){0};
    return search.found;
}
