// The installed library from C++: a lambda as the callback, and std::atomic to cancel.
#include <mazed/mazed.h>

#include <iostream>
#include <memory>
#include <stdexcept>
#include <vector>

static_assert(MAZED_VERSION_MAJOR == 1, "the version is known when compiling");

static void check(mazed_status status) {
    if (status != MAZED_OK)
        throw std::runtime_error(mazed_status_text(status));
}

int main() {
    const uint8_t cells[] = {0, 1, 1, 0, 2, 1, 0, 0, 1};
    const double prices[] = {0, 1, 7};
    const mazed_grid grid = {3, 3, cells, false, 3};
    const mazed_rules rules = mazed_default_rules(prices);
    const std::unique_ptr<mazed_workspace, decltype(&mazed_workspace_destroy)> workspace(
        mazed_workspace_create(mazed_system_allocator()), mazed_workspace_destroy);
    mazed_terrain *terrain = nullptr;
    check(mazed_terrain_create(workspace.get(), mazed_system_allocator(), &grid, &rules, &terrain));

    const mazed_cell exit = {1, 1};
    mazed_paths_query query = {};
    query.journey = mazed_default_journey({0, 2});
    query.journey.directions = MAZED_DEFAULT_DIRECTIONS;
    query.journey.exits = {false, {&exit, 1}, false};
    double cost = 0;
    const auto note_cost = [](void *context, const mazed_path *path) {
        *static_cast<double *>(context) = path->cost;
        return true;
    };
    mazed_paths_result paths;
    check(mazed_find_paths(workspace.get(), terrain, &query, {note_cost, &cost}, &paths));

    const bool is_open[] = {false, true, true};
    mazed_regions_query open_cells = mazed_default_regions();
    open_cells.members = is_open;
    mazed_regions_result regions;
    check(mazed_find_regions(workspace.get(), &grid, &open_cells, &regions));

    std::cout << "cost " << cost << ", " << regions.count << " regions, ";

    // A small search would be over before it looked at the flag.
    const std::vector<uint8_t> field(4000 * 4000, 1);
    const mazed_grid large = {4000, 4000, field.data(), false, 3};
    const std::atomic<bool> cancelled(true);
    mazed_workspace_set_deadline(workspace.get(), INT64_MAX, &cancelled);
    const mazed_status last = mazed_find_regions(workspace.get(), &large, &open_cells, &regions);
    std::cout << "then " << mazed_status_text(last) << '\n';
    mazed_terrain_destroy(terrain);
}
