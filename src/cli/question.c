#include "cli/question.h"

#include "server/routes.h"

#include <stdarg.h>
#include <stdio.h>
#include <strings.h>
#include <unistd.h>

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("mazed: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

bool names_a_source(byte_span key) {
    static const char *const sources[] = {"grid", "grid_id", "file"};
    return names_find(ALL_NAMES(sources), phrase_of("%.*s", (int)key.length, key.bytes).text) >= 0;
}

const char *question_field(const question *wanted, byte_span name) {
    for (char **word = wanted->fields; *word; word++)
        if (strcspn(*word, "=") == name.length && memcmp(*word, name.bytes, name.length) == 0)
            return *word + name.length + 1;
    return NULL;
}

static bool is_field(const char *word) {
    const size_t length = strcspn(word, "=/.");
    return length > 0 && word[length] == '=';
}

static bool read_words(question *wanted, char **word) {
    static const char prefix[] = "/v1/";
    const operation *named =
        *word ? operation_named(*word + (strstr(*word, prefix) == *word ? strlen(prefix) : 0))
              : NULL;
    wanted->has_route = named;
    wanted->op = named ? named : &paths_operation;
    word += wanted->has_route;
    if (*word && (!is_field(*word) || access(*word, F_OK) == 0))
        wanted->path = *word++;

    bool has_source = false;
    for (wanted->fields = word; *word && is_field(*word); word++)
        has_source |= names_a_source((byte_span){*word, strcspn(*word, "=")});
    if (*word && !named && wanted->path && access(wanted->path, F_OK) != 0)
        return complain("%s is no route. They are %s.", wanted->path, operation_routes("").text);
    if (*word)
        return complain("unexpected argument %s. After the one FILE come fields, without spaces, "
                        "such as entry=[0,1].",
                        *word);
    if (!wanted->path && !has_source)
        wanted->path = "-";
    return true;
}

static bool is_other_picture(const char *extension) {
    static const char *const others[] = {".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".svg", ".pdf"};
    for (size_t i = 0; i < MZ_COUNT(others); i++)
        if (strcasecmp(extension, others[i]) == 0)
            return true;
    return false;
}

static bool choose_drawing(question *wanted) {
    const char *dot = wanted->output ? strrchr(wanted->output, '.') : NULL;
    const char *extension = dot ? dot : "";
    const char *by_field = question_field(wanted, span_of("draw"));
    const char *by_name = strcasecmp(extension, ".png") == 0   ? "png"
                          : strcasecmp(extension, ".txt") == 0 ? "text"
                                                               : NULL;
    if (is_other_picture(extension))
        return complain("cannot write %s: pictures are drawn as .png.", wanted->output);
    if (by_field && by_name && !strstr(by_field, by_name))
        return complain("draw=%s does not go with -o %s. Leave draw out.", by_field,
                        wanted->output);
    wanted->draw_is_weak = !by_name && !wanted->has_route && strcasecmp(extension, ".json") != 0;
    wanted->draw = by_field ? NULL : wanted->draw_is_weak ? "text" : by_name;
    return true;
}

bool read_question(question *wanted, const command_line *line) {
    *wanted = (question){0};
    if (line->output && strcmp(line->output, "-") != 0)
        wanted->output = line->output;
    return read_words(wanted, line->words + 1) && choose_drawing(wanted);
}
