#include "base/bytes/hash.h"

#include <stdlib.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static uint64_t secret;

__attribute__((constructor)) static void draw_secret(void) {
    if (getentropy(&secret, sizeof secret) != 0)
        abort();
}

uint64_t keyed_hash(const void *bytes, size_t length, uint64_t chain) {
    return XXH3_64bits_withSeed(bytes, length, secret ^ chain * XXH_PRIME64_1);
}
