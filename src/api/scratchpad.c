#include "api/scratchpad.h"

void scratchpad_start(scratchpad *pad, account *budget, size_t limit) {
    const mazed_allocator allocator = account_allocator(&pad->memory);
    *pad = (scratchpad){.memory = {.parent = budget, .limit = limit},
                        .workspace = mz_empty_workspace(allocator),
                        .scratch.allocator = allocator};
}

void scratchpad_trim(scratchpad *pad, size_t keep) {
    mz_arena_clear(&pad->scratch, keep / 4);
    mazed_workspace_trim(&pad->workspace, keep - pad->scratch.held);
}
