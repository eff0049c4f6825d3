#include "base/failure.h"

#include "base/basics.h"

#include <setjmp.h>
#include <stddef.h>

typedef struct {
    jmp_buf landing;
    volatile mazed_status status;
} attempt;

static _Thread_local attempt *innermost;

mazed_status mz_try(void (*work)(void *context), void *context) {
    attempt *const outer = innermost;
    attempt current;
    current.status = MAZED_OK;
    innermost = &current;
    if (setjmp(current.landing) == 0)
        work(context);
    innermost = outer;
    return current.status;
}

_Noreturn void mz_throw(mazed_status status) {
    innermost->status = status;
    longjmp(innermost->landing, 1);
}

const char *mazed_version(void) {
    return MAZED_VERSION;
}

const char *mazed_status_text(mazed_status status) {
    static const char *const texts[] = {
        [MAZED_OK] = "ok",
        [MAZED_INVALID] = "invalid argument",
        [MAZED_OUT_OF_BOUNDS] = "cell outside the grid",
        [MAZED_ENTRY_BLOCKED] = "entry on a wall",
        [MAZED_TOO_LARGE] = "result too large",
        [MAZED_NO_MEMORY] = "out of memory",
        [MAZED_TIME_LIMIT] = "out of time",
    };
    return (size_t)status < MZ_COUNT(texts) ? texts[status] : "unknown status";
}
