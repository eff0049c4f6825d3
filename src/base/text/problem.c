#include "base/text/problem.h"

#include "base/failure.h"
#include "base/text/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { QUOTED_BYTES = 30 };

static _Thread_local problem refusal;

__attribute__((format(printf, 4, 0))) static void describe(problem *subject, problem_code code,
                                                           const char *pointer, const char *format,
                                                           va_list arguments) {
    subject->code = code;
    snprintf(subject->pointer, sizeof subject->pointer, "%s", pointer ? pointer : "");
    vsnprintf(subject->detail, sizeof subject->detail, format, arguments);
}

problem problem_of(problem_code code, const char *pointer, const char *format, ...) {
    problem subject;
    va_list arguments;
    va_start(arguments, format);
    describe(&subject, code, pointer, format, arguments);
    va_end(arguments);
    return subject;
}

_Noreturn void refuse(problem_code code, const char *pointer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    describe(&refusal, code, pointer, format, arguments);
    va_end(arguments);
    mz_throw(MZ_REFUSED);
}

const problem *last_refusal(void) {
    return &refusal;
}

phrase phrase_of(const char *format, ...) {
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

phrase quoted(const char *text, size_t length) {
    size_t shown = length < QUOTED_BYTES ? length : QUOTED_BYTES;
    while (shown > 0 && shown < length && text_is_continuation(text[shown]))
        shown--;
    phrase result;
    _Static_assert(sizeof result.text > TEXT_ESCAPED_SIZE(QUOTED_BYTES) + 3, "room to quote");
    stpcpy(text_escape(result.text, text, shown), shown < length ? "..." : "");
    return result;
}

phrase pointer_to(const char *parent, const char *key) {
    phrase result = phrase_of("%s/", parent);
    char *out = strchr(result.text, '\0');
    for (; *key && out + 3 < result.text + sizeof result.text; key++) {
        const char plain[] = {*key, '\0'};
        out = stpcpy(out, *key == '~' ? "~0" : *key == '/' ? "~1" : plain);
    }
    return result;
}
