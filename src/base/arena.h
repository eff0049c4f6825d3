/* A stack of memory: allocate freely, release back to a mark. Failures throw MAZED_NO_MEMORY. */
#ifndef MAZED_BASE_ARENA_H
#define MAZED_BASE_ARENA_H

#include "base/basics.h"
#include "base/failure.h"
#include "mazed/workspace.h"

enum { MZ_HUGE_PAGE = 2 << 20 };

/* A size that, with headers, is whole huge pages. The kernel then aligns the mapping to them. */
static inline size_t mz_fill_huge_pages(size_t size) {
    const size_t headers = 64;
    return (size + headers + MZ_HUGE_PAGE - 1) / MZ_HUGE_PAGE * MZ_HUGE_PAGE - headers;
}

typedef struct mz_block mz_block;

typedef struct {
    mazed_allocator allocator;
    mz_block *top;   /* blocks in use, newest first */
    mz_block *spare; /* released blocks, kept for reuse */
    size_t depth;    /* how many are in use */
    size_t held;     /* bytes in both lists */
} mz_arena;

typedef struct {
    size_t depth, used;
} mz_mark;

/* Uninitialised room for `count` items, aligned for any type. */
void *mz_alloc(mz_arena *arena, size_t count, size_t item_size);
void *mz_alloc_zeroed(mz_arena *arena, size_t count, size_t item_size);
void *mz_alloc_copy(mz_arena *arena, const void *items, size_t count, size_t item_size);

#define MZ_NEW(arena, type, count) ((type *)mz_alloc(arena, (size_t)(count), sizeof(type)))
#define MZ_ZEROED(arena, type, count)                                                              \
    ((type *)mz_alloc_zeroed(arena, (size_t)(count), sizeof(type)))

mz_mark mz_arena_mark(const mz_arena *arena);
void mz_arena_release(mz_arena *arena, mz_mark mark);

/* Frees released blocks until at most `keep` bytes are held. */
void mz_arena_trim(mz_arena *arena, size_t keep);

/* Releases everything, then trims. */
void mz_arena_clear(mz_arena *arena, size_t keep);

/* A growing array in an arena. It must not grow past a mark that is released before its end. */
#define MZ_LIST(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

void *mz_list_move(mz_arena *arena, void *items, size_t capacity, size_t new_capacity,
                   size_t item_size);

#define MZ_GROWN(list, extra) MZ_MAX((list).count + (extra), (list).capacity * 3 / 2 + 16)

/* The list's address is never taken, so a local one can stay in registers. */
#define MZ_RESERVE(arena, list, extra)                                                             \
    (MZ_UNLIKELY((list).count + (extra) > (list).capacity)                                         \
         ? (void)((list).items = mz_list_move(arena, (list).items, (list).capacity,                \
                                              MZ_GROWN(list, extra), sizeof *(list).items),        \
                  (list).capacity = MZ_GROWN(list, extra))                                         \
         : (void)0)

#define MZ_PUSH(arena, list, ...)                                                                  \
    (MZ_RESERVE(arena, list, 1), (void)((list).items[(list).count] = (__VA_ARGS__)),               \
     (void)(list).count++)

#endif
