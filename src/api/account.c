#include "api/account.h"

#include <malloc.h>
#include <string.h>

/* Freed memory may stay in the process up to this far past the budget: a fraction, and bytes. */
enum { SHARE_FOR_FREED = 32, LEAST_FOR_FREED = 2 << 20 };

/* Blocks this small are not counted as freed: the thread's next request takes them again. */
enum { SOON_REUSED = 4 << 10 };

static _Thread_local bool refusal_was_final;

static bool charge_one(account *payer, size_t size) {
    for (;;) {
        size_t held = atomic_load(&payer->held);
        while (size <= payer->limit && held <= payer->limit - size)
            if (atomic_compare_exchange_weak(&payer->held, &held, held + size))
                return true;
        if (size > payer->limit || !payer->reclaim || !payer->reclaim(payer->reclaim_context))
            break;
    }
    refusal_was_final = size > payer->limit || (payer->parent && !payer->reclaim);
    return false;
}

static void refund(account *payer, const account *end, size_t size) {
    for (; payer != end; payer = payer->parent)
        atomic_fetch_sub(&payer->held, size);
}

static account *root_of(account *payer) {
    while (payer->parent)
        payer = payer->parent;
    return payer;
}

static bool charge(account *payer, size_t size) {
    for (account *level = payer; level; level = level->parent) {
        if (!charge_one(level, size)) {
            refund(payer, level, size);
            return false;
        }
        if (level->borrowed && level->held + level->borrowed->held > level->limit) {
            refusal_was_final = true;
            refund(payer, level->parent, size);
            return false;
        }
    }
    return true;
}

/* The heap keeps what one thread frees for that thread, while another asks the system for more. */
static void keep_process_within_budget(account *root) {
    const size_t margin = root->limit / SHARE_FOR_FREED + LEAST_FOR_FREED;
    const size_t freed = root->freed;
    if (freed > margin && root->held + freed - margin > root->limit) {
        root->freed = 0;
        malloc_trim(0);
    }
}

static void *resize(void *context, void *block, size_t old_size, size_t size) {
    account *payer = context;
    if (size > old_size) {
        if (!charge(payer, size - old_size))
            return NULL;
        keep_process_within_budget(root_of(payer));
    }
    if (old_size > SOON_REUSED)
        root_of(payer)->freed += old_size; /* even a block that grows may move */
    void *resized = mazed_system_allocator().resize(NULL, block, old_size, size);
    const size_t charged = size > old_size ? size : old_size;
    const size_t kept = resized || size == 0 ? size : old_size;
    if (kept != size)
        refusal_was_final = false;
    if (charged > kept)
        refund(payer, NULL, charged - kept);
    return resized;
}

bool account_overdraw(account *root, size_t size, size_t margin) {
    if (!charge_one(root, size) &&
        atomic_fetch_add(&root->held, size) + size > root->limit + margin) {
        account_repay(root, size);
        return false;
    }
    keep_process_within_budget(root);
    return true;
}

void account_repay(account *root, size_t size) {
    root->held -= size;
}

mazed_allocator account_allocator(account *payer) {
    return (mazed_allocator){resize, payer};
}

bool last_refusal_was_final(void) {
    return refusal_was_final;
}

void *account_new_object(account *parent, size_t limit, size_t size) {
    account *own = resize(parent, NULL, 0, size);
    if (own) {
        memset(own, 0, size);
        *own = (account){.parent = parent, .limit = limit, .held = size};
    }
    return own;
}

void account_free_object(void *object, size_t size) {
    resize(((account *)object)->parent, object, size, 0);
}

bool account_adopt(account *sibling, account *child) {
    if (!charge_one(sibling, child->held))
        return false;
    child->parent = sibling;
    return true;
}

void account_disown(account *child) {
    account *parent = child->parent;
    child->parent = parent->parent;
    refund(parent, parent->parent, child->held);
}
