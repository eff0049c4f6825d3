/*
 * Vector loops that run ahead over input of a kind they have seen before. They stop at anything
 * else and decide nothing: plain code takes it from there.
 */
#ifndef MAZED_FORMATS_JSON_SKIM_H
#define MAZED_FORMATS_JSON_SKIM_H

#include "base/simd.h"

#include <stddef.h>
#include <stdint.h>

/* A skim may write this far past the codes that it reports. */
enum { SKIM_OVERRUN = 32 };
enum { SKIM_BYTES = 64 + 256 + 1024 }; /* blocks grow, so that an early miss wastes little */

/* Codes below 256 for up to sixteen bytes, one for each value of the low four bits. */
typedef struct {
    uint8_t bytes[16], codes[16];
} byte_shortlist;

/* Codes for the raw text between two separators, padded with zeros. */
enum { MEMO_TEXT = 32, MEMO_BITS = 11 };

typedef struct {
    uint64_t text[MEMO_TEXT / 8];
    uint32_t size; /* the length plus one; 0 when empty */
    uint32_t code;
} memo_entry;

/* Some text is in the entry returned or in the one after it. */
static inline memo_entry *memo_pair(memo_entry *memo, const uint64_t text[MEMO_TEXT / 8]) {
    const uint64_t mixed =
        (text[0] + text[2]) * 0x9E3779B97F4A7C15 + (text[1] + text[3]) * 0xC2B2AE3D27D4EB4F;
    return &memo[mixed >> (64 - MEMO_BITS)];
}

/* To the first quote, backslash, control byte or byte past ASCII; may stop sooner near the end. */
MZ_DECLARE_KERNEL(const char *, skim_plain_text, const char *at, const char *end);

/* Turns bytes into codes; returns how many. */
MZ_DECLARE_KERNEL(size_t, skim_bytes, const byte_shortlist *known, const char *bytes, size_t count,
                  uint8_t *codes);

/* Reads cells of the form `d,` or else ` d,`; returns how many. */
MZ_DECLARE_KERNEL(size_t, skim_digits, const byte_shortlist *known, const char **at,
                  const char *end, uint8_t *codes);

/* Reads remembered cells, each with its comma, from up to SKIM_BYTES; returns how many. */
MZ_DECLARE_KERNEL(size_t, skim_remembered, memo_entry *memo, size_t longest, const char **at,
                  const char *end, uint32_t codes[SKIM_BYTES / 2]);

#endif
