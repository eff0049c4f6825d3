/* Hashes for tables whose keys a client chooses: seeded anew in each process. */
#ifndef MAZED_BASE_BYTES_HASH_H
#define MAZED_BASE_BYTES_HASH_H

#include <stddef.h>
#include <stdint.h>

/* `chain` is an earlier hash, or anything else that sets these bytes apart. */
uint64_t keyed_hash(const void *bytes, size_t length, uint64_t chain);

#endif
