/* SHA-256, by Nettle. */
#ifndef MAZED_BASE_BYTES_SHA256_H
#define MAZED_BASE_BYTES_SHA256_H

#include <nettle/sha2.h>
#include <nettle/version.h>

typedef struct sha256_ctx sha256;

static inline void sha256_start(sha256 *hash) {
    sha256_init(hash);
}

static inline void sha256_add(sha256 *hash, const void *bytes, size_t length) {
    sha256_update(hash, length, bytes);
}

static inline void sha256_finish(sha256 *hash, uint8_t digest[SHA256_DIGEST_SIZE]) {
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(hash, digest);
#else
    sha256_digest(hash, SHA256_DIGEST_SIZE, digest);
#endif
}

#endif
