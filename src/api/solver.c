#include "api/solver.h"

void solver_start(solver *engine, account *budget, size_t limit) {
    const mazed_allocator allocator = account_allocator(&engine->memory);
    *engine = (solver){.memory = {.parent = budget, .limit = limit},
                       .workspace = mz_empty_workspace(allocator),
                       .scratch.allocator = allocator};
}

void solver_trim(solver *engine, size_t keep) {
    mz_arena_clear(&engine->scratch, keep / 4);
    mazed_workspace_trim(&engine->workspace, keep - engine->scratch.held);
}
