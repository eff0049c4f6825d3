/*
 * The memory budget is a tree of accounts: the process at the root, under it each request and the
 * kept grids. Every allocation is charged to an account and to all above it.
 */
#ifndef MAZED_API_ACCOUNT_H
#define MAZED_API_ACCOUNT_H

#include "mazed/workspace.h"

#include <stdbool.h>

typedef struct account {
    struct account *parent;
    size_t limit;
    atomic_size_t held;
    const struct account *borrowed; /* optional: paid for elsewhere, but needed meanwhile */
    /* Frees something to make room, if it can. Only for an account that many share. */
    bool (*reclaim)(void *context);
    void *reclaim_context;
    atomic_size_t freed; /* of the root: bytes that the heap may not have given to the system yet */
} account;

mazed_allocator account_allocator(account *payer);

/* Whether this thread's last refusal would have come on an idle server too. */
bool last_refusal_was_final(void);

/* For memory that a library allocates: charges a root, past its limit by up to `margin`. */
bool account_overdraw(account *root, size_t size, size_t margin);
void account_repay(account *root, size_t size);

/* A zeroed object that begins with the account that pays for it, or NULL. */
void *account_new_object(account *parent, size_t limit, size_t size);
void account_free_object(void *object, size_t size);

/* Moves an idle account under its sibling, if it fits there, and back. */
bool account_adopt(account *sibling, account *child);
void account_disown(account *child);

#endif
