#include "base/simd.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bit planes are also read as bytes");

#ifdef __x86_64__
bool mz_use_avx2;

__attribute__((constructor)) static void detect_processor(void) {
    const char *choice = getenv("MAZED_SIMD");
    __builtin_cpu_init();
    mz_use_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                  !(choice && strcmp(choice, "portable") == 0);
}
#endif
