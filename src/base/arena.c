#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)(start), (void)(size))
#endif

enum {
    FIRST_BLOCK = 1 << 10,   /* each next is four times that, so a small arena stays small */
    SHARED_BLOCK = 64 << 10, /* anything larger has a block to itself */
};

struct mz_block {
    mz_block *next;
    size_t size, used;
    alignas(max_align_t) char bytes[];
};

static size_t aligned_size(size_t count, size_t item_size) {
    size_t size;
    mz_require(!__builtin_mul_overflow(count, item_size, &size) && size < SIZE_MAX / 2,
               MAZED_NO_MEMORY);
    return (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
}

void mz_arena_trim(mz_arena *arena, size_t keep) {
    while (arena->spare && arena->held > keep) {
        mz_block *block = arena->spare;
        arena->spare = block->next;
        arena->held -= sizeof *block + block->size;
        arena->allocator.resize(arena->allocator.context, block, sizeof *block + block->size, 0);
    }
}

static mz_block *resize_block(mz_arena *arena, mz_block *block, size_t size) {
    const size_t before = block ? sizeof *block + block->size : 0;
    const size_t after = sizeof *block + size;
    mz_block *resized = arena->allocator.resize(arena->allocator.context, block, before, after);
    if (!resized && arena->spare) {
        mz_arena_trim(arena, 0);
        resized = arena->allocator.resize(arena->allocator.context, block, before, after);
    }
    mz_require(resized, MAZED_NO_MEMORY);
    arena->held += after - before;
    resized->size = size;
    return resized;
}

static mz_block *take_spare(mz_arena *arena, size_t size) {
    for (mz_block **link = &arena->spare; *link; link = &(*link)->next) {
        mz_block *block = *link;
        if (block->size >= size && block->size - size <= size / 4) {
            *link = block->next;
            return block;
        }
    }
    return NULL;
}

static size_t block_size_for(size_t needed, size_t depth) {
    if (needed > SHARED_BLOCK)
        return needed < MZ_HUGE_PAGE / 2 ? needed : mz_fill_huge_pages(needed);
    size_t size = FIRST_BLOCK;
    for (size_t i = 0; size < SHARED_BLOCK && (i < depth || size < needed); i++)
        size *= 4;
    return size;
}

static void push_block(mz_arena *arena, size_t needed) {
    const size_t size = block_size_for(needed, arena->depth);
    mz_block *block = take_spare(arena, size);
    if (!block)
        block = resize_block(arena, NULL, size);
    ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
    block->used = 0;
    block->next = arena->top;
    arena->top = block;
    arena->depth++;
}

void *mz_alloc(mz_arena *arena, size_t count, size_t item_size) {
    const size_t size = aligned_size(count, item_size);
    if (!arena->top || size > arena->top->size - arena->top->used)
        push_block(arena, size);
    mz_block *block = arena->top;
    void *items = block->bytes + block->used;
    block->used = block->size > SHARED_BLOCK ? block->size : block->used + size;
    ASAN_UNPOISON_MEMORY_REGION(items, count * item_size);
    return items;
}

void *mz_alloc_zeroed(mz_arena *arena, size_t count, size_t item_size) {
    return memset(mz_alloc(arena, count, item_size), 0, count * item_size);
}

void *mz_alloc_copy(mz_arena *arena, const void *items, size_t count, size_t item_size) {
    void *copy = mz_alloc(arena, count, item_size);
    return count ? memcpy(copy, items, count * item_size) : copy;
}

void *mz_list_move(mz_arena *arena, void *items, size_t capacity, size_t new_capacity,
                   size_t item_size) {
    const size_t old_size = capacity * item_size;
    void *moved;
    if (old_size > SHARED_BLOCK) {
        mz_block **link = &arena->top;
        while ((*link)->bytes != items)
            link = &(*link)->next;
        const size_t size = aligned_size(new_capacity, item_size);
        if (size > (*link)->size)
            *link = resize_block(arena, *link, block_size_for(size, arena->depth));
        ASAN_UNPOISON_MEMORY_REGION((*link)->bytes, size);
        (*link)->used = (*link)->size;
        moved = (*link)->bytes;
    } else {
        moved = mz_alloc(arena, new_capacity, item_size);
        if (old_size)
            memcpy(moved, items, old_size);
    }

    return moved;
}

mz_mark mz_arena_mark(const mz_arena *arena) {
    return (mz_mark){arena->depth, arena->top ? arena->top->used : 0};
}

void mz_arena_release(mz_arena *arena, mz_mark mark) {
    for (; arena->depth > mark.depth; arena->depth--) {
        mz_block *block = arena->top;
        arena->top = block->next;
        block->next = arena->spare;
        arena->spare = block;
        ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
    }
    if (arena->top && arena->top->size <= SHARED_BLOCK) {
        arena->top->used = mark.used;
        ASAN_POISON_MEMORY_REGION(arena->top->bytes + mark.used, arena->top->size - mark.used);
    }
}

void mz_arena_clear(mz_arena *arena, size_t keep) {
    mz_arena_release(arena, (mz_mark){0});
    mz_arena_trim(arena, keep);
}
