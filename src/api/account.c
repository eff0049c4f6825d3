#include "api/account.h"

#include <string.h>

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

static bool exceeds_with_borrowed(const account *payer) {
    for (; payer; payer = payer->parent)
        if (payer->borrowed && payer->held + payer->borrowed->held > payer->limit)
            return true;
    return false;
}

static bool charge(account *payer, size_t size) {
    for (account *level = payer; level; level = level->parent) {
        if (!charge_one(level, size)) {
            refusal_was_final |= exceeds_with_borrowed(payer);
            refund(payer, level, size);
            return false;
        }
    }
    return true;
}

static void *resize(void *context, void *block, size_t old_size, size_t size) {
    account *payer = context;
    if (size > old_size && !charge(payer, size - old_size))
        return NULL;
    void *resized = mazed_system_allocator().resize(NULL, block, old_size, size);
    const size_t charged = size > old_size ? size : old_size;
    const size_t kept = resized || size == 0 ? size : old_size;
    if (kept != size)
        refusal_was_final = false;
    if (charged > kept)
        refund(payer, NULL, charged - kept);
    return resized;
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
