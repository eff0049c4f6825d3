#include "formats/drawing/drawing.h"

void scene_add_path(scene *subject, mz_arena *arena, const mazed_path *path) {
    size_t count = (size_t)path->steps + 1;
    mazed_cell *cells = MZ_NEW(arena, mazed_cell, count);
    mazed_path_cells(path, cells);
    MZ_PUSH(arena, subject->paths, (mazed_cells){cells, count});
}
